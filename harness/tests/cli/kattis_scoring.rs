//! Scores in a Kattis package, by the legacy format's graders and by the newer one's aggregation.

use crate::kattis::{NEW, package};
use crate::support::Site;

/// An output validator that accepts a right output, with the input's first number as its score.
const SCORING_VALIDATOR: &str = "read got; read want < \"$2\"; [ $got = $want ] || exit 43; read a b < \"$1\"; echo $a > \"$3score.txt\"; exit 42";

/// A package with a sample and two secret groups of two cases, whose inputs start with 1, 2, 3 and
/// 4. Outside it, in the root, lies a solution `a.sh` that fails only the case with 3.
fn two_groups(yaml: &str, files: &[(&str, &str)]) -> Site {
    let site = package(yaml, files);
    for name in ["1.in", "1.ans"] {
        std::fs::remove_file(site.path(format!("problems/p/data/secret/{name}"))).unwrap();
    }
    for (name, a) in [
        ("sample/1", 0),
        ("secret/g1/1", 1),
        ("secret/g1/2", 2),
        ("secret/g2/1", 3),
        ("secret/g2/2", 4),
    ] {
        site.file(format!("problems/p/data/{name}.in"), format!("{a} 1\n"))
            .file(format!("problems/p/data/{name}.ans"), (a + 1).to_string());
    }
    site.file("a.sh", "read a b; echo $((a == 3 ? 0 : a + b))");
    site
}

/// The scores of the root's `a.sh`, such as `a.sh 40/100, g1 AC 40, g2 WA 0`.
fn score_of_mine(site: &Site) -> String {
    site.json(&["--solution", "a.sh"]).scores().remove(0).replace("secret/", "")
}

#[test]
fn the_default_grader_follows_its_flags() {
    let any = "on_reject: continue\ngrader_flags: accept_if_any_accepted";
    for (secret, groups, expected) in [
        ("", "", "a.sh 0/4, g1 AC 2, g2 WA 0"),
        (
            any,
            "on_reject: break\ngrader_flags: min\naccept_score: 30\nrange: 0 30",
            "a.sh 30/60, g1 AC 30, g2 WA 0",
        ),
        (
            any,
            "grader_flags: sum always_accept\nreject_score: -0.5",
            "a.sh 2.5/4, g1 AC 2, g2 AC 0.5",
        ),
        (
            "on_reject: continue\ngrader_flags: max always_accept",
            "grader_flags: avg\naccept_score: 8",
            "a.sh 8/8, g1 AC 8, g2 WA 4",
        ),
    ] {
        let files = [
            ("data/testdata.yaml", "grader_flags: ignore_sample"),
            ("data/secret/testdata.yaml", secret),
            ("data/secret/g1/testdata.yaml", groups),
            ("data/secret/g2/testdata.yaml", groups),
        ];
        assert_eq!(score_of_mine(&two_groups("type: scoring", &files)), expected);
    }
    two_groups("type: scoring", &[("data/secret/testdata.yaml", "range: 0 3")])
        .run(&[])
        .exits(2)
        .says("secret scored 4, and its package allows at most 3");
}

#[test]
fn a_custom_grader_gets_the_validators_scores() {
    let files = [
        ("output_validators/v.sh", SCORING_VALIDATOR),
        (
            "graders/g.sh",
            "product=$1; while read verdict score; do [ $verdict = AC ] && product=$((product * score)); done; echo AC $product",
        ),
        ("data/testdata.yaml", "on_reject: continue\nrange: 0 1000"),
        ("data/secret/testdata.yaml", "grading: custom\ngrader_flags: 2"),
        ("submissions/partially_accepted/p.sh", "echo 3"),
    ];
    let site = two_groups("type: scoring\nvalidation: custom score", &files);
    assert_eq!(score_of_mine(&site), "a.sh 64/1000, g1 AC 4, g2 AC 8");
    // `p.sh` fails the sample, and without `ignore_sample` that makes its whole verdict WA.
    site.run(&[]).exits(1).says("expected a partial score, and got WA").says("192/1000 points");
    site.file("problems/p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample")
        .run(&[])
        .exits(0);
    let rejected =
        site.file("problems/p/graders/g.sh", "echo WA 0").json(&["--solution", "accepted/a.sh"]);
    assert_eq!(
        rejected.exits(1).says("the package's scorer gives WA").verdicts(),
        ["accepted/a.sh WA"]
    );
    site.file("problems/p/graders/g.sh", "echo fine")
        .run(&[])
        .exits(2)
        .says("the scorer g.sh printed `fine`");
}

