//! Names for imported problems. Each is one plain word, so it cannot be a path out of the root.

use harness_model::{Link, Site};

use crate::discover::contest_of;

/// The most characters in a [`slug`].
const LONGEST_SLUG: usize = 60;

/// Parts of a host's name that say nothing about which judge it is.
const FILLER_LABELS: [&str; 10] =
    ["www", "open", "judge", "mirror", "com", "edu", "gov", "net", "org", "github"];

/// A shorter part of a host's name, such as the `ac` of `ac.jp`, is not taken for a judge's name.
const SHORTEST_SITE_NAME: usize = 3;

/// Parts of a link's path that say nothing about which problem it is.
const FILLER_PARTS: [&str; 10] = [
    "problem",
    "problems",
    "problemset",
    "contest",
    "contests",
    "task",
    "tasks",
    "description",
    "statement",
    "view",
];
/// A part of a path with one of these endings is a page that serves any problem, such as `show.php`.
const PAGE_ENDINGS: [&str; 4] = [".php", ".aspx", ".jsp", ".rb"];
/// The keys of a query whose values are a contest's id, which comes before the problem's.
const CONTEST_KEYS: [&str; 3] = ["cid", "contestid", "contest_id"];

/// The names that a problem may get, the best first and without end. For a link that gives
/// `boj-1000` and the title `A+B`, they are `boj-1000`, `boj-1000-a-b`, `boj-1000-a-b-2` and so on.
/// If the link gives no name, they are `a-b`, `a-b-2` and so on.
pub fn candidates(url: Option<&str>, title: &str) -> impl Iterator<Item = String> + use<> {
    let mut unnumbered = Vec::new();
    let mut full_name = slug(title);
    if let Some(from_url) = url.and_then(name_from_url) {
        full_name = format!("{from_url}-{full_name}");
        unnumbered.push(from_url);
    }
    unnumbered.push(full_name.clone());
    let numbered = (2..).map(move |number| format!("{full_name}-{number}"));
    unnumbered.into_iter().chain(numbered)
}

/// The name that an import would give the problem at this link, if that is another problem of the same
/// contest than the one named. So it is in a copy of `codeforces-1-c1` that is called `codeforces-1-c2`.
pub fn sibling_at_link(name: &str, url: &str) -> Option<String> {
    let own_name = name.rsplit('/').next()?.to_lowercase();
    let linked = name_from_url(url)?;
    let is_sibling = contest_of(&own_name)? == contest_of(&linked)? && own_name != linked;
    if is_sibling { Some(linked) } else { None }
}

/// The words of a text, in any script, in lower case and joined by `-`. A text with no words gives
/// `problem`.
pub fn slug(text: &str) -> String {
    let words: Vec<&str> = text
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        return "problem".to_owned();
    }
    words.join("-").to_lowercase().chars().take(LONGEST_SLUG).collect()
}

/// The judge and the problem's id, such as `boj-1000` or `codeforces-954-g`. It is `None` if the
/// link has no id.
fn name_from_url(url: &str) -> Option<String> {
    let link = Link::parse(url)?;
    let judge = Site::of_link(url).map_or(site_name(link.host), |site| site.name);
    let mut ids = match Site::problem_at(url) {
        Some((_, ids)) => ids,
        None => guess_ids(&link),
    };
    // The problem's own id comes last, so a name that is too long loses the ids before that.
    while ids.len() > 1 && judge.len() + "-".len() + ids.join("-").len() > LONGEST_SLUG {
        ids.remove(0);
    }
    if ids.is_empty() { None } else { Some(slug(&format!("{judge} {}", ids.join(" ")))) }
}

/// What may be ids in a link of a form that the table of sites does not have.
fn guess_ids<'a>(link: &Link<'a>) -> Vec<&'a str> {
    let mut ids = ids_in_path(link.path);
    ids.extend(ids_in_query(link.query));
    // A single-page application keeps its own path after the `#`, as in `#problem/B`.
    if link.fragment.contains('/') {
        ids.extend(ids_in_path(link.fragment));
    }
    ids
}

/// The last telling part of a host's name before its top-level domain, such as `timus` in
/// `acm.timus.ru`. If there is none, it is the whole name.
fn site_name(host: &str) -> &str {
    let mut labels = host.rsplit('.').skip(1);
    let site =
        labels.find(|label| label.len() >= SHORTEST_SITE_NAME && !FILLER_LABELS.contains(label));
    site.unwrap_or(host)
}

/// The parts of a path that may tell which problem it is. For example, `contest/954/problem/G`
/// gives `954` and `G`.
fn ids_in_path(path: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = path.split('/').collect();
    parts.retain(|part| !part.is_empty() && !FILLER_PARTS.contains(part));
    parts.retain(|part| !PAGE_ENDINGS.iter().any(|ending| part.ends_with(ending)));
    parts
}

/// The values in a query whose keys are named like an id: `page=view&cpid=1011` gives `1011`.
fn ids_in_query(query: &str) -> Vec<&str> {
    let mut ids = Vec::new();
    for (key, value) in query.split('&').filter_map(|pair| pair.split_once('=')) {
        let key = key.to_lowercase();
        if CONTEST_KEYS.contains(&key.as_str()) {
            ids.insert(0, value);
        } else if key.ends_with("id") || key.starts_with("id_") || key == "problem" || key == "num"
        {
            ids.push(value);
        }
    }
    ids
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
            ("https://codeforces.com/gym/100524/problem/A", "codeforces-gym-100524-a"),
            (
                "https://m1.codeforces.com/edu/course/2/lesson/4/1/practice/contest/273169/problem/A",
                "codeforces-273169-a",
            ),
            ("https://open.kattis.com/contests/nhty9t/problems/oktalni", "kattis-oktalni"),
            ("https://www.luogu.com.cn/problem/P1001?contestId=5", "luogu-p1001"),
            ("https://cses.fi/problemset/task/1729", "cses-1729"),
            (
                "https://www.facebook.com/codingcompetitions/hacker-cup/2019/qualification-round/problems/A1",
                "hacker-cup-2019-qualification-round-a1",
            ),
            (
                "https://acm.hdu.edu.cn/contests/contest_showproblem.php?pid=1001&cid=26",
                "hdu-26-1001",
            ),
            ("http://ybt.ssoier.cn:8088/problem_show.php?pid=1006", "ssoier-1006"),
            (
                "https://a.io/practice/basic-programming/input-output/basics-of-input-output/check-2/",
                "a-io-input-output-basics-of-input-output-check-2",
            ),
            ("https://vjudge.net/contest/7#problem/B", "vjudge-7-b"),
            ("https://acm.timus.ru/problem.aspx?space=1&num=1000", "timus-1000"),
            ("https://example.com/../../etc/%2e%2e", "example-etc-2e-2e"),
        ] {
            assert_eq!(name_from_url(url).as_deref(), Some(name));
        }
    }

    #[test]
    fn a_slug_keeps_only_the_words_of_a_title() {
        assert_eq!(slug("A. 불 끄기!"), "a-불-끄기");
        assert_eq!(slug("../.."), "problem");
    }
}
