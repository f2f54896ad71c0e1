//! Tells whether one source is function-style or a whole program.

use std::cell::OnceCell;

use harness_base::text::{suggest, tokens};
use harness_model::{Call, Language};

use super::choose::{CallChooser, SOLUTION_CLASS, SOLUTION_FUNCTION};
use super::entry::{has_entry_point, reads_input, syntax_of};
use super::examples::Examples;
use super::marked::marked_part;
use super::outline::{Method, Outline};
use crate::languages::FunctionLanguage;

/// In a language whose LeetCode solutions are classes, a source with none of these words is taken for
/// a whole program, and is not searched for classes and methods.
const SIGNS_OF_A_SOLUTION: [&str; 4] = ["class", "impl", "struct", SOLUTION_FUNCTION];

/// What lies around a source in its problem.
pub struct SourceContext<'a> {
    pub problem_name: &'a str,
    /// The method that the key `function` of `problem.toml` asks for.
    pub wanted: Option<&'a str>,
    pub examples: &'a Examples<'a>,
    /// Whether a program in the same language lies beside the source.
    pub may_be_a_library: bool,
}

/// Decides whether one source is function-style, and what to call in it.
pub struct SourceRecogniser<'a> {
    language: &'a Language,
    /// The whole source.
    text: &'a str,
    /// The user's own part of a source that the LeetCode tool leetgo made, unless that part reads the
    /// input itself.
    leetgo_part: Option<String>,
    /// Whether the whole source reads its standard input, once that has been asked.
    reads_input: OnceCell<bool>,
    context: SourceContext<'a>,
}

/// What a source's outline and the examples show of how the source is meant to be used.
struct Usage {
    /// Whether it acts outside its functions and classes, as a Python script does.
    is_script: bool,
    /// Whether it would do nothing if it were run as a program.
    does_nothing_if_run: bool,
    /// Whether there is good reason to think that it is meant to be called.
    is_meant_to_be_called: bool,
}

impl<'a> SourceRecogniser<'a> {
    pub fn new(language: &'a Language, text: &'a str, context: SourceContext<'a>) -> Self {
        let leetgo_part = marked_part(text).filter(|part| !reads_input(language, part));
        Self { language, text, leetgo_part, reads_input: OnceCell::new(), context }
    }

    /// Returns `None` for a source that is to be run as a whole program.
    pub fn find_call(&self) -> Option<Call> {
        let is_surely_called = self.leetgo_part.is_some()
            || (self.context.examples.are_written_as_calls() && !self.reads_input());
        let Some(language) = FunctionLanguage::of(self.language) else {
            // With no driver, the source cannot be outlined. Only leetgo's marks, or examples that are
            // calls beside a Ruby source, are taken to show that it needs one.
            let is_ruby = self.language.has_extension("rb");
            let needs_driver = self.leetgo_part.is_some() || (is_surely_called && is_ruby);
            return if needs_driver { Some(Call::NoDriver) } else { None };
        };
        if !is_surely_called && !self.is_worth_outlining(&language) {
            return None;
        }
        let mut outline = (language.outline)(self.own_text());
        // Where a source is surely meant to be called, a `main` is only its author's own test.
        if !is_surely_called && outline.has_entry_point {
            return None;
        }
        outline.methods.retain(|method| !method.name.eq_ignore_ascii_case("main"));

        let is_script = (language.is_script)(self.own_text());
        let does_nothing_if_run = !outline.has_entry_point && !is_script && !self.reads_input();
        let is_likely_called = does_nothing_if_run
            && self.context.examples.facts().is_call
            && !self.context.may_be_a_library;
        let is_meant_to_be_called = is_surely_called || is_likely_called;
        let usage = Usage { is_script, does_nothing_if_run, is_meant_to_be_called };
        self.call_in(&language, &outline, &usage)
    }

    /// The user's own part of the source, which is usually all of it.
    fn own_text(&self) -> &str {
        self.leetgo_part.as_deref().unwrap_or(self.text)
    }

    fn reads_input(&self) -> bool {
        *self.reads_input.get_or_init(|| reads_input(self.language, self.text))
    }

