//! Notes the solutions in a problem's folder that cannot be judged under the names that they have,
//! such as `main.hs`, `main.c.txt`, or a script with no extension.
//!
//! Such a file makes the problem incomplete, unless it seems to be a tool, such as a script that
//! draws a plot.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use harness_base::text::{display_path, read_small_file};
use harness_model::{Language, Missing, Problem, Role, Solution};

use super::{ProblemDraft, roles};
use crate::cases;
use crate::files::{FileKind, Item};

/// The stems that people give to a solution whatever the problem.
const USUAL_STEMS: [&str; 4] = ["main", "sol", "solution", "solve"];
/// The extensions of languages that judges take, and that tools' own files have too.
const AMBIGUOUS_EXTENSIONS: [&str; 9] = ["asm", "awk", "bash", "bf", "d", "f", "m", "sed", "sh"];
/// A program that reads its standard input most often has one of these, in some letter case.
const INPUT_MARKS: [&str; 15] = [
    "stdin",
    "scanf",
    "cin >>",
    "cin>>",
    "input()",
    "system.in",
    "readln",
    "readline",
    "read_line",
    "read-line",
    "read_int",
    "getline",
    "getcontents",
    "interact",
    "io.read",
];
/// This much of a file is read for its `#!` line.
const LONGEST_SHEBANG: u64 = 128;

const NO_ROW_ADVICE: &str =
    "no language has its extension, so add one under `[languages]` in harness.toml";

/// Why a program is not taken for a source.
enum Cause {
    /// Its language is well known, but is not in the language table.
    NoRow,
    /// An editor has added `.txt` to its name.
    SavedAsText,
    /// It is a script whose name lacks this extension.
    NoExtension(String),
}

/// Makes the problem incomplete for each solution that is not judged.
pub fn note_all(draft: &mut ProblemDraft<'_>) {
    for item in draft.listing.files() {
        let Some(cause) = cause_of(draft, item) else { continue };
        let stem = item.name.split('.').next().unwrap_or_default();
        let role = draft.role_in_problem_toml(item).unwrap_or_else(|| roles::from_stem(stem));
        if matches!(cause, Cause::NoRow) && role != Role::Solution {
            note_helper_with_no_row(draft, item, role);
        }
        if role != Role::Solution {
            continue;
        }
        let advice = match cause {
            Cause::NoRow if draft.problem.solutions.is_empty() => {
                draft.note_solution_with_no_row(&item.path);
                continue;
            }
            Cause::NoRow => NO_ROW_ADVICE.to_owned(),
            Cause::SavedAsText => format!("name it {}", item.stem()),
            Cause::NoExtension(extension) => format!("name it {}.{extension}", item.name),
        };
        if seems_to_be_a_solution(draft.problem, item, stem) {
            draft.missing.push(Missing::UnjudgedSolution { file: item.path.clone(), advice });
        } else {
            draft.warnings.push(format!("{} is not judged: {advice}", display_path(&item.path)));
        }
    }
}

/// Warns of a source such as `brute.hs` or `correct.hs`, which the problem can be judged without. A
/// checker or the like is not noted here, since it makes the problem incomplete.
fn note_helper_with_no_row(draft: &mut ProblemDraft<'_>, item: &Item, role: Role) {
    let is_judged = matches!(role, Role::Correct | Role::Rejected);
    if is_judged && draft.problem.solutions.is_empty() {
        draft.note_solution_with_no_row(&item.path);
    } else if is_judged || matches!(role, Role::Brute | Role::Generator | Role::Singlegen) {
        draft.warnings.push(format!("{} is not used: {NO_ROW_ADVICE}", display_path(&item.path)));
    }
}

/// Returns `None` for a source, for a copy of one, and for a file that is no program.
fn cause_of(draft: &ProblemDraft<'_>, item: &Item) -> Option<Cause> {
    let languages = &draft.root.config.languages;
    if draft.root.is_unsupported_source(item) || is_only_solution_by_name(draft.problem, item) {
        return Some(Cause::NoRow);
    }
    if draft.root.is_source_saved_as_text(item) {
        let is_copy = draft.listing.file(item.stem()).is_some();
        return if is_copy { None } else { Some(Cause::SavedAsText) };
    }
    let is_case_file = cases::part_named_by(item).is_some();
    if item.name.contains('.') || item.kind != FileKind::File || is_case_file {
        return None;
    }
    let shebang = shebang_of(&item.path)?;
    let language = languages.all().iter().find(|language| runs_with(language, &shebang))?;
    Some(Cause::NoExtension(language.extensions.first()?.clone()))
}

/// Whether the file is like `main.sh`, in a problem that has no solution.
fn is_only_solution_by_name(problem: &Problem, item: &Item) -> bool {
    problem.solutions.is_empty()
        && USUAL_STEMS.iter().any(|stem| item.stem().eq_ignore_ascii_case(stem))
        && AMBIGUOUS_EXTENSIONS.iter().any(|extension| item.has_extension(extension))
}

/// What follows `#!` in the file's first line, if it begins so.
fn shebang_of(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(LONGEST_SHEBANG).read_to_end(&mut start).ok()?;
    let text = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    Some(text.lines().next()?.to_owned())
}

/// Whether a `#!` line names the language or its interpreter.
fn runs_with(language: &Language, shebang: &str) -> bool {
    let mut words = shebang.split(['/', ' ']);
    language.runs_its_source() && words.any(|word| word == language.run[0] || word == language.name)
}

/// Whether the program is named as a solution is, or reads its input, or is the only one that could
/// be the user's own.
fn seems_to_be_a_solution(problem: &Problem, item: &Item, stem: &str) -> bool {
    let has_stem = |name: &str| {
        Path::new(name).file_stem().is_some_and(|other| other.eq_ignore_ascii_case(stem))
    };
    if USUAL_STEMS.into_iter().any(has_stem)
        || has_stem(&problem.name)
        || problem.solutions.iter().any(|solution| has_stem(&solution.name))
        || !problem.solutions.iter().any(is_named_for_no_role)
    {
        return true;
    }
    let text = read_small_file(&item.path).unwrap_or_default().to_lowercase();
    INPUT_MARKS.iter().any(|mark| text.contains(mark))
}

fn is_named_for_no_role(solution: &Solution) -> bool {
    let stem = solution.name.split('.').next().unwrap_or_default();
    roles::from_stem(stem) == Role::Solution
}
