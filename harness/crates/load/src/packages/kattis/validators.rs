//! Reads the programs of a Kattis package that help to judge: its output validators, its input
//! validators and its grader.

use anyhow::{Result, bail};
use harness_base::text::display_path;
use harness_model::{Helper, Missing, Role, Source};

use super::package::{KattisPackage, ProblemType};
use super::programs::{Program, ProgramChoices, read_program};
use crate::files::{Item, Listing};
use crate::packages::{ProblemDraft, roles};

const INPUT_VALIDATOR_FOLDERS: [&str; 2] = ["input_validators", "input_format_validators"];

/// The extensions of headers and notes, which may lie beside programs without a warning.
const SUPPORT_EXTENSIONS: [&str; 5] = ["h", "hpp", "md", "txt", "yaml"];

pub fn read(draft: &mut ProblemDraft<'_>, package: &KattisPackage) -> Result<()> {
    read_output_validators(draft, package)?;
    read_input_validators(draft, package)?;
    read_grader(draft, package)
}

/// Adds the output validators as the problem's checkers, or as its interactor.
fn read_output_validators(draft: &mut ProblemDraft<'_>, package: &KattisPackage) -> Result<()> {
    let is_interactive = package.has_type(ProblemType::Interactive);
    let role = if is_interactive { Role::Interactor } else { Role::Checker };
    let is_required = is_interactive
        || package.has_type(ProblemType::CustomValidator)
        || package.has_type(ProblemType::MultiPass);

    // The newer format has one validator in `output_validator`, and the legacy one has any number
    // in `output_validators`.
    let singular_folder = draft.listing.folder("output_validator");
    let Some(folder) = singular_folder.or(draft.listing.folder("output_validators")) else {
        if is_required {
            let package_file = package.file.clone();
            draft.missing.push(Missing::OutputValidator { role, package_file });
        }
        return Ok(());
    };
    // A legacy package uses the default validator even if it has `output_validators`, unless
    // `problem.yaml` asks for a validator of its own.
    let uses_default_validator = package.has_type(ProblemType::DefaultValidator)
        || (package.is_legacy && singular_folder.is_none());
    if uses_default_validator && !is_required {
        let path = display_path(&folder.path);
        draft
            .warnings
            .push(format!("{path} is not used, as problem.yaml does not say `validation: custom`"));
        return Ok(());
    }

    for Helper { name, source } in output_validators_in(draft, package, folder)? {
        // `roles::add_program` refuses a second checker, which this format allows. So the earlier ones
        // are taken out for the call.
        let mut checkers = std::mem::take(&mut draft.problem.helpers.checkers);
        roles::add_program(draft.problem, role, &name, source)?;
        checkers.append(&mut draft.problem.helpers.checkers);
        draft.problem.helpers.checkers = checkers;
    }
    Ok(())
}

/// The programs in `output_validator` or `output_validators`. It is an error if there is none, or
/// if one of them cannot be run.
fn output_validators_in(
    draft: &mut ProblemDraft<'_>,
    package: &KattisPackage,
    folder: &Item,
) -> Result<Vec<Helper>> {
    let earlier_warnings = draft.warnings.len();
    let validators = if is_itself_a_program(folder)? {
        match read_program(draft.root, package, folder, &ProgramChoices::default())? {
            Program::Runnable(file) => {
                vec![Helper { name: folder.name.clone(), source: Source::File(*file) }]
            }
            Program::NotRunnable { .. } => Vec::new(),
        }
    } else {
        programs_in(draft, package, folder)?
    };
    if validators.is_empty() {
        bail!("{} holds no program in a known language", display_path(&folder.path));
    }
    // `programs_in` has added a warning for each validator that cannot be run. For an output
    // validator that is an error, because an output that it would reject would pass.
    let not_run = draft.warnings.split_off(earlier_warnings);
    if let Some(first) = not_run.first() {
        bail!("{first}");
    }
    Ok(validators)
}

/// Whether the folder of output validators is one program. `output_validator` is, unless all that
/// it holds is one subfolder. `output_validators` never is.
fn is_itself_a_program(folder: &Item) -> Result<bool> {
    let listing = Listing::read_failing_on_broken_folder_link(&folder.path)?;
    let holds_only_a_folder = matches!(listing.items.as_slice(), [only] if only.is_folder());
    Ok(folder.is_named(&["output_validator"]) && !holds_only_a_folder)
}

fn read_input_validators(draft: &mut ProblemDraft<'_>, package: &KattisPackage) -> Result<()> {
    for folder in draft.listing.folders() {
        if !folder.is_named(&INPUT_VALIDATOR_FOLDERS) {
            continue;
        }
        for mut validator in programs_in(draft, package, folder)? {
            if let Source::File(file) = &mut validator.source {
                // Only the row for a folder with `build` and `run` scripts has no extensions.
                let has_own_scripts = file.language.extensions.is_empty();
                file.runs_among_its_files = !file.companions.is_empty() || has_own_scripts;
            }
            draft.problem.helpers.validators.push(validator);
        }
    }
    Ok(())
}

/// Adds the program in `graders` as the problem's scorer. A second one is an error.
fn read_grader(draft: &mut ProblemDraft<'_>, package: &KattisPackage) -> Result<()> {
    let Some(folder) = draft.listing.folder("graders") else {
        return Ok(());
    };
    for Helper { name, source } in programs_in(draft, package, folder)? {
        roles::add_program(draft.problem, Role::Scorer, &name, source)?;
    }
    Ok(())
}

/// The programs in a folder that can be run. Each one that cannot gets a warning.
fn programs_in(
    draft: &mut ProblemDraft<'_>,
    package: &KattisPackage,
    folder: &Item,
) -> Result<Vec<Helper>> {
    let mut programs = Vec::new();
    for item in Listing::read_failing_on_broken_folder_link(&folder.path)?.items {
        match read_program(draft.root, package, &item, &ProgramChoices::default())? {
            Program::Runnable(file) => {
                programs.push(Helper { name: item.name, source: Source::File(*file) });
            }
            Program::NotRunnable { .. } if is_support_file(&item) => {}
            Program::NotRunnable { why } => {
                draft.warnings.push(not_run_warning(&item, &why));
                draft.has_unrun_validator = true;
            }
        }
    }
    Ok(programs)
}

/// Whether this is a header, a note or a file with no extension, which is not meant as a program.
fn is_support_file(item: &Item) -> bool {
    if item.is_folder() {
        return false;
    }
    !item.name.contains('.')
        || SUPPORT_EXTENSIONS.iter().any(|extension| item.has_extension(extension))
}

fn not_run_warning(item: &Item, why: &str) -> String {
    let path = display_path(&item.path);
    if item.has_extension("ctd") || item.has_extension("viva") {
        format!(
            "{path} is not run, so it has checked no input: \
             the harness has neither Checktestdata nor VIVA"
        )
    } else {
        format!("{path} is not run, as {why}")
    }
}
