//! Finds the site that a problem is from, and has the problem judged as that site would.

use harness_base::text::read_small_file;
use harness_compare::Order;
use harness_model::{GroupId, Problem, Site};

use crate::cases::STATEMENT_NAMES;
use crate::config::Settings;
use crate::files::Listing;

/// A link in a page ends at white space, or at one of these.
const LINK_ENDS: [char; 8] = ['"', '\'', '<', '>', '(', ')', '[', ']'];

/// `settings` are all the problem's own, which win over the site's. A limit among the `flags` is final.
pub fn apply_site(problem: &mut Problem, listing: &Listing, settings: Settings, flags: Settings) {
    let site = match settings.site {
        Some(chosen) => chosen,
        // A package says itself how it is judged, wherever it was first used.
        None if problem.is_package => None,
        None => linked_site(problem, listing),
    };
    let Some(site) = site else { return };
    problem.site_rules.site = Some(site);
    problem.site_rules.is_time_final |= flags.time_limit.is_some();
    problem.site_rules.is_memory_final |= flags.memory_limit.is_some();
    let rules = problem.site_rules.clone();
    for source in problem.sources_mut() {
        rules.apply(source);
    }
    if site.has_own_rules() {
        problem.notes.push(format!("the rules of {}", site.title));
    }

    // Whoever frees the order means that of the lines, and tokens in any order would allow far more.
    let has_fixed_order = settings.order.is_none_or(|order| order == Order::Fixed);
    if settings.mode.is_none() {
        let mode = if has_fixed_order { site.mode } else { None };
        let of_site =
            Settings { mode, ignore_case: Some(site.ignores_case), ..Settings::default() };
        problem.groups.rules_mut(GroupId::TOP).comparison = settings.or(of_site).comparison();
    }
}

/// The site of the problem's link or, if it has none, of the problems that its statement links to.
fn linked_site(problem: &Problem, listing: &Listing) -> Option<&'static Site> {
    if let Some(url) = &problem.url {
        return Site::of_link(url);
    }
    let statement = listing.files().find(|item| item.is_named(&STATEMENT_NAMES))?;
    let text = read_small_file(&statement.path).ok()?;
    let mut sites = Vec::new();
    for from_host in text.split("://").skip(1) {
        let link = from_host.split(|c: char| c.is_whitespace() || LINK_ENDS.contains(&c)).next()?;
        sites.extend(Site::problem_at(link).map(|(site, _)| site));
    }
    // Notes may also link to a like problem on another site, and then it is not known which is meant.
    let first = *sites.first()?;
    if sites.iter().all(|site| site.name == first.name) { Some(first) } else { None }
}
