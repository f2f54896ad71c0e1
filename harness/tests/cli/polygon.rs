//! The points, groups, generators and graders of a Polygon package.

use crate::support::{SUM_SH, Site, has};

/// A sum that is right only if its first number is below 3.
const BELOW_3: &str = "read a b; echo $((a < 3 ? a + b : 0))";

/// A package of sums with three tests, whose first numbers are 1, 2 and 3. `s/a.sh` is right, and
/// `s/b.sh` fails the last test. In its `problem.xml`, `testset` goes inside `<testset>`, and `rest`
/// comes after `<judging>`.
fn package(testset: &str, rest: &str, files: &[(&str, &str)]) -> Site {
    let site = Site::new();
    let xml = format!(
        r#"<problem><judging><testset name="tests"><time-limit>30000</time-limit><test-count>3</test-count>{testset}</testset></judging>{rest}</problem>"#
    );
    for a in 1..=3 {
        site.file(format!("problems/p/tests/0{a}"), format!("{a} 1\n"))
            .file(format!("problems/p/tests/0{a}.a"), format!("{}\n", a + 1));
    }
    site.with_shell("")
        .files("problems/p", &[("problem.xml", &xml), ("s/a.sh", SUM_SH), ("s/b.sh", BELOW_3)])
        .files("problems/p", files);
    site
}

