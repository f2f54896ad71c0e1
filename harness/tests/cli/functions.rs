//! Function-style solutions, as they are pasted.

use crate::support::{Ran, Site, has};

/// The tool and the file's name for Rust, C++, Python and Java. Every array of four sources in this
/// file is in the same order.
const TOOLS: [(&str, &str); 4] =
    [("rustc", "a.rs"), ("g++", "a.cpp"), ("python3", "a.py"), ("javac", "a.java")];

/// Judges each language's source on the examples, and calls `check` with the result and the
/// source's file name. A language that is not installed is skipped.
fn in_each_language(examples: &str, sources: [&str; 4], check: impl Fn(Ran, &str)) {
    for ((tool, file), source) in TOOLS.into_iter().zip(sources) {
        if has(&[tool]) {
            let site = Site::new();
            site.files("problems/p", &[("examples.txt", examples), (file, source)]);
            check(site.json(&["--time-limit", "30s"]), file);
        }
    }
}

/// Solutions that return an array's first item. Each does so on line 3.
const FIRST: [&str; 4] = [
    "impl Solution {\n    pub fn first(a: Vec<i32>) -> i32 {\n        a[0]\n    }\n}",
    "class Solution { public:\n    int first(vector<int>& a) {\n        assert(a.size()); return a[0];\n    }\n};",
    "class Solution:\n    def first(self, a: List[int]) -> int:\n        return a[0]",
    "public class Solution {\n    public int first(int[] a) {\n        return a[0];\n    }\n}",
];

