//! Tells in which of its files a program of a Kattis package starts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_model::SourceFile;

/// Whether a file is named like `main.cpp`, `Main.java` or `__main__.py`.
pub fn is_named_main(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    stem.eq_ignore_ascii_case("main") || stem.eq_ignore_ascii_case("__main__")
}

/// Whether an `entrypoint` of `submissions.yaml` means this file. It is a file's name, or a
/// class's: `pkg.Solve` means `Solve.java`, and `SolveKt` means Kotlin's `solve.kt`.
pub fn is_entry_point(file: &Path, entry_point: &str) -> bool {
    let stem = file.file_stem().unwrap_or_default();
    let class = entry_point.rsplit('.').next().unwrap_or(entry_point);
    let is_kotlin_class_of_file =
        class.strip_suffix("Kt").is_some_and(|name| stem.eq_ignore_ascii_case(name));
    file.ends_with(entry_point) || stem == class || is_kotlin_class_of_file
}

/// Makes a submission start at `entry_point`, and returns whether that was possible. The entry
/// point may be a file that the package adds to the submission, the submission's own main file, or
/// a class.
pub fn try_start_at(submission: &mut SourceFile, entry_point: &str) -> bool {
    let added_file = added_file_for(submission, entry_point);
    if added_file.is_none() && !is_entry_point(&submission.path, entry_point) {
        return try_set_main_class(submission, entry_point);
    }
    if let Some(assembly) = &mut submission.assembly {
        // With `None`, the submission starts in its own file, even if an added one is named `main`.
        Arc::make_mut(assembly).entry = added_file;
    }
    true
}

/// The name of the file that `entry_point` means, among those that the package adds to a
/// submission.
fn added_file_for(submission: &SourceFile, entry_point: &str) -> Option<PathBuf> {
    let assembly = submission.assembly.as_ref()?;
    let file = assembly.added.iter().find(|file| is_entry_point(&file.name, entry_point))?;
    Some(file.name.clone())
}

/// Puts a class's name in the submission's run command. Returns false if its language is not run by
/// naming a class.
fn try_set_main_class(submission: &mut SourceFile, class: &str) -> bool {
    let run_command = &submission.language.run;
    let Some(position) = run_command.iter().position(|word| word == "{main-class}") else {
        return false;
    };
    Arc::make_mut(&mut submission.language).run[position] = class.to_owned();
    true
}
