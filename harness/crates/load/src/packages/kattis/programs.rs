//! A program of a Kattis package, which is a file or a folder.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use harness_base::text::read_small_file;
use harness_model::{Assembly, GivenFile, Language, SourceFile};
use harness_source::has_entry_point;

use super::metadata::KattisPackage;
use crate::files::{Item, Listing};
use crate::packages::versions::python_2;
use crate::root::Root;

/// The format's codes that are not the name of a row, each with the row that serves it.
const CODES: [(&str, &str); 5] = [
    ("python3", "python"),
    ("python3numpy", "python"),
    ("cgmp", "c"),
    ("cppgmp", "cpp"),
    ("javaalgs4", "java"),
];

/// What `submissions.yaml` says in place of the file names.
#[derive(Default)]
pub struct ProgramChoices {
    pub language: Option<String>,
    pub entry_point: Option<String>,
}

/// The name of the row for one of the format's language codes.
fn row_for(code: &str) -> &str {
    CODES.iter().find(|(own, _)| *own == code).map_or(code, |(_, row)| row)
}

pub fn is_named_main(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    ["main", "__main__"].iter().any(|main| stem.eq_ignore_ascii_case(main))
}

/// An entry point is a file's name, or else a class's, which Kotlin ends with `Kt`.
fn is_entry_point(file: &Path, wanted: &str) -> bool {
    let (stem, class) =
        (file.file_stem().unwrap_or_default(), wanted.rsplit('.').next().unwrap_or(wanted));
    file.ends_with(wanted)
        || stem == class
        || class.strip_suffix("Kt").is_some_and(|name| stem.eq_ignore_ascii_case(name))
}

/// Has a submission start at this entry point, which may be among its included files. Returns whether
/// it has such a one.
pub fn start_at(file: &mut SourceFile, wanted: &str) -> bool {
    let is_own = is_entry_point(&file.path, wanted);
    let added =
        file.assembly.iter().flat_map(|assembly| &assembly.added).map(|added| added.name.clone());
    let added = { added }.find(|name| is_entry_point(name, wanted));
    if !is_own && added.is_none() {
        let mut language = Language::clone(&file.language);
        let class = language
            .run
            .iter_mut()
            .find(|word| *word == "{main-class}")
            .map(|word| wanted.clone_into(word));
        file.language = language.into();
        return class.is_some();
    }
    file.assembly.iter_mut().for_each(|assembly| Arc::make_mut(assembly).entry.clone_from(&added));
    true
}

/// The program that a file or a folder is, or else why it cannot be run.
pub fn program(
    root: &Root,
    package: &KattisPackage,
    item: &Item,
    choices: &ProgramChoices,
) -> Result<Result<SourceFile, String>> {
    let found = if item.is_folder() {
        in_folder(root, item, choices)?
    } else {
        let language = language_of(root, &item.path, choices);
        language.iter().try_for_each(|_| item.usable_path().map(drop))?;
        language.map(|language| root.source_in(&item.path, language))
    };
    Ok(found.map(|mut file| {
        let has_constants = |path: &std::path::PathBuf| {
            read_small_file(path).is_ok_and(|text| {
                package.constants.iter().any(|(written, _)| text.contains(written))
            })
        };
        if !package.constants.is_empty()
            && file.companions.iter().chain([&file.path]).any(has_constants)
        {
            file.assembly = Some(Arc::new(Assembly {
                constants: package.constants.clone(),
                ..Assembly::default()
            }));
        }
        file
    }))
}

