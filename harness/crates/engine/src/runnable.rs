//! A built program with the limits that it is to run under.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::Result;
use harness_base::NotHashed;
use harness_base::disk::FileStamps;
use harness_base::units::Bytes;
use harness_exec::{Command, ProcessLimits, ProgramKind};
use harness_model::{Helper, Language, Limits, Rules, Source};

use crate::build::Program;
use crate::cache::Dependencies;
use crate::workers::Pool;

/// A solution is stopped only at this many times its time limit. One that is just too slow can then end
/// by itself, and its true time can be reported.
const TIME_ALLOWANCE: f64 = 1.2;

/// The stack may be this much larger than the memory limit. Endless recursion then reaches the
/// memory limit first, and is always MLE.
const STACK_SLACK: Bytes = Bytes::from_mb(16);

/// A program may have this many processes and threads at once. One that has more is stopped before
/// it exhausts the machine.
pub(crate) const MOST_TASKS: usize = 1000;

/// How often a running program's usage is held against its limits.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);

/// A solution or a helper that is ready to run. Its hash is part of the cache's key for its results.
#[derive(Clone, Hash)]
pub struct Runnable {
    /// What reports and messages call it.
    pub name: String,
    /// What its build made.
    pub program: Program,
    /// The limits that its verdict goes by.
    pub limits: Limits,
    /// The limits at which it is stopped, which may be looser.
    pub(crate) process_limits: ProcessLimits,
    pub(crate) is_helper: bool,
    /// What it was built from. The hash of `program` covers all of this but the path, which only
    /// messages need.
    pub source: NotHashed<Source>,
    /// What starts it. This follows from `program` and `limits`, so the hash need not cover it.
    pub command: NotHashed<Command>,
    /// Tells whether a file of the program's code has changed since it was built.
    pub(crate) stamps: NotHashed<FileStamps>,
}

impl Runnable {
    /// A solution under these limits, which hold its language's extra time and memory already.
    pub(crate) fn solution(name: &str, source: &Source, program: &Program, limits: Limits) -> Self {
        let process_limits = ProcessLimits {
            cpu: limits.time.mul_f64(TIME_ALLOWANCE),
            wall: limits.wall(),
            memory: limits.memory,
            kind: ProgramKind::Measured { stack: Bytes(limits.memory.0 + STACK_SLACK.0) },
            // This is the limit for an empty answer. A case with a long answer may raise it.
            output: limits.output_for(Bytes(0)),
            tasks: MOST_TASKS,
            sample_interval: SAMPLE_INTERVAL,
            is_confined: true,
        };
        let command = program.command(memory_told_to_runtime(source, limits));
        let stamps = match source {
            // The files of a `--command` are not watched, because its arguments may name files that
            // it writes.
            Source::Command(_) => FileStamps::default(),
            Source::Workspace(..) | Source::File(_) => program.stamps(),
        };
        Self {
            name: name.to_owned(),
            program: program.clone(),
            limits,
            process_limits,
            is_helper: false,
            source: NotHashed(source.clone()),
            command: NotHashed(command),
            stamps: NotHashed(stamps),
        }
    }

    /// A helper under these limits. Its time limit is generous already, so it gets no allowance, and
    /// has the same limit on wall time.
    pub(crate) fn helper(helper: &Helper, program: &Program, limits: Limits) -> Self {
        let mut runnable = Self::solution(&helper.name, &helper.source, program, limits);
        runnable.is_helper = true;
        runnable.process_limits.cpu = limits.time;
        runnable.process_limits.wall = limits.time;
        runnable
    }

    /// A copy that has at most this much time.
    pub(crate) fn with_time_limit(&self, time: Duration) -> Self {
        let mut copy = self.clone();
        copy.limits.time = self.limits.time.min(time);
        copy.process_limits.cpu = copy.limits.time;
        copy.process_limits.wall = copy.limits.time;
        copy
    }

    /// Whether its language checks anything more under `--debug`.
    pub(crate) fn has_checked_build(&self) -> bool {
        self.language().is_some_and(|language| !language.debug_flags.is_empty())
    }

    /// The same program in its debug build, with the larger limits that `--debug` has.
    pub(crate) fn with_checked_build(&self, program: &Program) -> Self {
        let checked = Self::solution(&self.name, &self.source, program, self.limits.relaxed());
        Self { is_helper: self.is_helper, ..checked }
    }

    /// Has a debug build report each kind of undefined behaviour with its stack, and go on after it.
    pub(crate) fn reporting_everything(mut self) -> Self {
        let env = &mut self.command.0.env;
        env.retain(|variable| !variable.as_encoded_bytes().starts_with(b"UBSAN_OPTIONS="));
        env.push("UBSAN_OPTIONS=print_stacktrace=1".into());
        self
    }

    /// Lets it run on to `factor` times its time limit. Its verdict still goes by the limit itself.
    pub(crate) fn with_headroom(mut self, factor: u32) -> Self {
        let extended = Limits { time: self.limits.time * factor, ..self.limits };
        self.process_limits.cpu = extended.time;
        self.process_limits.wall = extended.wall();
        self
    }

    /// Its command, with the arguments that a solution gets under these rules.
    pub(crate) fn command_for(&self, rules: &Rules) -> Cow<'_, Command> {
        if rules.solution_args.is_empty() {
            Cow::Borrowed(&self.command)
        } else {
            Cow::Owned(self.command.with_args(&rules.solution_args))
        }
    }

    /// Runs a script once with no input, and returns what it read and looked for until it ended or
    /// failed. A program whose runs report nothing is not run.
    pub fn observe_without_input(&self, pool: &Pool) -> Result<Dependencies> {
        if self.command.log.is_some() {
            pool.with_worker(|worker| {
                worker.runner.start_without_input(&self.command, &self.process_limits)?.finish()
            })?;
        }
        Ok(self.program.observed())
    }

    /// Its row of the language table. A `--command` has none.
    pub(crate) fn language(&self) -> Option<&Language> {
        self.source.language()
    }
}

/// The memory that the command tells a runtime to keep to, as Java's `-Xmx` does. It leaves out the
/// language's extra memory, which is for the runtime's own needs.
fn memory_told_to_runtime(source: &Source, limits: Limits) -> Bytes {
    match source.language() {
        Some(language) => Bytes(limits.memory.0.saturating_sub(language.extra_memory.0)),
        None => limits.memory,
    }
}
