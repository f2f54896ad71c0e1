//! C and C++: each local header takes the place of the line that includes it.

mod condition;

use std::collections::{HashMap, HashSet};
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use harness_base::Fingerprint;
use harness_base::disk::RealPath;
use harness_base::text::{Syntax, display_path, non_tokens, tokens};
use harness_model::SourceFile;

use crate::bundle::edits::Edits;
use crate::bundle::{DEEPEST, read};

/// The flags that name a folder of headers.
const FOLDER_FLAGS: [&str; 3] = ["-I", "-iquote", "-isystem"];
/// Every judge with GCC has these, so a local copy of one stands in for the judge's own.
const JUDGES_FOLDERS: [&str; 2] = ["bits/", "ext/"];

pub fn bundle(file: &SourceFile, text: &str) -> Result<String> {
    let words = &file.language.compile;
    let flagged = words.iter().enumerate().filter_map(|(index, word)| {
        match FOLDER_FLAGS.iter().find_map(|flag| word.strip_prefix(flag))? {
            "" => words.get(index + 1).map(PathBuf::from),
            folder => Some(folder.into()),
        }
    });
    let inherited =
        ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"].into_iter().filter_map(env::var_os);
    let inherited = Vec::from_iter(inherited)
        .into_iter()
        .flat_map(|list| Vec::from_iter(env::split_paths(&list)));
    let mut inliner = Inliner {
        folders: file.includes.iter().cloned().chain(flagged).chain(inherited).collect(),
        generated: &file.headers,
        included: HashSet::new(),
        seen: HashSet::new(),
        open: Vec::new(),
        branches: Vec::new(),
        macros: HashMap::from([
            ("LOCAL".to_owned(), Some(false)),
            ("ONLINE_JUDGE".to_owned(), Some(true)),
        ]),
    };
    let mut whole = inliner.inline(&file.path, text)?;
    for companion in file.companions.iter().filter(|path| path.extension() == file.path.extension())
    {
        let text = read(companion)?;
        whole += &inliner.inline(companion, &text)?;
    }
    Ok(whole)
}

/// A compiler's command without what only this machine has.
pub fn without_local_flags(words: &[String]) -> Vec<String> {
    let mut is_value = false;
    let is_kept = |word: &&String| {
        let flag = FOLDER_FLAGS.iter().chain(&["-include"]).find(|flag| word.starts_with(*flag));
        // Python's syntax check has an `-I` of its own.
        let is_folder = flag.is_some() && words[0] != "{runtime}";
        let was_value = std::mem::replace(&mut is_value, is_folder && flag == Some(&word.as_str()));
        !was_value && !is_folder && *word != "-DLOCAL"
    };
    words.iter().filter(is_kept).cloned().collect()
}

/// One `#if`, as far as it has been read. `None` is what depends on the judge's compiler.
#[derive(Clone, Copy)]
struct Branch {
    is_taken: Option<bool>,
    /// Whether this or an earlier branch of the `#if` is.
    has_been_taken: Option<bool>,
}

struct Inliner<'a> {
    folders: Vec<PathBuf>,
    generated: &'a [(String, String)],
    /// The guarded headers that are sure to have been included by now.
    included: HashSet<PathBuf>,
    /// The headers that have been inlined, perhaps in a branch that is not taken.
    seen: HashSet<PathBuf>,
    /// The headers that are being inlined, outermost first.
    open: Vec<PathBuf>,
    branches: Vec<Branch>,
    /// Whether each macro that matters here is defined.
    macros: HashMap<String, Option<bool>>,
}

/// A directive's word, and the rest of its line.
fn parts(directive: &str) -> (&str, &str) {
    let line = directive[1..].trim_start();
    let (word, rest) =
        line.split_at(line.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(line.len()));
    (word, rest.trim())
}

fn first_word(text: &str) -> &str {
    tokens(text, Syntax::C).first().copied().unwrap_or_default()
}

fn directives(text: &str) -> Vec<&str> {
    non_tokens(text, Syntax::C).into_iter().filter(|piece| piece.starts_with('#')).collect()
}

fn is_pragma_once(directive: &str) -> bool {
    matches!(parts(directive), ("pragma", rest) if first_word(rest) == "once")
}

/// Whether the whole file is within an `#ifndef` of a macro that it then defines.
fn has_guard(text: &str) -> bool {
    let all =
        Vec::from_iter(directives(text).into_iter().filter(|directive| !is_pragma_once(directive)));
    let [first, second, inner @ .., _] = &all[..] else { return false };
    let ((test, tested), (definition, defined)) = (parts(first), parts(second));
    let mut depth = 0;
    let stays_within = inner.iter().map(|directive| parts(directive).0).all(|word| {
        depth += i32::from(word.starts_with("if")) - i32::from(word == "endif");
        depth > 0 || (depth == 0 && !word.starts_with("el"))
    });
    test == "ifndef"
        && definition == "define"
        && first_word(tested) == first_word(defined)
        && stays_within
}

