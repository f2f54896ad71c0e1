//! What other crates ask of a source. A question that is asked of every source first looks for the words
//! that its answer needs, so that most are never parsed. Of a language with no grammar, nothing is assumed.

use harness_base::text::has_piece;
use harness_model::Language;

use crate::function::SOLUTION_FUNCTION;
use crate::function::marked::marked_part;
use crate::languages::BuiltInLanguage;
use crate::outline::phrase::may_have_any;
use crate::outline::{Method, Outline, Start};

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
    let has_only_empty_methods =
        !outline.methods.is_empty() && outline.methods.iter().all(is_empty);
    let is_program = outline.start == Start::EntryPoint || outline.reads_input();
    outline.tokens.is_empty() || (has_only_empty_methods && !is_program)
}

/// The names of the parameters of the function or method `solution`, as Programmers has it.
pub fn solution_parameters(language: &Language, source: &str) -> Vec<String> {
    let Some(outline) = Outline::of(language, source) else { return Vec::new() };
    let solution = outline.methods.iter().find(|method| method.name == SOLUTION_FUNCTION);
    let parameters = solution.into_iter().flat_map(|method| &method.parameters);
    parameters.map(|parameter| parameter.name.to_owned()).collect()
}

/// What a source is that cannot be a solution, whatever its problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoSolution {
    /// It imports a framework for unit tests, and reads no input.
    UnitTest,
    /// It has only classes, and nothing starts them.
    OnlyClasses,
}

impl NoSolution {
    /// Returns `None` for a source that may be a solution. Whether it is function-style, or a library,
    /// must have been asked before.
    pub fn of(language: &Language, source: &str) -> Option<Self> {
        let grammar = BuiltInLanguage::of(language)?.grammar;
        let may_be_test = grammar.test_frameworks.iter().any(|name| has_piece(source, name));
        if !may_be_test && may_have_any(grammar.entry_points, source) {
            return None;
        }
        let outline = (grammar.outline)(source);
        if outline.imports_test_framework() && !outline.reads_input() {
            return Some(Self::UnitTest);
        }
        // A class may inherit its `main`, and a source with a function may only have misspelled that.
        let has_only_plain_classes = !outline.types.is_empty()
            && outline.types.iter().all(|defined| !defined.has_base)
            && outline.methods.iter().all(|method| !method.class.is_empty());
        if outline.start == Start::Nothing && has_only_plain_classes {
            Some(Self::OnlyClasses)
        } else {
            None
        }
    }
}