fn language_of(
    root: &Root,
    path: &Path,
    choices: &ProgramChoices,
) -> Result<Arc<Language>, String> {
    let (languages, extension) = (&root.config.languages, path.extension().unwrap_or_default());
    let names_python_2 = || {
        let text = read_small_file(path).unwrap_or_default();
        text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
    };
    let code = match (choices.language.as_deref(), extension.to_str()) {
        (Some(code), _) => code,
        (_, Some("C")) => "cpp",
        (_, Some("py3")) => "python3",
        (_, Some("py2")) => "python2",
        (_, Some("py")) if names_python_2() => "python2",
        _ => {
            return languages
                .of(path)
                .cloned()
                .ok_or_else(|| "no language has its extension".to_owned());
        }
    };
    match languages.named(code).or(languages.named(row_for(code))) {
        Some(row) if extension == "C" => {
            let extensions = [&row.extensions[..], &["c".to_owned()]].concat();
            Ok(Arc::new(Language { extensions, ..Language::clone(row) }))
        }
        Some(row) => Ok(row.clone()),
        None if code == "python2" => {
            let python = languages.named("python").and_then(|row| python_2(row));
            python.ok_or_else(|| "Python 2 is not installed".to_owned())
        }
        None => Err(format!("the harness has no row for `{code}`")),
    }
}

fn in_folder(
    root: &Root,
    folder: &Item,
    choices: &ProgramChoices,
) -> Result<Result<SourceFile, String>> {
    let listing = Listing::read_intact(&folder.path)?;
    listing.files().try_for_each(|item| item.usable_path().map(drop))?;
    let mut files = GivenFile::all_in(&folder.path);
    files.sort_by_key(|file| file.name.components().count());
    let entry = match listing.file("build").or(listing.file("run")) {
        Some(script) => Ok(root.source_in(&script.path, Arc::new(scripts()))),
        None => entry_among(root, &files, choices),
    };
    Ok(entry.map(|entry| SourceFile {
        companions: files
            .into_iter()
            .map(|file| file.path)
            .filter(|file| *file != entry.path)
            .collect(),
        ..entry
    }))
}

fn entry_among(
    root: &Root,
    files: &[GivenFile],
    choices: &ProgramChoices,
) -> Result<SourceFile, String> {
    let by_extension = |file: &GivenFile| language_of(root, &file.path, &ProgramChoices::default());
    let is_source = |file: &&GivenFile| {
        by_extension(file).is_ok()
            || file.path.extension().is_some_and(|it| it == "py" || it == "py2")
    };
    let mut sources = Vec::from_iter(files.iter().filter(is_source));
    if let Some(row) = choices.language.as_deref().map(row_for) {
        sources.sort_by_key(|file| by_extension(file).is_ok_and(|language| language.name != row));
        let own = sources
            .iter()
            .take_while(|file| by_extension(file).is_ok_and(|language| language.name == row))
            .count();
        sources.truncate(if own > 0 { own } else { sources.len() });
    }
    let has_main = |file: &&&GivenFile| {
        let text = read_small_file(&file.path).unwrap_or_default();
        ["main(", "main (", "__main__"].iter().any(|mark| text.contains(mark))
            && by_extension(file).is_ok_and(|language| has_entry_point(&language, &text))
    };
    let chosen = choices
        .entry_point
        .as_ref()
        .and_then(|wanted| sources.iter().find(|file| is_entry_point(&file.name, wanted)));
    let named = chosen.or_else(|| sources.iter().find(|file| is_named_main(&file.name)));
    let entry = named.or_else(|| sources.iter().find(has_main)).or(sources.first());
    let entry = entry.ok_or("no language has the extension of any of its files")?;
    Ok(root.source_in(&entry.path, language_of(root, &entry.path, choices)?))
}

/// A folder with its own `build` and `run` scripts. It is built in a copy.
fn scripts() -> Language {
    let build = r#"cp -RL "$1/." "$2" && cd "$2" && chmod -R u+w . && if [ -f build ]; then chmod +x build && ./build; fi && chmod +x run"#;
    Language {
        name: "scripts".to_owned(),
        compile: ["sh", "-c", build, "sh", "{folder}", "{build}"].map(String::from).into(),
        run: vec!["{build}/run".to_owned()],
        ..Language::default()
    }
}
