use harness_base::testing::seeded;
use proptest::prelude::*;

use super::*;

const MULTI: &str = "# a comment\nt = int(1, 10^4)\nrepeat t {\n    n = int(1, 2*10^5, total = 2*10^5), k = int(1, n)\n    ints(n, -10^9, 10^9)\n}";
const GRID: &str =
    "let rows = int(1, 100), cols = int(1, 100)\narray(rows, array(cols, int(0, 1)))";
const SPECS: [&str; 16] = [
    MULTI,
    GRID,
    "repeat 3 { string(4, \"#O\") }",
    "n = int(1, 50), tree(n, weight = int(-5, 5))\nq = int(0, 9)\nrepeat q { u = int(1, n), int(u, n) }",
    "n = int(1, 50), m = int(n - 1, min(n * (n - 1) / 2, 200))\ngraph(n, m, connected)",
    "n = int(2, 30), m = int(0, 1000)\ngraph(n, m, directed, acyclic)",
    "n = int(1, 30), m = int(0, 60)\ngraph(n, m, directed, connected, loops, multi, weight = int(1, 1e9))",
    "n = int(1, 30), m = int(0, n - 1)\ngraph(n, m, acyclic)",
    "let n = int(1, 40)\ntree(n)",
    "n = int(0, 40)\npermutation(n)\nints(n, 1, 45, sorted, distinct)\nints(n, -3, 3, sorted), \"end\"",
    "q = int(1, 30)\nrepeat q {\n either { \"1\", int(1, 9) }\n or { \"2\", string(2, \"a-c-\") } or { choice(\"go left\", \"go\") }\n}",
    "real(-0.5, 2, 3), real(0, 1, 0), int(-10^30, 10^30)",
    "let n = int(1, 20)\nstring(n, \"a-z가\\\"\")\nints(2 * n + 1, 0, n)",
    "let n = int(1, 9)\nrepeat n { int(0, 9), choice(\"YES\", \"true\") }",
    "n = int(0, 9), k = int(2, n)\narray(n, string(k, \"ab \")), array(2, ints(k, 0, 5, distinct))",
    "n = int(1, 9)\nstring(n, \"ab \")\nint(1, 2)",
];