impl Inliner<'_> {
    /// Whether the judge's compiler reads the current line.
    fn is_reached(&self) -> Option<bool> {
        let states = || self.branches.iter().map(|branch| branch.is_taken);
        if states().any(|state| state == Some(false)) {
            Some(false)
        } else {
            states().all(|state| state.is_some()).then_some(true)
        }
    }

    fn inline(&mut self, path: &Path, text: &str) -> Result<String> {
        let (mut edits, depth) = (Edits::new(text), self.branches.len());
        let mut is_guard = has_guard(text);
        for directive in directives(text) {
            let (word, rest) = parts(directive);
            match word {
                "include" => self
                    .include(path, rest)?
                    .into_iter()
                    .for_each(|header| edits.replace(&[directive], header)),
                "pragma" if is_pragma_once(directive) => edits.replace(&[directive], ""),
                "if" | "ifdef" | "ifndef" | "elif" | "else" => {
                    let condition = self.with_local_headers_found(path, rest);
                    if condition != rest {
                        edits.replace(&[rest], &condition);
                    }
                    self.branch(word, &condition, std::mem::take(&mut is_guard));
                }
                "endif" if self.branches.len() > depth => _ = self.branches.pop(),
                "define" | "undef" if let reached @ (None | Some(true)) = self.is_reached() => {
                    let state = reached.map(|_| word == "define");
                    self.macros
                        .entry(first_word(rest).to_owned())
                        .and_modify(|known| *known = state);
                }
                _ => {}
            }
        }
        self.branches.truncate(depth);
        Ok(edits.apply())
    }

    fn branch(&mut self, word: &str, condition: &str, is_guard: bool) {
        let value =
            condition::evaluate(condition, &|name| self.macros.get(name).copied().flatten());
        let value = match word {
            _ if is_guard => Some(true),
            "ifndef" => value.map(|value| !value),
            "else" => Some(true),
            _ => value,
        };
        let earlier = if word.starts_with("if") { None } else { self.branches.pop() };
        let (is_taken, has_been_taken) =
            match (earlier.map_or(Some(false), |branch| branch.has_been_taken), value) {
                (Some(true), _) => (Some(false), Some(true)),
                (Some(false), value) => (value, value),
                (None, Some(true)) => (None, Some(true)),
                (None, value) => (value, None),
            };
        self.branches.push(Branch { is_taken, has_been_taken });
    }

    /// The source was tested with its local headers there, so the bundle must find them too.
    fn with_local_headers_found(&self, from: &Path, condition: &str) -> String {
        let mut pieces = condition.split("__has_include");
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| {
            let tested = piece.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'));
            match tested.filter(|(name, _)| self.find(from, name.trim()).is_some()) {
                Some((_, after)) => format!("{text}1{after}"),
                None => format!("{text}__has_include{piece}"),
            }
        })
    }

    /// `written` begins with the name in its quotes or brackets.
    fn find(&self, from: &Path, written: &str) -> Option<PathBuf> {
        let name = written.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        let beside = from.parent().filter(|_| written.starts_with('"'));
        let folders = beside.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        let found = folders.map(|folder| folder.join(name)).find(|path| path.is_file());
        found.filter(|_| !JUDGES_FOLDERS.iter().any(|folder| name.starts_with(folder)))
    }

    /// What takes the place of an `#include`, if it is not to stay.
    fn include(&mut self, from: &Path, written: &str) -> Result<Option<String>> {
        let (found, is_reached) = (self.find(from, written), self.is_reached());
        if is_reached == Some(false) {
            return Ok((found.is_some() || written.starts_with('"')).then(String::new));
        }
        if !written.starts_with(['"', '<']) {
            bail!(
                "{} has `#include {written}`, which names its file by a macro",
                display_path(from)
            );
        }
        let Some(path) = found else {
            let generated =
                self.generated.iter().find(|(name, _)| written.trim_matches('"').ends_with(name));
            return Ok(generated.map(|(_, text)| text.replace("#pragma once", "")));
        };
        let (real, text) = (path.real()?, read(&path)?);
        let is_once = directives(&text).into_iter().any(is_pragma_once);
        let is_guarded = is_once || has_guard(&text);
        if is_guarded && (self.included.contains(&real) || self.open.contains(&real)) {
            return Ok(Some(String::new()));
        }
        ensure!(
            self.open.len() < DEEPEST && !self.open.contains(&real),
            "{} includes itself, and has no guard",
            display_path(&path)
        );
        let was_seen = !self.seen.insert(real.clone());
        self.included.extend((is_reached == Some(true)).then(|| real.clone()));
        self.open.push(real.clone());
        let inlined = self.inline(&path, &text)?;
        self.open.pop();
        // A header that may or may not have been reached can be in the bundle twice.
        if is_once && (is_reached.is_none() || was_seen) {
            let guard = format!("BUNDLED_{}", Fingerprint::of(&text));
            return Ok(Some(format!("#ifndef {guard}\n#define {guard}\n{inlined}#endif\n")));
        }
        Ok(Some(inlined))
    }
}
