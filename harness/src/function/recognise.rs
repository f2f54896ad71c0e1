//! Recognises a source that is a class or a function with no entry point, and decides what to call in it.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use super::arguments::is_call;
use super::entry::{has_entry_point, reads_input};
use super::languages::FunctionLanguage;
use super::marked::marked_part;
use super::outline::{Method, Outline};
use crate::model::{Call, Callee, Case, Data, Language, Problem, Source};
use crate::text::{Decoded, quoted, read_small_file, suggest};

/// The name that Programmers gives its function, or its method.
const SOLUTION: &str = "solution";

/// The calls of a design problem are looked for in this much of each input.
const SEARCHED_BYTES: u64 = 4 << 20;

/// Marks the problem's function-style solutions and references. If there are any, its
/// comparison becomes theirs.
pub fn recognise(problem: &mut Problem) {
    let cases = &problem.cases;
    let calls = LazyCell::new(|| calls_in(cases));
    let texts = || cases.iter().filter_map(|case| case.input.text());
    let has_texts = texts().next().is_some();
    let are_cases_calls = has_texts && texts().all(is_call);
    let references = problem
        .helpers
        .brutes
        .iter_mut()
        .chain(&mut problem.helpers.corrects)
        .map(|helper| &mut helper.source);
    let solutions = problem.solutions.iter_mut().map(|solution| &mut solution.source);
    for source in solutions.chain(references) {
        let Source::File(file) = source else { continue };
        let language = FunctionLanguage::of(&file.language);
        if file.call.is_some()
            || !file.companions.is_empty()
            || file.grader.is_some()
            || !(has_texts || language.is_some())
        {
            continue;
        }
        // A source that cannot be read is reported when it is built.
        let text = read_small_file(&file.path).unwrap_or_default();
        let marked = marked_part(&text).filter(|part| !reads_input(&file.language, part));
        // Where a source is surely meant to be called, a `main` is only its author's own test.
        let is_called =
            marked.is_some() || (are_cases_calls && !reads_input(&file.language, &text));
        let call = match language {
            Some(language)
                if is_called
                    || ["class", "impl", "struct", SOLUTION]
                        .iter()
                        .any(|word| text.contains(word)) =>
            {
                let mut outline = (language.outline)(marked.as_ref().unwrap_or(&text));
                outline.methods.retain(|method| method.name != "main");
                let free = FreeFunctions {
                    takes_any: is_called && language.has_free_functions,
                    takes_solution: is_called || !(language.is_script)(&text),
                };
                (is_called || !outline.has_entry_point)
                    .then(|| call_in(&outline, problem.function.as_deref(), &problem.name, free, || &calls))
                    .flatten()
                    // Run as a program, such a source would fail and be blamed for that.
                    .or_else(|| {
                        ((marked.is_some() || (is_called && language.has_free_functions && !outline.has_entry_point))
                            && !text.trim().is_empty())
                        .then(|| {
                            Call::Unclear(
                                "it has no `Solution` class, and no function that the examples could call".to_owned(),
                            )
                        })
                    })
            }
            None if marked.is_some() || (is_called && is_only_functions(&file.language, &text)) => {
                Some(Call::NoDriver)
            }
            _ => None,
        };
        file.call = call.map(Arc::new);
        if file.call.is_some() {
            problem.groups.top_rules_mut().comparison = problem.function_comparison;
        }
    }
}

/// For a language with no driver. Nothing is known of one that the user added.
fn is_only_functions(language: &Language, source: &str) -> bool {
    let has = |extensions: &[&str]| extensions.iter().any(|known| language.has_extension(known));
    has(&["ts", "rb"]) || (has(&["c", "cs", "go", "kt"]) && !has_entry_point(language, source))
}

/// Whether a source is a judge's starting code, with nothing in its methods yet.
pub fn is_stub(language: &Language, source: &str) -> bool {
    let Some(language) = FunctionLanguage::of(language) else { return false };
    let source = marked_part(source).unwrap_or_else(|| source.to_owned());
    let Outline { methods, has_entry_point, .. } = (language.outline)(&source);
    let is_empty = |method: &Method<'_>| {
        let body = method.body.strip_suffix(&[";"]).unwrap_or(&method.body);
        body.ends_with(&[":"])
            || body.ends_with(&[":", "pass"])
            || body.ends_with(&["{", "}"]) && body.iter().filter(|&&word| word == "{").count() == 1
    };
    !has_entry_point && !methods.is_empty() && methods.iter().all(is_empty)
}

/// Which functions outside any class may be the one to call.
#[derive(Clone, Copy)]
struct FreeFunctions {
    takes_any: bool,
    takes_solution: bool,
}

