//! How small a failing input becomes.

use super::specs::TEST_CASES;
use super::{largest_degree, numbers_in, parsed};
use crate::{Input, Size, Spec, Style};

/// Generates an input for whose numbers `fails` holds, and shrinks it as `stress` does, for as long
/// as `fails` still holds.
fn shrunk(source: &str, fails: impl Fn(&[i64]) -> bool) -> String {
    let spec = parsed(source);
    let text_fails = |text: &str| fails(&numbers_in(text));
    let mut input = (0..)
        .map(|seed| spec.generate(seed, Size::Exactly(12)).unwrap())
        .find(|input| text_fails(&spec.render(input, Style::Plain)))
        .unwrap();
    while let Some(smaller) = smaller_failure(&spec, &input, text_fails) {
        input = smaller;
    }
    spec.render(&input, Style::Plain)
}

/// The result of the first edit after which the input's text still fails.
fn smaller_failure(spec: &Spec, input: &Input, fails: impl Fn(&str) -> bool) -> Option<Input> {
    for edit in spec.edits(input) {
        if let Some(smaller) = spec.apply(input, &edit, Style::Plain)
            && fails(&smaller.text)
        {
            return Some(smaller.values);
        }
    }
    None
}

#[test]
fn shrinking_removes_cases_elements_vertices_and_edges() {
    let cases = shrunk(TEST_CASES, |numbers| numbers.iter().any(|&number| number < -100));
    assert_eq!(cases, "1\n1 1\n-101\n");

    let tree = shrunk("n = int(1, 99)\ntree(n)", |numbers| largest_degree(&numbers[1..]) >= 3);
    assert!(tree.starts_with("4\n"));

    let source = "n = int(1, 99), m = int(0, 99)\ngraph(n, m)";
    let graph = shrunk(source, |numbers| largest_degree(&numbers[2..]) >= 3);
    assert!(graph.starts_with("4 3\n"));

    let permutation = shrunk("n = int(1, 99)\npermutation(n)", |numbers| !numbers[1..].is_sorted());
    assert_eq!(permutation, "2\n2 1\n");

    let parents =
        shrunk("n = int(1, 99)\nparents(n, ordered)", |numbers| numbers[1..].contains(&3));
    assert!(parents.starts_with("4\n"));
}

#[test]
fn shrinking_lowers_numbers_that_can_only_fall_together() {
    let source = "int(1, 10^9), int(1, 10^9), int(1, 10^9)";
    let triple = shrunk(source, |numbers| numbers[0] > 1000 && numbers[1] == numbers[0] + 1);
    assert_eq!(triple, "1001 1002 1\n");
}

#[test]
fn shrinking_lowers_the_last_number_of_a_long_list() {
    let list = shrunk("ints(200, 0, 10^9)", |numbers| numbers[199] > 77);
    assert_eq!(list.split_whitespace().last(), Some("78"));
}