/// Each with a legal input. Its lines are separated by `/`.
const LATER_SPECS: [(&str, &str); 38] = [
    ("a = int(1, 9), b = int(1, 9) where a != b and (a + b) % 2 == 0", "1 3"),
    ("n = int(1, 9)\nrepeat n { x = int(1, 9) } where sum(x) <= 20 and max(x) > 2", "2/1/3"),
    ("n = int(1, 9)\na = ints(n, 1, 9)\nint(min(a), sum(a))", "2/4 5/9"),
    ("n = int(1, 9)\nrepeat n distinct { int(0, 3), int(0, 3) }", "2/1 1/1 2"),
    (
        "n = int(1, 9)\nrepeat n {\nx = int(1, 12), y = int(1, 12)\ndistinct(x)\ndistinct(y)\n}",
        "2/1 1/2 2",
    ),
    ("n = int(1, 9)\nrepeat n as i { ints(i - 1, 0, 9), i * 10 }", "3/10/7 20/1 2 30"),
    ("n = int(1, 9)\nrepeat n { l = int(previous(r, 0) + 1, 99), r = int(l, 99) }", "2/1 5/6 6"),
    ("n = int(1, 9)\nlist(n, x = int(0, previous(x, 50) - 1))", "3/9 4 0"),
    ("n = int(2, 20, step = 2), m = n / 2\nints(m, 1, 9)", "4 2/1 1"),
    (
        "join(int(0, 23, width = 2), \":\", int(0, 59, width = 2)), int(0, 99, width = 3)",
        "07:05 001",
    ),
    (
        "join(string(int(1, 3), \"a-c\"), \", \", real(-1, 1, 2), choice(\"x\", \"xy\"))",
        "ab, -0.50xy",
    ),
    (
        "list(4, int(0, 255), separator = \".\"), list(int(1, 5), int(0, 9), separator = \"\")",
        "1.20.0.255 007",
    ),
    ("n = int(1, 3) or int(10, 12)\nlist(n, -1 or int(5, 9) or \"x\")", "3/-1 x 5"),
    (
        "n = int(1, 9)\nints(n, 1, 20, lines, descending, distinct)\npermutation(n, from = 0, lines)",
        "2/5/4/1/0",
    ),
    ("n = int(1, 9)\nlist(n, string(int(1, 3), \"ab\"), lines, distinct)", "2/a/ab"),
    ("n = int(1, 9)\nparents(n, ordered)\nparents(n)", "3/1 2/3 1"),
    ("n = int(1, 9)\nparents(n, root = -1, anywhere, from = 0, lines)", "3/2/2/-1"),
    (
        "n = int(1, 9), m = int(0, n * (n - 1) / 2)\ngraph(n, m, ordered, from = 0)\ntree(n, ordered)",
        "2 1/0 1/1 2",
    ),
    (
        "r = int(1, 5), c = int(2, 5)\ngrid(r, c, \".#\", exactly(\"S\", 1), exactly(\"E\", int(1, 3)))",
        "2 2/SE/E#",
    ),
    ("n = int(1, 5)\ngrid(n, n, int(1, 9), symmetric, diagonal = 0)", "2/0 4/4 0"),
    ("n = int(3, 5)\ngrid(n, n, \"a-c\", spaced, border = \"#\")", "3/# # #/# a #/# # #"),
    ("grid(3, 3, int(0, 8), distinct)", "0 1 2/3 4 5/6 7 8"),
    ("repeat int(1, 9) until \"0 0\" { int(0, 1), int(0, 1) }", "0 1/1 0/0 0"),
    ("repeat int(1, 9) until end {\nn = int(1, 3)\nints(n, 1, 9)\nblank\n}", "1/5//2/1 1"),
    ("k = int(1, 3)\nif k == 1 { int(0, 9) } else if k == 2 { \"two\" }\nelse { blank }", "2/two"),
    ("p = int(2, 10^18) where prime(p)", "999999999999999989"),
    (
        "a = int(-9, 9), b = int(-9, 9) where b != 0 and a % b == 0 or gcd(a, b) == 1 and not abs(a) < 3",
        "-4 3",
    ),
    ("binary_tree(int(0, 9), -5, 5)", "[1,null,2,3]"),
    ("binary_tree(int(1, 9), 1, 20, search)", "[2,1,3]"),
    (
        "n = int(2, 9)\narray(int(1, 3), [u = int(0, n - 1), v = int(0, n - 1), choice(\"a\") where u < v], distinct(u, v))",
        "4/[[0, 1, \"a\"]]",
    ),
    ("let n = int(1, 9) where n % 2 == 1\nstring(n, \"ab\")", "aba"),
    ("let n = int(1, 9)\n2 * n\nints(n, 0, 1)", "4/0 1"),
    ("n = int(1, 9)\nwhere 3 <= n < 6\nlist(n, x = int(1, 99) where x % 7 == 0)", "3/7 7 98"),
    (
        "where = int(1, 3), if = int(1, 3), sum = int(1, 3)\nblank = int(where, if + sum + 1)",
        "1 1 1/3",
    ),
    (
        "s = string(4, \"()\") where count(s, \"(\") == 2\na = ints(3, 0, 2)\ncount(a, 0)",
        "())(/0 2 0/2",
    ),
    ("list(3, x = int(previous(x, -50), 999, decimals = 2))", "-0.50 1.25 1.25"),
    ("ints(int(0, 9), 0, 4), 0, \"end\"", "4 0 1 0 end"),
    ("json\nints(2, 1, 9), string(2, \"ab\")", "[1,2]/\"ab\""),
];

fn all_specs() -> Vec<&'static str> {
    SPECS.into_iter().chain(LATER_SPECS.map(|(spec, _)| spec)).collect()
}

fn text(spec: &str, seed: u64, size: Size) -> String {
    let spec = Spec::parse(spec).unwrap();
    spec.render(&spec.generate(seed, size).unwrap(), Style::Plain)
}

