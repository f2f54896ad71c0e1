//! The only code that prints: results to stdout, and progress and warnings to stderr.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};

use super::markup::without_commands;
use super::style::{BAD, FAINT, NOTICE, paint, plain};
use crate::exec::Cancel;
use crate::model::Event;
use crate::text::{visible_lines, visible_message};
use crate::units::Bytes;

pub struct Console {
    colour: ColorChoice,
    /// The progress bar, which exists only on a terminal and only during a stage.
    bar: Option<ProgressBar>,
    /// The console cancels the run when stdout fails, since nobody would see further results.
    cancel: Cancel,
    failure: Option<io::Error>,
    /// Whether a GitHub runner reads the output, and would act on commands in it.
    pub is_in_workflow: bool,
}

impl Console {
    pub fn new(colour: ColorChoice, cancel: &Cancel) -> Self {
        Self {
            colour,
            bar: None,
            cancel: cancel.clone(),
            failure: None,
            is_in_workflow: std::env::var_os("GITHUB_ACTIONS").is_some(),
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
        self.note(&format!("{}\n", paint(FAINT, message)));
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
        self.note(&format!("{} {}\n", paint(NOTICE, "warning:"), visible_message(message)));
    }

    pub fn error(&self, message: &str) {
        self.note(&format!("{} {}\n", paint(BAD, "error:"), visible_message(message)));
    }

    fn note(&self, text: &str) {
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
            (Event::Stage(name, steps), _) => self.begin_stage(name, *steps),
            (Event::Warning(warning), _) => self.warn(warning),
            (Event::Step, Some(bar)) => bar.inc(1),
            (Event::Searched { runs, largest_input_bytes: bytes }, Some(_)) => {
                self.status(format!("{runs} runs, inputs of up to {}", Bytes(*bytes as u64)))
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
