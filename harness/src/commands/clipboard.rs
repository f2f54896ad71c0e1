//! Puts a text on the clipboard of the machine that the user sits at.

use std::env;
use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use harness_exec::{open_terminal, set_clipboard};

/// Each tool, with the variable that shows that it has a clipboard to reach, if it needs one.
const TOOLS: [(&str, &[&str]); 5] = [
    ("WAYLAND_DISPLAY", &["wl-copy"]),
    ("DISPLAY", &["xclip", "-selection", "clipboard"]),
    ("DISPLAY", &["xsel", "--clipboard", "--input"]),
    ("", &["pbcopy"]),
    ("WSL_DISTRO_NAME", &["clip.exe"]),
];

/// Returns a line that says how it was copied.
pub fn copy(text: &str) -> Result<String> {
    let is_set =
        |name: &str| name.is_empty() || env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_remote = is_set("SSH_CONNECTION") || is_set("SSH_TTY");
    if !is_remote && let Some(copied) = set_clipboard(text) {
        return copied
            .map(|()| "copied".to_owned())
            .context("cannot reach the clipboard; use --output");
    }
    if !is_remote
        && let Some((_, words)) =
            TOOLS.iter().find(|(variable, words)| is_set(variable) && pipe_to(words, text))
    {
        return Ok(format!("copied with {}", words[0]));
    }
    // By default tmux drops the sequence below, but sends it itself when it is asked to.
    let is_in_tmux = is_set("TMUX") && pipe_to(&["tmux", "load-buffer", "-w", "-"], text);
    let sequence = format!("\x1b]52;c;{}\x07", STANDARD.encode(text));
    let is_sent = open_terminal(true)
        .is_some_and(|mut terminal| terminal.write_all(sequence.as_bytes()).is_ok());
    (is_sent || is_in_tmux).then(|| "sent to the terminal's clipboard, which not every terminal allows".to_owned())
        .context("there is no terminal to copy through, and none of wl-copy, xclip, xsel and pbcopy worked; use --output")
}

fn pipe_to(words: &[&str], text: &str) -> bool {
    let mut command = Command::new(words[0]);
    // Some stay in the background to serve the clipboard, and must not hold the harness's streams.
    let child = command
        .args(&words[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
    child.is_ok_and(|mut child| {
        let is_written =
            child.stdin.take().is_some_and(|mut stdin| stdin.write_all(text.as_bytes()).is_ok());
        child.wait().is_ok_and(|status| status.success()) && is_written
    })
}
