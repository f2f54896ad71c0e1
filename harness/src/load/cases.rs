//! Pairs a problem's inputs with their answers.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Result, bail};

use super::listing::{Item, Listing};
use crate::model::Case;
use crate::text::{natural_order, shown};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Input,
    Answer,
}

/// A file that its place or its name makes one half of a case.
#[derive(Debug)]
pub struct Claim {
    pub case: String,
    pub role: Role,
    pub file: Item,
}

/// What a folder of this name holds.
pub fn role_of(item: &Item) -> Option<Role> {
    if item.is_named(&["in"]) {
        Some(Role::Input)
    } else {
        item.is_named(&["out"]).then_some(Role::Answer)
    }
}

pub fn claims(listing: &Listing) -> Result<Vec<Claim>> {
    let mut claims = Vec::new();
    for item in &listing.items {
        match role_of(item) {
            Some(role) if item.is_folder() => claim_all(item, role, "", &mut claims)?,
            Some(role) => claims.push(Claim { case: "in".to_owned(), role, file: item.clone() }),
            None => {}
        }
    }
    Ok(claims)
}

fn claim_all(folder: &Item, role: Role, prefix: &str, claims: &mut Vec<Claim>) -> Result<()> {
    for item in Listing::read_unsorted(&folder.path)?.items {
        if item.is_folder() {
            claim_all(&item, role, &format!("{prefix}{}/", item.name), claims)?;
        } else {
            claims.push(Claim { case: format!("{prefix}{}", item.stem()), role, file: item });
        }
    }
    Ok(())
}

/// The cases in natural order. An input may lack its answer, but not the other way round.
pub fn pair(mut claims: Vec<Claim>) -> Result<Vec<Case>> {
    claims.sort_by(|a, b| {
        natural_order(&a.case, &b.case).then_with(|| a.file.path.cmp(&b.file.path))
    });
    let mut files: HashMap<(&str, bool), &Item> = HashMap::new();
    for claim in &claims {
        match files.entry((&claim.case, claim.role == Role::Input)) {
            Entry::Vacant(free) => _ = free.insert(&claim.file),
            Entry::Occupied(taken) => {
                let half = if claim.role == Role::Input { "input" } else { "answer" };
                bail!(
                    "{} and {} are both the {half} of case `{}`",
                    shown(&taken.get().path),
                    shown(&claim.file.path),
                    claim.case
                );
            }
        }
    }
    let mut cases = Vec::new();
    for claim in &claims {
        let partner = files.get(&(&claim.case, claim.role != Role::Input));
        match claim.role {
            Role::Answer if partner.is_none() => {
                bail!("{} is an answer with no input", shown(claim.file.usable_path()?))
            }
            Role::Answer => {}
            Role::Input => cases.push(Case {
                name: claim.case.clone(),
                input: claim.file.usable_path()?.to_owned(),
                answer: partner
                    .map(|answer| answer.usable_path().map(ToOwned::to_owned))
                    .transpose()?,
            }),
        }
    }
    Ok(cases)
}
