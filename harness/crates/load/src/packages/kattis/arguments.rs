//! The arguments that validators and submissions get for the cases of a Kattis package. A group
//! inherits them from the group above it, and its YAML file, or a case's own, may replace them.

use anyhow::{Result, anyhow};
use harness_base::text::{display_path, suggest};
use harness_model::{Helper, Problem, Rules, ValidatorArguments, is_program_named};

use super::default_validator;
use super::package::KattisPackage;
use crate::config::Settings;
use crate::files::Yaml;
use crate::packages::ProblemDraft;

/// The keys that set arguments. Those that end in `_flags` are the legacy format's names.
pub const ARGUMENT_KEYS: [&str; 5] = [
    "args",
    "input_validator_args",
    "input_validator_flags",
    "output_validator_args",
    "output_validator_flags",
];

/// The arguments that are in force for one group or one case.
#[derive(Clone, Default)]
pub struct GroupArguments {
    /// The output validator's arguments in `problem.yaml`. They come before the group's own.
    package_output_args: Vec<String>,
    group_output_args: Vec<String>,
    /// The file that last set the output validator's arguments, for messages.
    output_args_file: String,
    /// The one output validator to use, if not all are.
    only_output_validator: Option<String>,
    input_validator_args: ValidatorArguments,
    submission_args: Vec<String>,
}

impl GroupArguments {
    /// The arguments before any group's file has been read.
    pub fn of_package(package: &KattisPackage) -> Self {
        Self {
            package_output_args: package.validator_flags.clone(),
            output_args_file: display_path(&package.file),
            ..Self::default()
        }
    }

    /// Replaces the arguments that a group's or a case's YAML file sets, and keeps the others.
    pub fn update(&mut self, draft: &mut ProblemDraft<'_>, file: Yaml<'_>) -> Result<()> {
        let output = file.get("output_validator_args").or(file.get("output_validator_flags"));
        if output.is_present() {
            self.update_output_validator(draft, output)?;
        }
        let input = file.get("input_validator_args").or(file.get("input_validator_flags"));
        if input.is_present() {
            self.input_validator_args = read_input_validator_args(draft, input);
        }
        let submission = file.get("args");
        if submission.is_present() {
            self.submission_args = submission.words();
        }
        Ok(())
    }

    /// `value` is the arguments, or a mapping with the `name` of one validator and its `flags`.
    fn update_output_validator(
        &mut self,
        draft: &mut ProblemDraft<'_>,
        value: Yaml<'_>,
    ) -> Result<()> {
        let arguments = if value.is_mapping() { value.get("flags") } else { value };
        self.group_output_args = arguments.words();
        self.output_args_file = value.file().to_owned();
        self.only_output_validator = value.get("name").text();
        draft.warnings.extend(value.unknown_key_warnings(&["name", "flags"]));

        if let Some(name) = &self.only_output_validator {
            let validators = output_validators(draft.problem);
            check_validator_name(name, validators).map_err(|why| value.error(why))?;
        }
        Ok(())
    }

    /// The rules for a case that has these arguments. The flags and `problem.toml` override the
    /// comparison that the arguments ask for.
    pub fn rules(&self, draft: &ProblemDraft<'_>) -> Result<Rules> {
        let settings = draft.effective_settings_with(self.comparison_settings(draft)?);
        Ok(Rules {
            comparison: settings.comparison(),
            checker_args: self.all_output_args(),
            only_checker: self.only_output_validator.clone(),
            validator_args: self.input_validator_args.clone(),
            solution_args: self.submission_args.clone(),
            ..Rules::default()
        })
    }

    /// How the default output validator compares with these arguments. If the package has a
    /// validator of its own, the arguments are that program's, and are not interpreted. The same
    /// holds if the problem is incomplete, since that validator may be what is missing.
    pub fn comparison_settings(&self, draft: &ProblemDraft<'_>) -> Result<Settings> {
        let uses_default = output_validators(draft.problem).is_empty() && draft.missing.is_empty();
        let arguments = if uses_default { self.all_output_args() } else { Vec::new() };
        default_validator::settings(&arguments)
            .map_err(|why| anyhow!("{}: {why}", self.output_args_file))
    }

    fn all_output_args(&self) -> Vec<String> {
        [self.package_output_args.as_slice(), &self.group_output_args].concat()
    }
}

/// The problem's checkers and its interactor, which the format all calls output validators.
pub fn output_validators(problem: &Problem) -> Vec<&Helper> {
    let mut validators: Vec<&Helper> = problem.helpers.checkers.iter().collect();
    if let Some(interactor) = problem.kind.interactor() {
        validators.push(interactor);
    }
    validators
}

/// Reads the input validators' arguments, and warns of each name that is no validator's. `value`
/// has one of three forms:
///
/// - `--max 10`, for every validator;
/// - `{ name: bounds, flags: --max 10 }`, for one;
/// - `{ bounds: --max 10, format: --strict }`, for each that is named.
fn read_input_validator_args(draft: &mut ProblemDraft<'_>, value: Yaml<'_>) -> ValidatorArguments {
    if !value.is_mapping() {
        return ValidatorArguments::ForAll(value.words());
    }
    let mut by_name = Vec::new();
    if let Some(name) = value.get("name").text() {
        by_name.push((name, value.get("flags").words()));
    } else {
        for entry in value.entries() {
            by_name.push((entry.key().to_owned(), entry.words()));
        }
    }
    for (name, _) in &by_name {
        if let Err(why) = check_validator_name(name, &draft.problem.helpers.validators) {
            draft.warnings.push(value.located_message(why));
        }
    }
    ValidatorArguments::ByName(by_name)
}

/// Fails unless one of the validators has this name, with or without its extension.
fn check_validator_name<'a>(
    name: &str,
    validators: impl IntoIterator<Item = &'a Helper>,
) -> Result<(), String> {
    let known: Vec<&str> = validators.into_iter().map(|helper| helper.name.as_str()).collect();
    if known.iter().any(|validator| is_program_named(validator, name)) {
        return Ok(());
    }
    Err(format!("no validator that is run is named `{name}`{}", suggest(name, known)))
}
