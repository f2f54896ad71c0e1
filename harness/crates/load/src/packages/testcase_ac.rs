//! Reads a problem of the repository <https://github.com/testcase-ac/testcase-ac>, and judges it by
//! the rules of the site testcase.ac. Most of its problems are from the judge BOJ.
//!
//! A *singlegen* is a program that prints one fixed input.

use std::time::Duration;

use anyhow::Result;
use harness_base::units::{parse_size, parse_time_limit};
use harness_model::{BOJ, Case, CasePart, Data, Layout, Missing, Problem, Role, Site, TESTCASE_AC};

use super::ProblemDraft;
use super::roles::{self, ROLE_WORDS};
use super::versions::with_version;
use crate::cases::{self, FoundFile, Naming};
use crate::files::{Item, Yaml, YamlFile};

/// Each generator makes this many cases by default, because the repository checks each `rejected`
/// file against these seeds, and many of its folders store no case.
const DEFAULT_GENERATED_CASES: u64 = 100;
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);
/// The name that the format gives a problem's checker.
const CHECKER_FILE: &str = "checker.cpp";

/// The folder of the repository that holds all its problems.
const PROBLEMS_FOLDER: &str = "testcase";
/// The keys of `metadata.yaml`, but for those that any other tool's file may have, such as `title`.
const OWN_KEYS: [&str; 6] =
    ["externalLink", "timeLimitMs", "memoryLimitMb", "isSpecialJudge", "outputOnly", "codes"];

/// Whether a `metadata.yaml` is this format's. The name is a common one, and must not loosen the
/// comparison of a folder that has it for some other purpose.
pub fn is_own_metadata(file: &Item) -> bool {
    if file.path.ancestors().any(|above| above.ends_with(PROBLEMS_FOLDER)) {
        return true;
    }
    // The format's reader reports a file that cannot be read.
    let Ok(metadata) = file.regular_file_path().and_then(YamlFile::read) else { return true };
    // An empty file has no purpose but to mark the format.
    let is_empty = !metadata.whole().is_present();
    is_empty || OWN_KEYS.iter().any(|key| metadata.get(key).is_present())
}

/// Reads the problem whose `metadata.yaml` is `file`.
pub fn read(draft: &mut ProblemDraft<'_>, file: &Item) -> Result<()> {
    let metadata = YamlFile::read(file.regular_file_path()?)?;
    draft.problem.title = metadata.get("title").text();
    draft.problem.url = metadata.get("externalLink").text();
    read_limits(draft, &metadata)?;
    apply_site_rules(draft);
    add_sources(draft, &metadata)?;
    add_answers_of_singlegens(draft);
    add_stored_cases(draft)?;

    if metadata.get("outputOnly").is_true() && draft.problem.cases.is_empty() {
        let input = Data::Text { text: String::new(), origin: "the empty input".to_owned() };
        draft.problem.cases.push(Case::new("empty".to_owned(), input, None));
    }
    if metadata.get("isSpecialJudge").is_true() && !draft.can_accept_other_answers() {
        draft.missing.push(Missing::SpecialJudge);
    }
    Ok(())
}

fn read_limits(draft: &mut ProblemDraft<'_>, metadata: &YamlFile) -> Result<()> {
    let parse_milliseconds = |number: &str| parse_time_limit(&format!("{number}ms"));
    let time_limit = known_limit(metadata.get("timeLimitMs"), parse_milliseconds)?;
    // If the package states no limit, the one in `harness.toml` wins over the site's default. That
    // is settled here, because whatever is put in `package_settings` overrides `harness.toml`.
    let default_time_limit = draft.root_settings.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
    draft.package_settings.time_limit = Some(time_limit.unwrap_or(default_time_limit));
    draft.package_settings.memory_limit = known_limit(metadata.get("memoryLimitMb"), parse_size)?;
    Ok(())
}

/// Parses a limit. Returns `None` if it is absent, or is 0, which stands for one that is not known.
fn known_limit<T>(
    value: Yaml<'_>,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Option<T>> {
    if value.text().as_deref() == Some("0") {
        return Ok(None);
    }
    value.parsed(parse)
}

