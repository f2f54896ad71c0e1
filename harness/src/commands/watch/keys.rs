//! The keys that `--watch` takes at a terminal.

use harness_engine::build::Profile;

use crate::commands::run::RunOptions;

/// The byte that a terminal sends for Ctrl-D.
const CTRL_D: u8 = 4;

/// What a key asks for.
#[derive(Clone, Copy)]
pub enum Key {
    /// Judge the same problems as last time.
    JudgeAgain,
    JudgeAll,
    ToggleVerbose,
    ToggleDebug,
    /// Search for a counterexample to the solution that the user is working on.
    Stress,
    /// Copy the bundle of the solution that the user is working on.
    CopyBundle,
    Quit,
}

impl Key {
    /// The meaning of a typed character, in either letter case, if it has one.
    pub fn from_byte(byte: u8) -> Option<Self> {
        match byte.to_ascii_lowercase() {
            b'r' | b'\n' | b'\r' => Some(Self::JudgeAgain),
            b'a' => Some(Self::JudgeAll),
            b'v' => Some(Self::ToggleVerbose),
            b'd' => Some(Self::ToggleDebug),
            b's' => Some(Self::Stress),
            b'c' => Some(Self::CopyBundle),
            b'q' | CTRL_D => Some(Self::Quit),
            _ => None,
        }
    }
}

/// The lines below a report that list the keys, and say which toggles are on.
pub fn legend(options: &RunOptions) -> String {
    let verbose = if options.outputs.is_verbose { " (on)" } else { "" };
    let debug = if options.judging.profile == Profile::Debug { " (on)" } else { "" };
    format!(
        "watching for changes\nr judge again · a all · v verbose{verbose} · d debug build{debug} · s stress · c copy the bundle · q quit"
    )
}
