//! Takes out of a Python source the lines that only serve to find its modules.
//!
//! A bundle has its modules in it, and on a judge such a line may fail, as `Path(__file__).parents[2]`
//! does near the top of a disk. A *path change* is a statement such as `sys.path.append(folder)`.

use std::collections::HashSet;

use super::text_of;
use crate::bundle::edits::Edits;
use crate::outline::tree::{Node, children, field, fields, find_all, walk};

/// The methods that change a list.
const CHANGING_METHODS: [&str; 5] = ["append", "insert", "extend", "pop", "remove"];
/// The function of the module `site` that adds a folder to `sys.path`.
const ADD_SITE_FOLDER: &str = "addsitedir";
/// The statements that only decide whether, or how often, those in them are run.
const CONTROL_STATEMENTS: [&str; 4] =
    ["if_statement", "for_statement", "while_statement", "try_statement"];
const JUMPS: [&str; 3] = ["pass_statement", "break_statement", "continue_statement"];
/// A statement with one of these names does more than to work out a path.
const NAMES_WITH_EFFECTS: [&str; 5] = ["input", "stdin", "print", "stdout", "chdir"];

/// The path changes of a source.
pub struct PathLines<'a, 't> {
    text: &'a str,
    root: Node<'t>,
    /// The names under which the source has the module `sys`.
    names_of_sys: Vec<&'a str>,
    /// The names under which it has `sys.path` itself.
    names_of_path: Vec<&'a str>,
    changes: Vec<Node<'t>>,
}

/// A top-level statement that does nothing but change the path and set variables.
struct Setup<'a, 't> {
    statement: Node<'t>,
    assigned: HashSet<&'a str>,
    changes_path: bool,
}

