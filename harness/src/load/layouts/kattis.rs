//! A Kattis or ICPC package: <https://www.kattis.com/problem-package-format/>.
//! Old and new names are accepted in every version.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::{Draft, kattis_programs};
use crate::load::Settings;
use crate::load::cases::{self, Claim};
use crate::load::listing::{Item, Listing};
use crate::load::pairing::pair;
use crate::load::roles::Role;
use crate::load::yaml::YamlFile;
use crate::model::{Case, Group, Mode, Order, Protocol, Tolerance};
use crate::text::{display_path, read_small_file, suggest};
use crate::units::{Bytes, parse_size, parse_time_limit};

const VERSIONS: [&str; 5] = ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"];
const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_absolute_tolerance",
    "float_relative_tolerance",
    "float_tolerance",
];

pub fn read(draft: &mut Draft<'_>, file: &Item) -> Result<()> {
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
    match folder.filter(|_| may_be_custom) {
        Some(folder) => kattis_programs::cast_output_validator(
            draft,
            folder,
            if is("interactive") { Role::Interactor } else { Role::Checker },
        )?,
        None if is("custom") || is("interactive") => {
            draft.lacking = Some(format!(
                "{} asks for an output validator, and there is none",
                display_path(&file.path)
            ))
        }
        None => {}
    }
    kattis_programs::cast_others(draft)?;
    draft.cast_sources(|item| Some(Role::of(item.stem())))?;

    let mut arguments = Arguments {
        fixed: yaml.get("validator_flags").words(),
        source: display_path(&file.path),
        ..Arguments::default()
    };
    draft.settings = arguments.comparison(draft)?.or(draft.settings);
    let mut found = Vec::new();
    if let Some(data) = draft.listing.folder("data") {
        let listing = Listing::read_intact(&data.path)?;
        arguments.inherit_in(&listing)?;
        for group in listing.folders().filter(|item| item.is_named(&["sample", "secret"])) {
            read_group(draft, group, "", arguments.clone(), &mut found)?;
        }
    }
    found.sort_by(|a, b| a.name.split('/').cmp(b.name.split('/')));
    draft.problem.cases.splice(..0, found);
    Ok(())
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

/// The validators' arguments, as they pass down the tree of groups.
#[derive(Clone, Default)]
struct Arguments {
    /// From `problem.yaml`; they come before the group's own.
    fixed: Vec<String>,
    output: Vec<String>,
    input: Vec<String>,
    /// The file that last changed them.
    source: String,
}

impl Arguments {
    fn inherit_in(&mut self, group: &Listing) -> Result<()> {
        ["testdata.yaml", "test_group.yaml"]
            .iter()
            .filter_map(|name| group.file(name))
            .try_for_each(|file| self.update(file))
    }

    fn update(&mut self, file: &Item) -> Result<()> {
        let yaml = YamlFile::read(file.usable_path()?)?;
        for (words, value) in [
            (
                &mut self.output,
                yaml.get("output_validator_args").or(yaml.get("output_validator_flags")),
            ),
            (
                &mut self.input,
                yaml.get("input_validator_args").or(yaml.get("input_validator_flags")),
            ),
        ] {
            if value.is_present() {
                (*words, self.source) = (value.words(), display_path(&file.path));
            }
        }
        Ok(())
    }

    fn group(&self, draft: &Draft<'_>) -> Result<Arc<Group>> {
        let comparison = draft.resolve(self.comparison(draft)?).comparison();
        Ok(Arc::new(Group {
            comparison,
            checker_args: [&self.fixed[..], &self.output].concat(),
            validator_args: self.input.clone(),
        }))
    }

    /// The default output validator's behaviour. A custom one has arguments of its own.
    fn comparison(&self, draft: &Draft<'_>) -> Result<Settings> {
        let helpers = &draft.problem.helpers;
        let is_default = helpers.checker.is_none() && helpers.interactor.is_none();
        let (mut mode, mut ignore_case, mut tolerance) = (Mode::Tokens, true, None::<Tolerance>);
        let mut words = self.fixed.iter().chain(&self.output).filter(|_| is_default);
        while let Some(flag) = words.next() {
            match flag.to_lowercase().as_str() {
                "case_sensitive" => ignore_case = false,
                "space_change_sensitive" => mode = Mode::Spaced,
                known if FLAGS.contains(&known) => {
                    let error = words
                        .next()
                        .and_then(|word| word.parse::<f64>().ok())
                        .filter(|error| error.is_finite() && *error >= 0.0);
                    let error = error.with_context(|| {
                        format!("{}: `{flag}` needs a number after it", self.source)
                    })?;
                    let Tolerance { absolute, relative } = tolerance.get_or_insert_default();
                    *absolute = if known == "float_relative_tolerance" { *absolute } else { error };
                    *relative = if known == "float_absolute_tolerance" { *relative } else { error };
                }
                _ => bail!(
                    "{}: unknown output validator flag `{flag}`{}",
                    self.source,
                    suggest(flag, FLAGS)
                ),
            }
        }
        Ok(Settings {
            mode: Some(mode),
            ignore_case: Some(ignore_case),
            order: Some(Order::Fixed),
            tolerance: Some(tolerance),
            ..Settings::default()
        })
    }
}

fn read_group(
    draft: &mut Draft<'_>,
    folder: &Item,
    above: &str,
    mut arguments: Arguments,
    found: &mut Vec<Case>,
) -> Result<()> {
    let (listing, prefix) =
        (Listing::read_intact(&folder.path)?, format!("{above}{}/", folder.name));
    arguments.inherit_in(&listing)?;
    let claim = |item: &Item| {
        let role = [("in", cases::Role::Input), ("ans", cases::Role::Answer)]
            .into_iter()
            .find(|(extension, _)| item.has_extension(extension))?
            .1;
        Some(Claim { case: format!("{prefix}{}", item.stem()), role, file: item.clone() })
    };
    let group = arguments.group(draft)?;
    let own_files: Vec<&Item> = listing.files().filter(|item| item.has_extension("yaml")).collect();
    for mut case in pair(listing.files().filter_map(claim).collect(), draft.warnings)? {
        case.group = Some(group.clone());
        if let Some(own) = own_files.iter().find(|item| item.stem() == &case.name[prefix.len()..]) {
            let mut arguments = arguments.clone();
            arguments.update(own)?;
            case.group = Some(arguments.group(draft)?);
        }
        found.push(case);
    }
    listing
        .folders()
        .filter(|item| !item.has_extension("files"))
        .try_for_each(|item| read_group(draft, item, &prefix, arguments.clone(), found))
}
