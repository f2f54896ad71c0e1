//! Reads the parameters between the brackets of a function's declaration, in any of the languages.

use harness_base::text::{Syntax, span_of, tokens};

use super::classes::is_hidden_function;
use super::outline::{Method, SpelledParameter, is_word, nesting, split_group};

/// How a language writes the name and the type of a parameter.
#[derive(Clone, Copy, PartialEq)]
pub enum ParameterStyle {
    /// `int[] a`
    TypeFirst,
    /// `a: List[int]`, or only `a`.
    Colon,
    /// `a, b []int`
    NameFirst,
}

impl<'a> Method<'a> {
    /// Reads this method's parameters from tokens of `source` that begin with the opening
    /// bracket. Returns the tokens after the closing one.
    pub fn read_parameters<'t>(
        &mut self,
        source: &'a str,
        from_bracket: &'t [&'a str],
        style: ParameterStyle,
    ) -> &'t [&'a str] {
        let (list, rest) = split_group(from_bracket);
        for (index, piece) in pieces(list).into_iter().enumerate() {
            let [words @ .., end] = piece else { continue };
            let default = words.iter().position(|&word| word == "=");
            let (words, end) = default.map_or((words, end), |at| (&words[..at], &words[at]));
            let colon = words.iter().position(|&word| word == ":");
            let named = match (style, colon) {
                (ParameterStyle::Colon, Some(colon)) => &words[..colon],
                (ParameterStyle::NameFirst, _) => &words[..words.len().min(1)],
                _ => words,
            };
            let place = named.iter().rposition(|word| is_word(word));
            // C++ may leave a name out, and JavaScript may have a pattern in its place.
            let place = place.filter(|&at| {
                style != ParameterStyle::TypeFirst
                    || (at > 0 && !words[at..].iter().any(|word| matches!(*word, "*" | "&" | ">")))
            });
            let name = place.map_or("", |at| words[at]);
            let spelling = match (style, colon) {
                (ParameterStyle::Colon, Some(colon)) => spelled_between(source, words[colon], end),
                (ParameterStyle::Colon, None) => String::new(),
                _ => {
                    let others = words.iter().enumerate().filter(|&(at, _)| Some(at) != place);
                    Vec::from_iter(others.map(|(_, word)| *word)).join(" ")
                }
            };
            if style == ParameterStyle::Colon && index == 0 && matches!(name, "self" | "cls") {
                self.has_receiver = true;
            } else if style == ParameterStyle::Colon && matches!(words, ["*" | ".", ..]) {
                self.is_variadic |= !name.is_empty();
            } else if !matches!(words, [] | ["void"] | ["/"]) {
                let is_optional = default.is_some() || named.ends_with(&["?"]);
                self.parameters.push(SpelledParameter { name, spelling, is_optional });
            }
        }
        // In Go, a name with no type has the type of the next one.
        for index in (1..self.parameters.len()).rev() {
            if style == ParameterStyle::NameFirst && self.parameters[index - 1].spelling.is_empty()
            {
                self.parameters[index - 1].spelling = self.parameters[index].spelling.clone();
            }
        }
        rest
    }

    /// If this function takes a hidden function and returns another function, it gets the
    /// parameters of that other one. LeetCode has `solution(isBadVersion)` return the real
    /// solution in JavaScript, for example.
    pub fn uncurry(&mut self, source: &'a str, style: ParameterStyle) {
        let body = self.body.clone();
        let inner = body.array_windows().position(|&[word, first, second]| {
            word == "return" && (first == "(" || (first.starts_with("func") && second == "("))
        });
        if let ([only], Some(inner)) = (&self.parameters[..], inner)
            && is_hidden_function(only.name)
        {
            (self.parameters, self.result, self.is_curried) = (Vec::new(), String::new(), true);
            self.read_parameters(
                source,
                &body[inner + if body[inner + 1] == "(" { 1 } else { 2 }..],
                style,
            );
        }
    }
}

/// The spelling of the type between two tokens of `source`. It is taken from the text, because
/// Python may have a type in quotes, and so in no token.
pub fn spelled_between(source: &str, before: &str, after: &str) -> String {
    spelled(&source[span_of(before, source).end..span_of(after, source).start])
}

/// A type's tokens with spaces between them, and without quotes: `List['Node']` gives `List [
/// Node ]`.
pub fn spelled(text: &str) -> String {
    tokens(&text.replace(['\'', '"'], " "), Syntax::C).join(" ")
}

/// Splits a list in brackets into the tokens of each parameter, with the comma or the bracket
/// after it.
fn pieces<'t, 'a>(list: &'t [&'a str]) -> Vec<&'t [&'a str]> {
    let (mut pieces, mut start, mut depth, mut angles) = (Vec::new(), 1, 0, 0);
    let mut is_in_default = false;
    for (index, &token) in list.iter().enumerate() {
        depth += nesting(token);
        is_in_default |= token == "=";
        if !is_in_default {
            angles = (angles + i32::from(token == "<") - i32::from(token == ">")).max(0);
        }
        if index > 0 && (depth == 0 || (token == "," && depth == 1 && angles == 0)) {
            pieces.push(&list[start..=index]);
            (start, is_in_default) = (index + 1, false);
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `name: type`, or `name?: type` for an optional parameter.
    fn show(parameter: &SpelledParameter<'_>) -> String {
        let mark = if parameter.is_optional { "?" } else { "" };
        format!("{}{mark}: {}", parameter.name, parameter.spelling)
    }

    #[test]
    fn each_style_gives_names_and_types() {
        for (style, source, expected) in [
            (
                ParameterStyle::TypeFirst,
                "(map<int, int>& a, int b[], Node*, int c = 1 << 2)",
                "a: map < int , int > &; b: int [ ]; : Node *; c?: int",
            ),
            (
                ParameterStyle::Colon,
                "(self, a: 'List[int]', # why\n b, c: int = 0, *rest)",
                "a: List [ int ]; b: ; c?: int",
            ),
            (ParameterStyle::NameFirst, "(a, b []int, c *T,)", "a: [ ] int; b: [ ] int; c: * T"),
            (ParameterStyle::TypeFirst, "(void)", ""),
        ] {
            let mut method = Method::default();
            method.read_parameters(source, &tokens(source, Syntax::C), style);
            let shown: Vec<String> = method.parameters.iter().map(show).collect();
            assert_eq!(shown.join("; "), expected);
        }
    }
}
