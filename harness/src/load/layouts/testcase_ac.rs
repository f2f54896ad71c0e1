//! A folder of <https://github.com/testcase-ac/testcase-ac>.

use std::sync::Arc;

use anyhow::Result;

use super::Draft;
use crate::load::cases::{self, Claim};
use crate::load::listing::Item;
use crate::load::pairing::pair;
use crate::load::roles::{self, Role, WORDS};
use crate::load::yaml::YamlFile;
use crate::model::{Case, Data, Language, Mode, Source};
use crate::units::{parse_size, parse_time_limit};

/// The repository checks each `rejected` file against these seeds, and many folders store no case.
const SEEDS: u64 = 100;

pub fn read(draft: &mut Draft<'_>, file: &Item) -> Result<()> {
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

    let mut claims = Vec::new();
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
                .map_or_else(|| Role::of(item.stem()), |&(_, role)| role);
            roles::cast(draft.problem, role, &item.name, Source::File(source))?;
        } else if item.name.starts_with("testcase")
            && !item.name.contains(".in")
            && !item.name.contains(".out")
        {
            claims.push(Claim {
                case: item.stem().to_owned(),
                role: cases::Role::Input,
                file: item.clone(),
            });
        }
    }
    // A singlegen's answer is its file's whole name with `.out` added.
    for case in &mut draft.problem.cases {
        if let Data::Generated { generator, .. } = &case.input {
            case.answer = draft
                .listing
                .file(&format!("{}.out", generator.name))
                .map(|answer| Data::File(answer.path.clone()));
        }
    }
    claims.extend(cases::claims(draft.listing, &|item| {
        draft.root.is_source(item) || item.name.starts_with("singlegen")
    })?);
    draft.problem.cases.splice(..0, pair(claims, draft.warnings)?);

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
        draft.lacking =
            Some("it has more than one right answer (`isSpecialJudge`), and no checker".to_owned());
    }
    Ok(())
}

/// The language as a tag such as `cpp14`, `c99` or `pypy3` narrows it.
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
