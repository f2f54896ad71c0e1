//! Reads a program of a Kattis package, such as a submission or a validator. A program is a single
//! source, a folder of sources, or a folder with its own `build` and `run` scripts.
//!
//! A *row* is the harness's own entry for one language, such as `python`. A *companion* is a
//! further file that is built with a program's main file.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use harness_base::text::read_small_file;
use harness_model::{Assembly, GivenFile, Language, SourceFile};
use harness_source::has_entry_point;

use super::entry_point::{is_entry_point, is_named_main};
use super::languages::{language_of, row_name_for};
use super::package::KattisPackage;
use crate::files::{Item, Listing};
use crate::root::Root;

/// Builds a folder that has its own scripts. It copies the folder `$1` to the build folder `$2`,
/// runs `build` there if there is one, and makes `run` executable.
const BUILD_IN_A_COPY: &str = r#"cp -RL "$1/." "$2" && cd "$2" && chmod -R u+w . && if [ -f build ]; then chmod +x build && ./build; fi && chmod +x run"#;

/// A source is taken for a program's main file only if its text has one of these.
const MAIN_MARKS: [&str; 3] = ["main(", "main (", "__main__"];

/// What a file or a folder of the package turns out to be.
pub enum Program {
    Runnable(Box<SourceFile>),
    /// `why` is a clause for a message, such as "Python 2 is not installed".
    NotRunnable {
        why: String,
    },
}

/// What `submissions.yaml` says of a program, which wins over the names of its files.
#[derive(Default)]
pub struct ProgramChoices {
    /// One of the format's codes for languages, such as `python3`.
    pub language: Option<String>,
    /// The file or the class in which the program starts.
    pub entry_point: Option<String>,
}

/// Reads the program that `item` is. An error means that its files cannot be read.
pub fn read_program(
    root: &Root,
    package: &KattisPackage,
    item: &Item,
    choices: &ProgramChoices,
) -> Result<Program> {
    let mut program = if item.is_folder() {
        read_folder(root, item, choices)?
    } else {
        read_single_file(root, item, choices)?
    };
    if let Program::Runnable(source) = &mut program
        && uses_constants(source, package)
    {
        // The program is then built from a copy, in which the constants are filled in.
        let assembly = Assembly { constants: package.constants.clone(), ..Assembly::default() };
        source.assembly = Some(Arc::new(assembly));
    }
    Ok(program)
}

/// Whether any file of a program has one of the package's constants, such as `{{max_n}}`.
fn uses_constants(source: &SourceFile, package: &KattisPackage) -> bool {
    if package.constants.is_empty() {
        return false;
    }
    let has_constant = |path: &Path| {
        let text = read_small_file(path).unwrap_or_default();
        package.constants.iter().any(|(written, _)| text.contains(written))
    };
    source.companions.iter().any(|path| has_constant(path)) || has_constant(&source.path)
}

fn read_single_file(root: &Root, file: &Item, choices: &ProgramChoices) -> Result<Program> {
    match language_of(root, &file.path, choices.language.as_deref()) {
        Ok(language) => {
            let source = root.source_in(file.regular_file_path()?, language);
            Ok(Program::Runnable(Box::new(source)))
        }
        Err(why) => Ok(Program::NotRunnable { why }),
    }
}

/// Reads a folder as its main file, with every other file at any depth as a companion.
fn read_folder(root: &Root, folder: &Item, choices: &ProgramChoices) -> Result<Program> {
    let listing = Listing::read_failing_on_broken_folder_link(&folder.path)?;
    // A pipe or a broken link among a program's files is an error.
    for item in listing.files() {
        item.regular_file_path()?;
    }
    // Files near the top come first, so that they are preferred as the main file.
    let mut files = GivenFile::all_in(&folder.path);
    files.sort_by_key(|file| file.name.components().count());

    let mut source = match listing.file("build").or(listing.file("run")) {
        Some(script) => root.source_in(&script.path, Arc::new(own_scripts_language())),
        None => match main_source(root, &files, choices) {
            Ok(source) => source,
            Err(why) => return Ok(Program::NotRunnable { why }),
        },
    };
    let paths = files.into_iter().map(|file| file.path);
    source.companions = paths.filter(|path| *path != source.path).collect();
    Ok(Program::Runnable(Box::new(source)))
}