/// Sets what the site does alike for all its problems.
fn apply_site_rules(draft: &mut ProblemDraft<'_>) {
    let site = if is_from_boj(draft.problem) { &BOJ } else { &TESTCASE_AC };
    draft.package_settings.site = Some(Some(site));
    draft.package_settings.mode = site.mode;
    // The statement's limits are in `metadata.yaml`, so one in `problem.toml` is the user's own.
    draft.problem.site_rules.is_time_final = draft.user_overrides.time_limit.is_some();
    draft.problem.site_rules.is_memory_final = draft.user_overrides.memory_limit.is_some();
    draft.package_settings.generated_cases = Some(DEFAULT_GENERATED_CASES);
    draft.problem.helpers.generators_take_only_a_seed = true;
    draft.problem.layout = Layout::one_folder(&draft.problem.folder, ".out");
}

/// The site tells a BOJ problem by the folder above it, as in `boj/1000`. A copy that lies
/// elsewhere is told by its link.
fn is_from_boj(problem: &Problem) -> bool {
    problem.folder.parent().is_some_and(|above| above.ends_with("boj"))
        || problem.url.as_deref().and_then(Site::of_link).is_some_and(|site| site.name == BOJ.name)
}

/// Adds each source. The key `codes` may choose a version of its language, such as `pypy3`.
fn add_sources(draft: &mut ProblemDraft<'_>, metadata: &YamlFile) -> Result<()> {
    for item in draft.listing.files() {
        let Some(mut source) = draft.root.source_if_supported(&item.path) else { continue };
        if let Some(version) = metadata.get("codes").get(&item.name).text() {
            source.language = with_version(&source.language, &version.to_lowercase());
        }
        draft.add_source(item, source, Some(role_of(item)))?;
        if item.name == CHECKER_FILE {
            draft.problem.helpers.is_checker_guessed = false;
        }
    }
    Ok(())
}

/// The role that a source's name says. In this format, any role's word but `gen` may be followed by
/// anything, as in `generatorBig.py`.
fn role_of(source: &Item) -> Role {
    for (word, role) in ROLE_WORDS {
        if word != "gen" && source.name.starts_with(word) {
            return role;
        }
    }
    roles::from_stem(source.stem())
}

/// Gives the case of a program such as `singlegen_1.py` the answer `singlegen_1.py.out`, if there
/// is that file.
fn add_answers_of_singlegens(draft: &mut ProblemDraft<'_>) {
    for case in &mut draft.problem.cases {
        if let Data::FromGenerator { generator, .. } = &case.input {
            let answer = draft.listing.file(&format!("{}.out", generator.name));
            case.answer = answer.map(|answer| Data::File(answer.path.clone()));
        }
    }
}

/// Adds the inputs such as `testcase_1.txt`, and the cases in any of the usual layouts.
fn add_stored_cases(draft: &mut ProblemDraft<'_>) -> Result<()> {
    let root = draft.root;
    let mut files = Vec::new();
    for item in draft.listing.files() {
        if is_named_as_bare_input(&item.name) && !root.is_supported_source(item) {
            files.push(FoundFile {
                case: item.stem().to_owned(),
                part: CasePart::Input,
                naming: Naming::Other,
                file: item.clone(),
            });
        }
    }
    // A singlegen's answer would otherwise be taken for an answer with no input.
    let is_left_alone =
        |item: &Item| root.is_supported_source(item) || item.name.starts_with("singlegen");
    files.extend(cases::find_files(draft.listing, &is_left_alone)?);
    let stored = draft.pair_and_adopt_layout(files)?;
    draft.prepend_cases(stored);
    Ok(())
}

/// Whether the name is like `testcase_1.txt`, which only this format takes as an input.
fn is_named_as_bare_input(name: &str) -> bool {
    name.starts_with("testcase") && !name.contains(".in") && !name.contains(".out")
}
