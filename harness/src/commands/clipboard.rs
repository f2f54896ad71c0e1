//! Reads and sets the clipboard of the machine that the user sits at.

use std::env;
use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use harness_exec::{clipboard_text, open_terminal_output, set_clipboard};

/// A program that copies its stdin to a clipboard, or prints what is on one.
struct Tool {
    program: &'static str,
    arguments: &'static [&'static str],
    /// The environment variable that is set wherever the program has a clipboard to reach.
    required_variable: Option<&'static str>,
}

/// The tools for a desktop's own clipboard, in the order in which they are tried.
const DESKTOP_TOOLS: [Tool; 5] = [
    Tool { program: "wl-copy", arguments: &[], required_variable: Some("WAYLAND_DISPLAY") },
    Tool {
        program: "xclip",
        arguments: &["-selection", "clipboard"],
        required_variable: Some("DISPLAY"),
    },
    Tool {
        program: "xsel",
        arguments: &["--clipboard", "--input"],
        required_variable: Some("DISPLAY"),
    },
    Tool { program: "pbcopy", arguments: &[], required_variable: None },
    Tool { program: "clip.exe", arguments: &[], required_variable: Some("WSL_DISTRO_NAME") },
];

/// The tools that print a desktop's clipboard, in the order in which they are tried.
const PASTING_TOOLS: [Tool; 5] = [
    Tool {
        program: "wl-paste",
        arguments: &["--type", "text"],
        required_variable: Some("WAYLAND_DISPLAY"),
    },
    Tool {
        program: "xclip",
        arguments: &["-selection", "clipboard", "-out"],
        required_variable: Some("DISPLAY"),
    },
    Tool {
        program: "xsel",
        arguments: &["--clipboard", "--output"],
        required_variable: Some("DISPLAY"),
    },
    Tool { program: "pbpaste", arguments: &[], required_variable: None },
    Tool {
        program: "powershell.exe",
        arguments: &[
            "-NoProfile",
            "-Command",
            "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw",
        ],
        required_variable: Some("WSL_DISTRO_NAME"),
    },
];
const HOW_TO_PASTE: &str = "run `harness import -`, and paste the statement there";

/// The command that has tmux set the terminal's clipboard. It is needed because by default tmux drops
/// the escape sequence by which a program asks for that.
const TMUX: Tool = Tool {
    program: "tmux",
    arguments: &["load-buffer", "-w", "-"],
    required_variable: Some("TMUX"),
};

/// Copies the text, and returns a line that tells the user how it was copied.
pub fn copy(text: &str) -> Result<String> {
    if !is_remote() {
        // `set_clipboard` gives `None` on a system that has no call of its own for this.
        if let Some(result) = set_clipboard(text) {
            result.context("cannot reach the clipboard; use --output")?;
            return Ok("copied".to_owned());
        }
        for tool in &DESKTOP_TOOLS {
            if tool.try_to_copy(text) {
                return Ok(format!("copied with {}", tool.program));
            }
        }
    }

    let is_sent_by_tmux = TMUX.try_to_copy(text);
    let is_sent_directly = send_to_terminal(text);
    ensure!(
        is_sent_by_tmux || is_sent_directly,
        "there is no terminal to copy through, and none of wl-copy, xclip, xsel and pbcopy worked; use --output"
    );
    Ok("sent to the terminal's clipboard, which not every terminal allows".to_owned())
}

/// What is on the clipboard, in whatever encoding its tool prints.
pub fn paste() -> Result<Vec<u8>> {
    ensure!(!is_remote(), "the clipboard cannot be read over SSH; {HOW_TO_PASTE}");
    if let Some(result) = clipboard_text() {
        return Ok(result.context("the clipboard has no text that can be read")?.into_bytes());
    }
    match PASTING_TOOLS.iter().find_map(Tool::try_to_paste) {
        Some(content) => Ok(content),
        None => bail!("none of wl-paste, xclip, xsel and pbpaste gave a text; {HOW_TO_PASTE}"),
    }
}

/// Over SSH, this machine's clipboard is not the user's, and only the terminal can reach that.
fn is_remote() -> bool {
    is_variable_set("SSH_CONNECTION") || is_variable_set("SSH_TTY")
}

impl Tool {
    fn has_clipboard(&self) -> bool {
        self.required_variable.is_none_or(is_variable_set)
    }

    /// What the program prints, if it has a clipboard to reach and succeeds.
    fn try_to_paste(&self) -> Option<Vec<u8>> {
        if !self.has_clipboard() {
            return None;
        }
        let output = Command::new(self.program).args(self.arguments).output().ok()?;
        if output.status.success() { Some(output.stdout) } else { None }
    }

    /// Pipes the text to the program, if that has a clipboard to reach. Returns whether it worked.
    fn try_to_copy(&self, text: &str) -> bool {
        if !self.has_clipboard() {
            return false;
        }
        // Some tools stay in the background to serve the clipboard. They must not hold the harness's
        // own streams open.
        let spawned = Command::new(self.program)
            .args(self.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let Ok(mut child) = spawned else {
            return false;
        };
        let is_written = match child.stdin.take() {
            Some(mut stdin) => stdin.write_all(text.as_bytes()).is_ok(),
            None => false,
        };
        let has_succeeded = child.wait().is_ok_and(|status| status.success());
        is_written && has_succeeded
    }
}

/// Asks the terminal to copy the text, with the escape sequence OSC 52. Returns whether the request
/// was sent. There is no way to tell whether the terminal obeyed it.
fn send_to_terminal(text: &str) -> bool {
    let Some(mut terminal) = open_terminal_output() else {
        return false;
    };
    let sequence = format!("\x1b]52;c;{}\x07", STANDARD.encode(text));
    terminal.write_all(sequence.as_bytes()).is_ok()
}

/// Whether an environment variable is there, and is not empty.
fn is_variable_set(name: &str) -> bool {
    env::var_os(name).is_some_and(|value| !value.is_empty())
}
