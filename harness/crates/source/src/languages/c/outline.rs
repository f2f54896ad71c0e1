//! Outlines a source in C or C++.
//!
//! The parser knows no macros and follows no `#if`, so a source is parsed up to three times:
//!
//! 1. as it is, to find its directives;
//! 2. with those blanked, and the branches that a judge leaves out, to get its tokens;
//! 3. if that has errors, with the functions' bodies blanked too, to get its declarations. A loop such
//!    as `rep(i, n)` is an error, and must not cost the class around it.

use std::ops::Range;

use harness_base::text::span_of;

use super::declarations::add_declarations;
use super::preprocessor::ConditionalCode;
use super::preprocessor::directive::Directive;
use crate::outline::spelling::spelled;
use crate::outline::tree::blanked;
use crate::outline::{Alias, Grammar, Import, Macro, Outline, Start, phrase};

const MAIN: &str = "main";
/// A brace after one of these words holds declarations, unless a bracket is closed in between.
const SCOPE_WORDS: [&str; 5] = ["class", "struct", "union", "namespace", "extern"];

pub fn outline<'a>(text: &'a str, grammar: &'static Grammar) -> Outline<'a> {
    let whole = Outline::leaves(text, grammar);
    if !whole.is_parsed {
        return whole;
    }
    let directives = Directive::all_in(&whole);
    let conditional = ConditionalCode::of(text, &directives);
    let lines: Vec<Range<usize>> =
        directives.iter().map(|directive| span_of(directive.line, text)).collect();
    let code = blanked(&blanked(text, &lines), &conditional.unused);

    let mut outline = Outline::empty(text, grammar);
    let Some(mut tree) = grammar.parse(&code) else { return outline };
    outline.add_leaves(&tree);
    let braces = Braces::among(&outline);
    if outline.has_errors
        && let Some(without_bodies) = grammar.parse(&blanked(&code, &braces.bodies))
    {
        outline.has_errors = without_bodies.root_node().has_error();
        tree = without_bodies;
    }
    add_declarations(&mut outline, tree.root_node());

    for directive in &directives {
        let is_used = !lies_in(&conditional.unused, outline.start_of(directive.line));
        add_directive(&mut outline, directive, is_used);
    }
    add_unused_code(&mut outline, whole, &conditional.unused, &lines);
    outline.branches.extend(conditional.uncertain);
    outline.start = start_of(&outline, braces.has_main);
    outline
}

/// Whether a position is in one of these spans, which are in order and do not overlap.
fn lies_in(spans: &[Range<usize>], position: usize) -> bool {
    let index = spans.partition_point(|span| span.end <= position);
    spans.get(index).is_some_and(|span| span.contains(&position))
}

/// What a source's braces show, even if its tree does not.
#[derive(Default)]
struct Braces {
    /// What lies between the braces of each function and each initialiser.
    bodies: Vec<Range<usize>>,
    /// Whether `main` stands outside all braces.
    has_main: bool,
}

impl Braces {
    fn among(outline: &Outline<'_>) -> Self {
        let mut braces = Self::default();
        let mut open_scopes: usize = 0;
        let mut opens_scope = false;
        let mut tokens = outline.tokens.iter().copied();
        while let Some(token) = tokens.next() {
            match token {
                "{" if opens_scope => open_scopes += 1,
                "{" => {
                    let closing = closing_brace(&mut tokens);
                    let end = closing.map_or(outline.text.len(), |brace| outline.start_of(brace));
                    braces.bodies.push(span_of(token, outline.text).end..end);
                }
                "}" => open_scopes = open_scopes.saturating_sub(1),
                MAIN if open_scopes == 0 => braces.has_main = true,
                _ => {}
            }
            if SCOPE_WORDS.contains(&token) {
                opens_scope = true;
            } else if matches!(token, "{" | "}" | ")" | ";") {
                opens_scope = false;
            }
        }
        braces
    }
}

/// Takes the tokens through the brace that closes one which was just taken.
fn closing_brace<'a>(tokens: &mut impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut depth = 1;
    tokens.find(|&token| {
        match token {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}

/// Adds what an `#include` or a `#define` tells. A file counts even if only the user's own build
/// includes it, since it is then no solution either.
fn add_directive<'a>(outline: &mut Outline<'a>, directive: &Directive<'a>, is_used: bool) {
    if directive.keyword == "include"
        && let Some(path) = directive.included_name()
    {
        let is_local = directive.argument.starts_with('"');
        outline.imports.push(Import {
            statement: directive.line,
            path,
            names: Vec::new(),
            is_local,
        });
    }
    if directive.keyword != "define" {
        return;
    }
    let name = directive.first_word();
    let body = directive.macro_body();
    if is_used {
        let before_comment = body.split('/').next().unwrap_or_default();
        outline.aliases.push(Alias { name, spelling: spelled(before_comment) });
    }
    if !may_matter(body, outline.grammar) {
        return;
    }
    let leaves = Outline::leaves(body, outline.grammar);
    outline.literals.extend(leaves.literals);
    let offset = outline.start_of(body);
    outline
        .branches
        .extend(leaves.branches.iter().map(|span| offset + span.start..offset + span.end));
    if is_used {
        outline.macros.push(Macro { name, body: leaves.tokens });
    } else {
        outline.unused_tokens.extend(leaves.tokens);
    }
}

/// Whether a macro's body is worth parsing. A template may have a hundred macros, of which few have
/// to do with the entry point, the input or a file.
fn may_matter(body: &str, grammar: &Grammar) -> bool {
    let files = &grammar.files;
    let telling = [
        grammar.entry_points,
        grammar.input,
        files.opening_calls,
        files.opening_functions,
        files.writing_calls,
        files.untraceable,
    ];
    body.trim_start().starts_with('"') || phrase::may_have_any(&telling.concat(), body)
}

/// Adds the leaves that only the tree of the `whole` text has. `lines` are those of the directives.
fn add_unused_code<'a>(
    outline: &mut Outline<'a>,
    whole: Outline<'a>,
    unused: &[Range<usize>],
    lines: &[Range<usize>],
) {
    let text = outline.text;
    let is_unused = |piece: &str| {
        let start = span_of(piece, text).start;
        lies_in(unused, start) && !lies_in(lines, start)
    };
    outline.unused_tokens.extend(whole.tokens.into_iter().filter(|token| is_unused(token)));
    outline.literals.extend(whole.literals.into_iter().filter(|literal| is_unused(literal.token)));
    outline.literals.sort_by_key(|literal| span_of(literal.token, text).start);
    outline.comments = whole.comments;
}

/// `has_main` tells whether the word stands outside all braces.
fn start_of(outline: &Outline<'_>, has_main: bool) -> Start {
    let is_used_main = |defined: &Macro<'_>| {
        defined.body.contains(&MAIN) && outline.tokens.contains(&defined.name)
    };
    if has_main || outline.macros.iter().any(is_used_main) {
        return Start::EntryPoint;
    }
    let has_local_header = outline.imports.iter().any(|import| import.is_local);
    let names_main = outline.tokens.contains(&MAIN) || outline.unused_tokens.contains(&MAIN);
    if outline.has_errors || has_local_header || names_main {
        Start::Unknown
    } else {
        Start::Nothing
    }
}
