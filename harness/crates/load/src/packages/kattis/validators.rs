//! The programs of a Kattis package that help to judge: its validators and its grader.

use anyhow::{Result, bail};
use harness_base::text::display_path;
use harness_model::{Helper, Missing, Role, Source};

use super::metadata::KattisPackage;
use super::programs::{ProgramChoices, program};
use crate::files::{Item, Listing};
use crate::packages::{ProblemDraft, roles};

/// Files that may lie beside programs, and are none.
const NOT_PROGRAMS: [&str; 5] = ["h", "hpp", "md", "txt", "yaml"];

pub fn read(draft: &mut ProblemDraft<'_>, package: &KattisPackage) -> Result<()> {
    read_output_validators(draft, package)?;
    for folder in draft
        .listing
        .folders()
        .filter(|item| item.is_named(&["input_validators", "input_format_validators"]))
    {
        for mut validator in programs_in(draft, package, folder)? {
            if let Source::File(file) = &mut validator.source {
                file.runs_among_its_files =
                    !file.companions.is_empty() || file.language.extensions.is_empty();
            }
            draft.problem.helpers.validators.push(validator);
        }
    }
    if let Some(folder) = draft.listing.folder("graders") {
        for Helper { name, source } in programs_in(draft, package, folder)? {
            roles::assign(draft.problem, Role::Scorer, &name, source)?;
        }
    }
    Ok(())
}

fn read_output_validators(draft: &mut ProblemDraft<'_>, package: &KattisPackage) -> Result<()> {
    let is_needed = ["custom", "interactive", "multi-pass"].iter().any(|kind| package.is(kind));
    let role = if package.is("interactive") { Role::Interactor } else { Role::Checker };
    let Some(folder) =
        draft.listing.folder("output_validator").or(draft.listing.folder("output_validators"))
    else {
        draft.missing.extend(
            is_needed
                .then(|| Missing::OutputValidator { role, package_file: package.file.clone() }),
        );
        return Ok(());
    };
    let is_single = folder.is_named(&["output_validator"]);
    if !is_needed && (package.is("default") || (package.is_legacy && !is_single)) {
        let folder = display_path(&folder.path);
        draft.warnings.push(format!(
            "{folder} is not used, as problem.yaml does not say `validation: custom`"
        ));
        return Ok(());
    }
    // `output_validator` is itself the program's folder, unless it only holds that.
    let listing = Listing::read_intact(&folder.path)?;
    let is_program =
        is_single && (listing.folders().count() != 1 || listing.files().next().is_some());
    let whole = is_program
        .then(|| program(draft.root, package, folder, &ProgramChoices::default()))
        .transpose()?;
    let warnings_before = draft.warnings.len();
    let programs = match whole {
        Some(file) => Vec::from_iter(
            file.map(|file| Helper { name: folder.name.clone(), source: Source::File(file) }),
        ),
        None => programs_in(draft, package, folder)?,
    };
    if programs.is_empty() {
        bail!("{} holds no program in a known language", display_path(&folder.path));
    }
    // Without one of several validators, an output that it rejects would pass.
    if let Some(left_out) = draft.warnings.drain(warnings_before..).next() {
        bail!("{left_out}");
    }
    for Helper { name, source } in programs {
        let others = std::mem::take(&mut draft.problem.helpers.checkers);
        roles::assign(draft.problem, role, &name, source)?;
        draft.problem.helpers.checkers.splice(..0, others);
    }
    Ok(())
}

/// Warns of each program that cannot be run.
fn programs_in(
    draft: &mut ProblemDraft<'_>,
    package: &KattisPackage,
    folder: &Item,
) -> Result<Vec<Helper>> {
    let mut programs = Vec::new();
    for item in &Listing::read_intact(&folder.path)?.items {
        let path = display_path(&item.path);
        match program(draft.root, package, item, &ProgramChoices::default())? {
            Ok(file) => {
                programs.push(Helper { name: item.name.clone(), source: Source::File(file) })
            }
            Err(_) if item.has_extension("ctd") || item.has_extension("viva") => {
                draft.warnings.push(format!("{path} is not run, so it has checked no input: the harness has neither Checktestdata nor VIVA"));
                draft.has_unrun_validator = true;
            }
            Err(_)
                if !item.is_folder()
                    && (!item.name.contains('.')
                        || NOT_PROGRAMS.iter().any(|it| item.has_extension(it))) => {}
            Err(why) => {
                draft.warnings.push(format!("{path} is not run, as {why}"));
                draft.has_unrun_validator = true;
            }
        }
    }
    Ok(programs)
}
