//! Decides whether one source is a whole program or function-style. Nothing else decides that.
//!
//! | The source | It is |
//! |---|---|
//! | has an entry point, and reads its input | a program |
//! | has an entry point, and its cases are not calls | a program |
//! | has something that the cases could call | function-style |
//! | has nothing to call, and its cases are calls | not understood, which is an error |
//! | is anything else | a program, or a part of one |
//!
//! Of a source with an editor's [marks](super::marked), it is the marked part that is asked.

use std::sync::Arc;

use harness_base::text::{has_word, suggest};
use harness_model::{Call, Language, LazyCall};

use super::choose::{CallChooser, NO_CLASS, SOLUTION_CLASS, SOLUTION_FUNCTION};
use super::examples::{Examples, InputForm};
use super::marked::{is_from_leetgo, marked_part};
use crate::languages::{BuiltInLanguage, Driver};
use crate::outline::phrase::may_have_any;
use crate::outline::{Outline, Start};

/// What lies around a source in its problem.
pub struct SourceContext<'a> {
    pub problem_name: &'a str,
    /// The method that the key `function` of `problem.toml` asks for.
    pub wanted: Option<&'a str>,
    pub examples: &'a Examples<'a>,
    /// Tells whether a program in the same language lies beside the source.
    pub may_be_a_library: &'a dyn Fn() -> bool,
}

/// What to call in a source, or why that is unclear. Returns `None` for a source that is to be run as
/// it is.
pub fn call_in(
    language: &Arc<Language>,
    text: &str,
    context: &SourceContext<'_>,
) -> Option<LazyCall> {
    if !is_plainly_called(language, text, context) {
        let call = find_call(language, text, context)?;
        return Some(LazyCall::new(|| call));
    }
    let language = language.clone();
    let text = text.to_owned();
    let problem_name = context.problem_name.to_owned();
    let wanted = context.wanted.map(str::to_owned);
    let cases = context.examples.cases.to_vec();
    Some(LazyCall::new(move || {
        let context = SourceContext {
            problem_name: &problem_name,
            wanted: wanted.as_deref(),
            examples: &Examples::new(&cases),
            may_be_a_library: &|| false,
        };
        find_call(&language, &text, &context).unwrap_or(Call::Unclear("it has no code".to_owned()))
    }))
}

/// Whether the source's words alone show that it is no program: its cases are calls, and it has no way
/// to read them.
fn is_plainly_called(language: &Language, text: &str, context: &SourceContext<'_>) -> bool {
    let Some(built_in) = BuiltInLanguage::of(language) else { return false };
    context.examples.form() == InputForm::Calls
        && !text.trim().is_empty()
        && !may_have_any(built_in.grammar.input, text)
        && !(context.may_be_a_library)()
}

fn find_call(language: &Language, text: &str, context: &SourceContext<'_>) -> Option<Call> {
    let driver = Driver::of(language);
    let mut marked = marked_part(text);
    if marked.is_some() && has_own_program(language, text, context) {
        marked = None;
    }
    if marked.is_none() && !is_worth_outlining(driver, text, context) {
        return None;
    }
    let Some(mut outline) = Outline::of(language, marked.as_deref().unwrap_or(text)) else {
        // In a language of the user's own, only the marks tell.
        return marked.and(Some(Call::NoDriver));
    };
    // Wherever a source is called, a `main` is only its author's own test.
    outline.methods.retain(|method| !method.name.eq_ignore_ascii_case("main"));

    let source = OutlinedSource { outline: &outline, driver, is_marked: marked.is_some(), context };
    if outline.tokens.is_empty() || source.is_program() {
        return None;
    }
    match driver {
        Some(driver) => source.call(driver),
        None if source.must_be_called() => Some(Call::NoDriver),
        None => None,
    }
}

/// Whether a source with marks has a program of the user's own around them, which reads the cases.
fn has_own_program(language: &Language, text: &str, context: &SourceContext<'_>) -> bool {
    if context.examples.form() == InputForm::Calls || is_from_leetgo(text) {
        return false;
    }
    let Some(whole) = Outline::of(language, text) else { return false };
    whole.start == Start::EntryPoint && whole.reads_input()
}

/// Whether anything could make the source function-style. Most programs are never parsed.
fn is_worth_outlining(driver: Option<&Driver>, text: &str, context: &SourceContext<'_>) -> bool {
    let can_call_functions = driver.is_some_and(|driver| driver.can_call_functions);
    let may_have_function = can_call_functions && has_word(text, SOLUTION_FUNCTION);
    if context.wanted.is_some() || may_have_function || has_word(text, SOLUTION_CLASS) {
        return true;
    }
    match context.examples.form() {
        InputForm::Calls | InputForm::Arrays => true,
        InputForm::Values => driver.is_some_and(|driver| driver.has_free_functions),
        InputForm::Text => false,
    }
}

