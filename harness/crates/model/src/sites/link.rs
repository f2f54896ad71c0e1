//! The parts of a link to a problem.

/// The parts of `scheme://host:port/path?query#fragment`. The last two may be empty.
pub struct Link<'a> {
    /// The host's name, without any port.
    pub host: &'a str,
    /// What follows the `/` after the host.
    pub path: &'a str,
    /// What follows the `?`.
    pub query: &'a str,
    /// What follows the `#`.
    pub fragment: &'a str,
}

impl<'a> Link<'a> {
    /// Splits a link. It is `None` if the link has no path. A typed link may lack its scheme.
    pub fn parse(url: &'a str) -> Option<Self> {
        let url = url.trim();
        let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let after_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
        let (authority, path) = after_scheme.split_once('/')?;
        let host = authority.split(':').next()?;
        Some(Self { host, path, query, fragment })
    }

    /// Whether the host is this one, or lies below it as `m1.codeforces.com` does.
    pub(super) fn is_on(&self, domain: &str) -> bool {
        let host = self.host.to_ascii_lowercase();
        host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    /// The parts that a [pattern](super::Site::links) keeps, if it fits somewhere in the link.
    pub(super) fn ids(&self, pattern: &str) -> Option<Vec<&'a str>> {
        let mut parts: Vec<&str> =
            self.path.split('/').chain(self.query.split(['&', '='])).collect();
        parts.retain(|part| !part.is_empty());
        let wanted: Vec<&str> = pattern.split('/').collect();
        parts.windows(wanted.len()).find_map(|window| kept_parts(&wanted, window))
    }
}

fn kept_parts<'a>(pattern: &[&str], parts: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut kept = Vec::new();
    for (&wanted, &part) in pattern.iter().zip(parts) {
        let word = wanted.trim_matches(['(', ')']);
        if !matches!(word, "*" | "_") && word != part {
            return None;
        }
        if wanted.starts_with(['*', '(']) {
            kept.push(part);
        }
    }
    Some(kept)
}
