//! Notices a misspelt name of a file that the harness reads, such as `problem.toml.txt`.

use harness_base::text::display_path;

use super::{Item, Listing};

/// The most that a misspelling adds to a name, which is a second extension such as `.toml`.
const LARGEST_LENGTH_DIFFERENCE: usize = ".toml".len();

/// A warning for each file that is not read, and whose name is close to one of `known_names`.
/// There is none if a file of that known name is there too, and is read.
pub fn misspelt_name_warnings<'a>(
    listing: &'a Listing,
    known_names: &'a [&'a str],
    is_read: impl Fn(&Item) -> bool + 'a,
) -> impl Iterator<Item = String> + 'a {
    listing.files().filter_map(move |item| {
        let meant = known_names.iter().find(|known| is_close_to(&item.name, known))?;
        let has_right_file =
            listing.files().any(|other| other.is_named(&[meant]) && is_read(other));
        if has_right_file || is_read(item) {
            return None;
        }
        let path = display_path(&item.path);
        Some(format!("{path} is not read; if it is meant to be, name it {meant}"))
    })
}

/// Whether `name`, in any letter case, is `known` with at most one typo after its first letter, or
/// with a second extension that an editor has added. `known` is in lower case.
fn is_close_to(name: &str, known: &str) -> bool {
    if name.len().abs_diff(known.len()) > LARGEST_LENGTH_DIFFERENCE {
        return false;
    }
    let has_same_first_letter =
        name.starts_with(|first: char| known.starts_with(first.to_ascii_lowercase()));
    if !has_same_first_letter {
        return false;
    }
    let name = name.to_lowercase();
    has_second_extension(&name, known) || strsim::damerau_levenshtein(&name, known) <= 1
}

/// Whether `name` is `known` followed by `.txt` or by its own extension again, as in
/// `problem.toml.toml`.
fn has_second_extension(name: &str, known: &str) -> bool {
    let Some(added) = name.strip_prefix(known) else {
        return false;
    };
    let own_extension = known.rsplit('.').next().unwrap_or_default();
    added == ".txt" || added.strip_prefix('.') == Some(own_extension)
}
