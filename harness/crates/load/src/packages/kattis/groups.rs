//! The `data` folder of a Kattis package: a tree of groups of cases, and the cases that test its
//! validators.

use anyhow::{Context, Result};
use harness_base::text::display_path;
use harness_model::{Case, CasePart, Data, GivenFile, GroupId, HelperTest, Layout, Problem};

use super::group_file::{ARGUMENT_KEYS, GroupArguments, OTHER_KEYS};
use super::metadata::KattisPackage;
use super::scoring::{self, AGGREGATION_KEYS, GRADER_KEYS, GroupFolder};
use crate::cases::{self, FoundFile, Naming};
use crate::files::{Item, Listing, YamlFile};
use crate::packages::ProblemDraft;

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const STATIC_KEYS: [&str; 2] = ["static_validation_score", "static_validator_args"];

#[derive(Clone, Copy, PartialEq)]
enum CaseUse {
    Judged,
    InvalidInput,
    InvalidOutput,
    ValidOutput,
}

const FOLDERS: [(&str, CaseUse); 7] = [
    ("sample", CaseUse::Judged),
    ("secret", CaseUse::Judged),
    ("invalid_input", CaseUse::InvalidInput),
    ("invalid_inputs", CaseUse::InvalidInput),
    ("invalid_output", CaseUse::InvalidOutput),
    ("invalid_outputs", CaseUse::InvalidOutput),
    ("valid_output", CaseUse::ValidOutput),
];

pub fn read(draft: &mut ProblemDraft<'_>, package: &KattisPackage) -> Result<()> {
    let mut arguments = GroupArguments::new(package);
    draft.settings = arguments.comparison(draft)?.or(draft.settings);
    let data = draft.listing.folder("data");
    let listing =
        data.map_or_else(|| Ok(Listing::default()), |data| Listing::read_intact(&data.path))?;
    // The cases found so far come from singlegens, which join the group of every generated input.
    let mut generated = std::mem::take(&mut draft.problem.cases);

    let mut reader = GroupReader { draft, package, folders: Vec::new() };
    let file = reader.apply_group_file(&listing, &mut arguments)?;
    reader.folders.push((GroupId::TOP, file));
    *reader.draft.problem.groups.rules_mut(GroupId::TOP) = arguments.rules(reader.draft)?;
    for item in &listing.items {
        match FOLDERS.iter().find(|(name, _)| item.is_folder() && item.is_named(&[name])) {
            Some(&(_, case_use)) => {
                reader.read_group(item, GroupId::TOP, arguments.clone(), case_use)?
            }
            None if item.is_folder() || item.has_extension("in") => {
                reader.draft.warnings.push(format!(
                    "{} is not read, as it is in neither `sample` nor `secret`",
                    display_path(&item.path)
                ))
            }
            None => {}
        }
    }
    let GroupReader { folders, .. } = reader;
    draft.problem.cases.sort_by(|a, b| a.name.split('/').cmp(b.name.split('/')));
    scoring::read(draft, package, &folders)?;

    let problem = &mut *draft.problem;
    problem.layout = layout_for_new_cases(problem, data);
    generated.iter_mut().for_each(|case| case.group = problem.layout.group);
    problem.cases.extend(generated);
    Ok(())
}

/// A new input is a secret case. It is saved beside the last case that has an answer, unless that
/// group has other rules, such as tighter bounds for the validator. In a scored problem it always is,
/// since a case outside the groups would change the score.
fn layout_for_new_cases(problem: &mut Problem, data: Option<&Item>) -> Layout {
    let groups = &mut problem.groups;
    let secret = groups
        .named()
        .find(|(_, name)| name.eq_ignore_ascii_case("secret"))
        .and_then(|(group, _)| groups[group].layout.clone());
    let secret = secret.unwrap_or_else(|| {
        let data = data.map_or_else(|| problem.folder.join("data"), |data| data.path.clone());
        let rules = groups.rules(GroupId::TOP).as_ref().clone();
        Layout {
            group: groups.add(GroupId::TOP, "secret", rules),
            case_prefix: "secret/".to_owned(),
            ..Layout::one_folder(&data.join("secret"), ".ans")
        }
    });
    let last_answered = problem
        .cases
        .iter()
        .rfind(|case| case.answer.is_some() && groups.holds(secret.group, case));
    last_answered
        .and_then(|case| groups.upwards(case.group).find_map(|group| groups[group].layout.clone()))
        .filter(|last| groups.is_scored() || groups.rules(last.group) == groups.rules(secret.group))
        .unwrap_or(secret)
}

