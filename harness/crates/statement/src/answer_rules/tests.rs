use harness_compare::{Order, Tolerance, Uniqueness};

use super::{AnswerRules, answer_rules};
use crate::{Form, Statement};

const FLAT: &str = "[1,2]";
const ROWS: &str = "[[1,2],[3,4]]";

/// The rules of a description that is followed by an example with this answer.
fn rules(description: &str, answer: &str) -> AnswerRules {
    answer_rules(&format!("{description}\n\nExample 1:\nInput: n = 1\nOutput: {answer}\n"))
}

/// Asserts that each line of `descriptions` gives this order.
fn assert_order(order: Order, answer: &str, descriptions: &str) {
    let lines = descriptions.lines().map(str::trim);
    let misread: Vec<&str> = lines.filter(|line| rules(line, answer).order != order).collect();
    assert!(misread.is_empty(), "these are not {order:?}: {misread:#?}");
}

#[test]
fn a_plain_sentence_about_the_answer_frees_its_order() {
    assert_order(
        Order::Any,
        FLAT,
        "Return the values in any order.
        You may return the answer in **any order**.
        Given the largest height, return all hills in any order.
        Given a list that is not sorted, return its peaks, in any order.
        Return all numbers that do not appear in nums in any order.
        Return the k largest values in any order.
        Return a list containing the two numbers (in any order).
        List the divisors in any order.
        The names can be returned in any order.
        The result can be in any order.
        The order of the output does not matter.
        The output order is not important.
        The order in which you return them does not matter.
        Return the peaks. The order does not matter.
        Return the peaks (order doesn't matter).
        Return the peaks; any order is accepted.
        Return all subsets as bit masks in any order.
        你可以按 任何 顺序返回答案。
        返回所有峰值的下标，顺序不限。
        答案可以按任意顺序排列。
        输出结果的顺序不重要。",
    );
    assert_eq!(rules("The answer may be in any\norder.", FLAT).order, Order::Any);
}

#[test]
fn no_other_sentence_frees_the_order() {
    assert_order(
        Order::Fixed,
        FLAT,
        "Eat them in any order. Return the counts.
        Return the array that you get by swapping in any order.
        Return the array after applying all changes in any order.
        Return the result of merging the piles in any order.
        Return the row. It can be shown that merging in any order will lead to the same result.
        Return the row after all operations. The order does not matter.
        Return the ranks of the pupils, who arrive in any order.
        Return the ranks of the heights, which are given in any order.
        The heights are given in any order; return their ranks.
        The heights come in any order, and you must return their ranks.
        The order of the input does not matter for the answer.
        The order of the operations does not matter, so return the row.
        The order of the elements may be changed. Return the row.
        Return the heights (the order does not matter in the input).
        Customers return the books in any order. Find the shelf.
        The books are returned in any order. Find the shelf.
        In the last problem you could return the answer in any order.
        The queries to answer may come in any order.
        You may not return the answer in any order.
        The answer cannot be in any order.
        The answer must not be returned in any order.
        Return them by height, not in any order.
        Returning them in any order is wrong.
        Return the tasks in any order that respects the rules.
        Return the tasks in any order, as long as each follows its parent.
        Return the numbers in any order, but the odd ones must lead.
        Return the names sorted by score. Those with one score may be returned in any order.
        If two have the same score, return them in any order.
        The even numbers come first. The odd numbers may be returned in any order.
        Return answer, where answer[i] is the depth of i. You may return the nodes in any order.
        For example, you could return [1,2] in any order.
        Rank them. Hint: you can output them in any order and then fix it.
        你可以按任意顺序执行操作，返回最终的数组。
        输入可以按任意顺序给出，返回它们的排名。
        不能按任意顺序返回答案。
        返回所有操作之后的数组，顺序不限。
        按升序返回答案。分数一样的可以按任意顺序返回。
        如果分数相同，可以按任意顺序返回。",
    );
    assert_order(Order::Fixed, "true", "Return the answer in any order.");
    assert_order(Order::Any, "1, nums = [2,_]", "The order of the elements may be changed.");
    assert_order(Order::Fixed, "1, nums = [2,_]", "The order of the input does not matter.");
}

#[test]
fn only_the_description_and_its_closing_notes_free_the_order() {
    let free = "You may return the answer in any order.";
    let example = "Example 1:\nInput: n = 1\nOutput: [1,2]\n";
    let constraints = "\nConstraints:\n1 <= n <= 9\n";
    for (after_example, order) in [
        (format!("Explanation: {free}"), Order::Fixed),
        (format!("Explanation: It is so.\n\n{free}"), Order::Fixed),
        (format!("Explanation: It is so.\nNote: {free}"), Order::Fixed),
        (format!("\nNote: {free}\n\n{example}"), Order::Fixed),
        ("解释：你可以按任意顺序返回答案。".to_owned(), Order::Fixed),
        (format!("{constraints}\nFollow-up: What if\nNote: {free}"), Order::Fixed),
        (format!("{constraints}\nHint 1\n{free}"), Order::Fixed),
        (format!("{constraints}\nSolution 1: Sorting\nConstraints:\n{free}"), Order::Fixed),
        (format!("{constraints}\nHow I did it\n{free}"), Order::Fixed),
        (format!("{constraints}{free}"), Order::Any),
        (format!("Explanation: It is so.\n\nNote:\n{free}"), Order::Any),
    ] {
        let statement = format!("Find them.\n{example}{after_example}");
        assert_eq!(answer_rules(&statement).order, order, "{statement}");
    }
    let page = format!("Find them.\n\n```\n{example}```\n{constraints}\n## Thoughts\n\n{free}");
    assert_eq!(Statement::read(&page, Form::Markup).rules.order, Order::Fixed);
}

#[test]
fn rows_keep_their_order_unless_they_are_sets_or_are_freed() {
    assert_order(
        Order::Any,
        ROWS,
        "Return all paths in any order.
        Return all permutations of the subsets in any order.
        Return all combinations of a shirt and a hat in any order.
        Return all subsets, written as size and sum. You may return them in any order.
        Return all triplets in any order.
        Return the groups as [start, end]. You may return the answer in any order.
        Group the planks. Describe a group by its first and last plank. Return them in any order.
        There are many combinations. Return the best cuts. The answer may be in any order.
        Return all subsets in any order, but each subset must be sorted.
        将木板分组，每组写成 [起点, 终点]。你可以按任意顺序返回答案。",
    );
    assert_order(
        Order::AnyNested,
        ROWS,
        "List all subsets. The answer may be in any order.
        Return a list of all unique combinations of nums. You may return them in any order.
        Given some words, group the anagrams together. You can return the answer in any order.
        Return the teams and the members within each team in any order.
        Return the teams in any order, and the members in each team may be in any order too.
        返回该数组所有可能的子集。你可以按任意顺序返回解集。",
    );
    assert_order(
        Order::AnyInner,
        ROWS,
        "The numbers in each list may be returned in any order.
        每个列表中的数字可以按任意顺序返回。",
    );
    assert_order(
        Order::Fixed,
        ROWS,
        "Return the divisors of each number in any order.
        For each node, return its children in any order.
        Find the good and the bad edges. You can return the indices of the edges in any order.
        The numbers in each row may be in any order. Return the rows with a peak.",
    );
    assert_order(Order::Any, "[[[1,2]],[[3,4]]]", "Return all subsets in any order.");
}

#[test]
fn a_design_problem_is_freed_only_if_all_its_lists_are() {
    let keys = "List<Integer> keys() Returns the keys in any order.";
    let calls = "[null,[1,2]]";
    assert_eq!(rules(keys, calls).order, Order::AnyInner);
    let with_history = format!("{keys}\nint[] history() Returns the keys, newest to oldest.");
    assert_eq!(rules(&with_history, calls).order, Order::Fixed);
}

#[test]
fn a_stated_error_is_read_in_every_notation() {
    let absolute = |absolute| Some(Tolerance { absolute, relative: 0.0 });
    for number in ["10^-9", "10-9", "1e-9", "10<sup>-9</sup>", "$10^{-9}$", "10⁻⁹", "0.000000001"]
    {
        let text = format!("Answers within {number} of the actual answer will be accepted.");
        assert_eq!(rules(&text, "0.5").tolerance, absolute(1e-9), "{text}");
    }
    for (text, tolerance) in [
        ("Any answer with an error below 5 * 10^-3 is accepted.", absolute(5e-3)),
        ("Return it with an absolute or relative error of 1E-6.", Some(Tolerance::either(1e-6))),
        (
            "The relative error of your answer must not exceed 10^(-4).",
            Some(Tolerance { absolute: 0.0, relative: 1e-4 }),
        ),
        ("与实际答案误差不超过 10-2 的答案将被视为正确答案。", absolute(1e-2)),
        ("Your answer must be accurate to 8 decimal places.", absolute(1e-8)),
        ("Your answer must be correct to 2 decimal places.", None),
        ("Answers that are off by 10^-7 are wrong.", absolute(1e-7)),
        ("Answers that are off by 10^-2 will not be accepted.", None),
        ("Return the share of points within 0.5 of the origin.", None),
        ("Each input has an error of 0.1, which the answer must cancel.", None),
        ("It is guaranteed that the answer is at least 10^-3.", None),
    ] {
        assert_eq!(rules(text, "0.5").tolerance, tolerance, "{text}");
    }
    let explained = |error: &str| {
        rules("", &format!("0.5\nExplanation: Answers within {error} are accepted.")).tolerance
    };
    assert_eq!(explained("0.1"), None);
    assert_eq!(explained("10^-9"), absolute(1e-9));
}

#[test]
fn several_answers_are_told_from_one() {
    for (text, answer, uniqueness) in [
        ("If there are multiple answers, return any of them.", FLAT, Uniqueness::Several),
        ("답이 여러 개라면 아무거나 return 하세요.", FLAT, Uniqueness::Several),
        ("카드를 아무거나 한 장 버립니다.", FLAT, Uniqueness::Unknown),
        ("答えが複数あるときは、どれを返しても構いません。", FLAT, Uniqueness::Several),
        ("Each index is equally likely.", "[null,2]", Uniqueness::Several),
        ("She draws randomly.", "0.25", Uniqueness::Unknown),
        ("Any valid path will be accepted.", FLAT, Uniqueness::Several),
        ("If two fit, any of them is considered correct.", FLAT, Uniqueness::Several),
        ("Any answer with an error below 10-5 will be accepted.", "0.5", Uniqueness::Unknown),
        ("", "\"ab\"\nExplanation: \"ba\" is also correct.", Uniqueness::Several),
        ("", "2\nExplanation: \"ba\" is also correct.", Uniqueness::Unknown),
        ("Do not return anything. Count any valid pair.", FLAT, Uniqueness::Unknown),
        ("If there are multiple answers, return the smallest.", FLAT, Uniqueness::Unknown),
        ("Return them in any order. [2,1] is also accepted.", FLAT, Uniqueness::Unknown),
        ("", "[1,2]\nExplanation: The order does not matter.", Uniqueness::Unknown),
        ("Return them sorted.", FLAT, Uniqueness::Ordered),
        ("They come in any order. Return them sorted.", FLAT, Uniqueness::Ordered),
    ] {
        assert_eq!(rules(text, answer).uniqueness, uniqueness, "{text} {answer}");
    }
}
