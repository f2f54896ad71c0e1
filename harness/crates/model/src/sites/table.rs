//! The sites that the harness knows. The manual's page on sites says where each fact comes from.

use std::time::Duration;

use harness_base::units::Bytes;
use harness_compare::Mode;

use super::{Increase, Site, SiteLanguage};
use crate::RaisedLimits;

/// Every site, in the order of the manual.
pub static SITES: [&Site; 10] = [
    &CODEFORCES,
    &ATCODER,
    &BOJ,
    &TESTCASE_AC,
    &KATTIS,
    &LEETCODE,
    &CSES,
    &USACO,
    &LUOGU,
    &HACKER_CUP,
];

const CODEFORCES: Site = Site {
    name: "codeforces",
    title: "Codeforces",
    hosts: &["codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"],
    links: &[
        "contest/*/problem/*",
        "(gym)/*/problem/*",
        "problemset/problem/*/*",
        "gymProblem/*/*",
        "(acmsguru)/problem/_/*",
    ],
    mode: Some(Mode::TokensOrFigure),
    languages: &[
        SiteLanguage { has_windows_formats: true, ..SiteLanguage::of("c") },
        SiteLanguage { has_windows_formats: true, ..SiteLanguage::of("cpp") },
    ],
    ..Site::PLAIN
};

const ATCODER: Site = Site {
    name: "atcoder",
    title: "AtCoder",
    hosts: &["atcoder.jp"],
    // A task's id, such as `abc100_a`, has its contest's in it.
    links: &["tasks/*"],
    mode: Some(Mode::TokensOrFigure),
    languages: &[
        SiteLanguage {
            define: Some("-DATCODER"),
            raised_limits: RaisedLimits {
                gcc: &[
                    "-fconstexpr-depth=2147483647",
                    "-fconstexpr-loop-limit=2147483647",
                    "-fconstexpr-ops-limit=2147483647",
                ],
                clang: &["-fconstexpr-depth=2147483647", "-fconstexpr-steps=2147483647"],
            },
            ..SiteLanguage::of("cpp")
        },
        SiteLanguage { env: &["PYTHONINTMAXSTRDIGITS=0"], ..SiteLanguage::of("py") },
    ],
    ..Site::PLAIN
};

/// Baekjoon Online Judge.
pub const BOJ: Site = Site {
    name: "boj",
    title: "BOJ",
    hosts: &["acmicpc.net", "boj.kr"],
    links: &["contest/problem/*/*", "problem/*"],
    mode: Some(Mode::LinesOrSpaces),
    languages: &[
        BOJ_C,
        BOJ_CPP,
        SiteLanguage { time: times(3.0, 2), memory: megabytes(2.0, 32), ..SiteLanguage::of("py") },
        SiteLanguage {
            runtime: "pypy",
            time: times(3.0, 2),
            memory: megabytes(2.0, 128),
            ..SiteLanguage::of("py")
        },
        BOJ_JAVA,
        SiteLanguage { extension: "kt", define: BOJ_KOTLIN.define, ..BOJ_JAVA },
        SiteLanguage { extension: "cs", ..BOJ_JAVA },
        SiteLanguage { time: times(3.0, 2), memory: megabytes(2.0, 0), ..SiteLanguage::of("js") },
        SiteLanguage { time: times(1.0, 2), memory: megabytes(1.0, 512), ..SiteLanguage::of("go") },
        SiteLanguage { memory: megabytes(1.0, 16), ..SiteLanguage::of("rs") },
    ],
    ..Site::PLAIN
};
const BOJ_C: SiteLanguage = SiteLanguage { define: Some("-DBOJ"), ..SiteLanguage::of("c") };
const BOJ_CPP: SiteLanguage = SiteLanguage { extension: "cpp", ..BOJ_C };
const BOJ_KOTLIN: SiteLanguage = SiteLanguage { define: Some("-DBOJ=1"), ..SiteLanguage::of("kt") };
const BOJ_JAVA: SiteLanguage =
    SiteLanguage { time: times(2.0, 1), memory: megabytes(2.0, 16), ..SiteLanguage::of("java") };

/// The rules of testcase.ac for a problem that is not from BOJ.
pub const TESTCASE_AC: Site = Site {
    name: "testcase-ac",
    title: "testcase.ac",
    mode: BOJ.mode,
    languages: &[BOJ_C, BOJ_CPP, BOJ_KOTLIN],
    ..Site::PLAIN
};

const KATTIS: Site = Site {
    name: "kattis",
    title: "Kattis",
    hosts: &["kattis.com"],
    links: &["problems/*", "challenge/*"],
    mode: Some(Mode::TokensOrFigure),
    ignores_case: true,
    ..Site::PLAIN
};

const LEETCODE: Site = Site {
    name: "leetcode",
    title: "LeetCode",
    hosts: &["leetcode.com", "leetcode.cn", "leetcode-cn.com"],
    links: &["problems/*"],
    ..Site::PLAIN
};

const CSES: Site = Site {
    name: "cses",
    title: "CSES",
    hosts: &["cses.fi"],
    links: &["problemset/task/*", "*/task/*"],
    mode: Some(Mode::TokensOrFigure),
    ..Site::PLAIN
};

const USACO: Site = Site {
    name: "usaco",
    title: "USACO",
    hosts: &["usaco.org"],
    links: &["cpid/*"],
    // Competitive Companion sends the four seconds that only Java and Python get.
    imported_time_limit: Some(Duration::from_secs(2)),
    languages: &[
        SiteLanguage { time: times(2.0, 0), ..SiteLanguage::of("java") },
        SiteLanguage { time: times(2.0, 0), ..SiteLanguage::of("py") },
    ],
    ..Site::PLAIN
};

const LUOGU: Site = Site {
    name: "luogu",
    title: "Luogu",
    hosts: &["luogu.com.cn", "luogu.com", "luogu.org"],
    links: &["problem/*"],
    ..Site::PLAIN
};

const HACKER_CUP: Site = Site {
    name: "hacker-cup",
    title: "Hacker Cup",
    hosts: &["facebook.com"],
    links: &["hacker-cup/*/*/problems/*"],
    mode: Some(Mode::TokensOrFigure),
    ..Site::PLAIN
};

const fn times(factor: f64, extra_seconds: u64) -> Option<Increase<Duration>> {
    Some(Increase { factor, extra: Duration::from_secs(extra_seconds) })
}

const fn megabytes(factor: f64, extra_mb: u64) -> Option<Increase<Bytes>> {
    Some(Increase { factor, extra: Bytes::from_mb(extra_mb) })
}