struct GroupReader<'a, 'draft> {
    draft: &'a mut ProblemDraft<'draft>,
    package: &'a KattisPackage,
    /// Those whose cases are judged.
    folders: Vec<GroupFolder>,
}

impl GroupReader<'_, '_> {
    /// `keys` are those that the file may have besides the arguments.
    fn apply(
        &mut self,
        file: &Item,
        arguments: &mut GroupArguments,
        keys: &[&str],
    ) -> Result<YamlFile> {
        let yaml = YamlFile::read_replacing(file.usable_path()?, &self.package.constants)?;
        arguments.apply(yaml.whole(), self.draft)?;
        self.draft
            .warnings
            .extend(yaml.whole().unknown_keys(&[&ARGUMENT_KEYS[..], &OTHER_KEYS, keys].concat()));
        Ok(yaml)
    }

    fn apply_group_file(
        &mut self,
        group: &Listing,
        arguments: &mut GroupArguments,
    ) -> Result<Option<YamlFile>> {
        let mut last = None;
        for file in GROUP_FILES.iter().rev().filter_map(|name| group.file(name)) {
            let yaml = self.apply(
                file,
                arguments,
                &[&GRADER_KEYS[..], &AGGREGATION_KEYS, &STATIC_KEYS].concat(),
            )?;
            let static_test = Some(yaml.get(STATIC_KEYS[0])).filter(|value| value.is_present());
            self.draft.warnings.extend(static_test.map(|value| {
                value
                    .remark("no static validator is run, so the group is scored by its cases alone")
            }));
            last = Some(yaml);
        }
        Ok(last)
    }

    fn read_group(
        &mut self,
        folder: &Item,
        parent: GroupId,
        mut arguments: GroupArguments,
        case_use: CaseUse,
    ) -> Result<()> {
        let mut listing = self.package.list(self.draft, folder)?;
        listing.items.sort_by(|a, b| a.name.cmp(&b.name));
        let file = self.apply_group_file(&listing, &mut arguments)?;
        let (rules, is_judged) = (arguments.rules(self.draft)?, case_use == CaseUse::Judged);
        let groups = &mut self.draft.problem.groups;
        // The groups that only test validators have no name, so that no flag can choose them.
        let group = groups.add(parent, if is_judged { &folder.name } else { "" }, rules);
        let prefix = if is_judged { groups.name(group) + "/" } else { String::new() };
        if is_judged {
            groups[group].layout = Some(Layout {
                group,
                case_prefix: prefix.clone(),
                ..Layout::one_folder(&folder.path, ".ans")
            });
            self.folders.push((group, file));
        }
        let found_file = |item: &Item| {
            let (_, part) = [("in", CasePart::Input), ("ans", CasePart::Answer)]
                .into_iter()
                .find(|(extension, _)| item.has_extension(extension))?;
            let case = format!("{prefix}{}", item.stem());
            Some(FoundFile { case, part, naming: Naming::Stem, file: item.clone() })
        };
        let files = listing.files().filter_map(found_file).collect();
        let extras =
            Listing::of(listing.items.iter().filter(|item| found_file(item).is_none()).cloned());
        let mut stems = std::collections::HashSet::new();
        for mut case in cases::pair(files, &folder.path, self.draft.warnings)?.cases {
            let stem = case.name[prefix.len()..].to_owned();
            case.group = self.group_of_case(&extras, &stem, group, &arguments)?;
            self.add_case(case, &extras, &stem, case_use)?;
            stems.insert(stem);
        }
        let is_a_cases = |item: &&Item| {
            item.has_extension(if item.is_folder() { "files" } else { "yaml" })
                && !item.is_named(&GROUP_FILES)
        };
        for item in
            extras.items.iter().filter(is_a_cases).filter(|item| !stems.contains(item.stem()))
        {
            self.draft.warnings.push(format!(
                "{} is not read, as there is no case `{}`",
                display_path(&item.path),
                item.stem()
            ));
        }
        let mut subfolders = listing.folders().filter(|item| !item.has_extension("files"));
        subfolders.try_for_each(|item| self.read_group(item, group, arguments.clone(), case_use))
    }

