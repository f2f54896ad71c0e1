//! `harness bundle`: gives a solution as one file that needs none of the user's others.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use harness_base::disk;
use harness_base::text::{display_path, read_small_file};
use harness_load::Selection;
use harness_source::bundle::is_bundle;

use super::submission::{BundleCheck, CheckedBundle, Submission};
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
        check_output_file(file)?;
    }
    let submission = Submission::load(context, &options.selection)?;
    let check = if options.skips_cases || submission.why_it_cannot_be_judged().is_some() {
        BundleCheck::Build
    } else {
        BundleCheck::Judge
    };
    if check == BundleCheck::Judge && !submission.source_passes(context)? {
        let advice = "nothing was bundled; if the output is right after all, pass --no-judge";
        context.console.inform(advice);
        return Ok(Exit::Failure);
    }
    let Some(CheckedBundle { bundle, .. }) = submission.checked_bundle(context, check)? else {
        return Ok(Exit::Failure);
    };
    deliver(context, options, &bundle.text)?;
    Ok(Exit::Success)
}

/// Fails unless the bundle can be written to this file. Only an empty file or an earlier bundle may
/// be replaced.
fn check_output_file(file: &Path) -> Result<()> {
    let exists = file.symlink_metadata().is_ok();
    if exists {
        let may_replace =
            read_small_file(file).is_ok_and(|text| text.is_empty() || is_bundle(&text));
        ensure!(
            may_replace,
            "--output {}: the file is not an earlier bundle, so it is not overwritten",
            display_path(file)
        );
    }
    disk::check_writable(file)
}

/// Writes, copies or prints the bundle's text, as the options ask.
fn deliver(context: &mut Context, options: &BundleOptions, text: &str) -> Result<()> {
    if let Some(file) = &options.output {
        disk::replace(file, text.as_bytes())?;
        context.console.inform(&format!("wrote {}", display_path(file)));
    }
    if options.copies {
        let how_it_was_copied = clipboard::copy(text)?;
        context.console.inform(&how_it_was_copied);
    }
    if options.output.is_none() && !options.copies {
        context.console.print_data(text.as_bytes());
    }
    Ok(())
}