impl<'a, 't> PathLines<'a, 't> {
    pub fn find(root: Node<'t>, text: &'a str) -> Self {
        let mut lines = Self {
            text,
            root,
            names_of_sys: vec!["sys"],
            names_of_path: Vec::new(),
            changes: Vec::new(),
        };
        for import in find_all(root, &["import_statement", "import_from_statement"]) {
            lines.note_names_from(import);
        }
        let mut statements = find_all(root, &["expression_statement", "delete_statement"]);
        statements.retain(|&statement| lines.is_path_change(statement));
        lines.changes = statements;
        lines
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The source without its path changes. Its variables stay, since others may import them.
    pub fn removed_from_module(&self) -> String {
        self.without(&self.changes)
    }

    /// The source without its path changes, and without the statements that only prepare for them.
    pub fn removed_from_script(&self) -> String {
        let mut setups = self.setups_behind_changes();
        loop {
            let mut removed = self.changes.clone();
            removed.extend(setups.iter().map(|setup| setup.statement));
            // A statement stays if other code uses what it sets. What it uses must then stay too.
            let used = self.variables_in(self.root, &removed);
            let count = setups.len();
            setups.retain(|setup| setup.assigned.is_disjoint(&used));
            if setups.len() == count {
                return self.without(&removed);
            }
        }
    }

    fn without(&self, statements: &[Node<'_>]) -> String {
        let mut edits = Edits::new(self.text);
        for &statement in statements {
            // A block, or a line of several statements, needs one in its place.
            let begins_line = statement.start_position().column == 0;
            let ends_line = self.text[statement.end_byte()..].starts_with('\n');
            let replacement = if begins_line && ends_line { "" } else { "pass" };
            edits.replace(&[text_of(statement, self.text)], replacement);
        }
        edits.apply()
    }

    /// Notes what an import such as `import sys as s` or `from sys import path` brings in.
    fn note_names_from(&mut self, import: Node<'_>) {
        let module = field(import, "module_name").map(|name| text_of(name, self.text));
        for imported in fields(import, "name") {
            let name = text_of(field(imported, "name").unwrap_or(imported), self.text);
            let alias = text_of(field(imported, "alias").unwrap_or(imported), self.text);
            match (module, name) {
                (None, "sys") => self.names_of_sys.push(alias),
                (Some("sys"), "path") => self.names_of_path.push(alias),
                _ => {}
            }
        }
    }

    fn is_path_change(&self, statement: Node<'_>) -> bool {
        let [mut action] = children(statement)[..] else { return false };
        // The change may be the last part, as in `folder in sys.path or sys.path.append(folder)`.
        while let "boolean_operator" | "list_comprehension" = action.kind()
            && let Some(inner) = field(action, "right").or_else(|| field(action, "body"))
        {
            action = inner;
        }
        match action.kind() {
            "call" => field(action, "function").is_some_and(|function| self.changes_path(function)),
            "assignment" | "augmented_assignment" => field(action, "left").is_some_and(|target| {
                // Assigning to a bare `path` would only give that name to something else.
                let is_rebinding = action.kind() == "assignment" && target.kind() == "identifier";
                !is_rebinding && self.is_in_path(target)
            }),
            _ => statement.kind() == "delete_statement" && self.is_in_path(action),
        }
    }

    /// Whether a function is one such as `sys.path.append`.
    fn changes_path(&self, function: Node<'_>) -> bool {
        let name = text_of(field(function, "attribute").unwrap_or(function), self.text);
        let is_of_path = field(function, "object").is_some_and(|list| self.is_path(list));
        name == ADD_SITE_FOLDER || (is_of_path && CHANGING_METHODS.contains(&name))
    }

    /// Whether an expression is `sys.path`, or a part of it such as `sys.path[:0]`.
    fn is_in_path(&self, target: Node<'_>) -> bool {
        self.is_path(field(target, "value").unwrap_or(target))
    }

    fn is_path(&self, expression: Node<'_>) -> bool {
        let Some(owner) = field(expression, "object") else {
            // `from sys import path` may be followed by a list of the solution's with that name.
            let name = text_of(expression, self.text);
            return self.names_of_path.contains(&name) && !self.is_rebound(name);
        };
        let attribute = field(expression, "attribute").map(|name| text_of(name, self.text));
        // `os.sys` is that module too.
        let owner = text_of(field(owner, "attribute").unwrap_or(owner), self.text);
        let is_imported_in_place = matches!(owner, "__import__('sys')" | "__import__(\"sys\")");
        attribute == Some("path") && (self.names_of_sys.contains(&owner) || is_imported_in_place)
    }

    /// Whether the source also has a variable or a parameter of this name.
    fn is_rebound(&self, name: &str) -> bool {
        let kinds =
            ["assignment", "for_statement", "for_in_clause", "parameters", "lambda_parameters"];
        find_all(self.root, &kinds).into_iter().any(|binding| {
            let targets = field(binding, "left").unwrap_or(binding);
            targets.kind() != "subscript" && self.variables_in(targets, &[]).contains(name)
        })
    }

    /// The setups that change the path, and those that set what a path change uses.
    fn setups_behind_changes(&self) -> Vec<Setup<'a, 't>> {
        let mut wanted = HashSet::new();
        for &change in &self.changes {
            wanted.extend(self.variables_in(change, &[]));
        }
        let statements = children(self.root).into_iter();
        let mut others: Vec<Setup<'a, 't>> =
            statements.filter_map(|statement| self.as_setup(statement)).collect();
        let mut found = Vec::new();
        while let Some(index) = others
            .iter()
            .position(|setup| setup.changes_path || !setup.assigned.is_disjoint(&wanted))
        {
            let setup = others.swap_remove(index);
            wanted.extend(self.variables_in(setup.statement, &[]));
            found.push(setup);
        }
        found
    }

    fn as_setup(&self, statement: Node<'t>) -> Option<Setup<'a, 't>> {
        let names = find_all(statement, &["identifier"]);
        if names.iter().any(|&name| NAMES_WITH_EFFECTS.contains(&text_of(name, self.text))) {
            return None;
        }
        if !find_all(statement, &["named_expression"]).is_empty() {
            return None;
        }
        let mut setup = Setup { statement, assigned: HashSet::new(), changes_path: false };
        let mut parts = vec![statement];
        parts.extend(find_all(statement, &["block"]).into_iter().flat_map(children));
        for part in parts {
            if self.changes.contains(&part) {
                setup.changes_path = true;
            } else if part.kind() == "for_statement" {
                setup.assigned.extend(self.variables_in(field(part, "left")?, &[]));
            } else if !CONTROL_STATEMENTS.contains(&part.kind()) && !JUMPS.contains(&part.kind()) {
                setup.assigned.insert(self.variable_set_by(part)?);
            }
        }
        Some(setup)
    }

    /// The name that a statement such as `root = here.parent` sets.
    fn variable_set_by(&self, statement: Node<'_>) -> Option<&'a str> {
        let [assignment] = children(statement)[..] else { return None };
        let target = field(assignment, "left")?;
        let is_chained = field(assignment, "right")?.kind() == "assignment";
        let is_plain = assignment.kind() == "assignment" && target.kind() == "identifier";
        if is_plain && !is_chained { Some(text_of(target, self.text)) } else { None }
    }

    /// The names below a node, other than those after a dot and those in the `skipped` nodes.
    fn variables_in(&self, node: Node<'_>, skipped: &[Node<'_>]) -> HashSet<&'a str> {
        let mut names = HashSet::new();
        let mut attributes = HashSet::new();
        walk(node, |part| {
            attributes.extend(field(part, "attribute").map(|name| name.id()));
            if part.kind() == "identifier" && !attributes.contains(&part.id()) {
                names.insert(text_of(part, self.text));
            }
            skipped.iter().all(|other| other.id() != part.id())
        });
        names
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::GRAMMAR;
    use super::*;

    fn removed_from(text: &str) -> String {
        let tree = GRAMMAR.parse(text).unwrap();
        PathLines::find(tree.root_node(), text).removed_from_script()
    }

    #[test]
    fn what_only_serves_the_path_goes() {
        for lines in [
            "sys.path.insert(\n    0, 'a')\n",
            "sys.path += ['a']\nsys.path[:0] = ['a']\ndel sys.path[0]\n",
            "here = Path(__file__)\nroot = here.parents[2]\nsite.addsitedir(root)\n",
            "if root not in os.sys.path:\n    os.sys.path.append(root)\n",
            "p = Path(__file__)\nwhile not found(p):\n    p = p.parent\nsys.path.append(p)\n",
            "for p in folders():\n    if found(p):\n        sys.path.append(p)\n        break\n",
            "[__import__('sys').path.append(p) for p in 'ab']\n",
        ] {
            assert_eq!(removed_from(&format!("a()\n{lines}b()\n")), "a()\nb()\n", "{lines}");
        }
    }

    #[test]
    fn what_other_code_needs_stays() {
        for (text, expected) in [
            ("import sys as s; s.path.append('a'); b()\n", "import sys as s; pass; b()\n"),
            ("def f():\n    sys.path.append('a')\n", "def f():\n    pass\n"),
            ("a = 1\nb = a\nsys.path.append(b)\nf(b)\n", "a = 1\nb = a\nf(b)\n"),
            ("path = read()\nsys.path.append('a')\n", "path = read()\n"),
            ("from sys import path\npath.append('a')\n", "from sys import path\n"),
        ] {
            assert_eq!(removed_from(text), expected);
        }
        for text in [
            "path.append(1)\nself.path.append(1)\n'sys.path.append(1)'\n",
            "from sys import path\ndef f(path):\n    path.append(1)\n",
        ] {
            assert_eq!(removed_from(text), text);
        }
    }
}
