//! Outlines a source in C, C++, C#, Java or Rust, in all of which a declaration ends with a `;` or
//! with a block in braces.

use harness_base::text::{Syntax, tokens};

use super::outline::{Method, Outline, is_word, nesting};
use super::parameters::ParameterStyle;

/// What differs among those languages.
pub struct BracedLanguage {
    pub syntax: Syntax,
    /// The words that begin a block of methods, such as `class` or `impl`.
    pub class_keywords: &'static [&'static str],
    /// The name of a method that is an entry point, such as C#'s `Main`. A free function named
    /// `main` always is one.
    pub entry_method: Option<&'static str>,
    /// Tells whether a method can be called from outside. It is given the words before the method's
    /// name, and whether the method lies in a `public:` section or a `struct`.
    pub is_public: fn(&[&str], bool) -> bool,
}

/// These words may stand before the type of a method's result, and are no part of it.
const MODIFIERS: [&str; 12] = [
    "public",
    "private",
    "protected",
    "internal",
    "static",
    "inline",
    "virtual",
    "override",
    "final",
    "constexpr",
    "extern",
    "synchronized",
];

impl BracedLanguage {
    /// The top-level classes and functions of a source, and the methods of those classes.
    pub fn outline<'a>(&self, source: &'a str) -> Outline<'a> {
        let mut outline = Outline::default();
        self.read_top_level(source, &tokens(source, self.syntax), &mut outline);
        outline
    }

    /// Adds the classes and the free functions among these tokens to the outline.
    fn read_top_level<'a>(&self, source: &'a str, tokens: &[&'a str], outline: &mut Outline<'a>) {
        let mut declarations = declarations(tokens);
        // C# may put its classes in a namespace.
        if self.entry_method.is_some()
            && let Some(at) = declarations
                .iter()
                .position(|(head, body)| head.first() == Some(&"namespace") && !body.is_empty())
        {
            declarations.splice(at..=at, self::declarations(&declarations[at].1[1..]));
        }
        for (head, body) in declarations {
            let keyword = head.iter().rposition(|word| self.class_keywords.contains(word));
            match (function_in(head), keyword.and_then(|at| Some((head[at], *head.get(at + 1)?)))) {
                (Some(at), _) if head[at] == "main" => outline.has_entry_point = true,
                // A declaration with no body only announces a function.
                (Some(_), _) if body.is_empty() => {}
                (Some(at), _) if !head[..at].ends_with(&[":", ":"]) => {
                    outline.methods.push(self.method(source, "", head, at, body));
                }
                // C++ may define a method outside its class.
                (Some(at), _) => {
                    let is_it = |method: &&mut Method<'a>| {
                        method.name == head[at] && head[..at].ends_with(&[method.class, ":", ":"])
                    };
                    let declared = outline.methods.iter_mut().filter(is_it);
                    declared.for_each(|method| method.body.extend(body));
                }
                (None, Some((keyword, class))) if !body.is_empty() && !head.contains(&"for") => {
                    self.read_class(source, class, body, keyword == "struct", outline)
                }
                _ => {}
            }
        }
    }

    /// Adds a class and its methods to the outline. `body` has the braces, and
    /// `is_public_section` tells whether the members start out public, as those of a `struct` do.
    fn read_class<'a>(
        &self,
        source: &'a str,
        class: &'a str,
        body: &[&'a str],
        mut is_public_section: bool,
        outline: &mut Outline<'a>,
    ) {
        outline.classes.push(class);
        for (head, body) in declarations(&body[1..]) {
            if let Some(label) = head.array_windows().rfind(|[word, colon]| {
                *colon == ":" && ["public", "private", "protected"].contains(word)
            }) {
                is_public_section = label[0] == "public";
            }
            let Some(at) = function_in(head) else { continue };
            outline.has_entry_point |= self.entry_method == Some(head[at]);
            let mut method = self.method(source, class, head, at, body);
            method.is_public = (self.is_public)(&head[..at], is_public_section);
            method.is_constructor =
                head[at] == class || (self.syntax == Syntax::Rust && head[at] == "new");
            outline.methods.push(method);
        }
    }

    /// Reads one method. `head` are the tokens before its body, and `name` is the index of its
    /// name among them.
    fn method<'a>(
        &self,
        source: &'a str,
        class: &'a str,
        head: &[&'a str],
        name: usize,
        body: &[&'a str],
    ) -> Method<'a> {
        let is_rust = self.syntax == Syntax::Rust;
        let style = if is_rust { ParameterStyle::Colon } else { ParameterStyle::TypeFirst };
        let mut method = Method::new(class, head[name]);
        let bracket = head[name..].iter().position(|&word| word == "(").unwrap_or(0);
        let after = method.read_parameters(source, &head[name + bracket..], style);
        let arrow = after.array_windows().position(|pair| *pair == ["-", ">"]);
        let is_expression = after.starts_with(&["=", ">"]);
        method.result = match arrow.filter(|_| !is_expression) {
            Some(arrow) => after[arrow + 2..].join(" "),
            None if is_rust => "void".to_owned(),
            None => {
                let start = head[..name].iter().rposition(|word| MODIFIERS.contains(word));
                let words = &head[start.map_or(0, |at| at + 1)..name];
                words.strip_prefix(&[":"]).unwrap_or(words).join(" ")
            }
        };
        method.body = [if is_expression { after } else { &[] }, body].concat();
        method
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
        depth += nesting(token);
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

/// The index of the name among a declaration's tokens, if it declares a function.
fn function_in(head: &[&str]) -> Option<usize> {
    if let Some(keyword) = head
        .iter()
        .position(|&word| word == "fn")
        .filter(|&at| head.get(at + 1).is_some_and(|&name| is_word(name)))
    {
        return Some(keyword + 1);
    }
    let mut depth = 0;
    for (index, &[before, word]) in head.array_windows().enumerate() {
        let is_annotation =
            before.starts_with("__") || (index > 0 && matches!(head[index - 1], "@" | "~"));
        match word {
            "=" | "operator" if depth == 0 => return None,
            "(" if depth == 0 && !is_annotation && is_word(before) => return Some(index),
            "(" | "[" | "<" => depth += 1,
            ")" | "]" | ">" => depth -= 1,
            _ => {}
        }
    }
    None
}
