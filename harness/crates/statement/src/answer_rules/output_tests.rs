use harness_compare::Tolerance;

use super::{AnswerRules, answer_rules};
use crate::{Form, Statement};

/// The rules of a judge's statement that has this story, this output section and this note.
fn rules_of(story: &str, output: &str, note: &str) -> AnswerRules {
    let page = format!(
        "{story}\n\n## Input\n\nOne line has n.\n\n## Output\n\nUse one line.\n\n{output}\n\n## Note\n\n{note}\n"
    );
    Statement::read(&page, Form::Markup).rules
}

fn rules(output: &str) -> AnswerRules {
    rules_of("Mina has a garden.", output, "")
}

/// Asserts that `holds` is true of the rules of each line, taken as an output section.
fn assert_each(lines: &str, holds: impl Fn(AnswerRules) -> bool) {
    let misread: Vec<&str> =
        lines.lines().map(str::trim).filter(|line| !holds(rules(line))).collect();
    assert!(misread.is_empty(), "these are misread: {misread:#?}");
}

#[test]
fn a_sentence_that_leaves_a_choice_allows_several_answers() {
    assert_each(
        "If several routes are equally short, print any of them.
        If the route is not unique print any.
        Should there be two routes, you are free to output any one.
        When more than one route exists, any of them will be accepted.
        Any route that works is accepted.
        Print one such route.
        If there are several routes of the least length, output one of them.
        Print the cheapest route. If there are many, print the shortest; if still tied, print any.
        You do not need to minimize the number of steps.
        経路が複数ある場合、どれを出力しても正解になります。
        条件を満たす経路を 1 つ出力してください。
        경로가 여러 개라면 아무거나 출력한다.
        가장 짧은 경로가 여러 가지인 경우 그 중 하나를 출력한다.
        경로가 두 가지 이상이면 그 중 한 가지만 출력한다.
        如果有多条路径，输出任意一条。",
        |rules| rules.output.has_several_answers,
    );
    assert!(rules_of("Construct a route through every bed.", "", "").output.has_several_answers);
    assert!(rules_of("", "", "The route `2 1` is also accepted.").output.has_several_answers);
}

#[test]
fn no_other_sentence_allows_several_answers() {
    assert_each(
        "If there are several routes, print the shortest.
        Print one such route. If there are several, print the first of them.
        Print one such route. It can be shown to be unique.
        If there are multiple winners, print -1.
        Do not print any other text.
        You may print any number of blank lines.
        Print Yes if n is a multiple of any of the heights.
        Print how many beds touch any of the walls.
        If Mina cannot find any such bed, print 0.
        Print one integer, the number of beds.
        Any answer with an error of at most 1e-6 is accepted.
        You can print each letter in any case.
        経路が複数ある場合、辞書順で最小のものを 1 つ出力してください。
        答えとなる整数を 1 つ出力してください。
        경로가 여러 개라면 가장 짧은 것 하나만 출력한다.
        답이 여러 개라면 아무것도 출력하지 않는다.
        같은 이름은 하나만 출력한다.",
        |rules| !rules.output.has_several_answers && !rules.output.has_free_order,
    );
    for story in [
        "If several beds are dry, she waters any of them.",
        "She waters the beds in any order.",
        "Construct a graph as follows.",
    ] {
        let output = rules_of(story, "", "Watering bed 2 first is also valid.").output;
        assert!(!output.has_several_answers && !output.has_free_order, "{story}");
    }
    let close = rules_of("", "An error of 1e-3 is allowed.", "`0.3334` is also accepted.");
    assert!(!close.output.has_several_answers);
}

#[test]
fn a_free_order_counts_only_if_it_is_that_of_the_output() {
    assert_each(
        "You may list the beds in any order.
        The order of the lines does not matter.
        花壇の番号は任意の順で出力してよい。
        출력하는 순서는 상관없다.",
        |rules| rules.output.has_free_order,
    );
    assert_each(
        "Print Yes if x and y are neighbours. The order of x and y does not matter.
        Print the minimum number of moves, which may be made in any order.
        Print the beds in increasing order.",
        |rules| !rules.output.has_free_order,
    );
}

