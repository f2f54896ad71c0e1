//! Where a new problem goes, and the files that it starts with.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Description;
use super::formats::quote;
use crate::load::{Root, save_case, write_new};
use crate::model::{Case, Data, Fault, Problem};
use crate::text::{read_small_file, shown, suggest, visible};

macro_rules! templates {
    ($($language:literal: $file:literal),*) => {
        [$(($language, $file, include_str!(concat!("../../templates/", $file)))),*]
    };
}

/// Each language, the name of a new solution in it, and what that starts as.
const TEMPLATES: [(&str, &str, &str); 8] = templates!("rust": "main.rs", "c": "main.c", "cpp": "main.cpp", "python": "main.py", "java": "Main.java", "javascript": "main.js", "go": "main.go", "kotlin": "main.kt");
const ROOT_FILE: &str =
    "# This file marks the harness's root. Limits and languages for all problems go here.\n";

/// What was made.
#[derive(Debug, Default)]
pub struct Added {
    pub problem: String,
    pub files: Vec<PathBuf>,
    /// Files that were there with another content, and were left as they are.
    pub kept: Vec<PathBuf>,
}

impl Added {
    /// Unless the problem has this input already.
    pub fn add_case(
        &mut self,
        problem: &mut Problem,
        stem: &str,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<()> {
        let saved = save_case(problem, stem, input, answer)?;
        self.files.extend(saved.is_new.then(|| saved.input.clone()));
        self.kept.extend(saved.other_answer);
        problem.cases.insert(0, Case::new(saved.case, Data::File(saved.input), None));
        Ok(())
    }
}

pub struct Destination<'a> {
    root: &'a Root,
    pub name: String,
    pub folder: PathBuf,
    /// Whether this is the first problem of a plain folder, which then becomes a root.
    founds_root: bool,
}

impl<'a> Destination<'a> {
    pub fn new(root: &'a Root, name: &str) -> Result<Self> {
        let name = name.trim_end_matches('/');
        let is_plain = |part: &str| {
            !part.is_empty()
                && !part.starts_with(['.', '-'])
                && !part.ends_with('~')
                && !part.contains(|c: char| c.is_control() || c == '\\')
        };
        ensure!(
            name.split('/').all(is_plain),
            "`{name}` cannot be a problem's name; use one like `a-plus-b` or `boj/1000`"
        );
        let founds_root = root.problems == root.folder && !root.has_problems();
        let folder = if founds_root { root.folder.join("problems") } else { root.problems.clone() }
            .join(name);
        if let Some(outer) = root.problem_around(&folder) {
            bail!("{} would lie inside the problem {outer}", shown(&folder));
        }
        Ok(Self { root, name: name.to_owned(), folder, founds_root })
    }

    pub fn exists(&self) -> bool {
        self.folder.symlink_metadata().is_ok()
    }

    pub fn found_root(&self) -> Result<()> {
        let file = self.root.folder.join("harness.toml");
        if self.founds_root && !file.exists() && !self.root.folder.join("Cargo.toml").exists() {
            write_new(&[(&file, ROOT_FILE.as_bytes())])
        } else {
            Ok(())
        }
    }

    /// With an empty first case.
    pub fn create(&self, language: Option<&str>) -> Result<Added> {
        ensure!(!self.exists(), "{} already exists", shown(&self.folder));
        if let Some(binary) = self.root.binary_for(&self.name) {
            bail!("{} already exists", shown(&binary.source));
        }
        let case = ["in/1.txt", "out/1.txt"].map(|file| (self.folder.join(file), String::new()));
        self.write(
            [self.solution(language)?, self.readme(&Description::default())]
                .into_iter()
                .chain(case)
                .collect(),
        )
    }

