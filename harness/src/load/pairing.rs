//! Pairs inputs with their answers.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;

use anyhow::{Result, bail};

use super::cases::{Claim, Role};
use super::listing::Item;
use crate::model::{Case, Data};
use crate::text::{display_path, natural_order};

/// The cases in natural order. An input may lack its answer, but not the other way round.
pub fn pair(mut claims: Vec<Claim>, warnings: &mut Vec<String>) -> Result<Vec<Case>> {
    rename_worded_answers(&mut claims);
    claims.sort_by(|a, b| {
        natural_order(&a.case, &b.case)
            .then_with(|| (a.role, &a.file.path).cmp(&(b.role, &b.file.path)))
    });
    let has_other_cases = claims.iter().any(|claim| !claim.is_scratch_file());
    let mut cases = Vec::new();
    for halves in claims.chunk_by(|a, b| a.case == b.case) {
        if let Some([first, second]) = halves.array_windows().find(|[a, b]| a.role == b.role) {
            let half = if first.role == Role::Input { "input" } else { "answer" };
            bail!(
                "{} and {} are both the {half} of case `{}`",
                display_path(&first.file.path),
                display_path(&second.file.path),
                first.case
            );
        }
        let stored =
            |claim: &Claim| claim.file.usable_path().map(|path| Data::File(path.to_owned()));
        match halves {
            [lone] if lone.is_scratch_file() && has_other_cases => warnings.push(format!(
                "{} is half of a case, and was left out",
                display_path(&lone.file.path)
            )),
            [lone] if lone.role == Role::Answer && is_executable(&lone.file) => {}
            [lone] if lone.role == Role::Answer => {
                bail!("{} is an answer with no input", display_path(lone.file.usable_path()?))
            }
            _ => cases.push(Case::new(
                halves[0].case.clone(),
                stored(&halves[0])?,
                halves.get(1).map(stored).transpose()?,
            )),
        }
    }
    Ok(cases)
}

/// Gives `output/output00.txt` to the case of `input/input00.txt`, unless it has an input by
/// its own name.
fn rename_worded_answers(claims: &mut [Claim]) {
    let key = |claim: &Claim, word: &str| {
        let start = claim.case.rfind('/').map_or(0, |slash| slash + 1);
        let (folder, name) = claim.case.split_at(start);
        name.get(..word.len())
            .filter(|begins| begins.eq_ignore_ascii_case(word))
            .map(|_| (folder.to_owned(), name[word.len()..].to_owned()))
    };
    if !claims.iter().any(|claim| key(claim, "output").is_some()) {
        return;
    }
    let inputs = || claims.iter().filter(|claim| claim.role == Role::Input);
    let worded: HashMap<_, String> =
        inputs().filter_map(|claim| Some((key(claim, "input")?, claim.case.clone()))).collect();
    let taken: HashSet<String> = inputs().map(|claim| claim.case.clone()).collect();
    for claim in
        claims.iter_mut().filter(|claim| claim.role == Role::Answer && !taken.contains(&claim.case))
    {
        if let Some(case) = key(claim, "output").and_then(|key| worded.get(&key)) {
            claim.case.clone_from(case);
        }
    }
}

/// A compiler's `a.out` is no answer. These are the ELF and Mach-O marks.
fn is_executable(file: &Item) -> bool {
    let mut mark = [0; 4];
    file.usable_path()
        .is_ok_and(|path| File::open(path).and_then(|mut file| file.read_exact(&mut mark)).is_ok())
        && matches!(&mark, b"\x7fELF" | b"\xcf\xfa\xed\xfe")
}
