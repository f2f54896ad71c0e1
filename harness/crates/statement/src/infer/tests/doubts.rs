//! Tests what is said of the guesses in a spec, and of the inputs that rely on them.

use harness_spec::Style;

use super::{any_accepts, described, evidence, spec_on_one_line};

#[test]
fn a_guessed_bound_is_a_doubt_only_for_a_value_beyond_the_samples() {
    let inferred = described("5|8", "The only line has an integer n (n ≤ 100).").infer().unwrap();
    assert_eq!(inferred.guesses(), ["`n` is at least 1"]);
    assert_eq!(inferred.doubts("70\n"), [""; 0]);
    assert_eq!(
        inferred.doubts("4\n"),
        ["`n` has no stated lower bound, and no sample goes below 5"]
    );
}

#[test]
fn a_value_with_no_bounds_is_always_a_doubt() {
    let text = "The only line has integers n and k (1 ≤ n ≤ 9).";
    let inferred = described("5 2|8 30", text).infer().unwrap();
    assert_eq!(inferred.doubts("5 20\n"), ["`k` has no stated bounds"]);
}

#[test]
fn each_sentence_that_was_not_understood_is_a_doubt() {
    let inferred = evidence("5", "1 ≤ N ≤ 9\nN is lucky.").infer().unwrap();
    assert_eq!(inferred.doubts("4\n"), ["not understood: N is lucky."]);
}

#[test]
fn a_number_that_may_be_a_power_is_taken_as_written_and_listed() {
    let typed = evidence("5", "1 <= n <= 230");
    assert_eq!(spec_on_one_line(&typed), "n = int(1, 230)");
    let inferred = typed.infer().unwrap();
    assert_eq!(inferred.guesses(), ["230 is meant as it is written, and is not 2^30"]);
    assert_eq!(inferred.doubts("230\n"), [""; 0]);

    let copied = evidence("5 1", "1 ≤ n ≤ 2⋅105\n1 ≤ k ≤ 109");
    assert_eq!(spec_on_one_line(&copied), "n = int(1, 2*10^5), k = int(1, 10^9)");
}

#[test]
fn what_the_samples_happen_to_be_does_not_keep_other_inputs_out() {
    let sorted = evidence("7/2 3 7 11 12 40 41", "");
    let inferred = sorted.infer().unwrap();
    let unsorted = "2\n7 3\n";
    assert!(any_accepts(&sorted.bolder_specs(&inferred, false), unsorted));
    let doubts = inferred.doubts(unsorted).join("\n");
    assert!(doubts.contains("lacks something that all samples have"), "{doubts}");

    let text = "The first line has n (1 ≤ n ≤ 9). The next line has n integers a_i (1 ≤ a_i ≤ n).";
    let inferred = described("5/2 4 1 5 3", text).infer().unwrap();
    let no_permutation = "2\n1 1\n";
    assert!(inferred.spec.validate(no_permutation, Style::Plain).is_ok());
    assert_eq!(inferred.doubts(no_permutation), [""; 0]);
}

#[test]
fn a_list_whose_length_nothing_gives_is_a_doubt() {
    let text = "The first line has an integer w (1 ≤ w ≤ 100).\n\
        The second line has the sequence of integers a_i (1 ≤ a_i ≤ 100).";
    let inferred = described("50\n1 7 3 9|80\n12 5 40 6 2 21 8", text).infer().unwrap();
    let doubts = inferred.doubts("50\n1 7 3 9\n");
    assert!(doubts.iter().any(|doubt| doubt.contains("has no stated bounds")), "{doubts:?}");
}
