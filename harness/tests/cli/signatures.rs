//! Each kind of signature, in each language that has a driver.

use crate::support::{Site, has};

/// An input, its answer, and a method for it in Rust, C++, Python and Java.
const SIGNATURES: [(&str, &str, [&str; 4]); 17] = [
    (
        "a = 2147483647, b = -1",
        "2147483646",
        [
            "f(a: i32, b: i32) -> i32 { a + b }",
            "int f(int a, int b) { return a + b; }",
            "f(self, a: int, b: int) -> int: return a + b",
            "int f(int a, int b) { return a + b; }",
        ],
    ),
    (
        "9007199254740993",
        "-9007199254740993",
        [
            "f(a: i64) -> i64 { -a }",
            "long long f(long long a) const { return -a; }",
            "f(self, a): return -a",
            "long f(long a) { return -a; }",
        ],
    ),
    (
        "1\n3e0",
        "0.33333",
        [
            "f(a: f64, b: f64) -> f64 { a / b }",
            "static double f(double a, double b) { return a / b; }",
            "f(self, a: float, b: float) -> float: return a / b",
            "static double f(double a, double b) { return a / b; }",
        ],
    ),
    (
        "[true,false]",
        "[false,true]",
        [
            "f(a: Vec<bool>) -> Vec<bool> { vec![a[1], a[0]] }",
            "vector<bool> f(vector<bool> a) { a.flip(); return a; }",
            "f(self, a: List[bool]) -> List[bool]: return a[::-1]",
            "List<Boolean> f(boolean[] a) { return List.of(a[1], a[0]); }",
        ],
    ),
    (
        r#""\"""#,
        r##""#""##,
        [
            "f(c: char) -> char { (c as u8 + 1) as char }",
            "char f(char c) { return c + 1; }",
            "f(self, c: str) -> str: return chr(ord(c) + 1)",
            "char f(char c) { return (char) (c + 1); }",
        ],
    ),
    (
        r#"s = "a\\\"\n\t\u0001\u00e9가\ud83c\udf88, t = ]""#,
        r#""a\\\"\n\t\u0001é가🎈, t = ]!""#,
        [
            "f(s: String) -> String { s + \"!\" }",
            "string f(const string& s) { return s + \"!\"; }",
            "f(self, s: str) -> str: return s + '!'",
            "String f(String s) { return s + \"!\"; }",
        ],
    ),
    (
        "[3, 1, 2]\n1",
        "true",
        [
            "f(a: Vec<i32>, k: i32) -> bool { HashSet::<i32>::from_iter(a).contains(&k) }",
            "bool f(vector<int>& a, int k) { return count(a.begin(), a.end(), k); }",
            "f(self, a: list[int], k: int) -> bool: return Counter(a)[k] > 0",
            "boolean f(int[] a, int k) { return IntStream.of(a).anyMatch(x -> x == k); }",
        ],
    ),
    (
        "[[[1],[]],[]]",
        "[[1],[]]",
        [
            "f(a: Vec<Vec<Vec<i64>>>) -> Vec<Vec<i64>> { a[0].clone() }",
            "vector<vector<long>> f(vector<vector<vector<long>>>& a) { return a[0]; }",
            "f(self, a: List[List[List[int]]]) -> List[List[int]]: return a[0]",
            "long[][] f(long[][][] a) { return a[0]; }",
        ],
    ),
    (
        r#"[["a","b"],["c"]]"#,
        r#"["c"]"#,
        [
            "f(a: Vec<Vec<String>>) -> Vec<String> { a[1].clone() }",
            "vector<string> f(vector<vector<string>>& a) { return a[1]; }",
            "f(self, a: List[List[str]]) -> List[str]: return a[1]",
            "List<String> f(List<List<String>> a) { return a.get(1); }",
        ],
    ),
    (
        r#"[["X","O"]]"#,
        r#"[["X","X"]]"#,
        [
            "f(b: &mut Vec<Vec<char>>) { b[0][1] = 'X' }",
            "void f(vector<vector<char>>& b) { b[0][1] = 'X'; }",
            "f(self, b: List[List[str]]) -> None: b[0][1] = 'X'",
            "void f(char[][] b) { b[0][1] = 'X'; }",
        ],
    ),
    (
        "[1,2]\n[9]",
        "[9,2]",
        [
            "f(a: &mut Vec<i32>, b: &mut Vec<i32>) { a[0] = b[0] }",
            "void f(vector<int>& a, vector<int> b) { a[0] = b[0]; }",
            "f(self, a, b): a[0] = b[0]",
            "void f(int[] a, int[] b) { a[0] = b[0]; }",
        ],
    ),
    (
        "[1,2,3]",
        "[2,3]",
        [
            "f(h: Option<Box<ListNode>>) -> Option<Box<ListNode>> { h?.next }",
            "ListNode* f(ListNode* h) { return h->next; }",
            "f(self, h: Optional[ListNode]) -> Optional[ListNode]: return h.next",
            "ListNode f(ListNode h) { return h.next; }",
        ],
    ),
    (
        "[]",
        "[]",
        [
            "f(h: Option<Box<ListNode>>) -> Option<Box<ListNode>> { h }",
            "ListNode* f(ListNode* h) { return h; }",
            "f(self, h):\n        ':type h: ListNode :rtype: ListNode'\n        return h and h.next",
            "ListNode f(ListNode h) { return h; }",
        ],
    ),
    (
        "[[1,2],[]]",
        "[[],[1,2]]",
        [
            "f(mut a: Vec<Option<Box<ListNode>>>) -> Vec<Option<Box<ListNode>>> { a.reverse(); a }",
            "vector<ListNode*> f(vector<ListNode*>& a) { return {a[1], a[0]}; }",
            "f(self, a: List[Optional[ListNode]]) -> List[Optional[ListNode]]: return a[::-1]",
            "ListNode[] f(ListNode[] a) { return new ListNode[] {a[1], a[0]}; }",
        ],
    ),
    (
        "[1,null,2,3,4,null,5]",
        "[2,3,4,null,5]",
        [
            "f(t: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> { t?.borrow().right.clone() }",
            "TreeNode* f(TreeNode* t) { return t->right; }",
            "f(self, t: 'Optional[TreeNode]') -> 'TreeNode': return t.right",
            "TreeNode f(TreeNode t) { return t.right; }",
        ],
    ),
    (
        "[1,2]",
        "[1,null,2]",
        [
            "f(t: &mut Option<Rc<RefCell<TreeNode>>>) { let n = &mut *t.as_ref().unwrap().borrow_mut(); n.right = n.left.take() }",
            "void f(TreeNode* t) { swap(t->left, t->right); }",
            "f(self, t: TreeNode) -> None: t.left, t.right = None, t.left",
            "void f(TreeNode t) { t.right = t.left; t.left = null; }",
        ],
    ),
    (
        "7",
        "[[7],[]]",
        [
            "f(n: i32) -> Vec<Option<Rc<RefCell<TreeNode>>>> { vec![Some(Rc::new(RefCell::new(TreeNode::new(n)))), None] }",
            "vector<TreeNode*> f(int n) { return {new TreeNode(n), nullptr}; }",
            "f(self, n: int) -> List[Optional[TreeNode]]: return [TreeNode(n), None]",
            "List<TreeNode> f(int n) { return Arrays.asList(new TreeNode(n), null); }",
        ],
    ),
];

