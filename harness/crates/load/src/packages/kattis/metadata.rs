//! `problem.yaml`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use harness_base::text::{display_path, read_small_file, suggest};
use harness_base::units::{Bytes, parse_factor, parse_size, parse_time_limit};
use harness_model::{Margins, Protocol};

use crate::config::{Settings, values};
use crate::files::{Item, Listing, Yaml, YamlFile};
use crate::packages::ProblemDraft;

const VERSIONS: [&str; 7] =
    ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09", "draft"];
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
/// These have no bearing on a verdict.
const OTHER_KEYS: [&str; 8] = [
    "uuid",
    "version",
    "author",
    "credits",
    "license",
    "rights_owner",
    "embargo_until",
    "keywords",
];
const USED_LIMITS: [&str; 9] = [
    "time_limit",
    "time_multiplier",
    "time_safety_margin",
    "time_multipliers",
    "time_resolution",
    "memory",
    "output",
    "validation_time",
    "validation_passes",
];
const UNUSED_LIMITS: [(&str, &str); 5] = [
    ("code", "the size of a source is not checked"),
    ("compilation_time", "`compile-time-limit` in harness.toml applies instead"),
    ("compilation_memory", "`compile-memory-limit` in harness.toml applies instead"),
    ("validation_memory", "validators get 2048 MB, or the solutions' limit if that is more"),
    ("validation_output", "validators may write 1024 MB"),
];
const KINDS: [&str; 8] = [
    "pass-fail",
    "scoring",
    "multi-pass",
    "interactive",
    "submit-answer",
    "default",
    "custom",
    "score",
];
const USUAL_VALIDATION_TIME: Duration = Duration::from_secs(60);
const LEGACY_MARGINS: Margins = Margins { above_accepted: 5.0, below_too_slow: 2.0 };

/// What the rest of the package is read by.
pub struct KattisPackage {
    pub file: PathBuf,
    pub is_legacy: bool,
    /// The words of `type` and `validation`, in lower case.
    kinds: Vec<String>,
    pub validator_flags: Vec<String>,
    /// Each constant as it is written, such as `{{max_n}}`, with its value.
    pub constants: Vec<(String, String)>,
    pub time_resolution: Duration,
}