fn rejection(spec: &str, input: &str) -> String {
    Spec::parse(spec).unwrap().validate(input, Style::Plain).unwrap_err()
}

/// Users keep seeds to reproduce inputs, so this snapshot must never be updated.
#[test]
fn a_seed_always_gives_the_same_input() {
    let inputs =
        SPECS.iter().flat_map(|spec| (0..40).map(move |seed| text(spec, seed, Size::UpTo(seed))));
    let hash = xxhash_rust::xxh3::xxh3_64(inputs.collect::<String>().as_bytes());
    insta::assert_snapshot!(format!(
        "{}{}{hash:x}",
        text(MULTI, 7, Size::Exactly(3)),
        text(GRID, 1, Size::UpTo(4))
    ));
}

/// The same for the constructs that came after the first release.
#[test]
fn a_seed_always_gives_the_same_input_with_later_constructs() {
    let hash = |(spec, _): &(&str, &str)| {
        let inputs: String = (0..20).map(|seed| text(spec, seed, Size::UpTo(seed))).collect();
        format!("{:016x}\n", xxhash_rust::xxh3::xxh3_64(inputs.as_bytes()))
    };
    insta::assert_snapshot!(LATER_SPECS.iter().map(hash).collect::<String>());
}

#[test]
fn each_construct_accepts_its_example_and_writes_it_back() {
    for (source, example) in LATER_SPECS {
        let (spec, example) = (Spec::parse(source).unwrap(), example.replace('/', "\n"));
        let input =
            spec.read(&example, Style::Plain).unwrap_or_else(|why| panic!("{source}: {why}"));
        let words = |text: &str| {
            text.replace(", \"", ",\"")
                .replace("0, 1", "0,1")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(words(&spec.render(&input, Style::Plain)), words(&example));
    }
}

#[test]
fn each_construct_refuses_what_breaks_it() {
    for (spec, input, error) in [
        (0, "3 3", "line 1: the condition after `where` does not hold (input.spec, line 1)"),
        (1, "3/9/9/9", "line 4: the condition"),
        (2, "2/4 5/10", "line 3: 10 is above the upper bound 9"),
        (3, "2/1 1/1 1", "line 3: this repeats an earlier one"),
        (4, "2/1 1/2 1", "line 3: this repeats an earlier one"),
        (5, "2/10/7 30", "line 3: expected 20, found `30`"),
        (6, "2/1 5/5 6", "line 3: l = 5 is below the lower bound 6"),
        (8, "3 1/1", "line 1: 3 is not reached from 2 in steps of 2"),
        (9, "7:05 001", "line 1: 7 is not padded to 2 characters"),
        (11, "1.2.3.4.5 0", "line 1: expected a space or the end of the line, found `.5`"),
        (12, "4/5 5 5 5", "line 1: n = 4 is below the lower bound 10"),
        (13, "2/4/5/0/1", "line 3: 5 comes after 4"),
        (13, "2/5 4/0/1", "line 2: expected the end of the line"),
        (15, "3/3 1/1 1", "line 2: the parent 3 is not smaller than its child"),
        (15, "3/1 1/3 2", "line 3: the parents form a cycle"),
        (16, "2/-1/-1", "line 3: the tree does not have exactly one root"),
        (17, "2 1/1 0/1 2", "line 2: the larger end of the edge comes first"),
        (18, "2 2/SE/S#", "line 3: expected 1 cells with `S`, found 2"),
        (19, "2/0 4/5 0", "line 2: 4 in column 2 breaks the symmetry"),
        (20, "3/# # #/a a #/# # #", "line 3: `a` in column 1 should be `#`"),
        (21, "0 1 2/3 4 5/6 7 0", "line 3: 0 in column 3 is there twice"),
        (22, "0 1", "line 1: expected the line `0 0`"),
        (22, "0 0/0 0", "line 1: the last line comes too early"),
        (23, "1/5/2/1", "line 4: expected an integer"),
        (24, "1/two", "line 2: expected an integer"),
        (25, "3215031751", "line 1: the condition"),
        (27, "[1,null,null,2]", "line 1: a node of the tree has no parent"),
        (28, "[2,3,1]", "line 1: the tree is not a search tree"),
        (29, "4/[[1,0,\"a\"]]", "line 2: the condition"),
        (30, "ab", "line 1: the condition"),
        (31, "4/0 1 1", "line 2: expected the end of the line"),
        (34, "((()/0 2 0/2", "line 1: the condition"),
        (34, "(())/0 2 0/1", "line 3: expected 2"),
        (35, "1.5 1.25 2", "line 1: x = 1.25 is below the lower bound 1.5"),
        (36, "4 1 end", "line 1: expected 0"),
    ] {
        let why = rejection(LATER_SPECS[spec].0, &input.replace('/', "\n"));
        assert!(why.starts_with(error), "{spec}: {why}");
    }
}

#[test]
fn conditions_and_distinct_rows_are_met_at_the_largest_size() {
    for (spec, fewest_words) in [
        ("n = int(1, 10^4) where n % 2 == 1\nints(n, 1, 9)", 9000),
        ("n = int(1, 10^4)\nrepeat n distinct { int(1, 10^9), int(1, 10^9) }", 20_000),
        ("n = int(1, 10^4)\nrepeat n distinct { int(1, 10), int(1, 10) }", 4),
        ("n = int(1, 10^4)\nlist(n, x = int(previous(x, 0) + 1, 10^4))", 10_000),
        ("n = int(1, 10^4)\na = ints(n, 1, 10^9) where sum(a) <= 10^6", 10_000),
    ] {
        let input = text(spec, 1, Size::MAX);
        assert_eq!(Spec::parse(spec).unwrap().validate(&input, Style::Plain), Ok(()));
        assert!(input.split_whitespace().count() >= fewest_words, "{spec}: {}", &input[..20]);
    }
}

#[test]
fn a_total_holds_for_a_count_that_is_not_printed() {
    for spec in [
        "repeat 2 { string(int(1, 3, total = 4), \"a\") }",
        "repeat 2 {\nlet n = int(1, 3, total = 4)\nstring(n, \"a\")\n}",
        "list(2, string(int(1, 3, total = 4), \"a\"), lines)",
    ] {
        assert_eq!(Spec::parse(spec).unwrap().validate("aaa\na\n", Style::Plain), Ok(()));
        assert!(
            rejection(spec, "aaa\naa\n").contains("a count of 2 takes the total to 5, above 4")
        );
    }
}

#[test]
fn a_count_that_a_total_rules_out_is_lowered() {
    let spec = "t = int(1, 10^4)\nrepeat t { int(3, 100, total = 100) }";
    assert!((0..8).all(|seed| text(spec, seed, Size::MAX).lines().count() <= 34));
}

#[test]
fn a_rare_condition_is_met_by_large_values_too() {
    let is_large =
        |seed: &u64| text("p = int(2, 10^18) where prime(p)", *seed, Size::MAX).len() > 15;
    assert!((0..60).filter(is_large).count() >= 10);
}

#[test]
fn a_tiny_size_draws_every_item_from_a_few_values() {
    for seed in 0..50 {
        let input = text(
            "n = int(3, 100)\nrepeat n { int(-10^9, 10^9), int(1, 10^9) }",
            seed,
            Size::Tiny(6),
        );
        assert!(
            input.split_whitespace().all(|word| word.parse::<i64>().unwrap().abs() <= 6),
            "{input}"
        );
    }
}

#[test]
fn an_input_of_test_cases_is_split_and_put_together_again() {
    let cases = Spec::parse(MULTI)
        .unwrap()
        .test_cases("3\n1 1\n5\n2 1\n6 7\n1 1\n8\n", Style::Plain)
        .unwrap();
    assert_eq!(cases.text_with(|index| index != 1), "2\n1 1\n5\n1 1\n8\n");
    let ended = Spec::parse(LATER_SPECS[22].0)
        .unwrap()
        .test_cases("0 1\n1 1\n0 0\n", Style::Plain)
        .unwrap();
    assert_eq!(ended.text_with(|index| index == 1), "1 1\n0 0\n");
    assert!(cases.are_certain && !ended.are_certain);
}

#[test]
fn the_largest_size_reaches_the_bounds_and_keeps_the_total() {
    let input = text(MULTI, 0, Size::MAX);
    assert!(input.starts_with("10000\n190001 "));
    assert_eq!(Spec::parse(MULTI).unwrap().validate(&input, Style::Plain), Ok(()));
    assert!(text(MULTI, 0, Size::Typical(5000)).starts_with("1\n5000 "));
    assert_eq!(text(GRID, 0, Size::MAX).matches(['0', '1']).count(), 10_000);
}

#[test]
fn generation_leans_towards_edges() {
    let lists: Vec<Vec<i64>> = (0..200)
        .map(|seed| {
            text("ints(8, -10^9, 10^9)", seed, Size::MAX)
                .split_whitespace()
                .map(|n| n.parse().unwrap())
                .collect()
        })
        .collect();
    let some =
        |test: &dyn Fn(&Vec<i64>) -> bool| lists.iter().filter(|list| test(list)).count() >= 5;
    assert!(
        some(&|list| list.contains(&1_000_000_000))
            && some(&|list| list.contains(&-1_000_000_000))
            && some(&|list| list.contains(&0))
    );
    assert!(
        some(&|list| list.is_sorted())
            && some(&|list| list.iter().all(|&n| n < 0))
            && some(&|list| list[0] == list[1])
    );
    let widest = |seed| {
        let tree = text("tree(30)", seed, Size::MAX);
        (1..=30)
            .map(|vertex| tree.split_whitespace().filter(|end| *end == vertex.to_string()).count())
            .max()
            .unwrap()
    };
    assert!((0..40).any(|seed| widest(seed) == 2) && (0..40).any(|seed| widest(seed) == 29));
}

#[test]
fn a_bad_spec_is_an_error_with_its_line_and_column() {
    for (spec, error) in [
        ("n = int(1, 9)\nitns(n, 1, 2)", "2:1: `itns` is not an item; did you mean `ints`?"),
        ("n = int(1, 9)\nints(m, 1, 2)", "2:6: `m` has no value here; the choices are `n`"),
        (
            "repeat 2 { k = int(1, 2) }\nint(1, k)",
            "2:8: `k` has no value here; it has many, so use `sum(k)`, `min(k)` or `max(k)`",
        ),
        ("int(1, 10**9)", "1:11: a power is written with `^`, as in `10^9`"),
        ("int(1, 2), \" \"", "1:12: the string is blank; items are already printed with spaces"),
        ("string(1, \"a\u{a0}\")", "1:11: a string cannot hold `\\u{a0}`"),
        ("int(9, 1)", "1:5: nothing is at least 9 and at most 1"),
        ("int(1, 2", "1:9: expected `)`, found the end of the line"),
        (
            "int(1, 10^50)",
            "1:8: this divides by zero, has a negative power, or goes beyond the limit of 10^37",
        ),
        ("repeat 2 {\nint(1, 2)", "2:10: expected `}`, found the end of the file"),
        ("ints(5, 1, 3, distinct)", "1:1: there are no 5 distinct numbers from 1 to 3"),
        ("graph(3, 1, connected)", "1:1: no such graph has 3 vertices and 1 edges"),
        (
            "repeat 5 { int(1, 9, total = 4) }",
            "1:12: the values cannot each be at least 1 and sum to at most 4",
        ),
        ("string(1, \"z-a\")", "1:11: the range `z-a` runs backwards"),
        (
            "ints(10^12, 0, 1)",
            "1:1: the input would have more than the limit of 30000000 values; is a `total` missing?",
        ),
        (&format!("int({}", "(".repeat(99)), "1:38: this nests deeper than the limit of 32"),
        ("", "1:1: the spec is empty"),
        ("a = int(1, 9) where a > 9", "1:15: no values were found that meet this condition"),
        ("a = int(1, 9) where a = 9", "1:23: a comparison is written `==` or `!=`"),
        (
            "a = int(1, 9) where a",
            "1:22: expected a comparison, such as `<` or `!=`, found the end of the line",
        ),
        ("repeat 3 distinct { int(0, 1) }", "1:1: too few distinct values were found"),
        (
            "a = ints(2, 1, 9)\nint(1, a)",
            "2:8: `a` has no value here; it has many, so use `sum(a)`, `min(a)` or `max(a)`",
        ),
        ("x = int(previous(x, 0), 9)", "1:9: `previous` needs a loop around it"),
        (
            "repeat 2 { int(previous(y, 0), 9) }",
            "1:16: this loop does not give `y` a value in every round",
        ),
        ("s = string(2, \"ab\")\nsum(s)", "2:5: this is text, so only `count` applies to it"),
        ("s = string(2, \"ab\")\ncount(s, \"c\")", "2:10: this character is not in the alphabet"),
        ("int(1, 2)\napproximate", "2:1: `approximate` must be the first line of the spec"),
        (
            "list(2, tree(3))",
            "1:9: this takes lines of its own, so put it in a `repeat` or an `either` instead",
        ),
        ("grid(1, 1, \"a\", exactly(\"b\", 2))", "1:1: no such grid has 1 rows and 1 columns"),
    ] {
        assert_eq!(
            Spec::parse(spec).and_then(|spec| spec.check_possible()).unwrap_err().to_string(),
            error
        );
    }
}

#[test]
fn an_illegal_input_is_refused_with_its_line_and_the_broken_rule() {
    for (spec, input, error) in [
        (MULTI, "1\n2 3\n5 5\n", "line 2: k = 3 is above the upper bound 2 (input.spec, line 4)"),
        (MULTI, "1\n2 1\n5\n5\n", "line 3: expected an integer, found the end of the line"),
        (MULTI, "1\n1 1\n5 5\n", "line 3: expected the end of the line, found `5`"),
        (MULTI, "1\n1 1\n5\n6\n", "line 4: expected the end of the input, found `6`"),
        (GRID, "[[0,1],[1]]", "line 1: expected 2 elements, found 1"),
        (GRID, "[]", "line 1: there are 0 elements, which does not fit a count from 1 to 100"),
        (
            "repeat 2 { n = int(1, 9, total = 9) }",
            "5\n5\n",
            "line 2: n = 5 takes the total to 10, above 9",
        ),
        ("tree(4)", "1 2\n2 1\n3 4\n", "line 2: the edge closes a cycle"),
        ("graph(4, 3, connected)", "1 2\n2 3\n3 1\n", "line 3: the graph is not connected"),
        ("graph(2, 2, directed, acyclic)", "1 2\n2 1\n", "line 2: the graph has a cycle"),
        ("permutation(3)", "1 3 3", "line 1: 3 is there twice"),
        ("ints(2, 0, 9, sorted)", "2 1", "line 1: 1 comes after 2, which is not sorted"),
        ("string(2, \"#O\")", "#0", "line 1: `0` is not in the alphabet"),
        ("real(0, 1, 2)", "1.01", "line 1: 1.01 is above the upper bound 1"),
        (SPECS[10], "1\n1 10\n", "line 2: 10 is above the upper bound 9"),
    ] {
        assert!(rejection(spec, input).starts_with(error), "{}", rejection(spec, input));
    }
    assert_eq!(
        Spec::parse("repeat 10^18 { ints(0, 1, 1) }").unwrap().validate("", Style::Plain),
        Ok(())
    );
    assert_eq!(
        Spec::parse(GRID).unwrap().validate("grid = [[0, 1],\n [1, 0]]\n\n", Style::Plain),
        Ok(())
    );
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_is_generated_shrunk_or_mutated_is_valid(
        spec in prop::sample::select(all_specs()),
        seed: u64,
        size in (0..12u64, 0..4).prop_map(|(size, kind)| [Size::UpTo, Size::Exactly, Size::Typical, Size::Tiny][kind as usize](size)),
        style in prop::sample::select(vec![Style::Plain, Style::Arguments]),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 6),
    ) {
        let spec = Spec::parse(spec).unwrap();
        let mut input = spec.generate(seed, size).unwrap();
        for pick in picks {
            let text = spec.render(&input, style);
            prop_assert_eq!(spec.validate(&text, style), Ok(()), "{}", text);
            prop_assert!(style == Style::Plain || harness_statement::one_per_line(text.as_bytes()).is_ok());
            let read = spec.read(&text, style).unwrap();
            prop_assert_eq!(&spec.render(&read, style), &text);
            let edited = match pick.index(3) {
                0 => spec.mutate(&read, seed, style),
                _ => spec.apply(&read, pick.get(&spec.edits(&read)), style),
            };
            input = edited.map_or(input, |(edited, _)| edited);
        }
    }

    #[test]
    fn no_text_makes_a_spec_or_its_validator_panic(spec in prop::sample::select(all_specs()), at: prop::sample::Index, noise in "[-0-9a-z ,(){}^/\"\n\\[\\]가]{0,3}", skipped in 0..3usize) {
        let mangle = |text: &str| {
            let characters: Vec<char> = text.chars().collect();
            let (before, after) = characters.split_at(at.index(characters.len() + 1));
            before.iter().copied().chain(noise.chars()).chain(after.iter().skip(skipped).copied()).collect::<String>()
        };
        let input = text(spec, 1, Size::UpTo(4));
        let verdict = Spec::parse(spec).unwrap().validate(&mangle(&input), Style::Plain);
        prop_assert!(verdict.is_ok() || verdict.unwrap_err().starts_with("line "));
        if let Err(error) = Spec::parse(&mangle(spec)).map(|mangled| mangled.validate(&input, Style::Plain)) {
            prop_assert!(error.place.line >= 1 && error.place.column >= 1);
        }
    }
}

