//! Bundles Java: the classes of every other file follow the solution's own, all in no package.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail};
use harness_base::text::display_path;
use harness_model::SourceFile;

use super::GRAMMAR;
use super::classes::package_name;
use super::outline::modifier;
use crate::bundle::edits::Edits;
use crate::bundle::files::{companions_of_same_kind, read_source};
use crate::outline::Outline;
use crate::outline::tree::{Node, Tree, child_of_kind, children, members, walk};

/// The kinds of nodes that a name with dots in it may be, such as `util.Words`.
const QUALIFIED_NAMES: [&str; 3] = ["scoped_type_identifier", "scoped_identifier", "field_access"];

/// Puts the solution, whose text is given, together with its companions. The imports of all of them
/// come first, sorted and each once.
pub fn bundle(solution: &SourceFile, text: &str) -> Result<String> {
    let mut texts = vec![(&solution.path, text.to_owned())];
    for path in companions_of_same_kind(solution) {
        texts.push((path, read_source(path)?));
    }
    let mut files = Vec::new();
    for (path, text) in &texts {
        files.push(JavaFile::parse(path, text)?);
    }
    let packages: Vec<String> = files.iter().filter_map(JavaFile::package).collect();
    if files.len() == 1 && packages.is_empty() {
        return Ok(text.to_owned());
    }

    let mut imports = BTreeSet::new();
    let mut bodies = Vec::new();
    for (index, file) in files.iter().enumerate() {
        imports.extend(file.other_imports(&packages)?);
        let is_main = index == 0;
        bodies.push(file.classes(&packages, is_main).trim().to_owned());
    }
    let imports: Vec<String> = imports.into_iter().collect();
    let whole = format!("{}\n\n{}\n", imports.join("\n"), bodies.join("\n\n"));
    Ok(whole.trim_start().to_owned())
}

struct JavaFile<'a> {
    path: &'a Path,
    leaves: Outline<'a>,
    tree: Tree,
}

impl<'a> JavaFile<'a> {
    fn parse(path: &'a Path, text: &'a str) -> Result<Self> {
        let tree = GRAMMAR.parse(text);
        let tree = tree.with_context(|| format!("cannot parse {}", display_path(path)))?;
        let mut leaves = Outline::empty(text, &GRAMMAR);
        leaves.add_leaves(&tree);
        Ok(Self { path, leaves, tree })
    }

    fn package(&self) -> Option<String> {
        package_name(&self.leaves, self.tree.root_node())
    }

    /// A node's tokens with nothing between them.
    fn compact(&self, node: Node<'_>) -> String {
        self.leaves.tokens_in(node.byte_range()).concat()
    }

    /// The statements that import from other packages than those which are bundled.
    fn other_imports(&self, packages: &[String]) -> Result<Vec<String>> {
        let mut statements = Vec::new();
        for import in members(self.tree.root_node(), &[]) {
            if import.kind() != "import_declaration" {
                continue;
            }
            let parts: Vec<String> =
                children(import).into_iter().map(|part| self.compact(part)).collect();
            let name = parts.join(".");
            let statement = match child_of_kind(import, "static") {
                Some(_) => format!("import static {name};"),
                None => format!("import {name};"),
            };
            let within_packages =
                packages.iter().filter_map(|package| name.strip_prefix(package)?.strip_prefix('.'));
            match within_packages.min_by_key(|within| within.len()) {
                None => statements.push(statement),
                // Java cannot import from a class that is in no package.
                Some(within) if within.contains('.') => bail!(
                    "{} has `{statement}`; write the class's name before its members instead",
                    display_path(self.path)
                ),
                Some(_) => {}
            }
        }
        Ok(statements)
    }

    /// The text without its `package` and `import` statements, and without any mention of the
    /// `packages` that are bundled. Only one class of a file may be public, so the classes lose that
    /// word unless this is the solution's own file.
    fn classes(&self, packages: &[String], is_main: bool) -> String {
        let mut edits = Edits::new(self.leaves.text);
        for member in members(self.tree.root_node(), &[]) {
            if matches!(member.kind(), "package_declaration" | "import_declaration") {
                edits.replace(&[self.leaves.text_of(member)], "");
            } else if !is_main && let Some(public) = modifier(member, "public") {
                edits.replace(&[self.leaves.text_of(public)], "");
            }
        }
        walk(self.tree.root_node(), |node| {
            if QUALIFIED_NAMES.contains(&node.kind())
                && let [package, class] = children(node)[..]
                && self.leaves.text_of(class).starts_with(char::is_uppercase)
                && packages.contains(&self.compact(package))
            {
                edits.replace(self.leaves.tokens_in(node.start_byte()..class.start_byte()), "");
            }
            true
        });
        edits.apply()
    }
}
