//! Recognises the layout of the judge Themis, in which each case has a *test folder* of its own, as
//! in `SUM/Test01/SUM.INP` with `SUM/Test01/SUM.OUT`.

use harness_base::text::natural_order;
use harness_model::CasePart;

use super::Naming;
use super::names::{Place, after_word, is_number, read_name};
use crate::files::{Item, Listing};
use crate::packages::has_problem_file;

/// Only this many of the numbered subfolders are read to tell whether they are test folders, since
/// a folder such as `boj` has thousands that are problems.
const MOST_PROBED: usize = 3;

/// A subfolder such as `01` or `Test01`, with what it holds.
pub struct TestFolder<'a> {
    pub item: &'a Item,
    pub listing: Listing,
}

/// The test folders among a folder's subfolders. One with a program or a problem file is none.
pub fn test_folders<'a>(
    parent: &'a Listing,
    is_program: &dyn Fn(&Item) -> bool,
) -> Vec<TestFolder<'a>> {
    let mut numbered: Vec<&Item> = parent.folders().filter(|item| is_numbered(item)).collect();
    numbered.sort_by(|a, b| natural_order(&a.name, &b.name));
    let read = |item: &'a Item| {
        let listing = Listing::read_unsorted(&item.path).ok()?;
        let is_problem = listing.items.iter().any(is_program) || has_problem_file(&listing);
        if is_problem { None } else { Some(TestFolder { item, listing }) }
    };
    let mut probed = numbered.iter().copied().take(MOST_PROBED).filter_map(read);
    if !probed.any(|folder| folder.shows_the_layout()) {
        return Vec::new();
    }
    numbered.into_iter().filter_map(read).collect()
}

/// Whether a folder such as `SUM` has test folders whose files are named after it.
pub fn is_named_problem(folder: &Item, own: &Listing, is_program: &dyn Fn(&Item) -> bool) -> bool {
    let tests = test_folders(own, is_program);
    let mut files = tests.iter().flat_map(|test| test.listing.files());
    files.any(|file| file.stem().eq_ignore_ascii_case(&folder.name))
}

impl TestFolder<'_> {
    /// Whether its one input is like `01/SUM.INP` or `Test01/SUM.IN`. A folder with `1000/sample.in`
    /// or `test1/1.in` is more likely a problem whose solution lies elsewhere.
    fn shows_the_layout(&self) -> bool {
        let inputs: Vec<&Item> = self.listing.files().filter(|file| is_input(file)).collect();
        let [input] = inputs[..] else { return false };
        input.has_extension("inp") || (!is_number(&self.item.name) && !is_number(input.stem()))
    }
}

fn is_input(file: &Item) -> bool {
    read_name(file, Place::Elsewhere)
        .is_some_and(|name| name.part == CasePart::Input && name.naming == Naming::Stem)
}

/// Whether the name is like `01`, `Test01` or `test_1`.
fn is_numbered(folder: &Item) -> bool {
    match after_word(&folder.name, "test") {
        Some(rest) => is_number(rest.trim_start_matches(['_', '-', ' '])),
        None => is_number(&folder.name),
    }
}
