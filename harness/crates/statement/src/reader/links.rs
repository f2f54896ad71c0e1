//! Finds the links in a statement.

/// A link ends at white space, or at one of these.
const LINK_ENDS: [char; 8] = ['"', '\'', '<', '>', '(', ')', '[', ']'];
/// The words by which a saved page gives its own address, each within the tag that has the address.
const OWN_ADDRESS: [&str; 3] = ["saved from url=", "rel=\"canonical\"", "\"og:url\""];

/// Every link in the text or in its markup, in order.
pub(super) fn all(text: &str) -> Vec<String> {
    let mut links = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || LINK_ENDS.contains(&c)) {
        if let Some(start) = word.find("https://").or_else(|| word.find("http://")) {
            links.push(word[start..].to_owned());
        }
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