    /// A case with arguments or files of its own is a group of one.
    fn group_of_case(
        &mut self,
        extras: &Listing,
        stem: &str,
        group: GroupId,
        arguments: &GroupArguments,
    ) -> Result<GroupId> {
        let own = |ending: &str| {
            extras.items.iter().find(|item| item.stem() == stem && item.has_extension(ending))
        };
        let (settings, files) =
            (own("yaml").filter(|item| !item.is_named(&GROUP_FILES)), own("files"));
        if settings.is_none() && files.is_none() {
            return Ok(group);
        }
        let mut arguments = arguments.clone();
        settings.map(|file| self.apply(file, &mut arguments, &[])).transpose()?;
        let mut rules = arguments.rules(self.draft)?;
        rules.files = files.map(|folder| GivenFile::all_in(&folder.path)).unwrap_or_default();
        Ok(self.draft.problem.groups.add(group, "", rules))
    }

    fn add_case(
        &mut self,
        case: Case,
        extras: &Listing,
        stem: &str,
        case_use: CaseUse,
    ) -> Result<()> {
        let beside = |ending: &str| extras.file(&format!("{stem}.{ending}"));
        let output =
            beside("out").map(|item| item.usable_path().map(ToOwned::to_owned)).transpose()?;
        let can_reject_inputs = !self.draft.has_unrun_validator;
        let problem = &mut *self.draft.problem;
        let checks_outputs = problem.kind.interactor().is_none() && problem.most_passes.is_none();
        let test = |output, is_valid| HelperTest { case: case.clone(), output, is_valid };
        match case_use {
            CaseUse::Judged => {
                // What a statement shows as a sample's output must be accepted.
                let is_shown = !self.package.is_legacy
                    && case.name.starts_with("sample/")
                    && beside("ans.statement").or(beside("interaction")).is_none();
                let answer = case
                    .answer
                    .as_ref()
                    .and_then(Data::file)
                    .filter(|_| is_shown && !problem.helpers.checkers.is_empty());
                let shown =
                    output.filter(|_| !self.package.is_legacy).or(answer.map(ToOwned::to_owned));
                problem.helpers.tests.extend(
                    shown
                        .filter(|_| checks_outputs && case.answer.is_some())
                        .map(|it| test(Some(it), true)),
                );
                problem.cases.push(case);
            }

            CaseUse::InvalidInput if problem.helpers.validators.is_empty() => self
                .draft
                .warnings
                .push(format!("{} is not used, as no input validator is run", case.input.origin())),
            // A validator that is not run may be the one that rejects it.
            CaseUse::InvalidInput => {
                problem.helpers.tests.extend(can_reject_inputs.then(|| test(None, false)))
            }
            _ if !checks_outputs => self.draft.warnings.push(format!(
                "{} is not used, as the problem is interactive or has several passes",
                case.input.origin()
            )),
            CaseUse::InvalidOutput | CaseUse::ValidOutput => {
                let output = output.filter(|_| case.answer.is_some());
                let output = output.with_context(|| {
                    format!("{} needs `{stem}.ans` and `{stem}.out` beside it", case.input.origin())
                })?;
                problem.helpers.tests.extend([
                    test(None, true),
                    test(Some(output), case_use == CaseUse::ValidOutput),
                ]);
            }
        }
        Ok(())
    }
}
