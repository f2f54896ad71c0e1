//! Finds the files that a source opens.
//!
//! This goes by tokens and not by the tree's calls, since the usual places for `freopen` are a macro
//! and the code around one.

use std::collections::HashSet;
use std::{mem, ptr};

use harness_base::text::{has_piece, span_of};
use harness_model::Language;

use super::Outline;
use super::phrase::{self, Phrase};
use super::spelling::is_word;
use crate::languages::BuiltInLanguage;

/// Whatever is called with a path that has one of these endings is taken to open it. Templates hide the
/// real call in a function such as `setIn`, or in the constructor of a base class.
const CONTEST_ENDINGS: [&str; 5] = [".in", ".inp", ".INP", ".out", ".OUT"];
/// No path that is worked out from more tokens than this can be followed.
const LONGEST_ARGUMENT: usize = 32;
/// Only this many calls are followed, of all that open a file and of each function that leads there.
const MOST_CALLS: usize = 64;

/// A file that a source opens by name, on a judge.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenedFile {
    /// The path as the source gives it, such as `input.txt`.
    pub path: String,
    /// Whether the source writes to it, as far as the call and the file's name show.
    pub is_output: bool,
    /// Whether it is always opened. It is not if that depends on an `if`, or lies in a `try`.
    pub is_certain: bool,
}

/// The files that a source opens by name, each once. A language with no grammar gives none.
pub fn opened_files(language: &Language, text: &str) -> Vec<OpenedFile> {
    let Some(built_in) = BuiltInLanguage::of(language) else { return Vec::new() };
    let words = &built_in.grammar.files;
    let opening = [words.opening_calls, words.opening_functions, words.writing_calls].concat();
    let has_ending = |ending: &&str| {
        ['"', '\''].iter().any(|quote| has_piece(text, &format!("{ending}{quote}")))
    };
    if !phrase::may_have_any(&opening, text) && !CONTEST_ENDINGS.iter().any(has_ending) {
        return Vec::new();
    }
    let mut outline = (built_in.grammar.outline)(text);
    let mut local_tokens = Vec::new();
    if has_local_flags(language) {
        local_tokens = mem::take(&mut outline.unused_tokens);
        outline.branches.extend(local_tokens.iter().map(|token| span_of(token, text)));
    }
    let mut calls = Vec::new();
    for tokens in outline.used_code().chain([local_tokens.as_slice()]) {
        calls.extend(phrase::find(&opening, tokens).iter().filter_map(OpeningCall::at));
        calls.extend(calls_with_contest_ending(&outline, tokens));
    }
    calls.sort_by_key(|call| outline.start_of(call.function[0]));

    let mut files: Vec<OpenedFile> = Vec::new();
    for file in calls.iter().take(MOST_CALLS).filter_map(|call| call.file(&outline)) {
        match files.iter_mut().find(|earlier| earlier.path == file.path) {
            // In `if (fopen("a", "r")) freopen("a", …)`, the first call only asks whether it is there.
            Some(earlier) => earlier.is_certain &= file.is_certain,
            None => files.push(file),
        }
    }
    files
}

/// Whether a row may compile code that a judge leaves out, as it does under `--local`.
fn has_local_flags(language: &Language) -> bool {
    let has_flag = |flag: &str| language.compile.iter().any(|word| word.contains(flag));
    has_flag("-DLOCAL") || (!language.compile.is_empty() && !has_flag("ONLINE_JUDGE"))
}

/// The calls of any function whose first argument has a string with one of the [`CONTEST_ENDINGS`].
fn calls_with_contest_ending<'t, 'a>(
    outline: &Outline<'a>,
    tokens: &'t [&'a str],
) -> Vec<OpeningCall<'t, 'a>> {
    let has_ending = |token: &&str| {
        let literal = outline.literal(token);
        literal.is_some_and(|it| CONTEST_ENDINGS.iter().any(|ending| it.content.ends_with(ending)))
    };
    let mut calls = Vec::new();
    for (index, &[name, bracket]) in tokens.array_windows().enumerate() {
        let found = phrase::Found { own: &tokens[index..=index], rest: &tokens[index + 1..] };
        if bracket == "("
            && is_word(name)
            && let Some(call) = OpeningCall::at(&found)
            && call.path.iter().any(has_ending)
        {
            calls.push(call);
        }
    }
    calls
}

