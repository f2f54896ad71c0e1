//! Names for imported problems. Each is one plain word, so it cannot be a path out of the root.

use std::path::Path;

use harness_base::disk::RealPath;
use harness_base::text::name_of;

const LONGEST: usize = 60;
/// Parts of a link that say nothing about which problem it is.
const FILLER: [&str; 13] = [
    "problem",
    "problem.aspx",
    "problems",
    "problemset",
    "contest",
    "contests",
    "task",
    "tasks",
    "description",
    "view",
    "index.php",
    "page",
    "viewproblem2",
];

/// Letters and digits of any script, in lower case, joined by `-`.
pub fn slug(text: &str) -> String {
    let words: Vec<&str> = text
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let slug: String = words.join("-").to_lowercase().chars().take(LONGEST).collect();
    if slug.is_empty() { "problem".to_owned() } else { slug }
}

/// The judge and the problem's id, such as `boj-1000` or `codeforces-954-g`.
fn of_url(url: &str) -> Option<String> {
    let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
    let (host, rest) = url.split_once("://")?.1.split_once('/')?;
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let is_generic = |label: &&str| {
        ["www", "open", "judge", "com", "co", "m1", "m2", "m3", "mirror"].contains(label)
    };
    let site = host
        .split('.')
        .rev()
        .skip(1)
        .find(|label| !is_generic(label) && label.len() > 2)
        .unwrap_or(host);
    let mut ids: Vec<&str> =
        path.split('/').filter(|part| !part.is_empty() && !FILLER.contains(part)).collect();
    match site {
        // An AtCoder task's id includes its contest's, so the last part is enough.
        "atcoder" => ids.drain(..ids.len().saturating_sub(1)).for_each(drop),
        "leetcode" => {
            ids = path
                .split_once("problems/")
                .and_then(|(_, rest)| rest.split('/').next())
                .into_iter()
                .collect()
        }
        _ => ids.extend(
            query
                .split('&')
                .filter_map(|pair| pair.split_once('='))
                .filter(|(key, _)| is_id_key(&key.to_lowercase()))
                .map(|(_, id)| id),
        ),
    }
    // A page that is one application keeps its own path after the `#`.
    let own_path = fragment.split('/').filter(|_| fragment.contains('/'));
    ids.extend(own_path.filter(|part| !part.is_empty() && !FILLER.contains(part)));
    (!ids.is_empty()).then(|| {
        slug(&format!("{} {}", if site == "acmicpc" { "boj" } else { site }, ids.join(" ")))
    })
}

fn is_id_key(key: &str) -> bool {
    key.ends_with("id") || key.starts_with("id_") || matches!(key, "problem" | "num")
}

/// The names that a problem may get, the best first: from its link, then with its title, then numbered.
pub fn candidates(url: Option<&str>, title: &str) -> impl Iterator<Item = String> + use<> {
    let (from_url, title) = (url.and_then(of_url), slug(title));
    let longest = from_url.as_ref().map_or_else(|| title.clone(), |name| format!("{name}-{title}"));
    let numbered =
        (1..).map(
            move |number| if number == 1 { longest.clone() } else { format!("{longest}-{number}") },
        );
    from_url.into_iter().chain(numbered)
}

/// `abc100/testcases/a.yml` is `abc100-a`.
pub fn of_cargo_compete(path: &Path, stem: &str) -> String {
    let real = path.real().unwrap_or_default();
    let package = real
        .parent()
        .filter(|folder| folder.ends_with("testcases"))
        .and_then(|folder| folder.parent()?.file_name());
    package.map_or_else(|| stem.to_owned(), |package| format!("{} {stem}", name_of(package)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_gives_the_judge_and_the_id() {
        for (url, name) in [
            ("https://www.acmicpc.net/problem/14939", "boj-14939"),
            ("https://codeforces.com/problemset/problem/954/G", "codeforces-954-g"),
            ("https://codeforces.com/contest/954/problem/G?locale=en#x", "codeforces-954-g"),
            ("https://atcoder.jp/contests/abc100/tasks/abc100_a", "atcoder-abc100_a"),
            ("https://leetcode.com/problems/two-sum/description/", "leetcode-two-sum"),
            ("http://www.usaco.org/index.php?page=viewproblem2&cpid=1011", "usaco-1011"),
            ("https://vjudge.net/contest/7#problem/B", "vjudge-7-b"),
            ("https://acm.timus.ru/problem.aspx?space=1&num=1000", "timus-1000"),
            ("https://example.com/../../etc/%2e%2e", "example-etc-2e-2e"),
        ] {
            assert_eq!(of_url(url).as_deref(), Some(name));
        }
        assert_eq!([slug("A. 불 끄기!"), slug("../..")], ["a-불-끄기", "problem"]);
    }
}
