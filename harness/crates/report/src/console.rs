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

use crate::markup::escape_workflow_commands;
use crate::style::{BAD, FAINT, NOTICE, paint, strip_colours};

/// Moves a terminal's cursor to the top left corner, and erases the screen.
const CLEAR_SCREEN: &[u8] = b"\x1b[H\x1b[2J";

/// The harness's stdout and stderr.
///
/// No method fails. The first error on stdout is kept for [`Console::finish`], and nothing more is
/// written there. Errors on stderr are ignored.
pub struct Console {
    colour: ColorChoice,
    /// The progress bar, which exists only on a terminal and only during a stage.
    bar: Option<ProgressBar>,
    /// The console cancels the run when stdout fails, since nobody would see further results.
    cancel: Cancel,
    stdout_error: Option<io::Error>,
    /// Whether a GitHub runner reads the output, and would act on commands in it.
    pub is_in_workflow: bool,
    /// For `try`, these escape the control characters in a program's stdout and stderr, apart from
    /// colours.
    relayed_stdout: ColouredStream,
    relayed_stderr: ColouredStream,
    /// Whether relayed output has left the terminal's cursor in the middle of a line.
    is_within_line: bool,
}

impl Console {
    /// A console that sets `cancel` if results can no longer be printed, as when a pipe is closed.
    pub fn new(colour: ColorChoice, cancel: &Cancel) -> Self {
        Self {
            colour,
            bar: None,
            cancel: cancel.clone(),
            stdout_error: None,
            is_in_workflow: std::env::var_os("GITHUB_ACTIONS").is_some(),
            relayed_stdout: ColouredStream::default(),
            relayed_stderr: ColouredStream::default(),
            is_within_line: false,
        }
    }

    /// Removes the progress bar, and returns the error that stopped output to stdout, if any.
    pub fn finish(&mut self) -> Option<io::Error> {
        self.end_stage();
        self.stdout_error.take()
    }
}

/// Results, which go to stdout.
impl Console {
    /// Prints text, with its colours where they are wanted. In a GitHub workflow, anything that the
    /// runner would take for a command, such as `::error`, is escaped.
    pub fn print(&mut self, text: &str) {
        let text = self.escape_for_workflow(text);
        self.print_workflow_commands(&text);
    }

    /// Like [`Console::print`], but leaves commands to a GitHub runner as they are.
    pub(crate) fn print_workflow_commands(&mut self, text: &str) {
        if self.stdout_error.is_none() && !text.is_empty() {
            let stdout = AutoStream::new(io::stdout().lock(), self.colour);
            self.stdout_error = self.write_above_bar(stdout, text).err();
        }
        self.cancel_if_stdout_failed();
    }

    /// Prints bytes that are the command's product, such as an input. They are escaped only for a
    /// terminal.
    pub fn print_data(&mut self, data: &[u8]) {
        if io::stdout().is_terminal() {
            self.print(&visible_lines(data));
        } else {
            self.print_raw(data);
        }
    }

    /// Clears the screen, if stdout is a terminal.
    pub fn clear_screen(&mut self) {
        if io::stdout().is_terminal() {
            self.print_raw(CLEAR_SCREEN);
        }
    }

    fn print_raw(&mut self, data: &[u8]) {
        if self.stdout_error.is_none() {
            self.stdout_error = write_and_flush(io::stdout(), data).err();
        }
    }

    fn cancel_if_stdout_failed(&self) {
        if self.stdout_error.is_some() {
            self.cancel.set();
        }
    }

    /// In a GitHub workflow, returns the text without colours and with its commands escaped.
    fn escape_for_workflow<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.is_in_workflow {
            Cow::Owned(escape_workflow_commands(&strip_colours(text)))
        } else {
            Cow::Borrowed(text)
        }
    }

    /// Hides the progress bar while it writes, so that the two do not mix.
    fn write_above_bar(&self, stream: impl Write, text: &str) -> io::Result<()> {
        match &self.bar {
            Some(bar) => bar.suspend(|| write_and_flush(stream, text.as_bytes())),
            None => write_and_flush(stream, text.as_bytes()),
        }
    }
}

/// Messages, which go to stderr.
impl Console {
    /// Prints a faint line to stderr.
    pub fn inform(&self, message: &str) {
        self.print_to_stderr(&format!("{}\n", paint(FAINT, visible_message(message))));
    }

    /// Prints `warning: MESSAGE` to stderr.
    pub fn warn(&self, message: &str) {
        self.print_to_stderr(&format!(
            "{} {}\n",
            paint(NOTICE, "warning:"),
            visible_message(message)
        ));
    }

    /// Prints `error: MESSAGE` to stderr.
    pub fn error(&self, message: &str) {
        self.print_to_stderr(&format!("{} {}\n", paint(BAD, "error:"), visible_message(message)));
    }

