//! Tells when a compiler or a runtime fails because it is older than the source.

use harness_model::Language;

/// A language's extension, the version that a feature needs, and what an older tool says of each such
/// feature. A `*` stands for anything within the line.
const FEATURES: &[(&str, &str, &[&str])] = &[
    ("cpp", "Clang, which LeetCode compiles with", &["capture of variably-modified type"]),
    (
        "cpp",
        "G++ 14",
        &[
            "expected identifier before *this",
            "‘to’ is not a member of ‘std::ranges",
            "'to' is not a member of 'std::ranges",
            "print: No such file",
        ],
    ),
    (
        "cpp",
        "G++ 13",
        &[
            "format: No such file",
            "format* was not declared",
            "fold_left* is not a member",
            "contains* is not a member of *ranges",
            "iota* is not a member of *ranges",
            "zip* is not a member of *views",
            "enumerate* is not a member of *views",
            "pairwise* is not a member of *views",
            "adjacent* is not a member of *views",
        ],
    ),
    (
        "go",
        "Go 1.23",
        &[
            "undefined: slices.Sorted",
            "undefined: slices.Repeat",
            "undefined: slices.Backward",
            "undefined: maps.Keys",
        ],
    ),
    (
        "go",
        "Go 1.22",
        &["cannot range over * int", "undefined: cmp.Or", "undefined: slices.Concat"],
    ),
    (
        "go",
        "Go 1.21",
        &[
            "undefined: min",
            "undefined: max",
            "undefined: clear",
            "package slices is not in",
            "package maps is not in",
            "package cmp is not in",
        ],
    ),
    (
        "java",
        "Java 21",
        &[
            "symbol: *method getFirst()",
            "symbol: *method getLast()",
            "symbol: *method removeFirst()",
            "symbol: *method removeLast()",
            "symbol: *method addFirst(",
            "symbol: *method addLast(",
            "symbol: *method reversed()",
            "symbol: *method clamp(",
            "symbol: *method ceilDiv(",
            "symbol: *method repeat(",
            "preview feature",
        ],
    ),
    ("java", "Java 22", &["'_' is a keyword"]),
    (
        "cs",
        "the .NET SDK, since Mono's compiler stops at C# 7",
        &[
            "`PriorityQueue' could not be found",
            "`BitOperations' does not exist",
            "Unexpected symbol `^'",
            "Unexpected symbol `['",
            "Unexpected symbol `switch'",
            "Unexpected symbol `=>'",
            "Unexpected symbol `..'",
            "Unexpected symbol `.'",
            "Unexpected symbol `(', expecting",
            "Unexpected symbol `)', expecting `(', `[', or `{'",
            "Unexpected symbol `)', expecting `(' or `type'",
            "Unexpected symbol `>'",
            "CS1526",
            "CS8124",
            "CS0589",
            "CS0584",
            "CS1644",
        ],
    ),
    (
        "kt",
        "Kotlin 1.4",
        &[
            "unresolved reference: maxOrNull",
            "unresolved reference: minOrNull",
            "unresolved reference: maxOf",
            "unresolved reference: minOf",
            "unresolved reference: sumOf",
            "unresolved reference: removeLast",
            "unresolved reference: removeFirst",
            "unresolved reference: countOneBits",
        ],
    ),
    ("kt", "Kotlin 1.9", &["0..<"]),
    (
        "kt",
        "Kotlin 1.5",
        &[
            "unresolved reference: code",
            "unresolved reference: digitToInt",
            "unresolved reference: lowercase",
            "unresolved reference: uppercase",
        ],
    ),
    (
        "py",
        "Python 3.12",
        &[
            "name 'batched' is not defined",
            "name 'sumprod' is not defined",
            "has no attribute 'batched'",
            "f-string: unmatched",
            "f-string: expecting '}'",
        ],
    ),
    (
        "py",
        "Python 3.10",
        &[
            "name 'pairwise' is not defined",
            "has no attribute 'bit_count'",
            "bisect*keyword argument",
            "'key' is an invalid keyword argument for bisect",
        ],
    ),
    (
        "py",
        "Python 3.14",
        &["name 'heappush_max' is not defined", "name 'heapify_max' is not defined"],
    ),
    ("js", "Node.js 20", NODE_20),
    ("js", "Node.js 22", NODE_22),
    ("ts", "Node.js 20", NODE_20),
    ("ts", "Node.js 22", NODE_22),
];
const NODE_20: &[&str] = &[
    ".toSorted is not a function",
    ".toReversed is not a function",
    ".toSpliced is not a function",
];
const NODE_22: &[&str] = &[
    ".groupBy is not a function",
    ".union is not a function",
    ".intersection is not a function",
    ".difference is not a function",
];

fn fits(line: &str, pattern: &str) -> bool {
    let mut pieces = pattern.split('*');
    let rest = pieces.try_fold(line, |rest, piece| Some(rest.split_once(piece)?.1));
    // `min` must not be found in `minimum`.
    let is_word = |c: char| c.is_alphanumeric();
    rest.is_some_and(|rest| !(pattern.ends_with(is_word) && rest.starts_with(is_word)))
}

/// A hint for what a tool of this language said, if a newer one might not say it.
pub fn too_new(language: &Language, said: &str) -> Option<String> {
    let is_said = |pattern: &&str| said.lines().any(|line| fits(line, pattern));
    let mut features = FEATURES.iter().filter(|(extension, ..)| language.has_extension(extension));
    let (_, version, _) = features.find(|(.., patterns)| patterns.iter().any(is_said))?;
    Some(format!(
        "this may be too new for the installed tools: it looks like something that needs {version}; `[languages.{}]` in harness.toml can name others",
        language.name
    ))
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn a_pattern_ends_where_a_word_does() {
        assert!(fits("a.go:3:9: undefined: min", "undefined: min"));
        assert!(!fits("a.go:3:9: undefined: minimum", "undefined: min"));
        assert!(fits("cannot range over n (variable of type int)", "cannot range over * int"));
    }
}
