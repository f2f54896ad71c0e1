//! `harness bundle`: gives a solution as one file that needs none of the user's others.

use std::path::PathBuf;

use anyhow::{Result, bail};
use harness_base::text::display_path;
use harness_load::Selection;
use harness_source::bundle::Bundle;

use super::output_file::OutputFile;
use super::submission::{BundleCheck, SourceFault, Submission};
use super::{Context, Exit, clipboard};

/// What to bundle, and where the bundle goes. With no file and no copy, it is printed.
#[derive(Default)]
pub struct BundleOptions {
    pub selection: Selection,
    /// The file to write the bundle to.
    pub output: Option<PathBuf>,
    /// Whether the bundle goes on the clipboard.
    pub copies: bool,
    /// Whether the bundle is only built, for a problem whose cases have other right answers.
    pub skips_cases: bool,
}

/// Bundles a solution, unless it fails its cases or does not compile.
pub fn bundle(context: &mut Context, options: &BundleOptions) -> Result<Exit> {
    if let Some(file) = &options.output {
        OutputFile::bundle(file).check()?;
    }
    let submission = Submission::load(context, &options.selection)?;
    let check = if options.skips_cases || submission.why_it_cannot_be_judged().is_some() {
        BundleCheck::Build
    } else {
        BundleCheck::Judge
    };
    let bundle = match submission.proved_bundle(context, check)? {
        Ok(proved) => proved.bundle,
        Err(SourceFault::FailsItsCases) => {
            let advice = "nothing was bundled; if the output is right after all, pass --no-judge";
            context.console.inform(advice);
            return Ok(Exit::Failure);
        }
        Err(SourceFault::DoesNotCompile) => return Ok(Exit::Failure),
    };

    if let Some(file) = &options.output {
        OutputFile::bundle(file).write(&bundle.content)?;
        context.console.inform(&format!("wrote {}", display_path(file)));
    }
    if options.copies {
        copy(context, &submission, &bundle)?;
    }
    if options.output.is_none() && !options.copies {
        context.console.print_data(&bundle.content);
    }
    Ok(Exit::Success)
}

/// Puts a bundle on the clipboard, which holds only Unicode. Fails if the program would then not be
/// the one that was proved.
fn copy(context: &Context, submission: &Submission, bundle: &Bundle) -> Result<()> {
    if let Some(language) = submission.solution.source.language()
        && let Some(line) = bundle.first_line_that_needs_its_bytes(language)
    {
        bail!(
            "nothing was copied, as line {line} of the bundle is not UTF-8, and the clipboard would \
             change it; send the file of --output, or save your sources as UTF-8"
        );
    }
    let how_it_was_copied = clipboard::copy(&String::from_utf8_lossy(&bundle.content))?;
    context.console.inform(&how_it_was_copied);
    if bundle.first_line_not_in_utf_8().is_some() {
        context.console.warn("the copy lacks the letters of its comments that are not UTF-8");
    }
    Ok(())
}