/// Whether a source may read a file that is neither in its working folder nor one of its arguments.
/// Every doubt counts as a yes, and so does code that a judge leaves out.
/// In a language with no grammar it may, unless its row says otherwise.
pub fn may_read_unknown_file(language: &Language, text: &str) -> bool {
    let Some(built_in) = BuiltInLanguage::of(language) else {
        return !language.run_is_self_contained;
    };
    let words = &built_in.grammar.files;
    let telling = [words.opening_calls, words.opening_functions, words.untraceable].concat();
    if !phrase::may_have_any(&telling, text) {
        return false;
    }
    let outline = (built_in.grammar.outline)(text);
    let mut code = outline.used_code().chain([outline.unused_tokens.as_slice()]);
    !outline.is_parsed || code.any(|tokens| reads_unknown_file(&outline, tokens))
}

fn reads_unknown_file(outline: &Outline<'_>, tokens: &[&str]) -> bool {
    let words = &outline.grammar.files;
    let is_given = |call: OpeningCall<'_, '_>| call.opens_given_file(outline);
    let functions = phrase::find(words.opening_functions, tokens);
    let calls = phrase::find(words.opening_calls, tokens);
    phrase::has_any(words.untraceable, tokens)
        || !functions.iter().all(|found| OpeningCall::at(found).is_some_and(is_given))
        || !calls.iter().filter_map(OpeningCall::at).all(is_given)
}

/// A call that takes a path first.
struct OpeningCall<'t, 'a> {
    /// The tokens that name what is called.
    function: &'t [&'a str],
    /// The tokens of the first argument.
    path: &'t [&'a str],
    /// All the tokens after those.
    rest: &'t [&'a str],
}

impl<'t, 'a> OpeningCall<'t, 'a> {
    /// The call that a phrase begins, if it goes on as one. A name may come before the bracket, as in
    /// `ifstream data("a.txt")` or `File.ReadAllText("a.txt")`.
    fn at(found: &phrase::Found<'t, 'a>) -> Option<Self> {
        let arguments = match found.rest {
            ["(" | "{", arguments @ ..] => arguments,
            [name, "(" | "{", arguments @ ..] if is_word(name) => arguments,
            _ => return None,
        };
        let (path, rest) = arguments.split_at(length_of_argument(arguments));
        Some(Self { function: found.own, path, rest })
    }

    /// Whether the file is certainly stdin, in the working folder, or an argument of the program.
    fn opens_given_file(&self, outline: &Outline<'_>) -> bool {
        let words = &outline.grammar.files;
        let after = |start: &Phrase| phrase::after(start, self.path);
        if words.standard_input.iter().any(|start| after(start).is_some()) {
            return true;
        }
        // A comma may go on to declare another stream, as in `ifstream a(argv[1]), b(path)`.
        if matches!(self.rest, [")" | "}", ",", ..]) {
            return false;
        }
        if matches!(words.arguments.iter().find_map(after), Some(["[", _, "]"])) {
            return true;
        }
        let [token] = self.path else { return false };
        let Some(literal) = outline.literal(token) else { return false };
        // Some libraries take `~` for the home folder.
        let is_plain_name = !literal.content.contains(['/', '\\', '~']);
        !literal.has_code && (is_plain_name || is_standard_stream(literal.content))
    }

    /// The file that is opened, if its name can be told.
    fn file(&self, outline: &Outline<'a>) -> Option<OpenedFile> {
        let (path, deciding_token) = self.spelled_path(outline)?;
        let mode = match self.rest {
            // A log of the program's errors is neither its input nor its output.
            [",", _, ",", "stderr", ..] => return None,
            [",", mode, ..] => outline.literal(mode).map(|literal| literal.content),
            _ => None,
        };
        if path.is_empty() || is_standard_stream(&path) {
            return None;
        }
        let is_output = match mode {
            Some(mode) if mode.starts_with(['w', 'a']) => true,
            Some(mode) if mode.starts_with('r') => false,
            _ => {
                phrase::has_any(outline.grammar.files.writing_calls, self.function)
                    || is_named_as_output(&path)
            }
        };
        let is_certain = is_always_reached(outline, deciding_token);
        Some(OpenedFile { path, is_output, is_certain })
    }

    /// The path, and the token whose place tells whether the file is always opened. The path is a
    /// string, a name for one, or a name and an ending as in `task + ".in"`.
    fn spelled_path(&self, outline: &Outline<'a>) -> Option<(String, &'a str)> {
        let mut literals = self.path.iter().filter_map(|token| outline.literal(token));
        let literal = literals.next();
        if let [token] = self.path
            && let Some(literal) = literal
        {
            return Some((literal.content.to_owned(), token));
        }
        let ending = match literal {
            Some(literal) if literal.content.starts_with('.') => literal.content,
            None if self.path.len() == 1 => "",
            _ => return None,
        };
        if literals.next().is_some() {
            return None;
        }
        let (stem, deciding_token) = self.stem(outline)?;
        let path = format!("{}{ending}", outline.literal(stem)?.content);
        // With no ending, a string that some variable once held is too likely to be something else.
        if path.contains('.') { Some((path, deciding_token)) } else { None }
    }