impl KattisPackage {
    pub fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own == kind)
    }

    pub fn is_scored(&self) -> bool {
        self.is("scoring") || self.is("score")
    }

    /// Lists a folder without what the newer format says to treat as removed, and warns of that.
    pub fn list(&self, draft: &mut ProblemDraft<'_>, folder: &Item) -> Result<Listing> {
        let mut listing = Listing::read_intact(&folder.path)?;
        let is_allowed = |name: &str| {
            !name.starts_with('-')
                && name.chars().all(|c| {
                    c.is_ascii_alphanumeric() || "_.-".contains(c) || name.ends_with(".c++")
                })
        };
        for item in listing.items.extract_if(.., |item| !self.is_legacy && !is_allowed(&item.name))
        {
            draft.warnings.push(format!(
                "{} is not read, as the format does not allow its name",
                display_path(&item.path)
            ));
        }
        Ok(listing)
    }

    /// Also gives the problem its title and its limits.
    pub fn read(draft: &mut ProblemDraft<'_>, file: &Path) -> Result<Self> {
        let yaml = YamlFile::read(file)?;
        let version = yaml.get("problem_format_version");
        let spelled = version.text().map(|version| version.to_lowercase());
        if let Some(unknown) =
            spelled.as_ref().filter(|version| !VERSIONS.contains(&version.as_str()))
        {
            return Err(version
                .error(format!("`{unknown}` is not supported{}", suggest(unknown, VERSIONS))));
        }
        let limits = yaml.get("limits");
        let package = Self {
            file: file.to_owned(),
            is_legacy: spelled.is_none_or(|version| version.starts_with("legacy")),
            kinds: kinds(draft, &yaml),
            validator_flags: yaml.get("validator_flags").words(),
            constants: constants(yaml.get("constants"))?,
            time_resolution: limits
                .get("time_resolution")
                .parsed(seconds)?
                .unwrap_or(Duration::from_secs(1)),
        };
        if package.is("submit-answer") {
            bail!("{}: `submit-answer` problems are not supported", display_path(file));
        }
        let name = yaml.get("name");
        draft.problem.title =
            name.text().or(name.get("en").text()).or_else(|| name.elements().first()?.text());
        draft.problem.url = yaml.get("source_url").or(yaml.get("source").get("url")).text();
        let grading = yaml.get("grading").or(yaml.get("scoring"));
        let is_minimised = grading
            .get("objective")
            .parsed(|word| values::choice(word, &[("min", true), ("max", false)]))?;
        draft.problem.is_minimised = is_minimised.unwrap_or_default();
        draft.problem.is_for_kattis = true;
        package.read_limits(draft, limits)?;

        draft.warnings.extend(yaml.whole().unknown_keys(&[&USED_KEYS[..], &OTHER_KEYS].concat()));
        draft.warnings.extend(grading.unknown_keys(&["objective", "show_test_data_groups"]));
        let (languages, writing) = (yaml.get("languages"), yaml.get("allow_file_writing"));
        if languages.is_present() && languages.words() != ["all"] {
            draft
                .warnings
                .push(languages.remark("it is not used, so a solution may be in any language"));
        }
        if writing.is_present() && !writing.is_true() {
            draft
                .warnings
                .push(writing.remark("it is not used, so a solution may write in its own folder"));
        }
        Ok(package)
    }

    fn read_limits(&self, draft: &mut ProblemDraft<'_>, limits: Yaml<'_>) -> Result<()> {
        let stated = limits.get("time_limit").parsed(seconds)?;
        // This is the least that a validator must be given, and it may have more.
        let guaranteed = limits.get("validation_time").parsed(seconds)?.unwrap_or_default();
        let validation_time =
            guaranteed.max(USUAL_VALIDATION_TIME).max(stated.unwrap_or_default() * 5);
        if stated.is_some() && limits.get("time_resolution").is_present() {
            draft.warnings.push(
                limits.get("time_resolution").remark("it is not used, as `time_limit` is given"),
            );
        }
        draft.settings = Settings {
            time_limit: stated.map_or_else(
                || customary_time_limit(&draft.problem.folder),
                |limit| Ok(Some(limit)),
            )?,
            memory_limit: limits.get("memory").parsed(parse_size)?.or(Some(Bytes::from_mb(2048))),
            output_limit: limits.get("output").parsed(parse_size)?.or(Some(Bytes::from_mb(8))),
            helper_time_limit: draft
                .root
                .config
                .settings
                .helper_time_limit
                .or(Some(validation_time)),
            protocol: Some(Protocol::Kattis),
            ..Settings::default()
        };
        let (usual, multipliers) = (
            if self.is_legacy { LEGACY_MARGINS } else { Margins::default() },
            limits.get("time_multipliers"),
        );
        let margin = |new, old| multipliers.get(new).or(limits.get(old)).parsed(parse_factor);
        draft.problem.margins = Margins {
            above_accepted: margin("ac_to_time_limit", "time_multiplier")?
                .unwrap_or(usual.above_accepted),
            below_too_slow: margin("time_limit_to_tle", "time_safety_margin")?
                .unwrap_or(usual.below_too_slow),
        };
        let passes = limits.get("validation_passes").parsed(|text| {
            let count = text.parse().ok().filter(|count| (2..=1000).contains(count));
            count.ok_or_else(|| format!("`{text}` is not a whole number from 2 to 1000"))
        })?;
        draft.problem.most_passes = self.is("multi-pass").then(|| passes.unwrap_or(2));
        if passes.is_some() && !self.is("multi-pass") {
            draft.warnings.push(
                limits
                    .get("validation_passes")
                    .remark("it is not used, as the type is not `multi-pass`"),
            );
        }
        draft.warnings.extend(
            limits.unknown_keys(&[&USED_LIMITS[..], &UNUSED_LIMITS.map(|(key, _)| key)].concat()),
        );
        draft.warnings.extend(multipliers.unknown_keys(&["ac_to_time_limit", "time_limit_to_tle"]));
        for (key, instead) in
            UNUSED_LIMITS.into_iter().filter(|(key, _)| limits.get(key).is_present())
        {
            draft.warnings.push(limits.get(key).remark(format!("it is not used: {instead}")));
        }
        Ok(())
    }
}

fn kinds(draft: &mut ProblemDraft<'_>, yaml: &YamlFile) -> Vec<String> {
    let mut kinds = Vec::new();
    for value in [yaml.get("type"), yaml.get("validation")] {
        // A draft of the format had `validation` as a mapping of flags.
        let flags = value
            .entries()
            .into_iter()
            .filter(|flag| flag.is_true())
            .map(|flag| flag.key().to_owned());
        for word in value.words().into_iter().chain(flags).map(|word| word.to_lowercase()) {
            if !KINDS.contains(&word.as_str()) {
                draft.warnings.push(value.remark(format!(
                    "the unknown word `{word}` is not read{}",
                    suggest(&word, KINDS)
                )));
            }
            kinds.push(word);
        }
    }
    kinds
}

fn constants(all: Yaml<'_>) -> Result<Vec<(String, String)>> {
    let mut pairs = Vec::new();
    for constant in all.entries() {
        let name = constant.key();
        let value = if constant.is_mapping() { constant.get("value") } else { constant };
        let value = value.text().ok_or_else(|| {
            constant.error("expected a single value, or a mapping with a `value`")
        })?;
        pairs.extend([name.to_owned(), format!("{name}.value")].map(|name| (name, value.clone())));
        let variants = constant.entries().into_iter();
        pairs
            .extend(variants.filter_map(|variant| {
                Some((format!("{name}.{}", variant.key()), variant.text()?))
            }));
    }
    Ok(pairs.into_iter().map(|(name, value)| (format!("{{{{{name}}}}}"), value)).collect())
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
