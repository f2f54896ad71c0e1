//! Finds the names of the classes that Java's tools must be told, so that the user's file may have
//! any name.

use harness_base::text::{Syntax, tokens};

/// The classes of a Java source that its compiler and its runtime care about.
pub struct JavaClasses {
    /// The public top-level class, if there is one. `javac` wants the file named after it.
    pub public: Option<String>,
    /// The class with `main`, as `java` wants it: `pkg.Outer$Inner`. With no `main` anywhere, it
    /// is the public class, or else `Main`.
    pub main: String,
}

/// Finds the public class of a Java source, and the class that has its entry point.
pub fn java_classes(source: &str) -> JavaClasses {
    let tokens = tokens(source, Syntax::C);
    let package = match &tokens[..] {
        ["package", rest @ ..] => {
            rest.iter().copied().take_while(|&token| token != ";").chain(["."]).collect()
        }
        _ => String::new(),
    };
    let tokens = without_annotations(&tokens);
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
            ("void", ["main", "(", rest @ ..]) if !open.is_empty() => {
                let modifiers = tokens[..index]
                    .iter()
                    .rev()
                    .take_while(|word| !matches!(**word, "{" | "}" | ";"));
                let parameters: Vec<&str> =
                    rest.iter().copied().take_while(|&word| word != ")").collect();
                let takes_arguments = parameters.contains(&"String") && !parameters.contains(&",");
                // Newer versions of Java also start other forms of `main`, so those come second.
                let is_classic =
                    takes_arguments && modifiers.into_iter().any(|word| *word == "static");
                mains.push((
                    is_classic,
                    open.iter().flatten().copied().collect::<Vec<_>>().join("$"),
                ))
            }
            _ => {}
        }
    }
    let preferred = mains.iter().min_by_key(|(is_classic, class)| {
        (!is_classic, Some(class.as_str()) != public, class != "Main")
    });
    let main = preferred.map(|(_, class)| class.as_str()).or(public).unwrap_or("Main");
    JavaClasses { public: public.map(str::to_owned), main: format!("{package}{main}") }
}

/// Drops each annotation's arguments, whose braces and `.class` would be taken for declarations.
fn without_annotations<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let (mut kept, mut depth) = (Vec::new(), 0);
    for &token in tokens {
        // The name of an annotation may have dots in it.
        let name = kept
            .iter()
            .rev()
            .enumerate()
            .take_while(|&(back, &word)| back % 2 == 0 || word == ".")
            .count();
        let follows_annotation = || kept.iter().rev().nth(name) == Some(&"@");
        match token {
            "(" if depth > 0 || follows_annotation() => depth += 1,
            ")" if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            _ => kept.push(token),
        }
    }
    kept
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
            ("public @a.B({\"x\"}) class Q { public static void main(String... a) {} }", "Q", "Q"),
            (
                "@A(value = {X.class}) public class Q { static @B(1) void main(final String a[]) {} }",
                "Q",
                "Q",
            ),
            (
                "class S { void main() {} } class Go { public static void main(String[] a) {} }",
                "Main",
                "Go",
            ),
            (
                "public class A { static void main(int n) {} } class B { static void main(String[] a) {} }",
                "A",
                "B",
            ),
        ] {
            let found = java_classes(source);
            assert_eq!(found.public.as_deref().unwrap_or("Main"), public);
            assert_eq!(found.main, main);
        }
    }
}
