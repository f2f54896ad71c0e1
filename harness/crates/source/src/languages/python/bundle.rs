//! Python: each local module is kept as text, and is loaded from that when it is imported.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use harness_base::text::{Syntax, span_of, tokens};
use harness_model::SourceFile;

use crate::bundle::read;
use crate::function::indent_of;

const LOADER: &str = include_str!("../../../drivers/python/bundled.py");

/// Whether a module is a package, and its text.
type Module = (bool, String);

pub fn bundle(file: &SourceFile, text: &str, root: &Path) -> Result<String> {
    let folders = search_folders(file, text, root);
    let mut modules: BTreeMap<String, Module> = BTreeMap::new();
    let mut wanted = imports(text, "");
    while let Some(name) = wanted.pop() {
        if modules.contains_key(&name) {
            continue;
        }
        let below = name.replace('.', "/");
        let files = folders.iter().flat_map(|folder| {
            [
                folder.join(&below).join("__init__.py"),
                folder.join(&below).with_added_extension("py"),
            ]
        });
        let Some(path) = files.into_iter().find(|path| path.is_file()) else { continue };
        let (is_package, text) = (path.ends_with("__init__.py"), read(&path)?);
        let parent = name.rsplit_once('.').map_or("", |(parent, _)| parent);
        wanted.extend(imports(&text, if is_package { &name } else { parent }));
        modules.insert(name, (is_package, text));
    }
    if modules.is_empty() {
        return Ok(text.to_owned());
    }
    // A folder with no `__init__.py` is a package too.
    let parents = Vec::from_iter(
        modules
            .keys()
            .flat_map(|name| name.match_indices('.').map(|(at, _)| name[..at].to_owned())),
    );
    parents.into_iter().for_each(|name| _ = modules.entry(name).or_insert((true, String::new())));

    let entry = |(name, (is_package, text)): (&String, &Module)| {
        let literal = text.replace('\\', "\\\\").replace("'''", "\\'\\'\\'");
        format!(
            "    \"{name}\": ({}, '''{literal}'''),\n",
            if *is_package { "True" } else { "False" }
        )
    };
    let loader = LOADER.split_once("\n\n\n").map_or(LOADER, |(_, code)| code);
    let prelude = format!(
        "{loader}\n\n_add_modules({{\n{}}})\n\n",
        modules.iter().map(entry).collect::<String>()
    );
    // Nothing may come before an import from `__future__`.
    let future = text.lines().rfind(|line| line.starts_with("from __future__"));
    let (head, rest) =
        text.split_at(future.map_or(0, |line| (span_of(line, text).end + 1).min(text.len())));
    Ok([head, &prelude, rest].concat())
}

/// The source's own folder, and any that it or its row may add to `sys.path`.
fn search_folders(file: &SourceFile, text: &str, root: &Path) -> Vec<PathBuf> {
    let own = file.path.parent().unwrap_or(root);
    let lines = Vec::from_iter(text.lines().filter(|line| line.contains("sys.path")));
    let above =
        own.ancestors().skip(1).take_while(|folder| !lines.is_empty() && folder.starts_with(root));
    let bases = Vec::from_iter([own].into_iter().chain(above));
    let named = lines.iter().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let named = named.flat_map(|name| bases.iter().map(move |base| base.join(name)));
    let from_row = file
        .language
        .env
        .iter()
        .filter_map(|variable| variable.strip_prefix("PYTHONPATH="))
        .flat_map(std::env::split_paths);
    [own.to_owned()]
        .into_iter()
        .chain(from_row)
        .chain(named)
        .chain(bases.iter().map(|base| base.to_path_buf()))
        .collect()
}

/// Every module that the text may import, with the packages above it. `package` is the one that a
/// relative import starts from.
fn imports(text: &str, package: &str) -> Vec<String> {
    let words = tokens(text, Syntax::Python);
    let starts_a_line = |word: &str| indent_of(word, text).is_some();
    let mut names = Vec::new();
    for (at, &word) in words.iter().enumerate() {
        let starts_a_statement =
            at == 0 || starts_a_line(word) || matches!(words[at - 1], ";" | ":");
        if !matches!(word, "import" | "from") || !starts_a_statement || is_only_for_here(text, word)
        {
            continue;
        }
        let mut is_open = false;
        let goes_on = |&(index, word): &(usize, &&str)| {
            is_open = (is_open || *word == "(") && *word != ")";
            *word != ";" && (is_open || words[index - 1] == "\\" || !starts_a_line(word))
        };
        let rest = Vec::from_iter(
            words
                .iter()
                .enumerate()
                .skip(at + 1)
                .take_while(goes_on)
                .map(|(_, &word)| word)
                .filter(|word| !"()\\".contains(word)),
        );
        let (from, listed) = rest
            .iter()
            .position(|&word| word == "import")
            .map_or((&[][..], &rest[..]), |at| (&rest[..at], &rest[at + 1..]));
        let dots = from.iter().take_while(|&&word| word == ".").count();
        let mut base =
            Vec::from_iter(package.split('.').filter(|part| dots > 0 && !part.is_empty()));
        base.truncate(base.len().saturating_sub(dots.saturating_sub(1)));
        for item in listed.split(|&word| word == ",") {
            let own = from
                .iter()
                .chain(item.iter().take_while(|&&word| word != "as"))
                .filter(|&&word| word != ".");
            let parts = Vec::from_iter(base.iter().chain(own).copied());
            names.extend((1..=parts.len()).map(|count| parts[..count].join(".")));
        }
    }
    names
}

/// Whether an import is under a test of `LOCAL`, which the judge does not set.
fn is_only_for_here(text: &str, word: &str) -> bool {
    let start = span_of(word, text).start;
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = text[..=start].lines().rev();
    let own = lines.next().unwrap_or_default();
    let head = if indent_of(word, text).is_some() {
        lines.find(|line| !line.trim().is_empty() && indent(line) < indent(own))
    } else {
        Some(own)
    };
    head.map(str::trim_start).is_some_and(|head| {
        head.starts_with("if ") && head.contains("LOCAL") && !head.contains("not ")
    })
}
