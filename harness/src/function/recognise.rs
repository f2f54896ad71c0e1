//! Recognises a source that is a class with no entry point, and decides what to call in it.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use super::languages::FunctionLanguage;
use super::outline::{Method, Outline};
use crate::model::{Call, Callee, Case, Data, Problem, Source};
use crate::text::{Decoded, quoted, read_small_file, suggest};

/// The calls of a design problem are looked for in this much of each input.
const SEARCHED_BYTES: u64 = 4 << 20;

/// Marks the problem's function-style solutions and references. If there are any, its
/// comparison becomes theirs.
pub fn recognise(problem: &mut Problem) {
    let cases = &problem.cases;
    let calls = LazyCell::new(|| calls_in(cases));
    let references = problem
        .helpers
        .brutes
        .iter_mut()
        .chain(&mut problem.helpers.corrects)
        .map(|helper| &mut helper.source);
    for source in
        problem.solutions.iter_mut().map(|solution| &mut solution.source).chain(references)
    {
        let Source::File(file) = source else { continue };
        let Some(language) = FunctionLanguage::of(&file.language)
            .filter(|_| file.call.is_none() && file.companions.is_empty())
        else {
            continue;
        };
        // A source that cannot be read is reported when it is built.
        let text = read_small_file(&file.path).unwrap_or_default();
        if ["class", "impl", "struct"].iter().any(|word| text.contains(word)) {
            file.call = call_in(&(language.outline)(&text), problem.function.as_deref(), || &calls)
                .map(Arc::new);
        }
        if file.call.is_some() {
            problem.groups.top_rules_mut().comparison = problem.function_comparison;
        }
    }
}

fn call_in<'a>(
    outline: &Outline<'_>,
    wanted: Option<&str>,
    calls: impl FnOnce() -> &'a Vec<Vec<String>>,
) -> Option<Call> {
    if outline.has_entry_point || outline.classes.is_empty() {
        return None;
    }
    let calls = calls();
    let design_class =
        calls.first().and_then(|names| outline.classes.iter().find(|&&class| class == names[0]));
    let class = *design_class.or(outline.classes.iter().find(|&&class| class == "Solution"))?;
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
            methods.iter().filter(|method| method.name == name).collect();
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
                Some(method) => Call::Function(callee(method.name)),
                None if methods.is_empty() => Call::Function(callee(wanted)),
                None => Call::Unclear(format!(
                    "`function` is `{wanted}`, which is not a method of `Solution`{}",
                    suggest(wanted, visible)
                )),
            }
        }
        (None, [only]) => Call::Function(callee(only)),
        // A class with no methods most likely has a syntax error, so it is built for the compiler
        // to explain.
        (None, []) if visible.is_empty() => Call::Function(callee("missing_public_method")),
        (None, _) => {
            let candidates = quoted(if entries.is_empty() { &visible } else { &entries });
            Call::Unclear(format!(
                "it is not clear which method to call; set `function` in problem.toml to one of {candidates}"
            ))
        }
    })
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
