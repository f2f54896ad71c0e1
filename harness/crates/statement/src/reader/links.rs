//! Finds the links in a statement.

const SCHEMES: [&str; 2] = ["https", "http"];
/// A link ends at white space, or at one of these.
const LINK_ENDS: [char; 8] = ['"', '\'', '<', '>', '(', ')', '[', ']'];
/// The words by which a saved page gives its own address, each within the tag that has the address.
const OWN_ADDRESS: [&str; 3] = ["saved from url=", "rel=\"canonical\"", "\"og:url\""];

/// Every link in the text or in its markup, in order.
pub(super) fn all(text: &str) -> Vec<String> {
    let mut links = Vec::new();
    let is_end = |c: char| c.is_whitespace() || LINK_ENDS.contains(&c);
    let mut rest = text;
    while let Some(colon) = rest.find("://") {
        let end = rest[colon..].find(is_end).map_or(rest.len(), |length| colon + length);
        if let Some(scheme) = SCHEMES.iter().find(|scheme| rest[..colon].ends_with(**scheme)) {
            links.push(rest[colon - scheme.len()..end].to_owned());
        }
        rest = &rest[end..];
    }
    links
}

/// The address that a saved page says it came from.
pub(super) fn own_address(html: &str) -> Option<String> {
    OWN_ADDRESS.iter().find_map(|words| {
        let inside = html.find(words)?;
        let start = html[..inside].rfind('<')?;
        let length = html[start..].find('>')?;
        all(&html[start..start + length]).into_iter().next()
    })
}
