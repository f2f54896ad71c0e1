use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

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
        ("repeat 2 { k = int(1, 2) }\nint(1, k)", "2:8: `k` has no value here"),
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
    fn whatever_is_generated_or_shrunk_is_valid(
        spec in prop::sample::select(&SPECS[..]),
        seed: u64,
        size in (0..12u64, 0..3).prop_map(|(size, kind)| [Size::UpTo, Size::Exactly, Size::Typical][kind as usize](size)),
        style in prop::sample::select(vec![Style::Plain, Style::Arguments]),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 6),
    ) {
        let spec = Spec::parse(spec).unwrap();
        let mut input = spec.generate(seed, size).unwrap();
        for pick in picks {
            let text = spec.render(&input, style);
            prop_assert_eq!(spec.validate(&text, style), Ok(()), "{}", text);
            prop_assert!(style == Style::Plain || crate::function::one_per_line(text.as_bytes()).is_ok());
            input = spec.apply(&input, pick.get(&spec.edits(&input)), style).map_or(input, |(shrunk, _)| shrunk);
        }
    }

    #[test]
    fn no_text_makes_a_spec_or_its_validator_panic(spec in prop::sample::select(&SPECS[..]), at: prop::sample::Index, noise in "[-0-9a-z ,(){}^/\"\n\\[\\]가]{0,3}", skipped in 0..3usize) {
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
}
