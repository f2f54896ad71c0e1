//! The settings of `testdata.yaml`, `test_group.yaml` and a case's own YAML file that pass down the
//! tree of groups.

use anyhow::{Context, Result, bail};
use harness_base::text::{display_path, suggest};
use harness_compare::{Mode, Order, Tolerance};
use harness_model::{Helper, Rules, ValidatorArguments, is_program_named};

use super::metadata::KattisPackage;
use crate::config::Settings;
use crate::files::Yaml;
use crate::packages::ProblemDraft;

pub const ARGUMENT_KEYS: [&str; 5] = [
    "args",
    "input_validator_args",
    "input_validator_flags",
    "output_validator_args",
    "output_validator_flags",
];
/// These have no bearing on a verdict.
pub const OTHER_KEYS: [&str; 5] =
    ["full_feedback", "hint", "description", "input_visualizer_args", "output_visualizer_args"];

const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_absolute_tolerance",
    "float_relative_tolerance",
    "float_tolerance",
];

/// The arguments of the validators and of the submissions.
#[derive(Clone, Default)]
pub struct GroupArguments {
    /// The output validator's arguments in `problem.yaml`. They come before a group's own.
    fixed: Vec<String>,
    output: Vec<String>,
    only_checker: Option<String>,
    input: ValidatorArguments,
    solution: Vec<String>,
    /// The file that last changed the output validator's.
    source: String,
}

impl GroupArguments {
    pub fn new(package: &KattisPackage) -> Self {
        Self {
            fixed: package.validator_flags.clone(),
            source: display_path(&package.file),
            ..Self::default()
        }
    }

    pub fn apply(&mut self, keys: Yaml<'_>, draft: &mut ProblemDraft<'_>) -> Result<()> {
        let helpers = &draft.problem.helpers;
        let names =
            |helpers: &[Helper]| Vec::from_iter(helpers.iter().map(|helper| helper.name.clone()));
        let unknown = |name: &str, known: &[String]| {
            let nearest = suggest(name, known.iter().map(String::as_str));
            (!known.iter().any(|own| is_program_named(own, name)))
                .then(|| format!("no validator that is run is named `{name}`{nearest}"))
        };
        let output = keys.get("output_validator_args").or(keys.get("output_validator_flags"));
        if output.is_present() {
            (self.only_checker, self.source) = (output.get("name").text(), keys.file().to_owned());
            self.output = if output.is_mapping() { output.get("flags") } else { output }.words();
            draft.warnings.extend(output.unknown_keys(&["name", "flags"]));
            let known = [
                names(&helpers.checkers),
                Vec::from_iter(draft.problem.kind.interactor().map(|it| it.name.clone())),
            ]
            .concat();
            if let Some(why) = self.only_checker.as_ref().and_then(|name| unknown(name, &known)) {
                return Err(output.error(why));
            }
        }
        let input = keys.get("input_validator_args").or(keys.get("input_validator_flags"));
        if input.is_mapping() {
            let named = match input.get("name").text() {
                Some(name) => vec![(name, input.get("flags").words())],
                None => input
                    .entries()
                    .into_iter()
                    .map(|entry| (entry.key().to_owned(), entry.words()))
                    .collect(),
            };
            let known = names(&helpers.validators);
            draft.warnings.extend(
                named.iter().filter_map(|(name, _)| Some(input.remark(unknown(name, &known)?))),
            );
            self.input = ValidatorArguments::ByName(named);
        } else if input.is_present() {
            self.input = ValidatorArguments::ForAll(input.words());
        }
        if keys.get("args").is_present() {
            self.solution = keys.get("args").words();
        }
        Ok(())
    }

    pub fn rules(&self, draft: &ProblemDraft<'_>) -> Result<Rules> {
        Ok(Rules {
            comparison: draft.resolve(self.comparison(draft)?).comparison(),
            checker_args: [&self.fixed[..], &self.output].concat(),
            only_checker: self.only_checker.clone(),
            validator_args: self.input.clone(),
            solution_args: self.solution.clone(),
            ..Rules::default()
        })
    }

    /// How the default output validator compares with these arguments. If the package has, or
    /// should have, a validator of its own, the arguments are that program's and mean nothing here.
    pub fn comparison(&self, draft: &ProblemDraft<'_>) -> Result<Settings> {
        let is_default = draft.problem.helpers.checkers.is_empty()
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