fn all_pass(language: usize, file: &str, [before, after]: [&str; 2]) {
    let site = Site::new();
    for (number, (input, answer, methods)) in SIGNATURES.iter().enumerate() {
        site.case(&number.to_string(), "1", input, answer).file(
            format!("problems/{number}/{file}"),
            format!("{before}{}{after}", methods[language]),
        );
    }
    assert_eq!(site.json(&["--time-limit", "30s"]).exits(0).cases().len(), SIGNATURES.len());
}

#[test]
fn rust() {
    all_pass(0, "main.rs", ["impl Solution {\n    pub fn ", "\n}"]);
}

#[test]
fn cpp() {
    if has(&["g++"]) {
        all_pass(1, "main.cpp", ["class Solution {\npublic:\n    ", "\n};"]);
    }
}

#[test]
fn python() {
    if has(&["python3"]) {
        all_pass(2, "main.py", ["class Solution:\n    def ", ""]);
    }
}

#[test]
fn java() {
    if has(&["javac"]) {
        all_pass(3, "main.java", ["class Solution {\n    public ", "\n}"]);
    }
}

#[test]
fn javascript() {
    if !has(&["node"]) {
        return;
    }
    let site = Site::new();
    let design = "var Box = function (a) { this.a = a; };\n/** @return {void} */\nBox.prototype.add = function (b) { this.a += b; };\nBox.prototype.get = function () { return this.a; };";
    let functions = [
        (
            "a = [3], b = 2",
            "5",
            "const g = (a) => a[0];\nvar f = function (a, b) { console.log(a); return g(a) + b; };",
        ),
        (
            "h = [1,2,3]",
            "[2,3]",
            "/**\n * @param {ListNode} h\n * @return {ListNode}\n */\nvar f = (h) => h.next;",
        ),
        (
            "t = [1,null,2,3]",
            "[2,3]",
            "/**\n * @param {TreeNode} t\n * @return {TreeNode}\n */\nfunction f(t) { return t.right; }",
        ),
        (
            "a = [1,2]",
            "[2,1]",
            "/**\n * @param {number[]} a\n * @return {void}\n */\nvar f = function (a) { a.reverse(); };",
        ),
        ("[\"Box\",\"add\",\"get\"]\n[[1],[2],[]]", "[null,null,3]", design),
    ];
    for (number, (input, answer, source)) in functions.iter().enumerate() {
        site.files(
            &format!("problems/{number}"),
            &[("examples.txt", &format!("Input: {input}\nOutput: {answer}")), ("a.js", source)],
        );
    }
    assert_eq!(site.json(&["--time-limit", "30s"]).exits(0).cases().len(), functions.len());
}
