//! What other crates ask of a source. A question that is asked of every source first looks for the words
//! that its answer needs, so that most are never parsed. Of a language with no grammar, nothing is assumed.

use harness_base::text::has_word;
use harness_model::Language;

use crate::function::marked::marked_part;
use crate::function::{SOLUTION_CLASS, SOLUTION_FUNCTION};
use crate::languages::{BuiltInLanguage, cpp};
use crate::outline::phrase::{has_any, may_have_any};
use crate::outline::{Method, Outline, Start};

/// How the stem of a unit test's file may end, in lower case.
const TEST_ENDINGS: [&str; 3] = ["test", "tests", "spec"];
/// How a format of `printf` asks for 64 bits on Windows.
const WINDOWS_SIZE: &str = "I64";

/// Whether a row builds C++: it has one of the extensions of the built-in row.
pub fn is_cpp(language: &Language) -> bool {
    language.has_any_extension(cpp::LANGUAGE.extensions)
}

/// Whether running a source is known to do something: it has a `main`, or it is a script whose top
/// level writes something.
pub fn has_entry_point(language: &Language, source: &str) -> bool {
    Outline::of(language, source).is_some_and(|outline| outline.start == Start::EntryPoint)
}

/// Whether a source reads its standard input in one of its language's usual ways.
pub fn reads_input(language: &Language, source: &str) -> bool {
    let Some(BuiltInLanguage { grammar, .. }) = BuiltInLanguage::of(language) else { return false };
    may_have_any(grammar.input, source) && (grammar.outline)(source).reads_input()
}

/// Whether a source has no code, or is a judge's starting code with nothing in its methods yet.
pub fn is_blank(language: &Language, source: &str) -> bool {
    let marked = marked_part(source);
    let source = marked.as_deref().unwrap_or(source);
    let Some(outline) = Outline::of(language, source).filter(|outline| outline.is_parsed) else {
        return source.trim().is_empty();
    };
    let is_empty = |method: &Method<'_>| matches!(method.body[..], [] | ["pass"] | ["{", "}"]);
    // A syntax error may have cost a method its body.
    let has_only_empty_methods =
        !outline.has_errors && !outline.methods.is_empty() && outline.methods.iter().all(is_empty);
    let is_program = outline.start == Start::EntryPoint || outline.reads_input();
    outline.tokens.is_empty() || (has_only_empty_methods && !is_program)
}

/// Whether a source has a `Solution` class with a method to call, and no way to get an input.
pub fn may_be_pasted_class(language: &Language, source: &str) -> bool {
    if !has_word(source, SOLUTION_CLASS) {
        return false;
    }
    let Some(outline) = Outline::of(language, source) else { return false };
    let can_be_called =
        |method: &Method<'_>| method.class == SOLUTION_CLASS && method.name != "main";
    outline.methods.iter().any(can_be_called) && !outline.reads_input()
}

/// The names of the parameters of the function or method `solution`, as Programmers has it.
pub fn solution_parameters(language: &Language, source: &str) -> Vec<String> {
    let Some(outline) = Outline::of(language, source) else { return Vec::new() };
    let solution = outline.methods.iter().find(|method| method.name == SOLUTION_FUNCTION);
    let parameters = solution.into_iter().flat_map(|method| &method.parameters);
    parameters.map(|parameter| parameter.name.to_owned()).collect()
}

/// The tokens of a source that are numbers, and the contents of its strings and characters.
pub fn constant_tokens<'a>(language: &Language, source: &'a str) -> Vec<&'a str> {
    let Some(outline) = Outline::of(language, source) else { return Vec::new() };
    let is_number = |token: &&str| token.starts_with(|first: char| first.is_ascii_digit());
    let numbers = outline.tokens.iter().copied().filter(is_number);
    numbers.chain(outline.literals.iter().map(|literal| literal.content)).collect()
}

/// Whether a source is a unit test of another. The frameworks find a test by its file's name, such as
/// `test_a.py` or `ATest.java`. A solution may have a stray import of one, or have its tests with it.
pub fn is_unit_test(language: &Language, file_stem: &str, source: &str) -> bool {
    let stem = file_stem.to_lowercase();
    let is_test_name = |name: &str| name.to_lowercase().starts_with("test");
    if !is_test_name(&stem) && !TEST_ENDINGS.iter().any(|ending| stem.ends_with(ending)) {
        return false;
    }
    let Some(outline) = Outline::of(language, source) else { return false };
    // pytest and Jest need no import.
    let calls_framework = has_any(&["describe (", "test ("], &outline.tokens);
    let has_only_tests = !outline.methods.is_empty()
        && outline.methods.iter().all(|method| is_test_name(method.name));
    (outline.imports_test_framework() || calls_framework || has_only_tests)
        && !outline.reads_input()
        && !outline.defines(SOLUTION_CLASS)
}

/// Whether a source has only classes, and nothing that would start them.
pub fn has_only_classes(language: &Language, source: &str) -> bool {
    let Some(BuiltInLanguage { grammar, .. }) = BuiltInLanguage::of(language) else { return false };
    if may_have_any(grammar.entry_points, source) {
        return false;
    }
    let outline = (grammar.outline)(source);
    // A class may inherit its `main`, and a source with a function may only have misspelled that.
    outline.start == Start::Nothing
        && !outline.types.is_empty()
        && outline.types.iter().all(|defined| !defined.has_base)
        && outline.methods.iter().all(|method| !method.class.is_empty())
}

/// Whether the code that a judge compiles has a format such as `%I64d`, which only the C library of
/// Windows knows.
pub fn uses_windows_format(language: &Language, source: &str) -> bool {
    if !source.contains(WINDOWS_SIZE) || !language.has_any_extension(&["c", "cpp"]) {
        return false;
    }
    // The outline keeps both branches of `#ifdef _WIN32`, and such a source has a format for each.
    if source.contains("WIN32") && source.contains("%lld") {
        return false;
    }
    let Some(outline) = Outline::of(language, source) else { return false };
    let strings = outline.tokens.iter().filter_map(|token| outline.literal(token));
    let mut texts: Vec<&str> = strings.map(|string| string.content).collect();
    // Each macro that is in use is among the aliases.
    texts.extend(outline.aliases.iter().map(|alias| alias.spelling.as_str()));
    texts.into_iter().any(has_windows_format)
}

fn has_windows_format(text: &str) -> bool {
    with_standard_formats(text.as_bytes()) != text.as_bytes()
}

/// The text with `%lld` for `%I64d`, and so on for each such format. It may be in any code page.
pub fn with_standard_formats(text: &[u8]) -> Vec<u8> {
    let is_flag_or_width = |byte: &&u8| byte.is_ascii_digit() || b"-+ #.*".contains(byte);
    let mut rewritten = Vec::new();
    let mut rest = text;
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%') {
        let flags = rest[percent + 1..].iter().take_while(is_flag_or_width).count();
        let (head, tail) = rest.split_at(percent + 1 + flags);
        rewritten.extend_from_slice(head);
        rest = tail;
        // The letter tells a format from the remainder `x%I64`, where `I64` is a name.
        if let Some(after_size @ [b'd' | b'i' | b'u' | b'o' | b'x' | b'X', ..]) =
            tail.strip_prefix(WINDOWS_SIZE.as_bytes())
        {
            rewritten.extend_from_slice(b"ll");
            rest = after_size;
        }
    }
    rewritten.extend_from_slice(rest);
    rewritten
}
