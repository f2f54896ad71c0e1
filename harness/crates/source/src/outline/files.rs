//! Finds the files that a source opens.
//!
//! This goes by tokens and not by the tree's calls, since the usual places for `freopen` are a macro
//! and the code around one.

use harness_model::Language;

use super::Outline;
use super::phrase::{self, Phrase};
use super::spelling::is_word;
use crate::languages::BuiltInLanguage;

/// No path that is worked out from more tokens than this can be followed.
const LONGEST_ARGUMENT: usize = 32;
/// Only this many calls in a source are followed to a name.
const MOST_CALLS: usize = 64;

/// A file that a source opens by name, on a judge.
#[derive(Debug, PartialEq)]
pub struct OpenedFile {
    /// The path as the source gives it, such as `input.txt`.
    pub path: String,
    /// Whether the source writes to it, as far as the call and the file's name show.
    pub is_output: bool,
    /// Whether it is always opened. It is not if that depends on an `if`, or is in a `try`.
    pub is_certain: bool,
}

/// The files that a source opens by name, each once. A language with no grammar gives none.
pub fn opened_files(language: &Language, text: &str) -> Vec<OpenedFile> {
    let Some(built_in) = BuiltInLanguage::of(language) else { return Vec::new() };
    let words = &built_in.grammar.files;
    let opening = [words.opening_calls, words.opening_functions, words.writing_calls].concat();
    if !phrase::may_have_any(&opening, text) {
        return Vec::new();
    }
    let outline = (built_in.grammar.outline)(text);
    let mut calls = Vec::new();
    for tokens in outline.used_code() {
        calls.extend(phrase::find(&opening, tokens).iter().filter_map(OpeningCall::at));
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
        let place = outline.start_of(deciding_token);
        let is_certain = !outline.branches.iter().any(|branch| branch.contains(&place));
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
        let (stem, deciding_token) = match self.constant(outline) {
            Some(stem) => (stem, self.function[0]),
            None => {
                let stem = self.argument_of_caller(outline)?;
                (stem, stem)
            }
        };
        let path = format!("{}{ending}", outline.literal(stem)?.content);
        Some((path, deciding_token))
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

    /// The string that is passed to the function or macro which this call is in, as by `setIO("sum")`.
    fn argument_of_caller(&self, outline: &Outline<'a>) -> Option<&'a str> {
        let is_in = |body: &[&str]| body.iter().any(|&token| std::ptr::eq(token, self.function[0]));
        let mut callers = Vec::new();
        for defined in outline.macros.iter().filter(|defined| is_in(&defined.body)) {
            callers.push(defined.name);
        }
        for method in outline.methods.iter().filter(|method| is_in(&method.body)) {
            callers.push(if method.is_constructor { method.class } else { method.name });
        }
        // A nested class has no methods in the outline, but its constructor has its name.
        if callers.is_empty() {
            callers.extend(outline.types.iter().map(|defined| defined.name));
        }
        let mut triples = outline.tokens.array_windows();
        let [_, _, argument] = triples.find(|&&[name, bracket, argument]| {
            bracket == "(" && callers.contains(&name) && is_name(outline, argument)
        })?;
        Some(argument)
    }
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
