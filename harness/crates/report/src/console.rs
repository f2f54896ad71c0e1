//! The only code that prints: results to stdout, and progress and warnings to stderr.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use harness_base::Cancel;
use harness_base::text::{ColouredStream, visible_lines, visible_message};
use harness_base::units::Bytes;
use harness_exec::{Channel, OutputKind};
use harness_model::Event;
use indicatif::{ProgressBar, ProgressStyle};

use super::markup::without_commands;
use super::style::{BAD, FAINT, NOTICE, paint, plain};

pub struct Console {
    colour: ColorChoice,
    /// The progress bar, which exists only on a terminal and only during a stage.
    bar: Option<ProgressBar>,
    /// The console cancels the run when stdout fails, since nobody would see further results.
    cancel: Cancel,
    failure: Option<io::Error>,
    /// Whether a GitHub runner reads the output, and would act on commands in it.
    pub is_in_workflow: bool,
    /// For a program's stdout and stderr, as they are relayed to a terminal.
    relayed: [ColouredStream; 2],
    /// Whether the terminal's cursor is where a program left it, within a line.
    is_within_line: bool,
}

impl Console {
    pub fn new(colour: ColorChoice, cancel: &Cancel) -> Self {
        Self {
            colour,
            bar: None,
            cancel: cancel.clone(),
            failure: None,
            is_in_workflow: std::env::var_os("GITHUB_ACTIONS").is_some(),
            relayed: Default::default(),
            is_within_line: false,
        }
    }

    /// What a watched program's stdout must be, for its output to appear as it would on its own.
    /// `needs_stdout` says that its stdout must be told from its stderr.
    pub fn output_kind(needs_stdout: bool) -> OutputKind {
        match (io::stdout().is_terminal(), io::stderr().is_terminal() && !needs_stdout) {
            (false, _) => OutputKind::Pipe,
            (true, false) => OutputKind::Terminal,
            (true, true) => OutputKind::TerminalWithStderr,
        }
    }

    /// Passes on what a watched program has printed.
    pub fn relay(&mut self, channel: Channel, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.relay_chunk(channel, bytes);
        }
    }

    /// Leaves a terminal at the start of a line, in its own colours.
    pub fn end_relay(&mut self) {
        [Channel::Stdout, Channel::Stderr]
            .into_iter()
            .for_each(|channel| self.relay_chunk(channel, &[]));
        if io::stderr().is_terminal() {
            self.aside(&format!(
                "{}{}",
                anstyle::Reset,
                if self.is_within_line { "\n" } else { "" }
            ));
        }
    }

    fn relay_chunk(&mut self, channel: Channel, bytes: &[u8]) {
        let is_stdout = channel == Channel::Stdout;
        let is_terminal =
            if is_stdout { io::stdout().is_terminal() } else { io::stderr().is_terminal() };
        let shown = is_terminal.then(|| self.relayed[usize::from(is_stdout)].push(bytes));
        if let Some(last) = shown.as_ref().and_then(|shown| plain(shown).pop()) {
            self.is_within_line = last != '\n';
        }
        let bytes = shown.as_ref().map_or(bytes, String::as_bytes);
        if is_stdout {
            self.print_raw(bytes);
        } else {
            _ = io::stderr().write_all(bytes);
        }
        if self.failure.is_some() {
            self.cancel.set();
        }
    }

    pub fn print(&mut self, text: &str) {
        self.print_workflow_commands(&self.defused(text));
    }

    fn defused<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.is_in_workflow { without_commands(&plain(text)).into() } else { text.into() }
    }

    pub fn clear_screen(&mut self) {
        if io::stdout().is_terminal() {
            self.print_raw(b"\x1b[H\x1b[2J");
        }
    }

    pub fn inform(&self, message: &str) {
        self.aside(&format!("{}\n", paint(FAINT, visible_message(message))));
    }

    pub fn print_workflow_commands(&mut self, text: &str) {
        if self.failure.is_none() && !text.is_empty() {
            self.failure =
                self.write(AutoStream::new(io::stdout().lock(), self.colour), text).err();
        }
        if self.failure.is_some() {
            self.cancel.set();
        }
    }

    /// Prints bytes that are the command's product, such as an input. They are escaped only for a
    /// terminal.
    pub fn print_data(&mut self, data: &[u8]) {
        if io::stdout().is_terminal() {
            return self.print(&visible_lines(data));
        }
        self.print_raw(data);
    }

    fn print_raw(&mut self, data: &[u8]) {
        self.failure = self
            .failure
            .take()
            .or_else(|| io::stdout().write_all(data).and_then(|()| io::stdout().flush()).err());
    }

    pub fn warn(&self, message: &str) {
        self.aside(&format!("{} {}\n", paint(NOTICE, "warning:"), visible_message(message)));
    }

    pub fn error(&self, message: &str) {
        self.aside(&format!("{} {}\n", paint(BAD, "error:"), visible_message(message)));
    }

    /// Prints to stderr, beside a result that goes to stdout.
    pub fn aside(&self, text: &str) {
        _ = self.write(AutoStream::new(io::stderr().lock(), self.colour), &self.defused(text));
    }

    fn write(&self, mut stream: impl Write, text: &str) -> io::Result<()> {
        let mut write = || stream.write_all(text.as_bytes()).and_then(|()| stream.flush());
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Shows progress.
    pub fn show_progress(&mut self, event: &Event<'_>) {
        match (event, &self.bar) {
            (Event::Stage(stage, steps), _) => self.begin_stage(stage.label(), *steps),
            (Event::Warning(warning), _) => self.warn(warning),
            (Event::Step, Some(bar)) => bar.inc(1),
            (Event::Searched { runs, largest_input_bytes: bytes }, Some(bar)) => {
                let rate = *runs as f64 / bar.elapsed().as_secs_f64();
                self.status(format!(
                    "{runs} runs, {rate:.0} a second, inputs of up to {}",
                    Bytes(*bytes as u64)
                ))
            }
            (Event::Shrunk { bytes }, Some(_)) => {
                self.status(format!("down to {}", Bytes(*bytes as u64)))
            }
            _ => {}
        }
    }

    /// The progress of a stage that has no known number of steps.
    pub fn status(&self, text: String) {
        if let Some(bar) = &self.bar {
            bar.set_message(text);
        }
    }

    fn begin_stage(&mut self, name: &'static str, steps: usize) {
        self.end_stage();
        if io::stderr().is_terminal() {
            let template = if steps == 0 {
                "{prefix:>9} {elapsed:>3}  {wide_msg}"
            } else {
                "{prefix:>9} [{bar:30}] {pos}/{len}"
            };
            let style = ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(steps as u64)
                .with_style(style.progress_chars("=> "))
                .with_prefix(name);
            bar.tick();
            self.bar = Some(bar);
        }
    }

    pub fn end_stage(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Why stdout could not be written, if it could not.
    pub fn finish(&mut self) -> Option<io::Error> {
        self.end_stage();
        self.failure.take()
    }
}