/// Generates an input for which `fails` holds, and shrinks it as `stress` does for as long as
/// `fails` still holds.
fn shrunk(spec: &str, fails: impl Fn(&[i64]) -> bool) -> String {
    let spec = Spec::parse(spec).unwrap();
    let fails = |text: &str| {
        fails(&text.split_whitespace().map(|n| n.parse().unwrap()).collect::<Vec<_>>())
    };
    let mut input = (0..)
        .map(|seed| spec.generate(seed, Size::Exactly(12)).unwrap())
        .find(|input| fails(&spec.render(input, Style::Plain)))
        .unwrap();
    while let Some((smaller, _)) = spec
        .edits(&input)
        .iter()
        .filter_map(|edit| spec.apply(&input, edit, Style::Plain))
        .find(|(_, text)| fails(text))
    {
        input = smaller;
    }
    spec.render(&input, Style::Plain)
}

#[test]
fn shrinking_removes_cases_elements_vertices_and_edges() {
    assert_eq!(shrunk(MULTI, |numbers| numbers.iter().any(|&n| n < -100)), "1\n1 1\n-101\n");
    let has_degree_three = |ends: &[i64]| {
        ends.iter().any(|end| ends.iter().filter(|&other| other == end).count() >= 3)
    };
    assert!(
        shrunk("n = int(1, 99)\ntree(n)", |numbers| has_degree_three(&numbers[1..]))
            .starts_with("4\n")
    );
    assert!(
        shrunk("n = int(1, 99), m = int(0, 99)\ngraph(n, m)", |numbers| has_degree_three(
            &numbers[2..]
        ))
        .starts_with("4 3\n")
    );
    assert_eq!(
        shrunk("n = int(1, 99)\npermutation(n)", |numbers| !numbers[1..].is_sorted()),
        "2\n2 1\n"
    );
    assert!(
        shrunk("n = int(1, 99)\nparents(n, ordered)", |numbers| numbers[1..].contains(&3))
            .starts_with("4\n")
    );
}

#[test]
fn shrinking_lowers_numbers_that_can_only_fall_together() {
    let triple = "int(1, 10^9), int(1, 10^9), int(1, 10^9)";
    assert_eq!(shrunk(triple, |n| n[0] > 1000 && n[1] == n[0] + 1), "1001 1002 1\n");
    assert_eq!(shrunk("ints(200, 0, 10^9)", |n| n[199] > 77).split_whitespace().last(), Some("78"));
}