/// The `<assets>` element. `helpers` is XML, and each solution is a tag and the name of a file in `s/`.
fn assets(helpers: &str, solutions: &[(&str, &str)]) -> String {
    let mut elements = String::new();
    for (tag, source) in solutions {
        elements += &format!(r#"<solution tag="{tag}"><source path="s/{source}"/></solution>"#);
    }
    format!("<assets>{helpers}<solutions>{elements}</solutions></assets>")
}

#[test]
fn groups_have_their_policies_and_dependencies() {
    let tests = r#"<tests><test group="x" points="10.0"/><test group="y" points="20"/><test group="y" points="30"/></tests>"#;
    for (groups, expected) in [
        ("", "b.sh 30/60, x AC 10, y WA 20"),
        (r#"<group name="y" points-policy="complete-group"/>"#, "b.sh 10/60, x AC 10, y WA 0"),
        (
            r#"<group name="x" points="15" points-policy="complete-group"><dependencies><dependency group="y"/></dependencies></group>"#,
            "b.sh 20/65, x WA 0, y WA 20",
        ),
    ] {
        let site = package(
            &format!("{tests}<groups>{groups}</groups>"),
            &assets("", &[("rejected", "b.sh")]),
            &[],
        );
        assert_eq!(site.json(&[]).exits(0).scores(), [expected]);
    }
    let circle = r#"<groups><group name="x"><dependencies><dependency group="x"/></dependencies></group></groups>"#;
    package(&format!("{tests}{circle}"), "", &[])
        .run(&[])
        .exits(2)
        .says("the group `x` depends on itself");
}

#[test]
fn a_checkers_points_are_out_of_the_tests_or_else_of_the_answers() {
    let checker = [(
        "c.sh",
        "if cmp -s \"$2\" \"$3\"; then echo points 10; else echo points 1; fi >&2; exit 7",
    )];
    let rest = assets(
        r#"<checker><source path="c.sh"/></checker>"#,
        &[("main", "a.sh"), ("wrong-answer", "b.sh")],
    );
    for points in ["10.0", "0.0"] {
        let tests = format!("<tests>{}</tests>", format!(r#"<test points="{points}"/>"#).repeat(3));
        assert_eq!(
            package(&tests, &rest, &checker).json(&[]).exits(0).scores(),
            ["a.sh 30/30", "b.sh 21/30"]
        );
    }
    let site = package(
        r#"<tests><test points="50"/><test points="0"/><test points="50"/></tests>"#,
        &rest,
        &checker,
    );
    let xml = site
        .read("problems/p/problem.xml")
        .replace("<judging", r#"<judging treat-points-from-checker-as-percent="true""#);
    assert_eq!(
        site.file("problems/p/problem.xml", xml).json(&[]).exits(1).scores(),
        ["a.sh 10/100", "b.sh 5.5/100"]
    );
}

#[test]
fn validators_are_given_the_group_and_are_held_to_their_own_tests() {
    let tests = r#"<tests><test group="small"/><test group="large"/><test group="small"/></tests>"#;
    let own = r#"<testset><test-count>1</test-count><input-path-pattern>v/%d</input-path-pattern><tests><test verdict="invalid" group="small"/></tests></testset>"#;
    let rest = assets(
        &format!(r#"<validators><validator><source path="v.sh"/>{own}</validator></validators>"#),
        &[("main", "a.sh")],
    );
    let validator = "read a b; case \"$*\" in *'--group small') [ $a -lt 3 ];; esac";
    let site = package(tests, &rest, &[("v.sh", validator), ("v/1", "9 9\n")]);
    site.run(&[]).exits(2).says("tests/03 is not a legal input");
    site.run(&["--group", "large"]).exits(0).says("1/1");
    site.file("problems/p/v.sh", "true")
        .run(&[])
        .exits(2)
        .says("v/1 is meant to be an invalid input, and is accepted");
}

#[test]
fn a_tag_forbids_other_failures() {
    let solutions =
        [("wrong-answer", "mixed.sh"), ("rejected", "also.sh"), ("wrong-answer", "b.sh")];
    let extra =
        r#"<source path="s/b.sh"/><extra-tags><extra-tag group="x" tag="accepted"/></extra-tags>"#;
    let rest = assets("", &solutions).replace(r#"<source path="s/b.sh"/>"#, extra);
    let mixed = "read a b; [ $a = 1 ] && echo 0";
    let site = package(
        r#"<tests><test group="x"/><test/><test group="x"/></tests>"#,
        &rest,
        &[("s/mixed.sh", mixed), ("s/also.sh", mixed)],
    );
    let ran = site
        .json(&[])
        .exits(1)
        .says("expected no RE, and case 02 has it")
        .says("expected no WA in group x");
    assert_eq!(ran.failing(), ["mixed.sh", "b.sh"]);
}

#[test]
fn generated_tests_are_made_from_their_commands() {
    let tests = r#"<tests><test method="manual"/><test cmd="gen 5 'x y'" method="generated"/><test cmd="many 7" from-file="3" method="generated"/></tests>"#;
    let files = r#"<files><executables><executable><source path="f/gen.sh"/></executable><executable><source path="f/many.sh"/></executable></executables></files>"#;
    let site = package(
        tests,
        &format!("{files}{}", assets("", &[("main", "a.sh")])),
        &[("f/gen.sh", "echo $1 $#"), ("f/many.sh", "echo noise; echo $1 1 > 3")],
    );
    for name in ["02", "02.a", "03", "03.a"] {
        std::fs::remove_file(site.path(format!("problems/p/tests/{name}"))).unwrap();
    }
    let cases = site.json(&["-v"]).exits(0).cases();
    assert_eq!(cases[1]["details"]["input"][0], "5 2");
    assert_eq!(cases[2]["details"]["output"][0], "8");
    site.file("problems/p/f/many.sh", "true")
        .run(&[])
        .exits(2)
        .says("`many.sh 7` wrote no file `3`");
}

#[test]
fn the_main_solution_gives_an_interactive_test_its_answer() {
    let helpers =
        r#"<checker><source path="c.sh"/></checker><interactor><source path="i.sh"/></interactor>"#;
    let files =
        [("i.sh", "cat \"$1\"; read sum; echo $sum > \"$2\""), ("c.sh", "cmp -s \"$2\" \"$3\"")];
    let site = package("", &assets(helpers, &[("main", "a.sh"), ("wrong-answer", "b.sh")]), &files);
    for test in 1..=3 {
        std::fs::remove_file(site.path(format!("problems/p/tests/0{test}.a"))).unwrap();
    }
    site.run(&[]).exits(0).says("3 answers from a.sh").says("2/3");
}

#[test]
fn a_source_has_its_version_and_its_grader() {
    if has(&["g++", "python3"]) {
        let resource = |types: &str, path: &str| {
            format!(
                r#"<file for-types="{types}" path="{path}"><assets><asset name="solution"/></assets></file>"#
            )
        };
        let rest = format!(
            r#"<files><resources>{}{}</resources></files><assets><solutions>
            <solution tag="main"><source path="s/old.cpp" type="cpp.g++14"/></solution>
            <solution tag="accepted"><source path="s/new.cpp" type="cpp.gcc13-64-winlibs-g++20"/></solution>
            <solution tag="accepted"><source path="s/mine.py" type="python.3"/></solution></solutions><scorer/></assets>"#,
            resource("cpp.*", "f/grader.cpp"),
            resource("python.*", "f/grader.py")
        );
        let in_version = |year: &str| {
            format!(
                "static_assert(__cplusplus / 100 == {year}, \"\");\nint add(int a, int b) {{ return a + b; }}"
            )
        };
        let files = [
            (
                "f/grader.cpp",
                "#include <cstdio>\nint add(int, int);\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add(a, b)); }",
            ),
            ("f/grader.py", "import solution\nprint(solution.add(*map(int, input().split())))"),
            ("s/old.cpp", &in_version("2014")),
            ("s/new.cpp", &in_version("2020")),
            ("s/mine.py", "def add(a, b): return a + b"),
        ];
        let ran = package("", &rest, &files)
            .json(&[])
            .exits(0)
            .says("<scorer>, among the assets, is not read");
        assert_eq!(ran.verdicts(), ["old.cpp AC", "new.cpp AC", "mine.py AC"]);
    }
}