struct OutlinedSource<'a> {
    outline: &'a Outline<'a>,
    driver: Option<&'a Driver>,
    /// Whether the outline is that of the part between an editor's marks.
    is_marked: bool,
    context: &'a SourceContext<'a>,
}

impl OutlinedSource<'_> {
    fn is_program(&self) -> bool {
        let outline = self.outline;
        match outline.start {
            Start::EntryPoint => outline.reads_input() || !self.has_calls_as_cases(),
            // The user's own flags may turn on a `main` that a judge would leave out.
            Start::Unknown if outline.unused_tokens.contains(&"main") => {
                !self.must_be_called() && !self.has_arguments()
            }
            Start::Unknown => {
                outline.reads_input() && !outline.has_errors && !self.has_solution_class()
            }
            Start::Nothing => false,
        }
    }

    fn has_calls_as_cases(&self) -> bool {
        if self.must_be_called() || self.context.wanted.is_some() {
            return true;
        }
        self.context.examples.form() == InputForm::Arrays
            && self.has_arguments()
            && self.has_leetcodes_form()
    }

    /// Whether it has a `Solution` class or, where LeetCode's solutions are functions, has one and no
    /// other file that might read the input for it.
    fn has_leetcodes_form(&self) -> bool {
        let outline = self.outline;
        if !self.driver.is_some_and(|driver| driver.has_free_functions) {
            return self.has_solution_class();
        }
        let has_local_import = outline.imports.iter().any(|import| import.is_local);
        !outline.methods.is_empty() && !has_local_import && !(self.context.may_be_a_library)()
    }

    /// Whether it is certain that running the source as a program would blame it wrongly, unless it
    /// reads its input.
    fn must_be_called(&self) -> bool {
        self.is_marked || self.context.examples.form() == InputForm::Calls
    }

    /// Whether the first case can be read as a function's arguments.
    fn has_arguments(&self) -> bool {
        self.context.examples.facts().argument_count.is_some()
    }

    fn has_solution_class(&self) -> bool {
        self.outline.defines(SOLUTION_CLASS) || self.outline.classes.contains(&SOLUTION_CLASS)
    }

    /// What to call in a source that is no program. Returns `None` if it may be a part of one.
    fn call(&self, driver: &Driver) -> Option<Call> {
        let outline = self.outline;
        let facts = self.context.examples.facts();
        let is_named_as_solution = self.has_solution_class()
            || facts.design_class().is_some()
            || outline.methods.iter().any(|method| method.name == SOLUTION_FUNCTION);
        let can_start = outline.start == Start::EntryPoint;
        if !is_named_as_solution
            && !self.is_marked
            && !can_start
            && (self.context.may_be_a_library)()
        {
            return None;
        }
        if let Some(why) = self.why_design_class_is_missing() {
            return Some(Call::Unclear(why));
        }

        let chooser = CallChooser {
            outline,
            examples: facts,
            wanted: self.context.wanted,
            problem_name: self.context.problem_name,
            takes_any_function: self.may_call_any_function(driver),
            takes_solution_function: driver.can_call_functions,
        };
        if let Some(call) = chooser.choose() {
            return Some(call);
        }
        // A syntax error may have hidden what is to be called.
        let may_have_hidden_it = self.must_be_called() || outline.tokens.contains(&SOLUTION_CLASS);
        if outline.has_errors && !can_start && may_have_hidden_it {
            let class = if driver.has_free_functions { NO_CLASS } else { SOLUTION_CLASS };
            return Some(chooser.made_up_call(class));
        }
        if self.has_solution_class() && self.has_calls_as_cases() {
            let why = "its `Solution` class lies within another class or a namespace, where no driver can \
                       call it; move it to the top level, or put it between the marks of a LeetCode plug-in";
            return Some(Call::Unclear(why.to_owned()));
        }
        if self.must_be_called() {
            let why = "its cases are calls, but it reads no input, and has no `Solution` class and no \
                       function that they could call";
            return Some(Call::Unclear(why.to_owned()));
        }
        None
    }

    /// For a design problem, says so if the source has other classes than the one that is called.
    fn why_design_class_is_missing(&self) -> Option<String> {
        let classes = &self.outline.classes;
        let called = self.context.examples.facts().design_class()?;
        if classes.is_empty() || classes.contains(&called) || self.has_solution_class() {
            return None;
        }
        let suggestion = suggest(called, classes.iter().copied());
        Some(format!("the examples call the class `{called}`, which it does not have{suggestion}"))
    }

    /// Whether a function outside any class may be the one to call, whatever its name.
    fn may_call_any_function(&self, driver: &Driver) -> bool {
        if driver.has_free_functions {
            // Such functions are the usual form in this language, so less evidence is needed.
            return self.has_calls_as_cases()
                || (self.has_arguments() && !self.outline.reads_input());
        }
        let is_design_problem = self.context.examples.facts().design_class().is_some();
        driver.can_call_functions && self.must_be_called() && !is_design_problem
    }
}
