//! A built program with the limits that it is to run under.

use std::borrow::Cow;
use std::time::Duration;

use harness_base::NotHashed;
use harness_base::disk::FileStamps;
use harness_base::units::Bytes;
use harness_exec::{Command, ProcessLimits, ProgramKind};
use harness_model::{Helper, Language, Limits, Rules, Source};

use crate::build::Program;

/// A program may run this much past its time limit, which tells a near miss from a runaway.
const TIME_ALLOWANCE: f64 = 1.2;
/// The stack may be this much larger than the memory limit. Endless recursion then reaches the
/// memory limit first, and is always MLE.
const STACK_SLACK: Bytes = Bytes::from_mb(16);

/// A program may have this many processes and threads at once. One that has more is stopped before
/// it exhausts the machine.
pub(crate) const MOST_TASKS: usize = 1000;

const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Hash)]
pub struct Runnable {
    pub name: String,
    pub program: Program,
    pub limits: Limits,
    pub process_limits: ProcessLimits,
    pub(crate) is_helper: bool,
    /// The program covers all of its source but the place, which only messages need.
    pub source: NotHashed<Source>,
    /// Follows from the program and the limits.
    pub command: NotHashed<Command>,
    /// Tells whether a file of the program's code has changed since it was built.
    pub stamps: NotHashed<FileStamps>,
}

impl Runnable {
    pub fn solution(name: &str, source: &Source, program: &Program, limits: Limits) -> Self {
        let extra_memory = source.language().map_or(0, |language| language.extra_memory.0);
        let process_limits = ProcessLimits {
            cpu: limits.time.mul_f64(TIME_ALLOWANCE),
            wall: limits.wall(),
            memory: limits.memory,
            kind: ProgramKind::Measured { stack: Bytes(limits.memory.0 + STACK_SLACK.0) },
            output: limits.output_for(Bytes(0)),
            tasks: MOST_TASKS,
            sample_interval: SAMPLE_INTERVAL,
            is_confined: true,
        };
        Self {
            name: name.to_owned(),
            program: program.clone(),
            source: NotHashed(source.clone()),
            command: NotHashed(
                program.command(Bytes(limits.memory.0.saturating_sub(extra_memory))),
            ),
            limits,
            process_limits,
            is_helper: false,
            // The files of a `--command` are not watched, because its arguments may name files that
            // it writes.
            stamps: NotHashed(if matches!(source, Source::Command(_)) {
                FileStamps::default()
            } else {
                program.stamps()
            }),
        }
    }

    /// A helper's time limit is generous already, so it is the limit on wall time as well.
    pub fn helper(helper: &Helper, program: &Program, limits: Limits) -> Self {
        let mut runnable = Self::solution(&helper.name, &helper.source, program, limits);
        (runnable.process_limits.cpu, runnable.process_limits.wall) = (limits.time, limits.time);
        Self { is_helper: true, ..runnable }
    }

    /// Lets it run on to this many times its time limit. Its verdict still goes by the limit.
    pub fn with_headroom(mut self, factor: u32) -> Self {
        let extended = Limits { time: self.limits.time * factor, ..self.limits };
        (self.process_limits.cpu, self.process_limits.wall) = (extended.time, extended.wall());
        self
    }

    /// Its command, with the arguments that a solution gets under these rules.
    pub(crate) fn command_for(&self, rules: &Rules) -> Cow<'_, Command> {
        match &rules.solution_args[..] {
            [] => Cow::Borrowed(&self.command),
            arguments => Cow::Owned(self.command.with_args(arguments)),
        }
    }

    pub fn language(&self) -> Option<&Language> {
        self.source.language()
    }
}