fn call_in<'a>(
    outline: &Outline<'_>,
    wanted: Option<&str>,
    problem: &str,
    free: FreeFunctions,
    calls: impl FnOnce() -> &'a Vec<Vec<String>>,
) -> Option<Call> {
    let has = |class: &str, name: Option<&str>| {
        outline
            .methods
            .iter()
            .any(|method| method.class == class && name.is_none_or(|name| method.name == name))
    };
    let has_free =
        (free.takes_solution && has("", Some(SOLUTION))) || (free.takes_any && has("", None));
    if outline.classes.is_empty() && !has_free {
        return None;
    }
    let calls = calls();
    let design_class =
        calls.first().and_then(|names| outline.classes.iter().find(|&&class| class == names[0]));
    let class = *design_class
        .or(outline.classes.iter().find(|&&class| class == "Solution"))
        .or(has_free.then_some(&""))?;
    let wanted = wanted.or(has(class, Some(SOLUTION)).then_some(SOLUTION));
    let function = if class.is_empty() { Call::Free } else { Call::Function };
    let methods: Vec<&Method<'_>> =
        outline.methods.iter().filter(|method| method.class == class).collect();
    // Rust's design templates mark nothing as public.
    let has_public = methods.iter().any(|method| method.is_public);
    let mut seen = HashSet::new();
    let visible: Vec<&str> = methods
        .iter()
        .filter(|method| method.is_public || !has_public)
        .map(|method| method.name)
        .filter(|&name| seen.insert(name))
        .collect();
    let is_uncalled =
        |name: &&str| !methods.iter().any(|other| other.name != *name && other.calls(name));
    let callee = |name: &str| {
        let overloads: Vec<&&Method<'_>> =
            methods.iter().filter(|method| method.name == name && !class.is_empty()).collect();
        let outermost = overloads
            .iter()
            .min_by_key(|method| (!method.is_public, method.parameters))
            .filter(|_| overloads.len() > 1);
        Callee { name: name.to_owned(), overload: outermost.map(|method| method.parameters) }
    };

    if design_class.is_some() {
        let called: HashSet<String> =
            calls.iter().flat_map(|names| &names[1..]).map(|name| fold_name(name)).collect();
        let mut names: Vec<&str> = methods
            .iter()
            .map(|method| method.name)
            .filter(|name| called.contains(&fold_name(name)))
            .collect();
        // A generated case may call a method that no stored case does. So every public method is
        // added too, unless another method calls it, which makes it a helper.
        names.extend(
            visible.iter().copied().filter(is_uncalled).filter(|name| {
                methods.iter().any(|method| method.name == *name && method.is_public)
            }),
        );
        names.sort_unstable();
        names.dedup();
        return Some(Call::Design {
            class: class.to_owned(),
            methods: names.into_iter().map(callee).collect(),
        });
    }
    let entries: Vec<&str> = visible.iter().copied().filter(is_uncalled).collect();
    Some(match (wanted, &entries[..]) {
        (Some(wanted), _) => {
            match methods.iter().find(|method| fold_name(method.name) == fold_name(wanted)) {
                Some(method) => function(callee(method.name)),
                None if methods.is_empty() => Call::Function(callee(wanted)),
                None => Call::Unclear(format!(
                    "`function` is `{wanted}`, which is not a method of `Solution`{}",
                    suggest(wanted, visible)
                )),
            }
        }
        (None, [only]) => function(callee(only)),
        // A class with no methods most likely has a syntax error, so it is built for the compiler
        // to explain.
        (None, []) if visible.is_empty() => Call::Function(callee("missing_public_method")),
        (None, _) if let Some(name) = named_after(problem, &entries) => function(callee(name)),
        (None, _) => {
            let candidates = quoted(if entries.is_empty() { &visible } else { &entries });
            Call::Unclear(format!(
                "it is not clear which method to call; set `function` in problem.toml to one of {candidates}"
            ))
        }
    })
}

/// Of several attempts in one class, the judge's own method is the only one that is named after the
/// problem, as `climbStairs` is after `70-climbing-stairs`.
fn named_after<'a>(problem: &str, methods: &[&'a str]) -> Option<&'a str> {
    let title = problem.rsplit('/').next()?.to_lowercase();
    let starts: Vec<&str> =
        title.split(|c: char| !c.is_alphabetic()).filter_map(|word| word.get(..3)).collect();
    let shared_words = |method: &str| {
        let is_start =
            |&(at, c): &(usize, char)| at == 0 || c.is_uppercase() || method[..at].ends_with('_');
        let words =
            method.char_indices().filter(is_start).filter_map(|(at, _)| method.get(at..at + 3));
        words.filter(|word| starts.iter().any(|start| start.eq_ignore_ascii_case(word))).count()
    };
    let most = methods.iter().map(|method| shared_words(method)).max().filter(|&most| most > 0)?;
    let best = Vec::from_iter(methods.iter().filter(|method| shared_words(method) == most));
    if let [only] = best[..] { Some(only) } else { None }
}

/// Makes `closedIsland` and `closed_island` the same.
fn fold_name(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// The array of names that each input of a design problem begins with: the class, then its methods.
/// The list ends at the first input that does not begin with such an array.
fn calls_in(cases: &[Case]) -> Vec<Vec<String>> {
    let names = |case: &Case| {
        let mut start = Vec::new();
        match &case.input {
            Data::File(path) => {
                _ = File::open(path)
                    .and_then(Decoded::new)
                    .ok()?
                    .take(SEARCHED_BYTES)
                    .read_to_end(&mut start)
            }
            Data::Text { text, .. } => start.extend(text.bytes()),
            Data::FromSpec { .. } | Data::FromGenerator { .. } => {}
        }
        let start = String::from_utf8_lossy(&start).replace('\u{a0}', " ");
        let names = serde_json::Deserializer::from_str(&start[start.find('[')?..])
            .into_iter::<Vec<String>>()
            .next()?
            .ok()?;
        let is_class = names.first()?.starts_with(char::is_uppercase);
        is_class.then_some(names)
    };
    cases.iter().map_while(names).collect()
}
