//! Finds the names that Java's tools insist on, so that a file may be called anything.

use crate::text::{Syntax, tokens};

pub struct Classes {
    /// What the file must be named after.
    pub public: String,
    /// The class with `main`, as `java` wants it.
    pub main: String,
}

pub fn classes(source: &str) -> Classes {
    let tokens = tokens(source, Syntax::C);
    let package = match &tokens[..] {
        ["package", rest @ ..] => {
            rest.iter().copied().take_while(|&token| token != ";").chain(["."]).collect()
        }
        _ => String::new(),
    };
    let (mut public, mut mains) = (None, Vec::new());
    // The class that each open brace belongs to, if it opens one.
    let (mut open, mut declared, mut is_public): (Vec<Option<&str>>, _, _) =
        (Vec::new(), None, false);
    for (index, &token) in tokens.iter().enumerate() {
        match (token, &tokens[index + 1..]) {
            ("public", _) => is_public = open.is_empty(),
            ("class" | "interface" | "enum" | "record", &[name, ..])
                if name.starts_with(|c: char| c.is_alphabetic() || c == '_') =>
            {
                declared = Some(name);
                public = public.or(declared.filter(|_| is_public));
            }
            ("{", _) => (is_public, _) = (false, open.push(declared.take())),
            ("}", _) => _ = open.pop(),
            (";", _) => declared = None,
            ("void", ["main", "(", ..]) if !open.is_empty() => {
                mains.push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"))
            }
            _ => {}
        }
    }
    let preferred = mains
        .iter()
        .find(|main| Some(main.as_str()) == public)
        .or(mains.iter().find(|main| *main == "Main"))
        .or(mains.first());
    let main = preferred.map(String::as_str).or(public).unwrap_or("Main");
    Classes { public: public.unwrap_or("Main").to_owned(), main: format!("{package}{main}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_public_class_and_the_one_with_main() {
        for (source, public, main) in [
            (
                "// public class No\nclass A { public class In {} } public final class B { static void main(String[] a) {} }",
                "B",
                "B",
            ),
            (
                "package boj.silver; class Helper { Object o = Helper.class; } class Go { void main() {} }",
                "Main",
                "boj.silver.Go",
            ),
            (
                "public class A { static class B { public static void main(String[] a) {} } }",
                "A",
                "A$B",
            ),
        ] {
            let found = classes(source);
            assert_eq!((found.public.as_str(), found.main.as_str()), (public, main));
        }
    }
}
