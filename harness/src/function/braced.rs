//! Outlines a source in any language whose classes and methods are in braces.

use super::outline::{Method, Outline};
use crate::text::{Syntax, tokens};

/// What differs among those languages.
pub struct BracedLanguage {
    pub syntax: Syntax,
    /// The words that begin a block of methods.
    pub class_keywords: &'static [&'static str],
    /// Whether a method named `main` is an entry point, as a free function of that name always is.
    pub main_is_a_method: bool,
    /// Tells whether a method can be called from outside. It is given the words before the method's
    /// name, and whether the method lies in a `public:` section or a `struct`.
    pub is_public: fn(&[&str], bool) -> bool,
}

impl<'a> Outline<'a> {
    pub fn of_braced(source: &'a str, language: &BracedLanguage) -> Self {
        let mut outline = Self::default();
        outline.read_top_level(&tokens(source, language.syntax), language);
        outline
    }

    fn read_top_level(&mut self, tokens: &[&'a str], language: &BracedLanguage) {
        for (head, body) in declarations(tokens) {
            let keyword = head.iter().rposition(|word| language.class_keywords.contains(word));
            match (function_in(head), keyword.and_then(|at| Some((head[at], *head.get(at + 1)?)))) {
                (Some(at), _) if head[at] == "main" => self.has_entry_point = true,
                (Some(at), _) if !head[..at].ends_with(&[":", ":"]) => self.methods.push(Method {
                    class: "",
                    name: head[at],
                    is_public: true,
                    parameters: count_parameters(&head[at + 1..]),
                    body: body.to_vec(),
                }),
                // C++ may define a method outside its class.
                (Some(at), _) => {
                    let is_it = |method: &&mut Method<'a>| {
                        method.name == head[at] && head[..at].ends_with(&[method.class, ":", ":"])
                    };
                    self.methods
                        .iter_mut()
                        .filter(is_it)
                        .for_each(|method| method.body.extend(body));
                }
                (None, Some((keyword, class))) if !body.is_empty() && !head.contains(&"for") => {
                    self.read_class(class, body, language, keyword == "struct")
                }
                _ => {}
            }
        }
    }

    fn read_class(
        &mut self,
        class: &'a str,
        body: &[&'a str],
        language: &BracedLanguage,
        mut is_public_section: bool,
    ) {
        self.classes.push(class);
        for (head, body) in declarations(&body[1..]) {
            if let Some(label) = head.array_windows().rfind(|[word, colon]| {
                *colon == ":" && ["public", "private", "protected"].contains(word)
            }) {
                is_public_section = label[0] == "public";
            }
            let Some(at) = function_in(head).filter(|&at| head[at] != class) else { continue };
            self.has_entry_point |= language.main_is_a_method && head[at] == "main";
            let is_public = (language.is_public)(&head[..at], is_public_section);
            self.methods.push(Method {
                class,
                name: head[at],
                is_public,
                parameters: count_parameters(&head[at + 1..]),
                body: body.to_vec(),
            });
        }
    }
}

/// Splits tokens into declarations, each of which ends at a `;` or with a block. Returns each one's
/// words before the block, and the block with its braces.
fn declarations<'t, 'a>(tokens: &'t [&'a str]) -> Vec<(&'t [&'a str], &'t [&'a str])> {
    let mut found = Vec::new();
    let (mut start, mut block, mut depth) = (0, None, 0);
    for (index, &token) in tokens.iter().enumerate() {
        if token == "{" && depth == 0 {
            block = Some(index);
        }
        depth += i32::from(matches!(token, "{" | "(" | "["))
            - i32::from(matches!(token, "}" | ")" | "]"));
        if depth == 0 && (token == ";" || token == "}") {
            let split = block.take().unwrap_or(index);
            found.push((
                &tokens[start..split],
                if split < index { &tokens[split..=index] } else { &[][..] },
            ));
            start = index + 1;
        }
    }
    found
}

/// Where a declaration's name is, if it declares a function.
fn function_in(head: &[&str]) -> Option<usize> {
    if let Some(keyword) = head
        .iter()
        .position(|&word| word == "fn")
        .filter(|&at| head.get(at + 1).is_some_and(|&name| name != "("))
    {
        return Some(keyword + 1);
    }
    let mut depth = 0;
    for (index, &[before, word]) in head.array_windows().enumerate() {
        let is_annotation =
            before.starts_with("__") || (index > 0 && matches!(head[index - 1], "@" | "~"));
        match word {
            "=" | "operator" if depth == 0 => return None,
            "(" if depth == 0
                && !is_annotation
                && before.starts_with(|c: char| c.is_alphabetic() || c == '_') =>
            {
                return Some(index);
            }
            "(" | "[" | "<" => depth += 1,
            ")" | "]" | ">" => depth -= 1,
            _ => {}
        }
    }
    None
}

fn count_parameters(from_bracket: &[&str]) -> usize {
    let (mut depth, mut commas) = (0, 0);
    for (index, &word) in from_bracket.iter().enumerate() {
        depth +=
            i32::from(matches!(word, "(" | "<" | "{")) - i32::from(matches!(word, ")" | ">" | "}"));
        commas += usize::from(word == "," && depth == 1);
        if depth == 0 {
            return commas + usize::from(index > 1);
        }
    }
    commas
}
