//! Reads what a *checked build* reports on stderr, and puts it in plain words.
//!
//! Only the reports in the table below count. A checked build also stops for reasons that are no fault of
//! the solution, such as its larger stack frames, and reports things that no compiler makes use of.

use harness_base::text::visible_name;
use harness_exec::{CrashKind, Outcome};
use harness_model::Source;

use super::crash::{self, Cause};

/// A kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mistake {
    pub words: &'static str,
    /// Any of these in a report shows this mistake.
    markers: &'static [&'static str],
}

pub(crate) const OVERFLOW: Mistake = Mistake {
    words: "an integer overflows",
    markers: &[
        "signed integer overflow",
        "negation of",
        "places cannot be represented",
        "with overflow",
        "OverflowException",
    ],
};

/// Windows has no sanitizer's library, so its checked builds only stop.
const TRAP: Mistake =
    Mistake { words: "its behaviour is undefined, as after an overflow", markers: &[] };

/// The first that matches counts.
const MISTAKES: [Mistake; 13] = [
    Mistake {
        words: "a shift is by more bits than the type has, or by a negative number",
        markers: &["shift exponent", "attempt to shift"],
    },
    OVERFLOW,
    Mistake {
        words: "an element of an empty container is used",
        markers: &["empty container", "empty()", "called on an empty"],
    },
    Mistake {
        words: "an index is out of bounds",
        markers: &[
            "out of bounds",
            "out-of-bounds",
            "-buffer-overflow",
            "-buffer-underflow",
            "container-overflow",
            "size()",
        ],
    },
    Mistake {
        words: "an iterator is used beyond the ends of its container",
        markers: &["past-the-end", "start-of-sequence", "outside its valid range"],
    },
    Mistake {
        words: "memory is used after it has been freed or moved",
        markers: &["-use-after-", "singular iterator", "double-free"],
    },
    Mistake {
        words: "a function ends without returning a value",
        markers: &["without returning a value"],
    },
    Mistake { words: "a variable is read before it is set", markers: &["not a valid value for"] },
    Mistake {
        words: "a comparison function is not strict, as `<=` is not",
        markers: &["irreflexive", "strict-weak", "strict weak"],
    },
    Mistake {
        words: "a range that is not sorted is searched or merged",
        markers: &["not partitioned", "not sorted"],
    },
    Mistake { words: "the bits of zero are counted", markers: &["passing zero to"] },
    Mistake { words: "a number is divided by zero", markers: &["division by zero"] },
    Mistake {
        words: "memory is used that is not the program's",
        markers: &["AddressSanitizer: SEGV", "within null pointer", "of null pointer"],
    },
];

/// One report of a checked build.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub mistake: Mistake,
    /// The innermost line of the solution's source that the report names, from 1.
    pub line: Option<usize>,
    /// The report's own words, which often give the values.
    pub detail: String,
}

impl Finding {
    /// Such as ``an integer overflows at main.cpp:7, `sum += x;`: signed integer overflow: …``. `code` is
    /// the text of the line.
    pub fn describe(&self, file: &str, code: Option<&str>) -> String {
        let mut text = self.mistake.words.to_owned();
        if let Some(line) = self.line {
            text += &format!(" at {}:{line}", visible_name(file));
        }
        if let Some(code) = code {
            text += &format!(", `{}`", crash::quote(code));
        }
        if !self.detail.is_empty() {
            text += &format!(" ({})", self.detail);
        }
        text
    }
}

/// All that a checked build found in one run, in order.
pub(super) fn findings_in(outcome: &Outcome, source: &Source) -> Vec<Finding> {
    let mut findings = Vec::new();
    for Cause { words, trace } in crash::all_causes(&outcome.stderr.text()) {
        let shows =
            |mistake: &&Mistake| mistake.markers.iter().any(|marker| words.contains(marker));
        if let Some(&mistake) = MISTAKES.iter().find(shows) {
            let line = crash::find_line(&trace, source);
            findings.push(Finding { mistake, line, detail: detail_of(&words) });
        }
    }
    if findings.is_empty() && cfg!(windows) && outcome.crashed_with(CrashKind::Trap) {
        findings.push(Finding { mistake: TRAP, line: None, detail: String::new() });
    }
    findings
}

/// A report without the place and the signature that it begins with.
fn detail_of(report: &str) -> String {
    let mut detail = report;
    for prefix_end in ["runtime error: ", "Error: ", "]: ", ": attempt"] {
        if let Some(start) = detail.rfind(prefix_end) {
            let separator = prefix_end.find(": ").unwrap_or(0) + ": ".len();
            detail = &detail[start + separator..];
        }
    }
    crash::quote(detail.trim_end_matches('.'))
}
