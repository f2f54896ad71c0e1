//! The classes of a source, their methods, and which method calls which. Types are left to the
//! language itself.

use crate::model::Dialect;
use crate::text::{Syntax, tokens};

pub struct Outline<'a> {
    pub has_entry_point: bool,
    pub classes: Vec<&'a str>,
    pub methods: Vec<Method<'a>>,
}

pub struct Method<'a> {
    pub class: &'a str,
    pub name: &'a str,
    pub is_public: bool,
    pub parameters: usize,
    body: Vec<&'a str>,
}

impl Method<'_> {
    pub fn calls(&self, name: &str) -> bool {
        self.body.array_windows().any(|&[before, word, after]| {
            word == name && (after == "(" || before == "." || before == ":")
        })
    }
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a str, dialect: Dialect) -> Self {
        let mut outline = Self { has_entry_point: false, classes: Vec::new(), methods: Vec::new() };
        match dialect {
            Dialect::Python => outline.read_indented(source),
            Dialect::Rust => outline.read_braced(&tokens(source, Syntax::Rust), dialect),
            Dialect::Cpp | Dialect::Java => {
                outline.read_braced(&tokens(source, Syntax::C), dialect)
            }
        }
        outline
    }

    fn read_indented(&mut self, source: &'a str) {
        let tokens = tokens(source, Syntax::Python);
        // A script has no `main` to go by, but it must read its input.
        self.has_entry_point = tokens.contains(&"stdin")
            || tokens.array_windows().any(|&[a, b, c]| {
                [a, b, c] == ["open", "(", "0"]
                    || (b == "input" && c == "(" && a != "." && a != "def")
            });
        let (mut class, mut method_indent, mut in_method) = (None, None, false);
        for (index, &token) in tokens.iter().enumerate() {
            let start = token.as_ptr() as usize - source.as_ptr() as usize;
            let before = source[..start].trim_end_matches([' ', '\t']);
            let indent = (before.is_empty() || before.ends_with(['\n', '\u{feff}']))
                .then_some(start - before.len());
            match (indent, token, tokens.get(index + 1), class) {
                (Some(0), "class", Some(&name), _) => {
                    self.classes.push(name);
                    (class, method_indent, in_method) = (Some(name), None, false);
                }
                (Some(0), _, _, _) if token.starts_with(char::is_alphabetic) => {
                    (class, in_method) = (None, false)
                }
                (Some(indent), "def", Some(&name), Some(class))
                    if indent <= *method_indent.get_or_insert(indent) =>
                {
                    self.methods.push(Method {
                        class,
                        name,
                        is_public: !name.starts_with('_'),
                        parameters: 0,
                        body: Vec::new(),
                    });
                    in_method = true;
                }
                _ if in_method => {
                    self.methods.last_mut().into_iter().for_each(|method| method.body.push(token))
                }
                _ => {}
            }
        }
    }

    fn read_braced(&mut self, tokens: &[&'a str], dialect: Dialect) {
        for (head, body) in declarations(tokens) {
            let keyword = head.iter().rposition(|&word| {
                if dialect == Dialect::Rust {
                    word == "impl"
                } else {
                    word == "class" || word == "struct"
                }
            });
            match (function_in(head), keyword.and_then(|at| Some((head[at], *head.get(at + 1)?)))) {
                (Some(at), _) if head[at] == "main" => self.has_entry_point = true,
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
                    self.read_class(class, body, dialect, keyword == "struct")
                }
                _ => {}
            }
        }
    }

    fn read_class(
        &mut self,
        class: &'a str,
        body: &[&'a str],
        dialect: Dialect,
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
            self.has_entry_point |= dialect == Dialect::Java && head[at] == "main";
            let is_public = match dialect {
                Dialect::Cpp => is_public_section && !head.contains(&"template"),
                _ => head[..at].contains(&"public") || head[..at].contains(&"pub"),
            };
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

/// Splits at each `;` and each block: the words before it, and the block with its braces.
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
