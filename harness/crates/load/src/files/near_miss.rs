//! Notices a file that was meant to be one that the harness reads, and is not quite named so.

use harness_base::text::display_path;

use super::{Item, Listing};

/// A warning for each file that looks like one of these, unless that one is there too.
pub fn near_misses<'a>(
    listing: &'a Listing,
    known: &'a [&'a str],
    is_read: impl Fn(&Item) -> bool + 'a,
) -> impl Iterator<Item = String> + 'a {
    listing.files().filter_map(move |item| {
        let meant = known.iter().find(|known| is_near(&item.name, known))?;
        let is_there =
            listing.files().any(|other| other.name.eq_ignore_ascii_case(meant) && is_read(other));
        (!is_there && !is_read(item)).then(|| {
            format!(
                "{} is not read; if it is meant to be, name it {meant}",
                display_path(&item.path)
            )
        })
    })
}

/// Editors add `.txt`, and people slip by a letter.
fn is_near(name: &str, known: &str) -> bool {
    if name.len().abs_diff(known.len()) > 5
        || !name.starts_with(|c: char| known.starts_with(c.to_ascii_lowercase()))
    {
        return false;
    }
    let name = name.to_lowercase();
    let extension = known.rsplit('.').next().unwrap_or_default();
    let has_second_extension = |added: &str| [".txt", &format!(".{extension}")].contains(&added);
    name.strip_prefix(known).is_some_and(has_second_extension)
        || strsim::damerau_levenshtein(&name, known) <= 1
}