#[test]
#[cfg_attr(windows, ignore = "there Python 3.12 allows fewer cached calls than this makes")]
fn clutter_and_helpers_need_no_configuration() {
    let sources = [
        "//! Notes.\n// pub struct ListNode {}\nuse std::collections::*;\nuse std::rc::Rc;\nstruct Solution;\nstruct Seen<'a>(&'a str);\nconst ONE: i32 = 1;
        impl Solution { pub fn count_all(n: i32) -> i32 { println!(\"debug\"); Self::dfs(&HashMap::new(), n) } }
        impl Solution { pub fn dfs(seen: &HashMap<i32, i32>, n: i32) -> i32 { if n == 0 { 0 } else { Self::dfs(seen, n - 1) + ONE } } }",
        "/**\n * struct ListNode { int val; };\n */\n#include <vector>\n#define ll long long\n#define write oops\nint dx[4] = {1, 0, -1, 0}, seen[101][101];\ntypedef pair<int, int> pii;
        static auto fast = [] { ios::sync_with_stdio(false); puts(\"early\"); return 0; }();\nstruct TreeNode { int val; TreeNode *left, *right; };
        class Solution { vector<int> memo{1, 2}; function<int(int)> unused; public:\n Solution() {}\n int DFS(pii at);\n int countAll(int n, int extra) { return DFS({n, extra}); }
        int countAll(int n) { cout << \"debug\"; return countAll(n, 0); } };\nint Solution::DFS(pii at) { return at.first ? DFS({at.first - 1, 0}) + dx[0] : 0; }",
        "# class ListNode:\nLIMIT = 10\nfor i in range(3):\n    LIMIT += i\nclass Helper:\n    def unused(self): pass\nclass Solution:\n    @cache\n    def dfs(self, n):\n        return n and self.dfs(n - 1) + pow(1, 5, 7)
    def countAll(self, n: int) -> int:\n        def inner(): print('debug')\n        inner()\n        return self.dfs(n)\nif __name__ == '__main__':\n    raise SystemExit(3)",
        "package lc;\nimport java.util.Map;\n/** class ListNode {} */\nclass Pair { int x; }\nclass Solution { static int[] dx = {1, 0}; Map<Integer, Integer> seen = new HashMap<>();
        @SuppressWarnings(\"all\") public int dfs(int n) { return n == 0 ? 0 : dfs(n - 1) + dx[0]; } private int countAll(int n, int extra) { return dfs(n); }
        public int countAll(int n) { System.out.println(\"debug\"); return countAll(n, 0); } }",
    ];
    in_each_language(
        "Example 1:\r\n\r\nInput:\u{a0}n = 5000\r\nOutput: 5000\r\nExplanation: it counts.",
        sources,
        |ran, _| assert_eq!(ran.exits(0).case_verdicts(), ["example-1 AC"]),
    );
}

#[test]
fn a_design_problem_is_a_series_of_calls() {
    let sources = [
        "struct MinStack { all: Vec<i32> }\nimpl MinStack { fn new(all: Vec<i32>, _name: String) -> Self { Self { all } }\n fn push(&mut self, n: i32) { Self::add(&mut self.all, n) }
        fn add<T>(to: &mut Vec<T>, n: T) { to.push(n) }\n fn get_min(&self) -> i32 { *self.all.iter().min().unwrap() } }",
        "class MinStack { multiset<int> all; public:\n MinStack(vector<int>& first, string) : all(first.begin(), first.end()) {}\n void push(int n) { add(all, n); }
        void add(multiset<int>& to, int n) { to.insert(n); }\n int getMin() { return *all.begin(); } };",
        "class MinStack:\n    def __init__(self, first: List[int], name: str):\n        self.all = first\n    def push(self, n: int) -> None:\n        self.all.append(n)\n    def getMin(self) -> int:\n        return min(self.all)",
        "class MinStack { int least; public MinStack(int[] first, String name) { least = first[0]; }\n public void push(int n) { least = Math.min(least, n); }\n public int getMin() { return least; } }",
    ];
    let examples = "Input\n[\"MinStack\", \"getMin\", \"push\", \"getMin\"]\n[[[5, 6], \"],\"], [], [2], []]\nOutput\n[null, 5, null, 2]\n
Input\n[\"MinStack\", \"peek\"]\n[[[5], \"\"], []]\nOutput\n[null, 5]";
    in_each_language(examples, sources, |ran, _| {
        let ran = ran.exits(2).says("call 2 (`peek`): there is no such method");
        assert_eq!(ran.case_verdicts(), ["example-1 AC", "example-2 JE"]);
    });
}

#[test]
fn a_case_that_does_not_fit_is_that_files_error() {
    let examples = "Input: [7]\nOutput: 7\nInput: [7], 1\nOutput: 7\nInput: [1.5]\nOutput: 7\nInput: 7\nOutput: 7\nInput: [7\nOutput: 7\nInput: [7]\nOutput: seven";
    in_each_language(examples, FIRST, |ran, file| {
        let too_many_arguments = format!(
            "problems/p/examples.txt:3: it does not fit {file}: expected 1 argument, got 2"
        );
        let ran = ran
            .exits(2)
            .says(&too_many_arguments)
            .says("integer at `1.5")
            .says("argument 1: expected an array at `7`")
            .says("examples.txt:9: line 1: `[7` is not a JSON value")
            .says("examples.txt:12: the answer is not JSON");
        assert_eq!(ran.cases().iter().filter(|case| case["verdict"] == "JE").count(), 5);
    });
}

#[test]
fn crashes_and_compiler_errors_give_the_users_file_and_line() {
    in_each_language("Input: []\nOutput: 0", FIRST, |ran, file| {
        // Neither `driver` nor `Driver` may appear, as that code is not the user's.
        let case = ran.exits(1).never_says("river").cases().remove(0);
        assert_eq!(case["verdict"], "RE", "{case:#}");
        assert!(case["message"].as_str().unwrap().contains(&format!("{file}:3")), "{case:#}");
    });
    let broken = FIRST.map(|source| source.replace("a[0]", "a[0] +* 1 1"));
    in_each_language("Input: []\nOutput: 0", broken.each_ref().map(String::as_str), |ran, file| {
        let place =
            if file == "a.py" { "a.py\\\", line 3".to_owned() } else { format!("{file}:3") };
        assert_eq!(ran.exits(1).says(&place).verdicts(), [format!("{file} CE")]);
    });
}

#[test]
fn an_unsupported_type_is_named() {
    let sources = [
        "struct Graph;\nimpl Solution { pub fn f(_: Graph) -> i32 { 0 } }",
        "struct Graph {};\nclass Solution { public: int f(Graph*) { return 0; } };",
        "class Graph: pass\nclass Solution:\n    def f(self, g: 'Graph') -> int: return 0",
        "class Graph {}\nclass Solution { public int f(Graph g) { return 0; } }",
    ];
    in_each_language("Input: []\nOutput: 0", sources, |ran, _| {
        ran.exits(2).says("the type `Graph").says("` is not supported");
    });
}

#[test]
fn an_ambiguous_method_lists_the_candidates_and_function_settles_it() {
    let site = Site::new();
    let source =
        "impl Solution { pub fn add_one(n: i32) -> i32 { n + 1 } pub fn old(n: i32) -> i32 { n } }";
    site.files("problems/p", &[("testcases.txt", "input:\n1\noutput:\n2\n"), ("a.rs", source)]);
    site.run(&[]).exits(2).says("set `function` in problem.toml to one of `add_one`, `old`");
    site.file("problems/p/problem.toml", "function = 'addOne'");
    assert_eq!(site.json(&[]).exits(0).case_verdicts(), ["testcase-1 AC"]);
    site.file("problems/p/problem.toml", "function = 'addOn'")
        .run(&[])
        .exits(2)
        .says("did you mean `add_one`?");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn comparison_references_and_checkers_work_here_too() {
    if !has(&["python3"]) {
        return;
    }
    let site = Site::new();
    let source = |body| format!("class Solution:\n    def f(self, a, b): return {body}");
    site.with_shell("time-limit = 30")
        .files("problems/p", &[("in/1.txt", "a = 1, b = 2"), ("brute.py", &source("[a, b]"))])
        .file("mine.py", source("[b, a]"));
    let judge = || site.run(&["--solution", "mine.py"]);
    judge().exits(1).says(
        "at [0]: expected `1`, got `2` (only the order differs; if it may, set `any-order = true`)",
    );
    site.file("problems/p/problem.toml", "any-order = true");
    judge().exits(0);
    site.file("problems/p/checker.sh", "cat \"$@\" >&2; exit 1");
    judge().exits(1).says("checker: 1 2 [2,1] [1,2]");
}

#[test]
fn a_source_with_an_entry_point_is_an_ordinary_program() {
    let sources = [
        "struct Solution;\nimpl Solution { pub fn f() {} }\nfn main() { println!(\"plain\") }",
        "#include <cstdio>\nclass Solution { public: void f() {} };\nint main() { puts(\"plain\"); }",
        "class Solution:\n    def f(self): print(input())\nSolution().f()",
        "class Solution { public static void main(String[] a) { System.out.println(\"plain\"); } }",
    ];
    in_each_language("Input: plain\nOutput: plain", sources, |ran, _| {
        ran.exits(0);
    });
}

/// Judges a source on one example, in which `n = 1` must give 1.
fn judged(file: &str, source: &str) -> Ran {
    let files = [("examples.txt", "Input: n = 1\nOutput: 1"), (file, source)];
    Site::new().files("problems/p", &files).run(&["--time-limit", "30s"])
}

#[test]
fn rust_may_be_in_either_edition() {
    let method = |body: &str| format!("impl Solution {{ pub fn f(n: i32) -> i32 {{ {body} }} }}");
    judged("a.rs", &method("if let Some(m) = Some(n) && m > 0 { m } else { 0 }")).exits(0);
    judged("a.rs", &method("let gen = n; gen")).exits(0);
    judged("a.rs", &method("let gen = n; gen + missing"))
        .exits(1)
        .says("missing")
        .never_says("reserved");
}

#[test]
fn a_solution_has_leetcodes_imports_and_never_sees_them() {
    if has(&["python3"]) {
        judged("a.py", "class Solution:\n    def f(self, n): return variance([0, n, 2])").exits(0);
    }
    if has(&["javac"]) {
        let method =
            |body: &str| format!("class Solution {{ public int f(int n) {{ return {body}; }} }}");
        judged("a.java", &method("new DecimalFormat(\"0\").format(n).length()")).exits(0);
        judged("a.java", &method("m")).exits(1).says("class Solution {").never_says("import java");
    }
    if has(&["g++"]) {
        let line = "struct Solution { int f(int n) { return m; } };";
        judged("a.cpp", line).exits(1).says("p/a.cpp:1:").says(line).never_says("solution.h");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn each_python_name_that_is_imported_on_demand_is_the_one_that_importing_all_gives() {
    const SCRIPT: &str = "import builtins, harness_imports
every = {}
harness_imports.import_all(every, b'')
for name in (name for name in every if name[0] != '_'):
    source, scope = f'def get(): return {name}'.encode(), {}
    code = compile(source, 'a.py', 'exec')
    harness_imports.add_imports(scope, source, code, {})
    exec(code, scope)
    assert scope['get']() is every[name] or scope['get']() is every[name].__origin__, name
print(len(every) > 500)";
    if !has(&["python3"]) {
        return;
    }
    let mut python = Site::new().command_of("python3");
    python.current_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/crates/source/src/languages/python/embedded"
    ));
    Ran::of(python.args(["-B", "-c", SCRIPT])).exits(0).says("True");
    for body in [
        "eval('gcd(n, 5)')",
        "int(isinstance([], collections.abc.Sized))",
        "int(isinstance([], List))",
        "len(get_type_hints(self.f)['return'].__args__)",
    ] {
        let source =
            format!("class Solution:\n    def f(self, n: int) -> List[int]: return {body}");
        judged("a.py", &source).exits(0);
    }
}

#[test]
fn a_source_that_is_too_new_for_its_compiler_gets_a_hint() {
    // Mono's compiler gains no syntax, so this stays too new for it.
    if has(&["mcs"]) {
        let source = "public class Solution { public int F(int n) { return new[] {n}[^1]; } }";
        judged("a.cs", source).exits(1).says("may be too new");
    }
}

#[test]
fn a_kept_brute_force_is_not_called_in_place_of_the_solution() {
    let site = Site::new();
    site.file("problems/square/examples.txt", "Input: n = 3\nOutput: 9").file(
        "problems/square/a.rs",
        "impl Solution { pub fn square(x: i32) -> i32 { x } pub fn slow(n: i32) -> i32 { n * n } }",
    );
    site.run(&[]).exits(2).says("it is not clear which method to call").says("`square`");
}

#[test]
fn a_script_must_return_the_node_that_it_declares() {
    if !has(&["python3"]) {
        return;
    }
    let returning = |result: &str| {
        format!(
            "class Solution:\n    def rest(self, head: ListNode) -> Optional[ListNode]:\n        return {result}"
        )
    };
    let site = Site::new();
    site.file("problems/p/examples.txt", "Input: head = [1,2]\nOutput: [2]")
        .file("problems/p/node.py", returning("head.next"))
        .file("problems/p/values.py", returning("[head.next.val]"));
    let ran = site.json(&["--time-factor", "30"]).exits(1).says("`[2]` is not a ListNode");
    assert_eq!(ran.verdicts(), ["node.py AC", "values.py WA"]);
}
