//! Reads `problem.yaml`, the file that describes a Kattis package.

use std::path::Path;

use anyhow::{Result, bail};
use harness_base::text::{display_path, suggest};

use super::limits;
use super::package::{KattisPackage, ProblemType};
use crate::config::values::choice;
use crate::files::{Yaml, YamlFile};
use crate::packages::ProblemDraft;

/// The values of `problem_format_version` that are supported.
const VERSIONS: [&str; 7] =
    ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09", "draft"];

/// The keys that are read.
const USED_KEYS: [&str; 13] = [
    "problem_format_version",
    "type",
    "name",
    "source",
    "source_url",
    "limits",
    "validation",
    "validator_flags",
    "grading",
    "scoring",
    "constants",
    "languages",
    "allow_file_writing",
];
/// The keys that have no bearing on a verdict, and so are passed over without a warning.
const IGNORED_KEYS: [&str; 8] = [
    "uuid",
    "version",
    "author",
    "credits",
    "license",
    "rights_owner",
    "embargo_until",
    "keywords",
];

/// The words that `type` and `validation` may have.
const TYPE_WORDS: [(&str, ProblemType); 8] = [
    ("pass-fail", ProblemType::PassFail),
    ("scoring", ProblemType::Scoring),
    ("multi-pass", ProblemType::MultiPass),
    ("interactive", ProblemType::Interactive),
    ("submit-answer", ProblemType::SubmitAnswer),
    ("default", ProblemType::DefaultValidator),
    ("custom", ProblemType::CustomValidator),
    ("score", ProblemType::ValidatorGivesScores),
];

/// Gives the problem its title, its link and its limits, and returns what is needed to read the
/// rest of the package.
pub fn read(draft: &mut ProblemDraft<'_>, file: &Path) -> Result<KattisPackage> {
    let yaml = YamlFile::read(file)?;
    let package = KattisPackage {
        file: file.to_owned(),
        is_legacy: is_legacy(yaml.get("problem_format_version"))?,
        types: read_types(&yaml, draft.warnings),
        validator_flags: yaml.get("validator_flags").words(),
        constants: read_constants(yaml.get("constants"))?,
        time_resolution: limits::time_resolution(yaml.get("limits"))?,
    };
    if package.has_type(ProblemType::SubmitAnswer) {
        bail!("{}: `submit-answer` problems are not supported", display_path(file));
    }

    draft.problem.title = title(yaml.get("name"));
    draft.problem.url = yaml.get("source_url").or(yaml.get("source").get("url")).text();
    let grading = yaml.get("grading").or(yaml.get("scoring"));
    draft.problem.is_minimised = is_lowest_score_best(grading.get("objective"))?;
    draft.problem.is_for_kattis = true;
    limits::read(draft, &package, yaml.get("limits"))?;

    warn_of_unused_keys(&yaml, grading, draft.warnings);
    Ok(package)
}

/// Whether the package is in the legacy format, as one that states no version is. An unknown
/// version is an error.
fn is_legacy(version_value: Yaml<'_>) -> Result<bool> {
    let Some(version) = version_value.text() else {
        return Ok(true);
    };
    let version = version.to_lowercase();
    if !VERSIONS.contains(&version.as_str()) {
        let suggestion = suggest(&version, VERSIONS);
        return Err(version_value.error(format!("`{version}` is not supported{suggestion}")));
    }
    Ok(version.starts_with("legacy"))
}

/// The words of `type` and of `validation`. An unknown word gets a warning.
fn read_types(yaml: &YamlFile, warnings: &mut Vec<String>) -> Vec<ProblemType> {
    let mut types = Vec::new();
    for value in [yaml.get("type"), yaml.get("validation")] {
        for word in words_or_flags(value) {
            let word = word.to_lowercase();
            if let Some(&(_, known_type)) = TYPE_WORDS.iter().find(|(known, _)| *known == word) {
                types.push(known_type);
                continue;
            }
            let suggestion = suggest(&word, TYPE_WORDS.map(|(known, _)| known));
            let warning = format!("the unknown word `{word}` is not read{suggestion}");
            warnings.push(value.located_message(warning));
        }
    }
    types
}

/// The words of a string or a list, or the keys of a mapping that are `true`. A draft of the format
/// had `validation` as such a mapping, as in `{ interactive: true }`.
fn words_or_flags(value: Yaml<'_>) -> Vec<String> {
    if !value.is_mapping() {
        return value.words();
    }
    let set_flags = value.entries().into_iter().filter(|flag| flag.is_true());
    set_flags.map(|flag| flag.key().to_owned()).collect()
}

/// Each way to write a constant in the package's files, with the text that replaces it.
///
/// `max_n: 5` gives `{{max_n}}` and `{{max_n.value}}`. A constant may also be a mapping, which has
/// its `value` and variants of it: `max_n: { value: 5, tex: five }` also gives `{{max_n.tex}}`.
fn read_constants(constants: Yaml<'_>) -> Result<Vec<(String, String)>> {
    let mut replacements = Vec::new();
    for constant in constants.entries() {
        let name = constant.key();
        let value = if constant.is_mapping() { constant.get("value") } else { constant };
        let Some(value) = value.text() else {
            return Err(constant.error("expected a single value, or a mapping with a `value`"));
        };
        replacements.push((in_double_braces(name), value.clone()));
        replacements.push((in_double_braces(&format!("{name}.value")), value));
        for variant in constant.entries() {
            if let Some(text) = variant.text() {
                replacements.push((in_double_braces(&format!("{name}.{}", variant.key())), text));
            }
        }
    }
    Ok(replacements)
}

fn in_double_braces(name: &str) -> String {
    ["{{", name, "}}"].concat()
}

/// The problem's title. `name` is that text, or a mapping from languages to titles, of which the
/// English one is taken, or else the first.
fn title(name: Yaml<'_>) -> Option<String> {
    if let Some(title) = name.text() {
        return Some(title);
    }
    if let Some(english) = name.get("en").text() {
        return Some(english);
    }
    name.elements().first()?.text()
}

/// Reads `objective`, which is `min` or `max`. The default is `max`.
fn is_lowest_score_best(objective: Yaml<'_>) -> Result<bool> {
    let is_min = objective.parsed(|word| choice(word, &[("min", true), ("max", false)]))?;
    Ok(is_min.unwrap_or(false))
}

/// Warns of unknown keys, and of restrictions on submissions that the harness does not enforce.
/// `grading` is the value of the key `grading` or `scoring`.
fn warn_of_unused_keys(yaml: &YamlFile, grading: Yaml<'_>, warnings: &mut Vec<String>) {
    let known_keys = [USED_KEYS.as_slice(), &IGNORED_KEYS].concat();
    warnings.extend(yaml.whole().unknown_key_warnings(&known_keys));
    warnings.extend(grading.unknown_key_warnings(&["objective", "show_test_data_groups"]));

    let languages = yaml.get("languages");
    if languages.is_present() && languages.words() != ["all"] {
        warnings.push(
            languages.located_message("it is not used, so a solution may be in any language"),
        );
    }
    let writing = yaml.get("allow_file_writing");
    if writing.is_present() && !writing.is_true() {
        warnings.push(
            writing.located_message("it is not used, so a solution may write in its own folder"),
        );
    }
}
