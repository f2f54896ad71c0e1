//! LeetCode's notations and its statements' rules. They are read once for all languages, so Python stands
//! for all of them here.

use crate::support::{Ran, Site, has};

/// A row has three parts:
/// - a statement, in which ` => ` is short for a new line that begins with `Output: `;
/// - a method's signature and body, as [`method`] takes them;
/// - what the report of the failure must say, or nothing if the method must pass.
type Row<'a> = (&'a str, &'a str, &'a str);

/// Judges a Python source on the examples of a statement.
fn judged(statement: &str, source: &str) -> Ran {
    let files = [("examples.txt", statement), ("a.py", source)];
    Site::new().files("problems/p", &files).run(&["--time-limit", "30s"])
}

/// A class `Solution` with one method. `text` is what follows `def`, with a body that is not indented.
fn method(text: &str) -> String {
    format!("class Solution:\n    def {}", text.replace('\n', "\n        "))
}

/// Judges each row's method, and asserts that it passes or fails as the row says.
fn check(rows: &[Row<'_>]) {
    if !has(&["python3"]) {
        return;
    }
    for (statement, text, said) in rows {
        let code = if said.is_empty() { 0 } else { 1 };
        let ran = judged(&statement.replace(" => ", "\nOutput: "), &method(text));
        ran.exits(code).says(said);
    }
}

#[test]
fn a_copy_must_be_a_copy() {
    let list = "Input: head = [[7,null],[13,0]] => [[7,null],[13,0]]";
    let graph = "Input: adjList = [[2],[1]] => [[2],[1]]";
    check(&[
        (list, "copyList(self, head: 'Node') -> 'Node':\nhead.random\nreturn deepcopy(head)", ""),
        (
            list,
            "copyList(self, head: 'Node') -> 'Node':\nhead.random\nreturn head",
            "is not a copy",
        ),
        (
            list,
            "copyList(self, h: 'Node') -> 'Node':\nnew = deepcopy(h)\nh.next.random = None\nreturn new",
            "the original was changed",
        ),
        (
            list,
            "copyList(self, h: 'Node') -> 'Node':\nnew = deepcopy(h)\nnew.next.random = Node(7)\nreturn new",
            "has a wrong `random`",
        ),
        (graph, "cloneGraph(self, node):\nreturn Node(1, node.neighbors)", "is not a copy"),
        (
            "Input: tree = [7,4,3], target = 3 => 3",
            "f(self, original: TreeNode, cloned: TreeNode, target: TreeNode) -> TreeNode:\nreturn cloned.right",
            "",
        ),
        (
            "Input: tree = [7,4,3], target = 3 => 3",
            "f(self, original: TreeNode, cloned: TreeNode, target: TreeNode) -> TreeNode:\nreturn target",
            "not a node of the copy",
        ),
    ]);
}

#[test]
fn links_that_a_notation_hides_are_checked() {
    let levels = "Input: root = [1,2,2] => [1,#,2,2,#]";
    let flat = "Input: head = [1,2,null,3] => [1,3,2]";
    let flatten = "f(self, h: 'Node') -> 'Node':\na, b = h.child, h.next\nh.next, a.prev, a.next, b.prev = a, h, b, a\n";
    check(&[
        (levels, "f(self, root: 'Node') -> 'Node':\nroot.left.next = root.right\nreturn root", ""),
        (
            levels,
            "f(self, root: 'Node') -> 'Node':\nroot.left.next = Node(2)\nreturn root",
            "has a wrong `next`",
        ),
        (flat, &format!("{flatten}h.child = None\nreturn h"), ""),
        (flat, &format!("{flatten}return h"), "has a wrong `child`"),
        (
            "Input: root = [1,2,3], node = 3 => 1",
            "f(self, node: 'Node') -> 'Node':\nreturn node.parent",
            "",
        ),
        (
            "Input: head = [1] => [1]",
            "f(self, head):\nhead.next = head\nreturn head",
            "the result has a cycle",
        ),
    ]);
}

#[test]
fn an_input_may_describe_more_than_the_arguments() {
    let cycle = "Input: head = [3,2,0], pos = 1 => tail connects to node index 1";
    let meeting = "Input: intersectVal = 8, listA = [8,8,4], listB = [5,8,4], skipA = 1, skipB = 1 => Intersected at '8'";
    check(&[
        (cycle, "f(self, head):\nreturn head.next.next.next", ""),
        (cycle, "f(self, head):\nreturn head.next.next", "node index 2"),
        ("Input: head = [1], pos = -1 => no cycle", "f(self, head):\nreturn head.next", ""),
        (meeting, "f(self, headA, headB):\nreturn headB.next", ""),
        (
            meeting,
            "f(self, headA: ListNode, headB: ListNode) -> ListNode:\nreturn headA",
            "do not meet at",
        ),
        (
            "Input: head = [4,5,1], node = 5 => [4,1]",
            "f(self, node):\nnode.val, node.next = node.next.val, None",
            "",
        ),
        (
            "Input: root = [3,5,1], p = 5, q = 1 => 3",
            "f(self, root, p, q):\nreturn root if (root.left, root.right) == (p, q) else p",
            "",
        ),
        ("Input: root = [1,2] => 2", "f(self, root):\nreturn len(root)", ""),
        (
            "Input: file = \"abc\", n = 3 => 3",
            "read(self, buf, n):\nreturn read4([0] * 4)",
            "expected `abc` in the buffer",
        ),
        (
            "Input: array = [1], target = 1 => 0",
            "f(self, target: int, m: 'MountainArray') -> int:\nreturn min(m.get(0) - 1 for _ in range(101))",
            "more than 100 times",
        ),
    ]);
}

#[test]
fn an_answer_in_place_is_judged_by_its_elements() {
    let example = "Input: nums = [2,2,4] => 2, nums = [2,4,_]";
    check(&[
        (example, "f(self, nums: List[int]) -> int:\nnums[1] = 4\nreturn 2", ""),
        (example, "f(self, nums: List[int]) -> int:\nreturn 2", "at [1]: expected `4`, got `2`"),
        (
            example,
            "f(self, nums: List[int]) -> int:\nnums[1] = 4\nreturn 3",
            "expected 2 elements, got 3",
        ),
        (example, "f(self, nums: List[int]) -> int:\nreturn 4", "is not the length"),
    ]);
}

#[test]
fn the_statement_frees_the_order_at_its_own_depth() {
    let with = |sentence: &str| format!("{sentence}\nInput: n = 1 => [[1,2],[3]]");
    let top = with("Return the paths in any order.");
    let inner = with("The values within each list may be returned in any order.");
    let all = with("Return all subsets in any order.");
    let outer_swapped = "f(self, n): return [[3], [1, 2]]";
    let inner_swapped = "f(self, n): return [[2, 1], [3]]";
    check(&[
        (&top, outer_swapped, ""),
        (&top, inner_swapped, "any order, as the statement allows"),
        (&inner, inner_swapped, ""),
        (&inner, outer_swapped, "any order within each list, as the statement allows"),
        (&all, "f(self, n): return [[3], [2, 1]]", ""),
        (&all, "f(self, n): return [[3, 1], [2]]", "any order at every depth"),
    ]);
}

#[test]
fn a_mismatch_gives_only_advice_that_the_statement_bears_out() {
    if !has(&["python3"]) {
        return;
    }
    let swapped = |sentence: &str| {
        judged(
            &format!("{sentence}\nInput: n = 1\nOutput: [1,2]"),
            &method("f(self, n): return [2, 1]"),
        )
    };
    swapped("If there are multiple answers, return any of them.")
        .exits(2)
        .says("a checker is needed")
        .says("add checker.py")
        .never_says("any-order");
    swapped("Return them sorted.").exits(1).never_says("any-order").never_says("checker");
    swapped("Find them.").exits(1).says("`any-order = true`");
    let stack = "class Stack:\n    def pop(self, n): return n";
    let calls = |arguments: &str, answer: &str| {
        format!("Input\n[\"Stack\",\"pop\",\"pop\"]\n[[],{arguments}]\nOutput\n[null,{answer}]")
    };
    judged(&calls("[1],[2]", "2,1"), stack).exits(1).never_says("any-order");
    judged(&calls("[[1,2]],[3]", "[2,1],3"), stack).exits(1).says("`any-order = \"inner\"`");
}

#[test]
fn the_examples_choose_among_methods() {
    let source = "by_sum(self, total): return 0\n    def by_pair(self, a, b): return 0\n    def by_list(self, nums): return 7";
    if has(&["python3"]) {
        judged(
            "Input: nums = ['a']\nOutput: 7\nSo it is.",
            &format!("class Solution:\n    def {source}"),
        )
        .exits(0);
    }
}

#[test]
fn what_is_not_understood_is_named_and_is_no_verdict() {
    if !has(&["python3"]) {
        return;
    }
    let example = "Input: n = 1\nOutput: 1";
    for (source, said) in [
        (method("f(self, robot: 'Robot'): return 1"), "the type `Robot` is not supported"),
        (method("f(self, n: int) -> PolyNode: return 1"), "the type `PolyNode` is not supported"),
        (
            format!(
                "# The sense API is defined for you.\n{}",
                method("f(self, n): return sense(n)")
            ),
            "the API `sense` is not supported",
        ),
        (
            method("f(self, r: 'ArrayReader'): return r.query(0)"),
            "the API `ArrayReader.query` is not supported",
        ),
        ("class Solver:\n    def f(self, n): return 1".to_owned(), "no `Solution` class"),
    ] {
        judged(example, &source).exits(2).says(said);
    }
}

#[test]
fn an_answer_in_a_sentence_is_read_or_else_explained() {
    if !has(&["python3"]) {
        return;
    }
    let example = |answer: &str| format!("Input: a = [4,4,7]\nOutput: {answer}");
    let in_place = example("Return 2, and the first 2 elements of a should be: [4,7]");
    let right = method("f(self, a: List[int]) -> int:\na[1] = 7\nreturn 2");
    judged(&in_place, &right).exits(0);
    judged(&in_place, &method("f(self, a: List[int]) -> int: return 2")).exits(1);
    judged(&example("Two values are left."), &right).exits(2).says("write only the value");
}
