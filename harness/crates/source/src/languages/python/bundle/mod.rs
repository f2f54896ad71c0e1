//! Bundles Python: each local module is kept as text, and is loaded from that when it is imported.
//!
//! The sources say which modules may be imported. Where those are is known from runs of the script,
//! whose interpreter reports each search, so it does not matter how the script extends its path.

pub mod conditions;
mod finder;
mod path_lines;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail};
use harness_base::text::display_path;
use harness_model::{Language, SourceFile};

use super::GRAMMAR;
use super::imports::{ImportedName, imports};
use crate::bundle::files::read_source;
use crate::bundle::{ObservedReads, stray_bytes};
use crate::function::driver::embedded_text;
use crate::outline::tree::{Node, Tree, children, find_all};
use finder::{Finder, PACKAGE_FILE, Place};
use path_lines::PathLines;

/// This defines `_add_modules`, which lets a source import modules from their texts.
const LOADER: &str = embedded_text!("python": "bundled.py");
/// Runs the script that its arguments name. As that ends, however it does, this looks for a module
/// that is nowhere, so that the last search shows all that the script added to its path.
const PROBE: &str = "\
import atexit, os, sys
atexit.register(__import__, '_harness_probe')
del sys.argv[0]
__file__ = sys.argv[0]
sys.path[0] = os.path.dirname(os.path.realpath(__file__))
exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";
/// Gives a script that goes up from its own file room to do so, wherever the judge puts it.
const DEEP_FILE: &str = "__file__ = \"/bundle\" * 32 + \"/main.py\"\n";
/// Python looks for the declaration of an encoding in this many lines.
const LINES_WITH_DECLARATION: usize = 2;

/// A module of the user's, as it goes into the bundle.
struct Module {
    is_package: bool,
    text: String,
    /// Whether it declares an encoding other than UTF-8.
    has_own_encoding: bool,
}

/// Local modules by their full names, such as `library.graphs`.
type Modules = BTreeMap<String, Module>;

/// A source with its tree.
struct Parsed {
    text: String,
    tree: Tree,
}

/// The script, to be run so that it also shows the folders from which it has imported nothing yet.
pub fn probe(script: &SourceFile) -> SourceFile {
    let mut language = Language::clone(&script.language);
    // A wrapper such as `uv` would not take `-c`, and nothing would report what it loads.
    let is_python = |program: &&str| {
        Path::new(program)
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"py"))
    };
    let python = language.runtime().filter(is_python).unwrap_or("python3");
    language.run = [python, "-c", PROBE, "{source}"].map(String::from).into();
    // A driver would stop for lack of input before it loaded the source.
    SourceFile { language: language.into(), call: None, ..script.clone() }
}

/// Puts the local modules that a solution imports before its code, and takes out the lines that served
/// to find them.
pub fn bundle(solution: &SourceFile, text: &str, observed: &ObservedReads) -> Result<String> {
    let script = Parsed::new(text.to_owned(), &solution.path)?;
    let mut modules = read_imported_modules(solution, &script, &Finder::new(solution, observed))?;
    add_namespace_packages(&mut modules);

    let script = Parsed::new(script.path_lines().removed_from_script(), &solution.path)?;
    let mut prelude = String::new();
    if script.has_name("__file__") && script.has_name("parents") {
        prelude += DEEP_FILE;
    }
    if !modules.is_empty() {
        prelude += &loading_code(&modules, script.has_own_encoding());
    }
    Ok(script.with_prelude(&prelude))
}

/// Reads the user's modules that a script imports, directly or through one another.
fn read_imported_modules(
    solution: &SourceFile,
    script: &Parsed,
    finder: &Finder<'_>,
) -> Result<Modules> {
    // What the script was seen to import includes the names that it computes. But if its row sets
    // `LOCAL`, that is more than it would import on a judge.
    let was_run_as_local = solution.language.env.iter().any(|entry| entry.starts_with("LOCAL="));
    let seen = |name: String| ImportedName { name, is_required: false };
    let mut pending = imports(&script.text, "");
    if !was_run_as_local {
        pending.extend(finder.observed_modules().map(str::to_owned).map(seen));
    }

    let mut modules = Modules::new();
    let mut found = HashSet::new();
    let mut missing = None;
    let mut extends_path = script.extends_path();
    while let Some(ImportedName { name, is_required }) = pending.pop() {
        if found.contains(&name) {
            continue;
        }
        let package = parent_package(&name);
        if !package.is_empty() {
            pending.push(seen(package.to_owned()));
        }
        let place = finder.find(&name);
        let members = finder.observed_members(&place);
        pending.extend(members.iter().map(|member| seen(format!("{name}.{member}"))));
        match place {
            Place::File(path) => {
                let module = Parsed::new(read_source(&path)?, &path)?;
                let is_package = path.ends_with(PACKAGE_FILE);
                pending.extend(imports(&module.text, if is_package { &name } else { package }));
                extends_path |= module.extends_path();
                modules.insert(name.clone(), module.to_module(is_package));
            }
            Place::Nowhere => {
                // Names such as `__pypy__` belong to some interpreter.
                if is_required && !name.starts_with('_') {
                    missing = Some(name);
                }
                continue;
            }
            Place::Folders(_) | Place::Installed => {}
        }
        found.insert(name);
    }

    // With an unchanged path, a module that is nowhere can only be one that the judge has.
    if let Some(name) = missing
        && extends_path
    {
        bail!(
            "it may import `{name}`, which is in none of the folders where it was seen to look; \
             extend the path before the input is read, or put the import in a `try` if the judge has it"
        );
    }
    Ok(modules)
}