    /// The string that the name in the path stands for, and the token whose place tells whether the file
    /// is always opened.
    fn stem(&self, outline: &Outline<'a>) -> Option<(&'a str, &'a str)> {
        let owner = owner_of(outline, self.function[0]);
        if let Some(argument) = string_passed_to(outline, owner.as_slice()) {
            return Some((argument, argument));
        }
        if let Some(constant) = self.constant(outline) {
            return Some((constant, self.function[0]));
        }
        if owner.is_some() {
            return None;
        }
        // A nested class has no methods in the outline, but its constructor has its name.
        let classes: Vec<&str> = outline.types.iter().map(|defined| defined.name).collect();
        let argument = string_passed_to(outline, &classes)?;
        Some((argument, argument))
    }

    /// The string that a name in the path is given, as by `#define TASK "sum"` or `task = "sum"`.
    fn constant(&self, outline: &Outline<'a>) -> Option<&'a str> {
        let is_in_path = |name: &str| is_word(name) && self.path.contains(&name);
        for defined in &outline.macros {
            if let [value] = defined.body[..]
                && is_in_path(defined.name)
            {
                return Some(value);
            }
        }
        for &[name, sign, value] in outline.tokens.array_windows() {
            if matches!(sign, "=" | ":=") && is_in_path(name) && is_name(outline, value) {
                return Some(value);
            }
        }
        None
    }
}

/// The first string that one of these functions or macros is called with, as in `setIO("sum")`.
fn string_passed_to<'a>(outline: &Outline<'a>, functions: &[&str]) -> Option<&'a str> {
    for &[name, bracket, argument] in outline.tokens.array_windows() {
        if bracket == "(" && functions.contains(&name) && is_name(outline, argument) {
            return Some(argument);
        }
    }
    None
}

/// The name of the function or the macro that a token lies in, as it stands in that one's definition.
fn owner_of<'a>(outline: &Outline<'a>, token: &str) -> Option<&'a str> {
    let is_in = |body: &[&str]| body.iter().any(|&other| ptr::eq(other, token));
    if let Some(defined) = outline.macros.iter().find(|defined| is_in(&defined.body)) {
        return Some(defined.name);
    }
    let method = outline.methods.iter().find(|method| is_in(&method.body))?;
    Some(if method.is_constructor { method.class } else { method.symbol })
}

/// Whether a way with no condition on it leads from the entry point to a token. Many templates have a
/// function that opens files, and that is called only on the author's machine, or never.
fn is_always_reached<'a>(outline: &Outline<'a>, token: &'a str) -> bool {
    let mut owners = HashSet::new();
    let mut pending = vec![token];
    while let Some(token) = pending.pop() {
        let place = outline.start_of(token);
        if outline.branches.iter().any(|branch| branch.contains(&place)) {
            continue;
        }
        let Some(owner) = owner_of(outline, token) else { return true };
        if owner.eq_ignore_ascii_case("main") {
            return true;
        }
        if owners.len() < MOST_CALLS && owners.insert(owner) {
            let uses =
                outline.tokens.iter().filter(|&&name| name == owner && !ptr::eq(name, owner));
            pending.extend(uses.take(MOST_CALLS));
        }
    }
    false
}

/// How many tokens come before the comma or the bracket that ends the first argument.
fn length_of_argument(arguments: &[&str]) -> usize {
    let mut depth = 0;
    for (index, &token) in arguments.iter().enumerate() {
        match token {
            _ if index == LONGEST_ARGUMENT => return index,
            "," | ")" | "}" if depth == 0 => return index,
            "(" | "{" | "${" | "#{" => depth += 1,
            ")" | "}" => depth -= 1,
            _ => {}
        }
    }
    arguments.len()
}

/// Whether a token is a string that could be a file's name.
fn is_name(outline: &Outline<'_>, token: &str) -> bool {
    outline.literal(token).is_some_and(|literal| !literal.has_code && !literal.content.is_empty())
}

fn is_standard_stream(path: &str) -> bool {
    path.starts_with("/dev/std")
}

/// Whether a name is one such as `sum.out` or `output.txt`. A call such as Java's `File(…)` does not
/// say what is done with the file.
fn is_named_as_output(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    name.ends_with(".out") || name.starts_with("out.") || name.starts_with("output.")
}