#[test]
fn groups_aggregate_and_require_as_the_newer_format_says() {
    for (first, second, expected) in [
        ("max_score: 40", "max_score: 60", "a.sh 40/100, g1 AC 40, g2 WA 0"),
        (
            "max_score: 40\nscore_aggregation: min",
            "max_score: 60\nscore_aggregation: sum\nrequire_pass: [sample, secret/g1]",
            "a.sh 70/100, g1 AC 40, g2 WA 30",
        ),
    ] {
        let files =
            [("data/secret/g1/test_group.yaml", first), ("data/secret/g2/test_group.yaml", second)];
        assert_eq!(score_of_mine(&two_groups(&format!("{NEW}type: scoring"), &files)), expected);
    }
    let yaml = format!("{NEW}type: scoring");
    assert_eq!(score_of_mine(&two_groups(&yaml, &[])), "a.sh 75/100");
    let files = [
        ("data/secret/g1/test_group.yaml", "max_score: 40"),
        ("data/secret/g2/test_group.yaml", "max_score: 60\nrequire_pass: secret/g1"),
        ("submissions/rejected/r.sh", "read a b; echo $((a == 1 ? 0 : a + b))"),
        (
            "submissions/submissions.yaml",
            "rejected:\n  score: 0\naccepted:\n  secret/g*: {score: [40, 60]}",
        ),
    ];
    let site = two_groups(&yaml, &files);
    site.run(&[]).exits(0).says("g2 WA 0/60 (needs g1)");
    site.run(&["--group", "g1"]).exits(0).says("2/2");
    site.file(
        "problems/p/submissions/submissions.yaml",
        "rejected:\n  secret/g2: {permitted: [AC]}",
    )
    .run(&[])
    .exits(1)
    .says("needs a group that failed");
    site.file(
        "problems/p/submissions/submissions.yaml",
        "accepted:\n  secret/g2: {score: [0, 59]}",
    )
    .run(&[])
    .exits(1)
    .says("expected a score of 0 to 59 in secret/g2, and got 60");
    for (settings, says) in [
        ("", "this group needs a number"),
        ("max_score: 1\nrequire_pass: secret/g3", "is no group that comes before"),
        ("max_score: 70", "allows at most 100"),
    ] {
        site.file("problems/p/data/secret/g2/test_group.yaml", settings)
            .run(&[])
            .exits(2)
            .says(says);
    }
}

#[test]
fn a_validators_score_must_fit_its_group() {
    let multiplier = "echo 0.5 > \"$3score_multiplier.txt\"; exit 42";
    for (secret, validator, code, says) in [
        ("max_score: unbounded", SCORING_VALIDATOR, 0, "10 points"),
        ("max_score: 20\nscore_aggregation: min", SCORING_VALIDATOR, 0, "1/20 points"),
        ("", multiplier, 0, "50/100 points"),
        ("max_score: 8", SCORING_VALIDATOR, 2, "3 is more than the case's 2 points"),
        ("max_score: unbounded", "exit 42", 2, "it wrote no score.txt"),
        ("score_aggregation: pass-fail", multiplier, 2, "only passes or fails"),
        ("", "echo many > \"$3score.txt\"; exit 42", 2, "holds `many`"),
    ] {
        let files = [("data/secret/test_group.yaml", secret), ("output_validator/v.sh", validator)];
        two_groups(&format!("{NEW}type: scoring"), &files).run(&[]).exits(code).says(says);
    }
}
