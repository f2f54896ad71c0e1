//! Runs a Python program by forking from a warm interpreter, several times faster than starting
//! one. It is used only to make and to try generated inputs. A run that does not plainly pass here
//! is repeated in the ordinary way, so no failure ever comes from a warm run.

use std::io::{BufRead, Read};
use std::path::Path;
use std::time::Duration;

use super::calls::{CaseCalls, expected_of};
use super::files::write_file;
use super::{CaseFiles, Runnable, Worker};
use crate::compare::compare;
use crate::exec::{Command, ProcessLimits, Service};
use crate::units::Bytes;

const SERVER: &str = include_str!("../../drivers/python/warm.py");
const LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);

impl Worker {
    /// The output of a run that ended cleanly and well within its limits; otherwise `None`.
    pub fn run_warm(
        &mut self,
        program: &Runnable,
        input: &Path,
        arguments: &[String],
    ) -> Option<Vec<u8>> {
        // With options before the script, the interpreter would not start as the server does.
        if !program.is_python()
            || !Path::new(program.command.words.get(1)?).is_absolute()
            || !program.program.files.is_empty()
        {
            return None;
        }
        let index = self
            .services
            .iter()
            .position(|(words, _)| *words == program.command.words)
            .unwrap_or_else(|| {
                self.services.push((program.command.words.clone(), self.start_server(program)));
                self.services.len() - 1
            });
        let service = &mut self.services[index].1;
        let seconds = program.limits.time.as_secs_f64() / 4.0;
        let request = serde_json::to_string(&(input.to_str()?, seconds, arguments)).ok()? + "\n";
        let Some((is_clean, memory, output)) = exchange(service.as_mut()?, &request) else {
            // The server is gone, and is not started again.
            *service = None;
            return None;
        };
        (is_clean
            && program.stamps.check().is_ok()
            && memory.0 < program.limits.memory.0 / 2
            && Bytes(output.len() as u64) <= program.process_limits.output)
            .then_some(output)
    }

    /// What [`run_warm`](Self::run_warm) gives for a case. For a function, that is its result.
    pub fn solve_warm(&mut self, program: &Runnable, case: CaseFiles<'_>) -> Option<Vec<u8>> {
        let Some(calls) = CaseCalls::of(program, case).ok()? else {
            return self.run_warm(program, case.input, &[]);
        };
        let script = self.temp_file("input");
        write_file(calls.script(), &script).ok()?;
        calls.result(&self.run_warm(program, &script, &[])?).ok()
    }

    /// Whether a warm run of a solution gives the case's answer, or just ends cleanly if it has
    /// none.
    pub fn passes_warm(&mut self, solution: &Runnable, case: CaseFiles<'_>) -> bool {
        let Some(output) = self.solve_warm(solution, case) else { return false };
        case.answer_file().is_none_or(|answer| {
            answer.reader().and_then(|(answer, _)| expected_of(solution, answer)).is_ok_and(
                |mut answer| {
                    matches!(
                        compare(&mut &output[..], &mut answer, &case.rules.comparison),
                        Ok(None)
                    )
                },
            )
        })
    }

    fn start_server(&self, program: &Runnable) -> Option<Service> {
        let mut command: Command = program.command.0.clone();
        command.words.splice(1..1, ["-c".into(), SERVER.into()]);
        let runner = self.runner.sibling(self.temp_file(&format!("warm-{}", self.services.len())));
        Service::start(
            runner,
            &command,
            &ProcessLimits { cpu: LIFETIME, wall: LIFETIME, ..program.process_limits },
        )
        .ok()
    }
}

fn exchange(service: &mut Service, request: &str) -> Option<(bool, Bytes, Vec<u8>)> {
    service.ask(request.as_bytes()).ok()?;
    let (mut head, mut output) = (String::new(), Vec::new());
    service.replies.by_ref().take(64).read_line(&mut head).ok()?;
    let [is_clean, memory_kib, length] = head
        .split_whitespace()
        .map(|number| number.parse().ok())
        .collect::<Option<Vec<u64>>>()?[..]
    else {
        return None;
    };
    let count = service.replies.by_ref().take(length).read_to_end(&mut output).ok()?;
    (count as u64 == length).then_some((is_clean == 1, Bytes::from_kib(memory_kib), output))
}
