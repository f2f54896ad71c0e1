//! Makes `run` the default command, so that `harness a` means `harness run a`.

use std::ffi::OsString;

/// `run` is not inserted before one of these flags, so that `harness --help` describes the whole
/// harness.
const HELP_AND_VERSION_FLAGS: [&str; 4] = ["-h", "--help", "-V", "--version"];

/// One spelling, such as `-j` or `--jobs`, of a flag that may come before the command.
struct GlobalFlag {
    spelling: String,
    takes_value: bool,
}

impl GlobalFlag {
    /// Whether the word is this flag, alone or with a value attached, as in `--jobs=4` and `-j4`.
    fn matches(&self, word: &str) -> bool {
        let Some(rest) = word.strip_prefix(&self.spelling) else {
            return false;
        };
        let is_short = !self.spelling.starts_with("--");
        rest.is_empty() || rest.starts_with('=') || is_short
    }
}

/// Every word that names a command.
pub fn command_names(grammar: &clap::Command) -> Vec<String> {
    let mut names: Vec<String> =
        grammar.get_subcommands().map(|command| command.get_name().to_owned()).collect();
    // Clap adds this command only when it parses.
    names.push("help".to_owned());
    names
}

/// Puts `run` after the program's name, unless the arguments name a command or ask for help.
pub fn insert_run_if_meant(
    words: &mut Vec<OsString>,
    grammar: &clap::Command,
    command_names: &[String],
) {
    if let Some(word) = first_word_after(&global_flags(grammar), words)
        && (HELP_AND_VERSION_FLAGS.contains(&word.as_str()) || command_names.contains(&word))
    {
        return;
    }
    // `run` goes at index 1, or at 0 if the process was started without even its own name.
    let position = words.len().min(1);
    words.insert(position, "run".into());
}

fn global_flags(grammar: &clap::Command) -> Vec<GlobalFlag> {
    let mut flags = Vec::new();
    for argument in grammar.get_arguments().filter(|argument| argument.is_global_set()) {
        let takes_value = argument.get_action().takes_values();
        if let Some(long) = argument.get_long() {
            flags.push(GlobalFlag { spelling: format!("--{long}"), takes_value });
        }
        if let Some(short) = argument.get_short() {
            flags.push(GlobalFlag { spelling: format!("-{short}"), takes_value });
        }
    }
    flags
}

/// The first word that is neither the program's name, nor one of these flags, nor a flag's value.
fn first_word_after(flags: &[GlobalFlag], words: &[OsString]) -> Option<String> {
    let mut arguments = words.iter().skip(1);
    while let Some(argument) = arguments.next() {
        let word = argument.to_string_lossy();
        let Some(flag) = flags.iter().find(|flag| flag.matches(&word)) else {
            return Some(word.into_owned());
        };
        let is_value_next = flag.takes_value && word == flag.spelling;
        if is_value_next {
            arguments.next();
        }
    }
    None
}
