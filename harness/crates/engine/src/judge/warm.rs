//! Runs a program in its warm server, many times faster than starting it. That is done only to make
//! and to try generated inputs. A run that does not plainly pass here is repeated in the ordinary
//! way, so no failure ever comes from a warm run.

use std::path::Path;

use harness_compare::compare;

use super::calls::{CaseCalls, expected_of};
use super::files::overwrite;
use super::warm_program::WarmProgram;
use super::{CaseFiles, Runnable, Worker};

impl Worker {
    /// The index of the program's server, unless it has none or that has been given up.
    fn warm_index(&mut self, program: &Runnable) -> Option<usize> {
        program.program.warm_server.as_ref()?;
        let words = &program.command.words;
        let index = self.warm.iter().position(|warm| warm.words == *words).unwrap_or_else(|| {
            self.warm.push(WarmProgram::new(words.clone()));
            self.warm.len() - 1
        });
        (!self.warm[index].is_given_up()).then_some(index)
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
        let folder = self.temp_file(&format!("warm-{index}"));
        self.warm[index].run(program, &cells, || self.runner.sibling(folder))
    }

    /// What [`run_warm`](Self::run_warm) gives for a case. For a function, that is its result.
    pub fn solve_warm(&mut self, program: &Runnable, case: CaseFiles<'_>) -> Option<Vec<u8>> {
        let Some(calls) = CaseCalls::of(program, case).ok()? else {
            return self.run_warm(program, case.input, &[]);
        };
        let script = self.temp_file("input");
        overwrite(calls.script(), &script).ok()?;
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
}
