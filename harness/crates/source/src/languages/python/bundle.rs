//! Bundles Python: each local module is kept as text, and is loaded from that when it is imported.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::text::span_of;
use harness_model::SourceFile;

use super::imports::imports;
use crate::bundle::files::read_source;
use crate::function::driver::embedded_text;

/// This defines `_add_modules`, which lets a source import modules from their texts.
const LOADER: &str = embedded_text!("python": "bundled.py");
/// The file that holds a package's own code.
const PACKAGE_FILE: &str = "__init__.py";

struct Module {
    is_package: bool,
    text: String,
}

/// Local modules by their full names, such as `library.graphs`.
type Modules = BTreeMap<String, Module>;

/// Puts the local modules that a solution imports before its text. They are looked for no further
/// up than `root`.
pub fn bundle(solution: &SourceFile, text: &str, root: &Path) -> Result<String> {
    let mut modules = read_imported_modules(text, &search_folders(solution, text, root))?;
    if modules.is_empty() {
        return Ok(text.to_owned());
    }
    add_namespace_packages(&mut modules);
    // Nothing may come before an import from `__future__`.
    let (head, rest) = text.split_at(end_of_future_imports(text));
    Ok([head, &prelude(&modules), rest].concat())
}

/// Reads the modules in these folders that the text imports, directly or through one another.
fn read_imported_modules(text: &str, folders: &[PathBuf]) -> Result<Modules> {
    let mut modules = Modules::new();
    let mut pending = imports(text, "");
    while let Some(name) = pending.pop() {
        if modules.contains_key(&name) {
            continue;
        }
        // A name that is not found is left to the judge, as those of the standard library are.
        let Some(path) = find_module(&name, folders) else { continue };
        let module = Module { is_package: path.ends_with(PACKAGE_FILE), text: read_source(&path)? };
        let package = if module.is_package { &name } else { parent_package(&name) };
        pending.extend(imports(&module.text, package));
        modules.insert(name, module);
    }
    Ok(modules)
}

/// The file for a module such as `a.b` in the first folder that has one: `a/b/__init__.py` or
/// `a/b.py`.
fn find_module(name: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    let relative_path = name.replace('.', "/");
    for folder in folders {
        let path = folder.join(&relative_path);
        for file in [path.join(PACKAGE_FILE), path.with_added_extension("py")] {
            if file.is_file() {
                return Some(file);
            }
        }
    }
    None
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
        modules.entry(package).or_insert(Module { is_package: true, text: String::new() });
    }
}

/// The code that makes these modules importable.
fn prelude(modules: &Modules) -> String {
    // Two blank lines end the file's docstring, which a bundle does not need.
    let loader = match LOADER.split_once("\n\n\n") {
        Some((_docstring, code)) => code,
        None => LOADER,
    };
    let mut entries = String::new();
    for (name, module) in modules {
        let is_package = if module.is_package { "True" } else { "False" };
        let escaped = module.text.replace('\\', "\\\\").replace("'''", "\\'\\'\\'");
        entries += &format!("    \"{name}\": ({is_package}, '''{escaped}'''),\n");
    }
    format!("{loader}\n\n_add_modules({{\n{entries}}})\n\n")
}

/// The offset after the last line that imports from `__future__`, or 0 if none does.
fn end_of_future_imports(text: &str) -> usize {
    let Some(line) = text.lines().rfind(|line| line.starts_with("from __future__")) else {
        return 0;
    };
    let after_newline = span_of(line, text).end + 1;
    after_newline.min(text.len())
}

/// The folders in which a solution's modules are looked for, in order: its own, those in its
/// language's `PYTHONPATH`, and any that it may add to `sys.path`.
fn search_folders(solution: &SourceFile, text: &str, root: &Path) -> Vec<PathBuf> {
    let own_folder = solution.path.parent().unwrap_or(root);
    let mut folders = vec![own_folder.to_owned()];
    for variable in &solution.language.env {
        if let Some(list) = variable.strip_prefix("PYTHONPATH=") {
            folders.extend(env::split_paths(list));
        }
    }
    folders.extend(folders_added_to_sys_path(text, own_folder, root));
    folders
}

/// The folders that the text may add to `sys.path`. Its code is not run, so these are guessed. Each
/// string on such a line is tried from the source's own folder and from each folder above it, up to
/// the root. After those come the folders above it themselves.
fn folders_added_to_sys_path(text: &str, own_folder: &Path, root: &Path) -> Vec<PathBuf> {
    let lines: Vec<&str> = text.lines().filter(|line| line.contains("sys.path")).collect();
    if lines.is_empty() {
        return Vec::new();
    }
    let above: Vec<&Path> =
        own_folder.ancestors().skip(1).take_while(|folder| folder.starts_with(root)).collect();

    let mut folders = Vec::new();
    for line in lines {
        // Every second piece lies between two quotes.
        let strings = line.split(['"', '\'']).skip(1).step_by(2);
        for string in strings {
            folders.push(own_folder.join(string));
            folders.extend(above.iter().map(|folder| folder.join(string)));
        }
    }
    folders.extend(above.into_iter().map(Path::to_owned));
    folders
}
