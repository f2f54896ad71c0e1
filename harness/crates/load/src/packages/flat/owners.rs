//! Tells which source of a folder another file is named after.

use std::collections::HashMap;

use harness_base::text::typed_name;
use harness_model::Role;

use crate::cases::FoundFile;
use crate::packages::roles;

const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];

/// The stems of some sources. Letter case counts only where it tells two apart.
pub struct Stems<'a>(HashMap<String, &'a str>);

impl<'a> Stems<'a> {
    pub fn new(stems: impl Iterator<Item = &'a str> + Clone) -> Self {
        let folded = stems.clone().map(|stem| (typed_name(stem).to_lowercase(), stem));
        Self(folded.chain(stems.map(|stem| (typed_name(stem), stem))).collect())
    }

    pub fn find(&self, name: &str) -> Option<&'a str> {
        let name = typed_name(name);
        self.0.get(&name).or_else(|| self.0.get(&name.to_lowercase())).copied()
    }

    /// `A` for the cases `A`, `A_1`, `A1` and `A/1`. The longest stem wins.
    pub fn owner_of_case(&self, found: &FoundFile) -> Option<&'a str> {
        let owner = |name: &str| {
            let is_end = |&(at, c): &(usize, char)| {
                SEPARATORS.contains(&c)
                    || (c.is_ascii_digit() && !name[..at].ends_with(|c: char| c.is_ascii_digit()))
            };
            let starts = name.char_indices().rev().filter(is_end).map(|(at, _)| &name[..at]);
            [name].into_iter().chain(starts).find_map(|start| self.find(start))
        };
        match found.source_stem() {
            Some(stem) => self.find(stem),
            None if found.is_doubtful() || found.is_scratch_file() => None,
            None => found.case.split('/').find_map(owner),
        }
    }

    /// The problem and the role of `A_brute` or `brute_A`.
    pub fn owner_of_helper(&self, stem: &str) -> Option<(&'a str, Role)> {
        let helper = |(owner, word): (&str, &str)| {
            Some((self.find(owner)?, roles::named_by(word)))
                .filter(|&(_, role)| role != Role::Solution)
        };
        stem.rsplit_once(SEPARATORS)
            .and_then(helper)
            .or_else(|| stem.split_once(SEPARATORS).and_then(|(word, owner)| helper((owner, word))))
    }
}