/// `a.b` for `a.b.c`, and the empty name for a top-level module.
fn parent_package(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((parent, _)) => parent,
        None => "",
    }
}

/// Adds an empty package for each folder above a module that has no `__init__.py`.
fn add_namespace_packages(modules: &mut Modules) {
    let mut packages = Vec::new();
    for name in modules.keys() {
        packages.extend(name.match_indices('.').map(|(dot, _)| name[..dot].to_owned()));
    }
    for package in packages {
        let empty = Module { is_package: true, text: String::new(), has_own_encoding: false };
        modules.entry(package).or_insert(empty);
    }
}

/// The code that makes these modules importable. `has_own_encoding` is that of the script.
fn loading_code(modules: &Modules, has_own_encoding: bool) -> String {
    // Two blank lines end the file's docstring, which a bundle does not need.
    let loader = match LOADER.split_once("\n\n\n") {
        Some((_docstring, code)) => code,
        None => LOADER,
    };
    let mut entries = String::new();
    for (name, module) in modules {
        let is_package = if module.is_package { "True" } else { "False" };
        let literal = literal_of(module, has_own_encoding);
        entries += &format!("    \"{name}\": ({is_package}, {literal}),\n");
    }
    format!("{loader}\n\n_add_modules({{\n{entries}}})\n\n")
}

/// A module's text as a literal. Unless it and the script are both UTF-8, the literal is of bytes,
/// which Python then decodes as it would the module's file.
fn literal_of(module: &Module, script_has_own_encoding: bool) -> String {
    let escaped = module.text.replace('\\', "\\\\").replace("'''", "\\'\\'\\'");
    let bytes = stray_bytes::to_bytes(&escaped);
    let is_utf_8 = !module.has_own_encoding && str::from_utf8(&bytes).is_ok();
    if bytes.is_ascii() || (is_utf_8 && !script_has_own_encoding) {
        return format!("'''{escaped}'''");
    }
    let mut literal = "b'''".to_owned();
    for byte in bytes {
        if byte.is_ascii() {
            literal.push(char::from(byte));
        } else {
            literal += &format!("\\x{byte:02x}");
        }
    }
    literal + "'''"
}

impl Parsed {
    fn new(text: String, path: &Path) -> Result<Self> {
        let tree = GRAMMAR.parse(&text);
        let tree = tree.with_context(|| format!("cannot read {} as Python", display_path(path)))?;
        Ok(Self { text, tree })
    }

    fn path_lines(&self) -> PathLines<'_, '_> {
        PathLines::find(self.tree.root_node(), &self.text)
    }

    /// Whether it changes where modules are looked for, or where those of its own package are.
    fn extends_path(&self) -> bool {
        !self.path_lines().is_empty() || self.has_name("__path__")
    }

    fn has_name(&self, name: &str) -> bool {
        let names = find_all(self.tree.root_node(), &["identifier"]);
        names.iter().any(|&node| text_of(node, &self.text) == name)
    }

    /// Whether it has a comment such as `# coding: cp1251`.
    fn has_own_encoding(&self) -> bool {
        let comments = find_all(self.tree.root_node(), &["comment"]);
        let mut first_comments =
            comments.iter().take_while(|node| node.start_position().row < LINES_WITH_DECLARATION);
        first_comments.any(|&comment| {
            let words = text_of(comment, &self.text).to_lowercase();
            words.contains("coding") && !words.contains("utf")
        })
    }

    fn to_module(&self, is_package: bool) -> Module {
        let text = self.path_lines().removed_from_module();
        Module { is_package, text, has_own_encoding: self.has_own_encoding() }
    }

    /// The text with more code before its own. Its first comments, its docstring and its imports from
    /// `__future__` stay at the top, since they count only there.
    fn with_prelude(self, prelude: &str) -> String {
        if prelude.is_empty() {
            return self.text;
        }
        let statements = children(self.tree.root_node());
        let first_code = statements.iter().find(|&&statement| !must_come_first(statement));
        let Some(first_code) = first_code else { return self.text };
        let (head, rest) = self.text.split_at(first_code.start_byte());
        let line_break = if first_code.start_position().column == 0 { "" } else { "\n" };
        [head, line_break, prelude, rest].concat()
    }
}

fn must_come_first(statement: Node<'_>) -> bool {
    let has_only_a_string = matches!(children(statement)[..], [only] if only.kind() == "string");
    let is_docstring = statement.kind() == "expression_statement" && has_only_a_string;
    is_docstring || statement.kind() == "future_import_statement"
}

/// A node's slice of the text.
fn text_of<'a>(node: Node<'_>, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}
