//! Tells when a compiler or a runtime fails because it is older than the source.

use harness_model::Language;

/// The features of a language that came with one version of its tools.
struct NewFeatures {
    /// One of the language's extensions.
    extension: &'static str,
    /// The version that the features need, as the hint names it.
    needs: &'static str,
    /// What an older tool says of each feature. A `*` stands for anything within the line.
    patterns: &'static [&'static str],
}

/// The first of these that matches gives the hint.
const FEATURES: &[NewFeatures] = &[
    NewFeatures {
        extension: "cpp",
        needs: "Clang, which LeetCode compiles with",
        patterns: &["capture of variably-modified type"],
    },
    NewFeatures {
        extension: "cpp",
        needs: "G++ 14",
        patterns: &[
            "expected identifier before *this",
            "‘to’ is not a member of ‘std::ranges",
            "'to' is not a member of 'std::ranges",
        ],
    },
    NewFeatures {
        extension: "cpp",
        needs: "G++ 13",
        patterns: &[
            "format* was not declared",
            "fold_left* is not a member",
            "contains* is not a member of *ranges",
            "iota* is not a member of *ranges",
            "zip* is not a member of *views",
            "enumerate* is not a member of *views",
            "pairwise* is not a member of *views",
            "adjacent* is not a member of *views",
        ],
    },
    NewFeatures {
        extension: "cpp",
        needs: "a later libc++, or GCC",
        patterns: &["named * in namespace 'std::ranges", "undeclared identifier 'views'"],
    },
    NewFeatures {
        extension: "cpp",
        needs: "GCC",
        patterns: &["variable-sized object may not be initialized"],
    },
    NewFeatures {
        extension: "go",
        needs: "Go 1.23",
        patterns: &[
            "undefined: slices.Sorted",
            "undefined: slices.Repeat",
            "undefined: slices.Backward",
            "undefined: maps.Keys",
        ],
    },
    NewFeatures {
        extension: "go",
        needs: "Go 1.22",
        patterns: &["cannot range over * int", "undefined: cmp.Or", "undefined: slices.Concat"],
    },
    NewFeatures {
        extension: "go",
        needs: "Go 1.21",
        patterns: &[
            "undefined: min",
            "undefined: max",
            "undefined: clear",
            "package slices is not in",
            "package maps is not in",
            "package cmp is not in",
        ],
    },
    NewFeatures {
        extension: "java",
        needs: "Java 21",
        patterns: &[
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
    },
    NewFeatures { extension: "java", needs: "Java 22", patterns: &["'_' is a keyword"] },
    NewFeatures {
        extension: "cs",
        needs: "the .NET SDK, since Mono's compiler stops at C# 7",
        patterns: &[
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
    },
    NewFeatures {
        extension: "kt",
        needs: "Kotlin 1.4",
        patterns: &[
            "unresolved reference: maxOrNull",
            "unresolved reference: minOrNull",
            "unresolved reference: maxOf",
            "unresolved reference: minOf",
            "unresolved reference: sumOf",
            "unresolved reference: removeLast",
            "unresolved reference: removeFirst",
            "unresolved reference: countOneBits",
        ],
    },
    NewFeatures { extension: "kt", needs: "Kotlin 1.9", patterns: &["0..<"] },
    NewFeatures {
        extension: "kt",
        needs: "Kotlin 1.5",
        patterns: &[
            "unresolved reference: code",
            "unresolved reference: digitToInt",
            "unresolved reference: lowercase",
            "unresolved reference: uppercase",
        ],
    },
    NewFeatures {
        extension: "py",
        needs: "Python 3.12",
        patterns: &[
            "name 'batched' is not defined",
            "name 'sumprod' is not defined",
            "has no attribute 'batched'",
            "f-string: unmatched",
            "f-string: expecting '}'",
        ],
    },
    NewFeatures {
        extension: "py",
        needs: "Python 3.10",
        patterns: &[
            "name 'pairwise' is not defined",
            "has no attribute 'bit_count'",
            "bisect*keyword argument",
            "'key' is an invalid keyword argument for bisect",
        ],
    },
    NewFeatures {
        extension: "py",
        needs: "Python 3.14",
        patterns: &["name 'heappush_max' is not defined", "name 'heapify_max' is not defined"],
    },
    NewFeatures { extension: "js", needs: "Node.js 20", patterns: NODE_20 },
    NewFeatures { extension: "js", needs: "Node.js 22", patterns: NODE_22 },
    NewFeatures { extension: "ts", needs: "Node.js 20", patterns: NODE_20 },
];
const NODE_20: &[&str] = &[
    ".toSorted is not a function",
    ".toReversed is not a function",
    ".toSpliced is not a function",
];
const NODE_22: &[&str] = &[
    ".union is not a function",
    ".intersection is not a function",
    ".difference is not a function",
    ".symmetricDifference is not a function",
    ".isSubsetOf is not a function",
    ".isSupersetOf is not a function",
    ".isDisjointFrom is not a function",
];

/// A hint for the error messages of one of this language's tools, if a newer version might not give them.
pub fn too_new(language: &Language, messages: &str) -> Option<String> {
    let features = FEATURES.iter().find(|features| {
        language.has_extension(features.extension) && has_any_pattern(messages, features.patterns)
    })?;
    Some(format!(
        "this may be too new for the installed tools: it looks like something that needs {}; `[languages.{}]` in harness.toml can name others",
        features.needs, language.name
    ))
}

/// Whether some line of a tool's messages has one of these patterns.
pub fn has_any_pattern(messages: &str, patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| messages.lines().any(|line| has_pattern(line, pattern)))
}

/// Whether the line has the pieces between the pattern's `*`s, in order.
fn has_pattern(line: &str, pattern: &str) -> bool {
    let mut rest = line;
    for piece in pattern.split('*') {
        let Some((_, after_piece)) = rest.split_once(piece) else { return false };
        rest = after_piece;
    }
    // `min` must not be found in `minimum`.
    let ends_within_a_word =
        pattern.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
    !ends_within_a_word
}

#[cfg(test)]
mod tests {
    use super::has_pattern;

    #[test]
    fn a_pattern_ends_where_a_word_does() {
        assert!(has_pattern("a.go:3:9: undefined: min", "undefined: min"));
        assert!(!has_pattern("a.go:3:9: undefined: minimum", "undefined: min"));
        assert!(has_pattern(
            "cannot range over n (variable of type int)",
            "cannot range over * int"
        ));
    }
}
