//! Finds the site that a problem is from, and has the problem judged as that site would.

use harness_compare::Order;
use harness_model::{GroupId, Problem, Site};
use harness_statement::Statement;

use crate::cases::{STATEMENT_NAMES, SavedStatement};
use crate::config::Settings;

/// `settings` are all the problem's own, which win over the site's. A limit among the `flags` is final.
pub fn apply_site(
    problem: &mut Problem,
    statements: &[SavedStatement],
    settings: Settings,
    flags: Settings,
) {
    let site = match settings.site {
        Some(chosen) => chosen,
        // A package says itself how it is judged, wherever it was first used.
        None if problem.is_package => None,
        None => linked_site(problem, statements),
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
fn linked_site(problem: &Problem, statements: &[SavedStatement]) -> Option<&'static Site> {
    if let Some(url) = &problem.url {
        return Site::of_link(url);
    }
    let usual = statements.iter().filter(|saved| saved.file.is_named(&STATEMENT_NAMES));
    let links =
        usual.map(|saved| problem_links(&saved.statement)).find(|links| !links.is_empty())?;
    let mut sites = links.into_iter().filter_map(Site::of_link);
    // Notes may also link to a like problem on another site, and then it is not known which is meant.
    let first = sites.next()?;
    if sites.all(|site| site.name == first.name) { Some(first) } else { None }
}

/// The address of the problem's page: the one that a saved page gives as its own, or else that of the
/// only problem which the statement links to.
pub fn link_to_problem(statement: &Statement) -> Option<&str> {
    let links = problem_links(statement);
    let first = *links.first()?;
    if links.iter().all(|&link| link == first) { Some(first) } else { None }
}

fn problem_links(statement: &Statement) -> Vec<&str> {
    if let Some(own) = &statement.link {
        return vec![own];
    }
    let links = statement.links.iter().map(String::as_str);
    links.filter(|link| Site::problem_at(link).is_some()).collect()
}