    /// A quick test that spares most whole programs the work of outlining.
    fn is_worth_outlining(&self, language: &FunctionLanguage) -> bool {
        SIGNS_OF_A_SOLUTION.iter().any(|word| self.text.contains(word))
            || (language.has_free_functions && !self.context.may_be_a_library)
    }

    /// What to call in the outlined source, or why that is unclear. Returns `None` for a source
    /// that is to be run as a whole program after all.
    fn call_in(
        &self,
        language: &FunctionLanguage,
        outline: &Outline<'_>,
        usage: &Usage,
    ) -> Option<Call> {
        let design_class = self.context.examples.facts().design_class();
        let has_solution_class = outline.classes.contains(&SOLUTION_CLASS);
        // If nothing to call is found in a source that must be called, the result is `Unclear`.
        // Running it as a program would give a wrong answer, and blame the solution.
        let must_be_called = !self.text.trim().is_empty()
            && (self.leetgo_part.is_some()
                || (usage.is_meant_to_be_called && usage.does_nothing_if_run));

        if must_be_called
            && !has_solution_class
            && !outline.classes.is_empty()
            && let Some(class) = design_class
            && !outline.classes.contains(&class)
        {
            return Some(Call::Unclear(format!(
                "the examples call the class `{class}`, which it does not have{}",
                suggest(class, outline.classes.iter().copied())
            )));
        }

        let is_likely_a_library = self.context.may_be_a_library
            && !usage.is_meant_to_be_called
            && !has_solution_class
            && design_class.is_none()
            && outline.methods.iter().all(|method| method.name != SOLUTION_FUNCTION);
        if is_likely_a_library {
            return None;
        }
        if let Some(call) = self.choose_call(language, outline, usage) {
            return Some(call);
        }

        if !must_be_called {
            return None;
        }
        let is_whole_program = self.leetgo_part.is_none()
            && !language.has_free_functions
            && has_entry_point(self.language, self.text);
        if is_whole_program {
            return None;
        }
        let why = "it has no entry point, no `Solution` class, and no function that the examples could call";
        Some(Call::Unclear(why.to_owned()))
    }

    /// Picks the class and the methods. Returns `None` if the source has nothing that could be
    /// called.
    fn choose_call(
        &self,
        language: &FunctionLanguage,
        outline: &Outline<'_>,
        usage: &Usage,
    ) -> Option<Call> {
        let chooser = CallChooser {
            source: self.own_text(),
            tokens: &tokens(self.own_text(), syntax_of(self.language)),
            outline,
            examples: self.context.examples.facts(),
            wanted: self.context.wanted,
            problem_name: self.context.problem_name,
            takes_any_function: self.may_call_any_function(language, usage),
            takes_solution_function: language.can_call_functions
                && (usage.is_meant_to_be_called || !usage.is_script),
        };
        chooser.choose()
    }

    /// Whether a function outside any class may be the one to call, whatever its name.
    fn may_call_any_function(&self, language: &FunctionLanguage, usage: &Usage) -> bool {
        let facts = self.context.examples.facts();
        if language.has_free_functions {
            // Such functions are the usual form in this language, so less evidence is needed.
            let has_arguments = facts.argument_count.is_some();
            return usage.is_meant_to_be_called
                || (usage.does_nothing_if_run && has_arguments && !self.context.may_be_a_library);
        }
        language.can_call_functions
            && usage.is_meant_to_be_called
            && usage.does_nothing_if_run
            && facts.designs.is_empty()
    }
}

/// Whether a source is a judge's starting code, with nothing in its methods yet.
pub fn is_stub(language: &Language, source: &str) -> bool {
    let Some(language) = FunctionLanguage::of(language) else { return false };
    let marked = marked_part(source);
    let outline = (language.outline)(marked.as_deref().unwrap_or(source));
    let is_empty = |method: &Method<'_>| matches!(method.body[..], [] | ["pass"] | ["{", "}"]);
    !outline.has_entry_point && !outline.methods.is_empty() && outline.methods.iter().all(is_empty)
}
