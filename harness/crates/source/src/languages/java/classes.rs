//! Finds the names of the classes that Java's tools must be told, so that the user's file may have
//! any name.

use std::collections::VecDeque;

use super::GRAMMAR;
use super::outline::{METHOD, TYPES, modifier};
use crate::outline::Outline;
use crate::outline::tree::{Node, child_of_kind, children, field, members};

/// The class that judges start.
const USUAL_CLASS: &str = "Main";

/// The classes of a Java source that its compiler and its runtime care about.
pub struct JavaClasses {
    /// The public top-level class, if there is one. `javac` wants the file named after it.
    pub public: Option<String>,
    /// The class with `main`, as `java` wants it: `pkg.Outer$Inner`. With no `main` anywhere, it
    /// is the public class, or else `Main`.
    pub main: String,
}

/// A method named `main`.
struct Main {
    /// Its class, as in `Outer$Inner`.
    class: String,
    /// Whether it is static and takes the arguments. Newer versions of Java also start other forms.
    is_classic: bool,
}

/// Finds the public class of a Java source, and the class that has its entry point.
pub fn java_classes(source: &str) -> JavaClasses {
    let Some(tree) = GRAMMAR.parse(source) else {
        return JavaClasses { public: None, main: USUAL_CLASS.to_owned() };
    };
    let outline = Outline::empty(source, &GRAMMAR);
    let root = tree.root_node();
    let mut top_level = members(root, &[]);
    top_level.retain(|member| TYPES.contains(&member.kind()));
    let public_type = top_level.iter().find(|&&class| modifier(class, "public").is_some());
    let public = public_type.and_then(|&class| outline.field_text(class, "name"));

    let mains = mains_in(&outline, top_level);
    let preferred = mains.iter().min_by_key(|main| {
        (!main.is_classic, Some(main.class.as_str()) != public, main.class != USUAL_CLASS)
    });
    let class = preferred.map(|main| main.class.as_str()).or(public).unwrap_or(USUAL_CLASS);
    let main = match package_name(&outline, root) {
        Some(package) => format!("{package}.{class}"),
        None => class.to_owned(),
    };
    JavaClasses { public: public.map(str::to_owned), main }
}

/// The name of a source's package, such as `a.b`.
pub fn package_name(outline: &Outline<'_>, root: Node<'_>) -> Option<String> {
    let name = children(child_of_kind(root, "package_declaration")?).pop()?;
    Some(outline.text_of(name).split_whitespace().collect())
}

/// The `main` methods of these types and of those within them, the outer ones first.
fn mains_in(outline: &Outline<'_>, top_level: Vec<Node<'_>>) -> Vec<Main> {
    let mut mains = Vec::new();
    let mut pending: VecDeque<(String, Node<'_>)> =
        top_level.into_iter().map(|class| (String::new(), class)).collect();
    while let Some((outer, definition)) = pending.pop_front() {
        let class = outer + outline.field_text(definition, "name").unwrap_or_default();
        let Some(body) = field(definition, "body") else { continue };
        for member in members(body, &["enum_body_declarations"]) {
            if TYPES.contains(&member.kind()) {
                pending.push_back((format!("{class}$"), member));
            } else if member.kind() == METHOD && outline.field_text(member, "name") == Some("main")
            {
                mains.push(Main { class: class.clone(), is_classic: is_classic(outline, member) });
            }
        }
    }
    mains
}

fn is_classic(outline: &Outline<'_>, main: Node<'_>) -> bool {
    let parameters = field(main, "parameters").map_or(Vec::new(), children);
    let takes_arguments =
        matches!(parameters[..], [only] if outline.text_of(only).contains("String"));
    takes_arguments && modifier(main, "static").is_some()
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