#[test]
fn an_error_is_read_as_each_site_writes_it() {
    assert_each(
        "It is right if its absolute or relative error is at most $10^{-6}$.
        The relative or absolute error must not exceed 10<sup> - 6</sup>.
        Keep the absolute or relative error below 10−6.
        Print at least 10 digits after the point. An absolute or relative error of 1e-6 is allowed.
        真の値との絶対誤差または相対誤差が $10^{-6}$ 以下なら正解です。
        절대/상대 오차는 10<sup>-6</sup>까지 허용한다.
        절대 또는 상대 오차가 10-6 이하이면 된다.",
        |rules| rules.output.tolerance == Some(Tolerance::either(1e-6)),
    );
    assert_each(
        "Print the area with at least 6 digits after the decimal point.
        Print no less than six decimal places.
        Print the area with a precision of 6 decimal places.
        It may deviate from the true area by 0.000001, and is then accepted.
        面積を小数点以下 6 桁以上出力してください。
        넓이를 소수점 아래 6자리 이상 출력한다.",
        |rules| rules.output.tolerance == Some(Tolerance { absolute: 1e-6, relative: 0.0 }),
    );
    assert_each(
        "Print the area with exactly 6 digits after the decimal point.
        Print the area with 6 digits after the decimal point.
        Print the area rounded to a precision of 6 decimal places.
        Print a number that has at least 6 digits.
        It is guaranteed that an error of 1e-6 in a radius does not change the answer.
        넓이를 소수점 6째 자리까지 반올림해 출력한다.",
        |rules| rules.output.tolerance.is_none(),
    );
    let in_note = rules_of("", "", "An answer is accepted if its error is below 1e-4.");
    assert_eq!(in_note.output.tolerance, Some(Tolerance { absolute: 1e-4, relative: 0.0 }));
}

#[test]
fn a_functions_explanation_gives_a_program_no_error() {
    let rules =
        answer_rules("Input: n = 1\nOutput: 0.5\nExplanation: Answers within 1e-9 are accepted.");
    assert!(rules.tolerance.is_some());
    assert_eq!(rules.output.tolerance, None);
}

#[test]
fn letter_case_is_free_only_where_the_output_is_meant() {
    assert_each(
        "You may print YES and NO in any case (upper or lower).
        Each letter can be printed in either case.
        The judge is case-insensitive.
        ジャッジは大文字と小文字を区別しません。
        출력은 대소문자를 구분하지 않는다.",
        |rules| rules.output.ignores_case,
    );
    assert_each(
        "In any case, print the number of beds.
        Print the number of beds in any case.
        Print how many names differ, where a name is case-insensitive.
        The judge is case-sensitive.
        You may not print it in any case but upper.
        이름은 대소문자를 구분하지 않는다.",
        |rules| !rules.output.ignores_case,
    );
}

#[test]
fn the_word_for_no_answer_is_read() {
    for (output, words) in [
        ("If there is no route, print `-1`.", &["-1"][..]),
        ("Print the route, or  - 1, if it doesn't exist.", &["-1"]),
        ("Print \"YES\" if there is a route, and \"NO\" otherwise.", &["no"]),
        (
            "If it is impossible, print the line \"Poor Mina\". Otherwise print \"Go\".",
            &["poor mina"],
        ),
        ("If no such bed exists, print 0; otherwise print \"Go\".", &["0"]),
        ("Return an empty array if there is no route.", &["[]"]),
        ("経路が存在しない場合は `-1` を出力してください。", &["-1"]),
        ("불가능한 경우 \"FAIL\"을 출력한다.", &["fail"]),
        ("If no step is needed, print 0.", &[]),
        ("If you cannot reach it, print no more than n steps.", &[]),
        ("Print -1 for a step to the left.", &[]),
    ] {
        assert_eq!(rules(output).words_for_none, words, "{output}");
    }
}
