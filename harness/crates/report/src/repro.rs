//! The command that shows a failure again, quoted for a shell.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use harness_base::text::{quote_word, typed_name};

/// What must be known of this run's command line to write a command that repeats a part of it.
#[derive(Clone, Debug, Default)]
pub struct ReproCommand {
    /// How the harness was started, such as `cargo run -p harness --`.
    pub program: String,
    /// The flags of this run that a second one needs too.
    pub flags: Vec<ReproFlag>,
    /// The names of subcommands. A problem with such a name needs an explicit `run` before it.
    pub reserved: Vec<String>,
}

/// One flag of a command line.
#[derive(Clone, Debug)]
pub struct ReproFlag {
    /// Its long form, such as `--time-limit`.
    pub name: &'static str,
    /// Its value as it was typed. A switch has none.
    pub value: Option<OsString>,
}

impl ReproFlag {
    /// Whether this flag says which program to judge.
    fn chooses_solution(&self) -> bool {
        matches!(self.name, "--solution" | "--command")
    }

    /// Whether this is a `--solution` flag whose path ends in the name `solution`.
    fn names_solution(&self, solution: Option<&str>) -> bool {
        if self.name == "--solution"
            && let Some(path) = &self.value
            && let Some(name) = solution
        {
            return Path::new(path).ends_with(name);
        }
        false
    }
}

impl ReproCommand {
    /// The `stress` command that finds a counterexample again. It shrinks `case` if a stored case
    /// failed, and otherwise searches from `seed`.
    pub fn stress(
        &self,
        problem: &str,
        solution: Option<&str>,
        seed: u64,
        case: Option<&str>,
    ) -> String {
        let mut flags = self.flags.clone();
        if case.is_none() {
            flags.insert(0, ReproFlag { name: "--seed", value: Some(seed.to_string().into()) });
        }
        let program = format!("{} stress", self.program);
        let stress = Self { program, flags, reserved: Vec::new() };
        stress.command(problem, solution, case)
    }

    /// The command that judges a problem, or one solution or case of it, with this run's flags.
    /// For example: `harness sum --solution greedy.rs --case 3`.
    pub fn command(&self, problem: &str, solution: Option<&str>, case: Option<&str>) -> String {
        // Filters match a name as a user would type it, with plain spaces and composed letters.
        let problem = typed_name(problem);
        let solution = solution.map(typed_name);
        let case = case.map(typed_name);

        let mut words = vec![self.program.clone()];
        if self.reserved.contains(&problem) {
            words.push("run".to_owned());
        }
        let quoted_problem = quote_word(OsStr::new(&problem));
        let flags = self.quoted_flags(solution.as_deref(), case.as_deref());
        if problem.starts_with('-') {
            // The name would be taken for a flag, so it goes last, behind `--`.
            words.extend(flags);
            words.push(format!("-- {quoted_problem}"));
        } else {
            words.push(quoted_problem);
            words.extend(flags);
        }
        words.join(" ")
    }

    /// The flags that select the solution and the case, followed by this run's own flags. No
    /// `--solution` is added if this run's flags already say what to judge.
    fn quoted_flags(&self, solution: Option<&str>, case: Option<&str>) -> Vec<String> {
        let mut quoted = Vec::new();
        let run_chose_solutions = self.flags.iter().any(ReproFlag::chooses_solution);
        if !run_chose_solutions && let Some(solution) = solution {
            quoted.push(quote_flag("--solution", Some(OsStr::new(solution))));
        }
        if let Some(case) = case {
            quoted.push(quote_flag("--case", Some(OsStr::new(case))));
        }

        // After `--solution a.rs --solution b.rs`, the command for `a.rs` keeps only the first flag.
        // If no flag can be matched with the solution, all are kept.
        let is_named = self.flags.iter().any(|flag| flag.names_solution(solution));
        for flag in &self.flags {
            let chooses_another = flag.chooses_solution() && !flag.names_solution(solution);
            if is_named && chooses_another {
                continue;
            }
            quoted.push(quote_flag(flag.name, flag.value.as_deref()));
        }
        quoted
    }
}

/// A flag with its value. A value that looks like a flag is joined on, as in `--case=-1`.
fn quote_flag(flag: &str, value: Option<&OsStr>) -> String {
    let Some(value) = value else {
        return flag.to_owned();
    };
    let separator = if value.as_encoded_bytes().starts_with(b"-") { '=' } else { ' ' };
    format!("{flag}{separator}{}", quote_word(value))
}
