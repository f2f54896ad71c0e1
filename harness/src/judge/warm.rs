//! Runs a program in its warm server, many times faster than starting it. That is done only to make
//! and to try generated inputs. A run that does not plainly pass here is repeated in the ordinary
//! way, so no failure ever comes from a warm run.

use std::ffi::OsString;
use std::io::{BufRead, Read};
use std::path::Path;
use std::time::Duration;

use super::calls::{CaseCalls, expected_of};
use super::files::write_file;
use super::{CaseFiles, Runnable, Worker};
use crate::compare::compare;
use crate::exec::{ProcessLimits, Service};
use crate::units::Bytes;

const LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);
/// A server reads a request in one piece.
const LONGEST_REQUEST: usize = 4096;
/// A run may take this share of the time limit, which leaves room for the start that it was spared.
const SHARE_OF_TIME: f64 = 0.25;
const SHARE_OF_MEMORY: f64 = 0.75;
/// A server is given up after this many wasted runs, and one more for so many that were of use.
const WASTED_RUNS: u32 = 3;
const USEFUL_RUNS_PER_WASTED: u32 = 8;

/// One worker's server for one program.
pub(super) struct WarmProgram {
    /// The command that it stands in for.
    words: Vec<OsString>,
    /// Started when it is needed, and again after it was ended.
    service: Option<Service>,
    useful_runs: u32,
    wasted_runs: u32,
}

struct Reply {
    is_clean: bool,
    memory: Bytes,
    output: Vec<u8>,
}

impl Worker {
    /// The index of the program's server, unless it has none or that has been given up.
    fn warm_index(&mut self, program: &Runnable) -> Option<usize> {
        program.program.warm_server.as_ref()?;
        let words = &program.command.words;
        let index = self.warm.iter().position(|warm| warm.words == *words).unwrap_or_else(|| {
            let words = words.clone();
            self.warm.push(WarmProgram { words, service: None, useful_runs: 0, wasted_runs: 0 });
            self.warm.len() - 1
        });
        let WarmProgram { useful_runs, wasted_runs, .. } = self.warm[index];
        (wasted_runs < WASTED_RUNS + useful_runs / USEFUL_RUNS_PER_WASTED).then_some(index)
    }

    pub fn can_run_warm(&mut self, program: &Runnable) -> bool {
        self.warm_index(program).is_some()
    }

    /// The output of a run that ended cleanly and well within its limits; otherwise `None`.
    pub fn run_warm(
        &mut self,
        program: &Runnable,
        input: &Path,
        arguments: &[String],
    ) -> Option<Vec<u8>> {
        let index = self.warm_index(program)?;
        let cells =
            Vec::from_iter([input.to_str()?].into_iter().chain(arguments.iter().map(|it| &**it)));
        let request = cells.join("\t") + "\n";
        if request.len() > LONGEST_REQUEST || cells.iter().any(|it| it.contains(['\t', '\n', '\r']))
        {
            return None;
        }
        let service = self.warm[index].service.take().or_else(|| self.start_server(program, index));
        let warm = &mut self.warm[index];
        let output = service.and_then(|mut service| {
            let time = program.limits.time.mul_f64(SHARE_OF_TIME);
            let Reply { is_clean, memory, output } = exchange(&mut service, &request, time)?;
            // Both would be there for the next run, so such a server is ended.
            let is_small = (memory.0 as f64) < program.limits.memory.0 as f64 * SHARE_OF_MEMORY;
            warm.service = Some((is_small && service.has_left_no_file()).then_some(service)?);
            let is_within_limit = Bytes(output.len() as u64) <= program.process_limits.output;
            (is_clean && is_within_limit && program.stamps.check().is_ok()).then_some(output)
        });
        *(if output.is_some() { &mut warm.useful_runs } else { &mut warm.wasted_runs }) += 1;
        output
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

    fn start_server(&self, program: &Runnable, index: usize) -> Option<Service> {
        let command = program.program.warm_server.as_ref()?.command_for(&program.command)?;
        let runner = self.runner.sibling(self.temp_file(&format!("warm-{index}")));
        let limits = ProcessLimits { cpu: LIFETIME, wall: LIFETIME, ..program.process_limits };
        let mut service = Service::start(runner, &command, &limits).ok()?;
        service.ask(b"", program.limits.wall()).ok()?;
        (read_line(&mut service)? == "ready\n").then_some(service)
    }
}

fn read_line(service: &mut Service) -> Option<String> {
    let mut line = String::new();
    service.replies.by_ref().take(64).read_line(&mut line).ok().map(|_| line)
}

fn exchange(service: &mut Service, request: &str, time: Duration) -> Option<Reply> {
    service.ask(request.as_bytes(), time).ok()?;
    let numbers: Option<Vec<u64>> =
        read_line(service)?.split_whitespace().map(|number| number.parse().ok()).collect();
    let [is_clean, memory_kib, length] = numbers?[..] else { return None };
    let mut output = Vec::new();
    let count = service.replies.by_ref().take(length).read_to_end(&mut output).ok()?;
    let (is_clean, memory) = (is_clean == 1, Bytes::from_kib(memory_kib));
    (count as u64 == length).then_some(Reply { is_clean, memory, output })
}
