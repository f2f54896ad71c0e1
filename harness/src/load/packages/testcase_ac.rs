//! A folder of <https://github.com/testcase-ac/testcase-ac>.

use std::sync::Arc;

use anyhow::Result;

use super::ProblemDraft;
use super::roles::{self, WORDS};
use crate::load::cases::{self, FoundFile, Naming};
use crate::load::files::{Item, YamlFile};
use crate::model::{Case, CasePart, Data, Language, Layout, Missing, Mode, Source};
use crate::units::{parse_size, parse_time_limit};

/// The repository checks each `rejected` file against these seeds, and many folders store no case.
const SEEDS: u64 = 100;

pub fn read(draft: &mut ProblemDraft<'_>, file: &Item) -> Result<()> {
    let metadata = YamlFile::read(file.usable_path()?)?;
    draft.problem.title = metadata.get("title").text();
    draft.problem.url = metadata.get("externalLink").text();
    // Zero stands for a limit that is not known.
    let limit = |key| Some(metadata.get(key)).filter(|value| value.text().as_deref() != Some("0"));
    draft.settings.time_limit = limit("timeLimitMs")
        .map_or(Ok(None), |ms| ms.parsed(|ms| parse_time_limit(&format!("{ms}ms"))))?;
    draft.settings.memory_limit =
        limit("memoryLimitMb").map_or(Ok(None), |mb| mb.parsed(parse_size))?;
    draft.settings.mode = Some(Mode::LinesOrSpaces);
    draft.problem.helpers.generators_take_only_a_seed = true;
    draft.settings.generated_cases = Some(SEEDS);
    draft.problem.layout = Layout::one_folder(&draft.problem.folder, ".out");

    let mut found_files = Vec::new();
    for item in draft.listing.files() {
        if let Some(mut source) = draft.root.source(&item.path) {
            item.usable_path()?;
            if let Some(tag) = metadata.get("codes").get(&item.name).text() {
                source.language = pinned(&source.language, &tag.to_lowercase());
            }
            // Here a role's word may be followed by anything.
            let role = WORDS
                .iter()
                .find(|(word, _)| *word != "gen" && item.name.starts_with(word))
                .map_or_else(|| roles::named_by(item.stem()), |&(_, role)| role);
            roles::assign(draft.problem, role, &item.name, Source::File(source))?;
        } else if item.name.starts_with("testcase")
            && !item.name.contains(".in")
            && !item.name.contains(".out")
        {
            found_files.push(FoundFile {
                case: item.stem().to_owned(),
                part: CasePart::Input,
                naming: Naming::Other,
                file: item.clone(),
            });
        }
    }
    // A singlegen's answer is its file's whole name with `.out` added.
    for case in &mut draft.problem.cases {
        if let Data::FromGenerator { generator, .. } = &case.input {
            case.answer = draft
                .listing
                .file(&format!("{}.out", generator.name))
                .map(|answer| Data::File(answer.path.clone()));
        }
    }
    found_files.extend(cases::find_files(draft.listing, &|item| {
        draft.root.is_source(item) || item.name.starts_with("singlegen")
    })?);
    let stored = draft.pair(found_files)?;
    draft.problem.cases.splice(..0, stored);

    if metadata.get("outputOnly").is_true() && draft.problem.cases.is_empty() {
        draft.problem.cases.push(Case::new(
            "empty".to_owned(),
            Data::Text { text: String::new(), origin: "the empty input".to_owned() },
            None,
        ));
    }
    let is_configured =
        draft.overrides.tolerance.flatten().is_some() || draft.overrides.order.is_some();
    if metadata.get("isSpecialJudge").is_true()
        && draft.problem.helpers.checker.is_none()
        && !is_configured
    {
        draft.missing.push(Missing::SpecialJudge);
    }
    Ok(())
}

/// The language with the standard or the runtime that a tag such as `cpp14`, `c99` or `pypy3` names.
fn pinned(language: &Arc<Language>, tag: &str) -> Arc<Language> {
    let mut language = Language::clone(language);
    let year = tag.trim_start_matches(char::is_alphabetic);
    match &tag[..tag.len() - year.len()] {
        family @ ("cpp" | "c") if !year.is_empty() => {
            let standard = format!("-std=gnu{}{year}", if family == "cpp" { "++" } else { "" });
            language
                .compile
                .iter_mut()
                .filter(|word| word.starts_with("-std="))
                .for_each(|word| word.clone_from(&standard));
        }
        "pypy" if language.name == "python" && language.run[0] == "python3" => {
            language.run[0] = "pypy3".to_owned()
        }
        _ => {}
    }
    Arc::new(language)
}
