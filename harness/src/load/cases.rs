//! Finds a problem's inputs and answers, in whichever layout they lie.

use anyhow::Result;

use super::listing::{Item, Listing};

const CASE_FOLDERS: [&str; 6] = ["test", "tests", "testcases", "data", "cases", "samples"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

impl Claim {
    /// Whether it is as likely to be left over from a run by hand as to be part of a case.
    pub fn is_scratch_file(&self) -> bool {
        self.case == "input" && self.file.is_named(&["input.txt", "output.txt"])
    }
}

/// What a folder, or a plain file, of this name holds.
pub fn role_of(item: &Item) -> Option<Role> {
    if item.is_named(&["in", "input"]) {
        Some(Role::Input)
    } else {
        item.is_named(&["out", "output"]).then_some(Role::Answer)
    }
}

/// Whether it may hold cases in any layout, at any depth.
pub fn is_case_folder(item: &Item) -> bool {
    item.is_folder() && item.is_named(&CASE_FOLDERS)
}

pub fn is_case_folder_name(name: &str) -> bool {
    CASE_FOLDERS.iter().chain(&["in", "input"]).any(|known| name.eq_ignore_ascii_case(known))
}

/// `is_program` tells which files to leave alone, such as `input.py`.
pub fn claims(listing: &Listing, is_program: &dyn Fn(&Item) -> bool) -> Result<Vec<Claim>> {
    listing.check_folders(|item| item.is_named(&CASE_FOLDERS))?;
    let mut search = Search { claims: Vec::new(), is_program };
    search.one_level(listing, "", false)?;
    let folders: Vec<&Item> = listing.items.iter().filter(|item| is_case_folder(item)).collect();
    for folder in &folders {
        // Samples are often numbered like the full tests beside them.
        let prefix = if folders.len() > 1 && folder.is_named(&["samples"]) {
            format!("{}/", folder.name)
        } else {
            String::new()
        };
        search.all_levels(folder, &prefix)?;
    }
    Ok(search.claims)
}

struct Search<'a> {
    claims: Vec<Claim>,
    is_program: &'a dyn Fn(&Item) -> bool,
}

impl Search<'_> {
    fn all_levels(&mut self, folder: &Item, prefix: &str) -> Result<()> {
        let listing = Listing::read_unsorted(&folder.path)?;
        listing.check_folders(|_| true)?;
        self.one_level(&listing, prefix, true)?;
        let mut subfolders = listing.folders().filter(|item| role_of(item).is_none());
        subfolders.try_for_each(|item| self.all_levels(item, &format!("{prefix}{}/", item.name)))
    }

    fn one_level(
        &mut self,
        listing: &Listing,
        prefix: &str,
        is_in_case_folder: bool,
    ) -> Result<()> {
        for item in &listing.items {
            if item.is_folder() {
                if let Some(role) = role_of(item) {
                    self.everything_in(item, role, prefix)?;
                }
            } else if let Some((name, role)) =
                read_name(item, is_in_case_folder).filter(|_| !(self.is_program)(item))
            {
                // A folder that holds one case names it.
                let is_only_case = name == "in" || name == "input";
                let case = prefix
                    .strip_suffix('/')
                    .filter(|_| is_only_case)
                    .map_or_else(|| format!("{prefix}{name}"), str::to_owned);
                self.claims.push(Claim { case, role, file: item.clone() });
            }
        }
        Ok(())
    }

    fn everything_in(&mut self, folder: &Item, role: Role, prefix: &str) -> Result<()> {
        for item in Listing::read_unsorted(&folder.path)?.items {
            if item.is_folder() {
                self.everything_in(&item, role, &format!("{prefix}{}/", item.name))?;
            } else {
                self.claims.push(Claim {
                    case: format!("{prefix}{}", item.stem()),
                    role,
                    file: item,
                });
            }
        }
        Ok(())
    }
}

/// The case that a file's name alone puts it in.
fn read_name(item: &Item, is_in_case_folder: bool) -> Option<(String, Role)> {
    if let Some(role) = role_of(item) {
        return Some((if item.is_named(&["in", "out"]) { "in" } else { "input" }.to_owned(), role));
    }
    let mut parts: Vec<&str> = item.name.split('.').collect();
    let is_txt = parts.len() > 1 && parts.pop_if(|last| last.eq_ignore_ascii_case("txt")).is_some();
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let role_in = |part: &str| match part.to_ascii_lowercase().as_str() {
        "in" => Some(Role::Input),
        "out" | "ans" => Some(Role::Answer),
        _ => None,
    };
    // `x.in`, `x.in.txt` and `x.in.3`, but not `x.in.bak`.
    let marked =
        (1..parts.len()).rev().take(2).find_map(|index| Some((index, role_in(parts[index])?)));
    if let Some((index, role)) = marked.filter(|&(index, _)| {
        parts.get(index + 1).is_none_or(|after| after.starts_with(|c: char| c.is_ascii_digit()))
    }) {
        parts.remove(index);
        return Some((parts.join("."), role));
    }
    match parts[..] {
        [stem] if is_txt => {
            let after = |word: &str| {
                stem.get(..word.len())
                    .filter(|start| start.eq_ignore_ascii_case(word))
                    .map(|_| &stem[word.len()..])
            };
            let (rest, role) = after("input")
                .map(|rest| (rest, Role::Input))
                .or(after("output").map(|rest| (rest, Role::Answer)))?;
            (rest.is_empty() || is_number(rest.trim_start_matches(['_', '-'])))
                .then(|| (format!("input{rest}"), role))
        }
        [number] if is_in_case_folder && is_number(number) => {
            Some((number.to_owned(), Role::Input))
        }
        [number, "a" | "A"] if is_in_case_folder && is_number(number) => {
            Some((number.to_owned(), Role::Answer))
        }
        _ => None,
    }
}