/// A row of the language table for a folder that has its own `build` and `run` scripts.
fn own_scripts_language() -> Language {
    let compile = ["sh", "-c", BUILD_IN_A_COPY, "sh", "{folder}", "{build}"];
    Language {
        name: "scripts".to_owned(),
        compile: compile.into_iter().map(String::from).collect(),
        run: vec!["{build}/run".to_owned()],
        ..Language::default()
    }
}

/// The source in which a folder's program starts, or the reason why none can be run.
fn main_source(
    root: &Root,
    files: &[GivenFile],
    choices: &ProgramChoices,
) -> Result<SourceFile, String> {
    let mut candidates: Vec<Candidate<'_>> =
        files.iter().filter_map(|file| Candidate::new(root, file)).collect();
    if let Some(code) = &choices.language {
        narrow_to_row(&mut candidates, row_name_for(code));
    }
    let Some(main) = choose_main(&candidates, choices.entry_point.as_deref()) else {
        return Err("no language has the extension of any of its files".to_owned());
    };
    let language = language_of(root, &main.file.path, choices.language.as_deref())?;
    Ok(root.source_in(&main.file.path, language))
}

/// A source in a program's folder, which may be its main file.
struct Candidate<'a> {
    file: &'a GivenFile,
    /// The language by its extension. `None` stands for a Python source that has no runtime here.
    language: Option<Arc<Language>>,
}

impl<'a> Candidate<'a> {
    /// Returns `None` if the file is no source. A Python source counts even if it cannot be run, so
    /// that the user can be told that Python 2 is not installed.
    fn new(root: &Root, file: &'a GivenFile) -> Option<Self> {
        let language = language_of(root, &file.path, None).ok();
        let extension = file.path.extension().unwrap_or_default();
        if language.is_none() && extension != "py" && extension != "py2" {
            return None;
        }
        Some(Self { file, language })
    }

    fn is_in_row(&self, row_name: &str) -> bool {
        self.language.as_ref().is_some_and(|language| language.name == row_name)
    }

    fn is_in_another_row_than(&self, row_name: &str) -> bool {
        self.language.as_ref().is_some_and(|language| language.name != row_name)
    }

    fn defines_main(&self) -> bool {
        let Some(language) = &self.language else {
            return false;
        };
        let text = read_small_file(&self.file.path).unwrap_or_default();
        MAIN_MARKS.iter().any(|mark| text.contains(mark)) && has_entry_point(language, &text)
    }
}

/// Prefers the sources in the language `row_name`. Those in other languages move to the end, and if
/// the list then begins with sources in this language, only that leading run is kept. A Python
/// source with no runtime is in no language, and is not moved to the end.
fn narrow_to_row(candidates: &mut Vec<Candidate<'_>>, row_name: &str) {
    candidates.sort_by_key(|candidate| candidate.is_in_another_row_than(row_name));
    let in_row = candidates.iter().take_while(|candidate| candidate.is_in_row(row_name)).count();
    if in_row > 0 {
        candidates.truncate(in_row);
    }
}

/// The main file is the one that the chosen entry point means, or else one that is named `main`, or
/// else one that defines `main`, or else the first.
fn choose_main<'a>(
    candidates: &'a [Candidate<'a>],
    entry_point: Option<&str>,
) -> Option<&'a Candidate<'a>> {
    if let Some(entry_point) = entry_point
        && let Some(chosen) =
            candidates.iter().find(|candidate| is_entry_point(&candidate.file.name, entry_point))
    {
        return Some(chosen);
    }
    if let Some(named) = candidates.iter().find(|candidate| is_named_main(&candidate.file.name)) {
        return Some(named);
    }
    candidates.iter().find(|candidate| candidate.defines_main()).or(candidates.first())
}
