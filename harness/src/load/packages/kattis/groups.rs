//! The `data` folder of a Kattis package: a tree of groups, each of which may change the
//! validators' arguments for itself and for the groups in it.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::load::cases::{self, FoundFile, Naming};
use crate::load::config::Settings;
use crate::load::files::{Item, Listing, YamlFile};
use crate::load::packages::ProblemDraft;
use crate::model::{Case, CasePart, GroupId, Layout, Mode, Order, Rules, Tolerance};
use crate::text::{display_path, suggest};

const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_absolute_tolerance",
    "float_relative_tolerance",
    "float_tolerance",
];

/// `flags` are the `validator_flags` of `package_file`.
pub fn read(draft: &mut ProblemDraft<'_>, flags: Vec<String>, package_file: &Path) -> Result<()> {
    let mut arguments = ValidatorArguments {
        fixed: flags,
        source: display_path(package_file),
        ..ValidatorArguments::default()
    };
    draft.settings = arguments.comparison(draft)?.or(draft.settings);
    let data = draft.listing.folder("data");
    let listing =
        data.map_or_else(|| Ok(Listing::default()), |data| Listing::read_intact(&data.path))?;
    arguments.apply_group_file(&listing)?;
    let top_rules = arguments.rules(draft)?;
    *draft.problem.groups.top_rules_mut() = top_rules.clone();

    let mut reader = GroupReader { draft, cases: Vec::new(), layouts: Vec::new() };
    for folder in listing.folders().filter(|item| item.is_named(&["sample", "secret"])) {
        reader.read_group(folder, GroupId::TOP, arguments.clone())?;
    }
    let GroupReader { mut cases, layouts, .. } = reader;
    cases.sort_by(|a, b| a.name.split('/').cmp(b.name.split('/')));

    // A new input is a secret case. It is saved beside the last case that has an answer, unless
    // that group has other rules, such as tighter bounds for the validator.
    let problem = &mut *draft.problem;
    let layout_of = |prefix: &str| {
        layouts.iter().find(|layout| layout.case_prefix.eq_ignore_ascii_case(prefix)).cloned()
    };
    let secret = layout_of("secret/").unwrap_or_else(|| {
        let data = data.map_or_else(|| problem.folder.join("data"), |data| data.path.clone());
        Layout {
            group: problem.groups.add(GroupId::TOP, "secret", top_rules),
            case_prefix: "secret/".to_owned(),
            ..Layout::one_folder(&data.join("secret"), ".ans")
        }
    });
    let last_answered = cases.iter().rfind(|case| case.answer.is_some());
    problem.layout = last_answered
        .and_then(|case| layout_of(&case.name[..=case.name.rfind('/')?]))
        .filter(|last| problem.groups.rules(last.group) == problem.groups.rules(secret.group))
        .unwrap_or(secret);
    // The cases found so far come from singlegens, which join the group of every generated input.
    problem.cases.iter_mut().for_each(|case| case.group = problem.layout.group);
    problem.cases.splice(..0, cases);
    Ok(())
}

struct GroupReader<'a, 'draft> {
    draft: &'a mut ProblemDraft<'draft>,
    cases: Vec<Case>,
    /// For each group's folder, how a new case would be added to it.
    layouts: Vec<Layout>,
}

impl GroupReader<'_, '_> {
    fn add_group(
        &mut self,
        parent: GroupId,
        name: &str,
        arguments: &ValidatorArguments,
    ) -> Result<GroupId> {
        let rules = arguments.rules(self.draft)?;
        Ok(self.draft.problem.groups.add(parent, name, rules))
    }

    fn read_group(
        &mut self,
        folder: &Item,
        parent: GroupId,
        mut arguments: ValidatorArguments,
    ) -> Result<()> {
        let listing = Listing::read_intact(&folder.path)?;
        arguments.apply_group_file(&listing)?;
        let group = self.add_group(parent, &folder.name, &arguments)?;
        let prefix = self.draft.problem.groups.case_prefix(group);
        let found_file = |item: &Item| {
            let (_, part) = [("in", CasePart::Input), ("ans", CasePart::Answer)]
                .into_iter()
                .find(|(extension, _)| item.has_extension(extension))?;
            let case = format!("{prefix}{}", item.stem());
            Some(FoundFile { case, part, naming: Naming::Stem, file: item.clone() })
        };
        let files = listing.files().filter_map(found_file).collect();
        let case_files: Vec<&Item> =
            listing.files().filter(|item| item.has_extension("yaml")).collect();
        for mut case in cases::pair(files, &folder.path, self.draft.warnings)?.cases {
            case.group = group;
            // A case with arguments of its own is a group of one.
            if let Some(own) =
                case_files.iter().find(|item| item.stem() == &case.name[prefix.len()..])
            {
                let mut arguments = arguments.clone();
                arguments.apply(own)?;
                case.group = self.add_group(group, own.stem(), &arguments)?;
            }
            self.cases.push(case);
        }
        self.layouts.push(Layout {
            group,
            case_prefix: prefix,
            ..Layout::one_folder(&folder.path, ".ans")
        });
        listing
            .folders()
            .filter(|item| !item.has_extension("files"))
            .try_for_each(|item| self.read_group(item, group, arguments.clone()))
    }
}

/// The validators' arguments, as they pass down the tree of groups.
#[derive(Clone, Default)]
struct ValidatorArguments {
    /// The output validator's arguments in `problem.yaml`. They come before a group's own.
    fixed: Vec<String>,
    output: Vec<String>,
    input: Vec<String>,
    /// The file that last changed them.
    source: String,
}

impl ValidatorArguments {
    fn apply_group_file(&mut self, group: &Listing) -> Result<()> {
        ["testdata.yaml", "test_group.yaml"]
            .iter()
            .filter_map(|name| group.file(name))
            .try_for_each(|file| self.apply(file))
    }

    fn apply(&mut self, file: &Item) -> Result<()> {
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

    fn rules(&self, draft: &ProblemDraft<'_>) -> Result<Rules> {
        Ok(Rules {
            comparison: draft.resolve(self.comparison(draft)?).comparison(),
            checker_args: [&self.fixed[..], &self.output].concat(),
            validator_args: self.input.clone(),
        })
    }

    /// How the default output validator compares with these arguments. If the package has, or
    /// should have, a validator of its own, the arguments are that program's and mean nothing here.
    fn comparison(&self, draft: &ProblemDraft<'_>) -> Result<Settings> {
        let is_default = draft.problem.helpers.checker.is_none()
            && draft.problem.kind.interactor().is_none()
            && draft.missing.is_empty();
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