    /// Adds what the problem does not have yet.
    pub fn add(&self, description: &Description, language: Option<&str>) -> Result<Added> {
        let mut files = vec![
            (self.folder.join("problem.toml"), problem_file(description)),
            self.readme(description),
        ];
        files.retain(|(path, _)| path.symlink_metadata().is_err());
        if !self.exists() && self.root.binary_for(&self.name).is_none() {
            files.insert(0, self.solution(language)?);
        }
        let mut added = self.write(files)?;

        let mut problem = self.problem()?;
        for (input, answer) in &description.cases {
            added.add_case(
                &mut problem,
                "sample",
                clean(input).as_bytes(),
                answer.as_deref().map(clean).as_ref().map(String::as_bytes),
            )?;
        }
        Ok(added)
    }

    /// As it is on disk now.
    pub fn problem(&self) -> Result<Problem> {
        self.problem_in(&self.folder)
    }

    pub fn problem_in(&self, folder: &Path) -> Result<Problem> {
        let entry = self.root.read_problem(&self.name, folder);
        if let Some(Fault::Invalid(cause)) = entry.fault { bail!(cause) } else { Ok(entry.problem) }
    }

    fn write(&self, files: Vec<(PathBuf, String)>) -> Result<Added> {
        write_new(
            &files
                .iter()
                .map(|(path, text)| (path.as_path(), text.as_bytes()))
                .collect::<Vec<(&Path, _)>>(),
        )?;
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot make {}", shown(&self.folder)))?;
        self.found_root()?;
        Ok(Added {
            problem: self.name.clone(),
            files: files.into_iter().map(|(path, _)| path).collect(),
            kept: Vec::new(),
        })
    }

    fn readme(&self, description: &Description) -> (PathBuf, String) {
        let title: String = visible(description.title.as_deref().unwrap_or(&self.name))
            .chars()
            .flat_map(|c| "\\`*_[]<>&".contains(c).then_some('\\').into_iter().chain([c]))
            .collect();
        let link = description.url.as_ref().filter(|url| {
            !url.contains(|c: char| c.is_whitespace() || c.is_control() || "<>".contains(c))
        });
        (
            self.folder.join("README.md"),
            format!("# {title}\n{}", link.map_or_else(String::new, |url| format!("\n<{url}>\n"))),
        )
    }

    fn solution(&self, asked: Option<&str>) -> Result<(PathBuf, String)> {
        let (asked, languages) =
            (asked.unwrap_or(&self.root.default_language), &self.root.languages);
        let language =
            languages.named(asked).or_else(|| languages.of(Path::new(&format!("main.{asked}"))));
        let language = language.with_context(|| {
            format!(
                "there is no language `{asked}`{}",
                suggest(asked, languages.all().iter().map(|known| known.name.as_str()))
            )
        })?;
        let built_in = TEMPLATES.iter().find(|(name, ..)| *name == language.name);
        let text = match language.template.as_ref().map(|template| self.root.folder.join(template))
        {
            Some(template) => read_small_file(&template)
                .with_context(|| format!("cannot read the template {}", shown(&template)))?,
            None => built_in.map_or("", |&(.., text)| text).to_owned(),
        };
        let own = built_in.map_or_else(
            || format!("main.{}", language.extensions[0]),
            |&(_, file, _)| file.to_owned(),
        );
        Ok((
            self.root
                .place_for_binary(&self.name)
                .filter(|_| language.name == "rust")
                .unwrap_or_else(|| self.folder.join(own)),
            text,
        ))
    }
}

fn problem_file(description: &Description) -> String {
    let known = [
        ("title", description.title.as_deref().map(quote)),
        ("url", description.url.as_deref().map(quote)),
        (
            "time-limit",
            description.time_limit.map(|time| quote(&format!("{}ms", time.as_millis()))),
        ),
        (
            "memory-limit",
            description.memory_limit.map(|memory| quote(&format!("{}MB", memory.mb()))),
        ),
    ];
    let lines = known
        .into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .chain(description.settings.iter().cloned());
    lines.map(|(key, value)| format!("{key} = {value}\n")).collect()
}

/// As a stored case reads, so that the same sample is known again.
fn clean(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}
