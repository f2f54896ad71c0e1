//! The command that shows a failure again, quoted for a shell.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::path::Path;

use harness_base::text::{quote_word, typed_name};

#[derive(Clone, Debug, Default)]
pub struct ReproCommand {
    /// How the harness was started, such as `cargo run -p harness --`.
    pub program: String,
    /// The flags of this run that a second one needs too, with their values.
    pub flags: Vec<(&'static str, Option<OsString>)>,
    /// Words that would be read as a command, not as a problem.
    pub reserved: Vec<String>,
}

impl ReproCommand {
    /// The search from the seed that failed, or else the shrinking of the case that did.
    pub fn stress(
        &self,
        problem: &str,
        solution: Option<&str>,
        seed: u64,
        case: Option<&str>,
    ) -> String {
        let seed = case.is_none().then(|| ("--seed", Some(seed.to_string().into())));
        let flags = seed.into_iter().chain(self.flags.clone()).collect();
        Self { program: format!("{} stress", self.program), flags, reserved: Vec::new() }
            .command(problem, solution, case)
    }

    pub fn command(&self, problem: &str, solution: Option<&str>, case: Option<&str>) -> String {
        // Names match in the form in which they can be read and typed.
        let [problem, solution, case] =
            [Some(problem), solution, case].map(|name| name.map(typed_name));
        let (problem, solution, case) =
            (&*problem.unwrap_or_default(), solution.as_deref(), case.as_deref());
        let mut line = self.program.clone();
        if self.reserved.iter().any(|word| word == problem) {
            line += " run";
        }
        let is_like_flag = problem.starts_with('-');
        if !is_like_flag {
            _ = write!(line, " {}", quote_word(problem.as_ref()));
        }
        // Of several `--solution` flags, only the one that failed is repeated, if it can be told.
        let is_choice = |flag: &str| matches!(flag, "--solution" | "--command");
        let is_it = |(flag, value): &&(&str, Option<OsString>)| {
            let is_named = |(value, name): (&OsString, &str)| Path::new(value).ends_with(name);
            *flag == "--solution" && value.as_ref().zip(solution).is_some_and(is_named)
        };
        let can_tell = self.flags.iter().any(|flag| is_it(&flag));
        let given = self.flags.iter().filter(|flag| !can_tell || !is_choice(flag.0) || is_it(flag));
        let is_chosen = self.flags.iter().any(|(flag, _)| is_choice(flag));
        let own = [("--solution", solution.filter(|_| !is_chosen)), ("--case", case)];
        let own =
            own.into_iter().filter_map(|(flag, value)| Some((flag, Some(OsStr::new(value?)))));
        for (flag, value) in own.chain(given.map(|(flag, value)| (*flag, value.as_deref()))) {
            _ = match value {
                Some(value) if value.as_encoded_bytes().starts_with(b"-") => {
                    write!(line, " {flag}={}", quote_word(value))
                }
                Some(value) => write!(line, " {flag} {}", quote_word(value)),
                None => write!(line, " {flag}"),
            };
        }
        if is_like_flag {
            _ = write!(line, " -- {}", quote_word(problem.as_ref()));
        }
        line
    }
}