    /// Like [`Console::print`], but to stderr. Commands such as `bundle` explain a failure here,
    /// because their stdout is for the source alone.
    pub fn print_to_stderr(&self, text: &str) {
        let stderr = AutoStream::new(io::stderr().lock(), self.colour);
        _ = self.write_above_bar(stderr, &self.escape_for_workflow(text));
    }
}

/// The output of a running program, which `try` passes on as it comes.
impl Console {
    /// Chooses what a program writes to, so that its output appears as it would without the harness.
    /// `needs_stdout` says that the caller must be able to tell the program's stdout from its stderr.
    pub fn output_kind(needs_stdout: bool) -> OutputKind {
        if !io::stdout().is_terminal() {
            OutputKind::Pipe
        } else if io::stderr().is_terminal() && !needs_stdout {
            OutputKind::TerminalWithStderr
        } else {
            OutputKind::Terminal
        }
    }

    /// Passes on a chunk of a program's output. For a terminal, control characters other than
    /// colours are escaped.
    pub fn relay(&mut self, channel: Channel, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.relay_chunk(channel, bytes);
        }
    }

    /// Prints what is still held back of the program's output. Then leaves a terminal at the start
    /// of a line, with its colours reset.
    pub fn end_relay(&mut self) {
        self.relay_chunk(Channel::Stdout, &[]);
        self.relay_chunk(Channel::Stderr, &[]);
        if io::stderr().is_terminal() {
            let line_break = if self.is_within_line { "\n" } else { "" };
            self.print_to_stderr(&format!("{}{line_break}", anstyle::Reset));
        }
    }

    /// An empty chunk ends the stream, and releases any unfinished character or escape sequence.
    fn relay_chunk(&mut self, channel: Channel, bytes: &[u8]) {
        if is_terminal(channel) {
            let shown = match channel {
                Channel::Stdout => self.relayed_stdout.push(bytes),
                Channel::Stderr => self.relayed_stderr.push(bytes),
            };
            if let Some(last) = strip_colours(&shown).chars().next_back() {
                self.is_within_line = last != '\n';
            }
            self.write_raw(channel, shown.as_bytes());
        } else {
            self.write_raw(channel, bytes);
        }
        self.cancel_if_stdout_failed();
    }

    fn write_raw(&mut self, channel: Channel, bytes: &[u8]) {
        match channel {
            Channel::Stdout => self.print_raw(bytes),
            Channel::Stderr => _ = io::stderr().write_all(bytes),
        }
    }
}

/// The progress bar, on stderr.
impl Console {
    /// Updates the progress bar from an event, or prints the event if it is a warning.
    pub fn show_progress(&mut self, event: &Event<'_>) {
        match event {
            Event::Stage(stage, steps) => self.begin_stage(stage.label(), *steps),
            Event::Warning(warning) => self.warn(warning),
            Event::Step => {
                if let Some(bar) = &self.bar {
                    bar.inc(1);
                }
            }
            Event::Searched { runs, largest_input_bytes } => {
                if let Some(bar) = &self.bar {
                    let rate = *runs as f64 / bar.elapsed().as_secs_f64();
                    let largest = Bytes(*largest_input_bytes as u64);
                    bar.set_message(format!(
                        "{runs} runs, {rate:.0} a second, inputs of up to {largest}"
                    ));
                }
            }
            Event::Shrunk { bytes } => {
                if let Some(bar) = &self.bar {
                    bar.set_message(format!("down to {}", Bytes(*bytes as u64)));
                }
            }
        }
    }

    /// Sets the text that stands in for a bar in a stage with an unknown number of steps.
    pub fn status(&self, text: String) {
        if let Some(bar) = &self.bar {
            bar.set_message(text);
        }
    }

    /// Starts a new progress bar, if stderr is a terminal. `steps` is 0 if it is not known.
    fn begin_stage(&mut self, name: &'static str, steps: usize) {
        self.end_stage();
        if !io::stderr().is_terminal() {
            return;
        }
        // The stage's name gets 9 columns, which fit `stressing`, so that the bars of a run line up.
        let template = if steps == 0 {
            "{prefix:>9} {elapsed:>3}  {wide_msg}"
        } else {
            "{prefix:>9} [{bar:30}] {pos}/{len}"
        };
        let style = ProgressStyle::with_template(template)
            .unwrap_or_else(|_| ProgressStyle::default_bar())
            .progress_chars("=> ");
        let bar = ProgressBar::new(steps as u64).with_style(style).with_prefix(name);
        bar.tick();
        self.bar = Some(bar);
    }

    /// Removes the progress bar, if there is one.
    pub fn end_stage(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

/// Whether the harness's own stream of this kind is a terminal.
fn is_terminal(channel: Channel) -> bool {
    match channel {
        Channel::Stdout => io::stdout().is_terminal(),
        Channel::Stderr => io::stderr().is_terminal(),
    }
}

fn write_and_flush(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes)?;
    stream.flush()
}
