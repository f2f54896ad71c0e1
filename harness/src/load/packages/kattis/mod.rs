//! A Kattis or ICPC package: <https://www.kattis.com/problem-package-format/>.
//! Old and new names are accepted in every version.

mod groups;
mod programs;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::{ProblemDraft, roles};
use crate::load::config::Settings;
use crate::load::files::{Item, YamlFile};
use crate::model::{Missing, Protocol, Role};
use crate::text::{display_path, read_small_file, suggest};
use crate::units::{Bytes, parse_size, parse_time_limit};

const VERSIONS: [&str; 5] = ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"];

pub fn read(draft: &mut ProblemDraft<'_>, file: &Item) -> Result<()> {
    let yaml = YamlFile::read(file.usable_path()?)?;
    draft.listing.check_folders(|_| true)?;
    let version = yaml.get("problem_format_version");
    let spelled = version.text().map(|version| version.to_lowercase());
    if let Some(unknown) = spelled.as_ref().filter(|version| !VERSIONS.contains(&version.as_str()))
    {
        return Err(
            version.error(format!("`{unknown}` is not supported{}", suggest(unknown, VERSIONS)))
        );
    }
    let kinds = [yaml.get("type").words(), yaml.get("validation").words()].concat();
    let is = |kind: &str| kinds.iter().any(|word| word.eq_ignore_ascii_case(kind));
    if let Some(kind) =
        ["scoring", "score", "multi-pass", "submit-answer"].into_iter().find(|kind| is(kind))
    {
        bail!("{}: `{kind}` problems are not supported", display_path(&file.path));
    }

    let name = yaml.get("name");
    draft.problem.title =
        name.text().or(name.get("en").text()).or_else(|| name.elements().first()?.text());
    draft.problem.url = yaml.get("source_url").or(yaml.get("source").get("url")).text();
    let limits = yaml.get("limits");
    draft.settings = Settings {
        time_limit: limits
            .get("time_limit")
            .parsed(seconds)?
            .map_or_else(|| customary_time_limit(&draft.problem.folder), |limit| Ok(Some(limit)))?,
        memory_limit: limits.get("memory").parsed(parse_size)?.or(Some(Bytes::from_mb(2048))),
        output_limit: limits.get("output").parsed(parse_size)?.or(Some(Bytes::from_mb(8))),
        protocol: Some(Protocol::Kattis),
        ..Settings::default()
    };

    // In the legacy format, `output_validators/` is used only if `validation` says so.
    let is_legacy = spelled.is_none_or(|version| version.starts_with("legacy"));
    let may_be_custom = is("custom") || is("interactive") || !is("default");
    let folder = draft.listing.folder("output_validator").or(draft
        .listing
        .folder("output_validators")
        .filter(|_| !is_legacy || is("custom") || is("interactive")));
    let role = if is("interactive") { Role::Interactor } else { Role::Checker };
    match folder.filter(|_| may_be_custom) {
        Some(folder) => programs::add_output_validator(draft, folder, role)?,
        None if is("custom") || is("interactive") => {
            draft.missing.push(Missing::OutputValidator { role, package_file: file.path.clone() })
        }
        None => {}
    }
    programs::add_validators_and_submissions(draft)?;
    draft.assign_sources(|item| Some(roles::named_by(item.stem())))?;
    groups::read(draft, yaml.get("validator_flags").words(), &file.path)
}

fn seconds(text: &str) -> Result<Duration, String> {
    parse_time_limit(&format!("{}s", text.trim()))
}

/// The legacy format has no time limit; contest systems keep one in these files.
fn customary_time_limit(folder: &Path) -> Result<Option<Duration>> {
    for file in [".timelimit", "domjudge-problem.ini"]
        .map(|name| folder.join(name))
        .iter()
        .filter(|file| file.exists())
    {
        let text =
            read_small_file(file).with_context(|| format!("cannot read {}", display_path(file)))?;
        let setting = || {
            text.lines()
                .filter_map(|line| line.split_once('='))
                .find(|(key, _)| key.trim() == "timelimit")
                .map(|(_, value)| value)
        };
        if let Some(value) = if file.ends_with(".timelimit") { Some(&text[..]) } else { setting() }
        {
            return seconds(value.trim().trim_matches(['\'', '"']))
                .map(Some)
                .map_err(|cause| anyhow!("{}: {cause}", display_path(file)));
        }
    }
    Ok(None)
}
