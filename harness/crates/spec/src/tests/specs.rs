//! Specs that between them use every construct of the language.
//!
//! The snapshots of what each seed generates are made from these lists, in order. An entry may
//! therefore not be changed, moved or removed.

pub(super) const TEST_CASES: &str = "# a comment\nt = int(1, 10^4)\nrepeat t {\n    n = int(1, 2*10^5, total = 2*10^5), k = int(1, n)\n    ints(n, -10^9, 10^9)\n}";
pub(super) const JSON_GRID: &str =
    "let rows = int(1, 100), cols = int(1, 100)\narray(rows, array(cols, int(0, 1)))";
pub(super) const QUERIES: &str = "q = int(1, 30)\nrepeat q {\n either { \"1\", int(1, 9) }\n or { \"2\", string(2, \"a-c-\") } or { choice(\"go left\", \"go\") }\n}";
pub(super) const UNTIL_SENTINEL: &str = "repeat int(1, 9) until \"0 0\" { int(0, 1), int(0, 1) }";

/// Specs that use only the constructs of the first release.
pub(super) const BASIC_SPECS: [&str; 16] = [
    TEST_CASES,
    JSON_GRID,
    "repeat 3 { string(4, \"#O\") }",
    "n = int(1, 50), tree(n, weight = int(-5, 5))\nq = int(0, 9)\nrepeat q { u = int(1, n), int(u, n) }",
    "n = int(1, 50), m = int(n - 1, min(n * (n - 1) / 2, 200))\ngraph(n, m, connected)",
    "n = int(2, 30), m = int(0, 1000)\ngraph(n, m, directed, acyclic)",
    "n = int(1, 30), m = int(0, 60)\ngraph(n, m, directed, connected, loops, multi, weight = int(1, 1e9))",
    "n = int(1, 30), m = int(0, n - 1)\ngraph(n, m, acyclic)",
    "let n = int(1, 40)\ntree(n)",
    "n = int(0, 40)\npermutation(n)\nints(n, 1, 45, sorted, distinct)\nints(n, -3, 3, sorted), \"end\"",
    QUERIES,
    "real(-0.5, 2, 3), real(0, 1, 0), int(-10^30, 10^30)",
    "let n = int(1, 20)\nstring(n, \"a-z가\\\"\")\nints(2 * n + 1, 0, n)",
    "let n = int(1, 9)\nrepeat n { int(0, 9), choice(\"YES\", \"true\") }",
    "n = int(0, 9), k = int(2, n)\narray(n, string(k, \"ab \")), array(2, ints(k, 0, 5, distinct))",
    "n = int(1, 9)\nstring(n, \"ab \")\nint(1, 2)",
];

/// A spec that shows one construct, with inputs that it must accept and refuse.
pub(super) struct Construct {
    pub(super) spec: &'static str,
    pub(super) legal: &'static str,
    pub(super) illegal: &'static [Illegal],
}

pub(super) struct Illegal {
    pub(super) input: &'static str,
    /// How the validator's error begins.
    pub(super) error: &'static str,
}

/// The constructs that came after the first release.
pub(super) const LATER_CONSTRUCTS: [Construct; 38] = [
    Construct {
        spec: "a = int(1, 9), b = int(1, 9) where a != b and (a + b) % 2 == 0",
        legal: "1 3",
        illegal: &[Illegal {
            input: "3 3",
            error: "line 1: the condition after `where` does not hold (input.spec, line 1)",
        }],
    },
    Construct {
        spec: "n = int(1, 9)\nrepeat n { x = int(1, 9) } where sum(x) <= 20 and max(x) > 2",
        legal: "2\n1\n3",
        illegal: &[Illegal { input: "3\n9\n9\n9", error: "line 4: the condition" }],
    },
    Construct {
        spec: "n = int(1, 9)\na = ints(n, 1, 9)\nint(min(a), sum(a))",
        legal: "2\n4 5\n9",
        illegal: &[Illegal { input: "2\n4 5\n10", error: "line 3: 10 is above the upper bound 9" }],
    },
    Construct {
        spec: "n = int(1, 9)\nrepeat n distinct { int(0, 3), int(0, 3) }",
        legal: "2\n1 1\n1 2",
        illegal: &[Illegal { input: "2\n1 1\n1 1", error: "line 3: this repeats an earlier one" }],
    },
    Construct {
        spec: "n = int(1, 9)\nrepeat n {\nx = int(1, 12), y = int(1, 12)\ndistinct(x)\ndistinct(y)\n}",
        legal: "2\n1 1\n2 2",
        illegal: &[Illegal { input: "2\n1 1\n2 1", error: "line 3: this repeats an earlier one" }],
    },
    Construct {
        spec: "n = int(1, 9)\nrepeat n as i { ints(i - 1, 0, 9), i * 10 }",
        legal: "3\n10\n7 20\n1 2 30",
        illegal: &[Illegal { input: "2\n10\n7 30", error: "line 3: expected 20, found `30`" }],
    },
    Construct {
        spec: "n = int(1, 9)\nrepeat n { l = int(previous(r, 0) + 1, 99), r = int(l, 99) }",
        legal: "2\n1 5\n6 6",
        illegal: &[Illegal {
            input: "2\n1 5\n5 6",
            error: "line 3: l = 5 is below the lower bound 6",
        }],
    },
    Construct {
        spec: "n = int(1, 9)\nlist(n, x = int(0, previous(x, 50) - 1))",
        legal: "3\n9 4 0",
        illegal: &[],
    },
    Construct {
        spec: "n = int(2, 20, step = 2), m = n / 2\nints(m, 1, 9)",
        legal: "4 2\n1 1",
        illegal: &[Illegal {
            input: "3 1\n1",
            error: "line 1: 3 is not reached from 2 in steps of 2",
        }],
    },
    Construct {
        spec: "join(int(0, 23, width = 2), \":\", int(0, 59, width = 2)), int(0, 99, width = 3)",
        legal: "07:05 001",
        illegal: &[Illegal { input: "7:05 001", error: "line 1: 7 is not padded to 2 characters" }],
    },
    Construct {
        spec: "join(string(int(1, 3), \"a-c\"), \", \", real(-1, 1, 2), choice(\"x\", \"xy\"))",
        legal: "ab, -0.50xy",
        illegal: &[],
    },
    Construct {
        spec: "list(4, int(0, 255), separator = \".\"), list(int(1, 5), int(0, 9), separator = \"\")",
        legal: "1.20.0.255 007",
        illegal: &[Illegal {
            input: "1.2.3.4.5 0",
            error: "line 1: expected a space or the end of the line, found `.5`",
        }],
    },
    Construct {
        spec: "n = int(1, 3) or int(10, 12)\nlist(n, -1 or int(5, 9) or \"x\")",
        legal: "3\n-1 x 5",
        illegal: &[Illegal {
            input: "4\n5 5 5 5",
            error: "line 1: n = 4 is below the lower bound 10",
        }],
    },
    Construct {
        spec: "n = int(1, 9)\nints(n, 1, 20, lines, descending, distinct)\npermutation(n, from = 0, lines)",
        legal: "2\n5\n4\n1\n0",
        illegal: &[
            Illegal { input: "2\n4\n5\n0\n1", error: "line 3: 5 comes after 4" },
            Illegal { input: "2\n5 4\n0\n1", error: "line 2: expected the end of the line" },
        ],
    },
    Construct {
        spec: "n = int(1, 9)\nlist(n, string(int(1, 3), \"ab\"), lines, distinct)",
        legal: "2\na\nab",
        illegal: &[],
    },
    Construct {
        spec: "n = int(1, 9)\nparents(n, ordered)\nparents(n)",
        legal: "3\n1 2\n3 1",
        illegal: &[
            Illegal {
                input: "3\n3 1\n1 1",
                error: "line 2: the parent 3 is not smaller than its child",
            },
            Illegal { input: "3\n1 1\n3 2", error: "line 3: the parents form a cycle" },
        ],
    },
    Construct {
        spec: "n = int(1, 9)\nparents(n, root = -1, anywhere, from = 0, lines)",
        legal: "3\n2\n2\n-1",
        illegal: &[Illegal {
            input: "2\n-1\n-1",
            error: "line 3: the tree does not have exactly one root",
        }],
    },
    Construct {
        spec: "n = int(1, 9), m = int(0, n * (n - 1) / 2)\ngraph(n, m, ordered, from = 0)\ntree(n, ordered)",
        legal: "2 1\n0 1\n1 2",
        illegal: &[Illegal {
            input: "2 1\n1 0\n1 2",
            error: "line 2: the larger end of the edge comes first",
        }],
    },
    Construct {
        spec: "r = int(1, 5), c = int(2, 5)\ngrid(r, c, \".#\", exactly(\"S\", 1), exactly(\"E\", int(1, 3)))",
        legal: "2 2\nSE\nE#",
        illegal: &[Illegal {
            input: "2 2\nSE\nS#",
            error: "line 3: expected 1 cells with `S`, found 2",
        }],
    },
    Construct {
        spec: "n = int(1, 5)\ngrid(n, n, int(1, 9), symmetric, diagonal = 0)",
        legal: "2\n0 4\n4 0",
        illegal: &[Illegal {
            input: "2\n0 4\n5 0",
            error: "line 2: 4 in column 2 breaks the symmetry",
        }],
    },
    Construct {
        spec: "n = int(3, 5)\ngrid(n, n, \"a-c\", spaced, border = \"#\")",
        legal: "3\n# # #\n# a #\n# # #",
        illegal: &[Illegal {
            input: "3\n# # #\na a #\n# # #",
            error: "line 3: `a` in column 1 should be `#`",
        }],
    },
    Construct {
        spec: "grid(3, 3, int(0, 8), distinct)",
        legal: "0 1 2\n3 4 5\n6 7 8",
        illegal: &[Illegal {
            input: "0 1 2\n3 4 5\n6 7 0",
            error: "line 3: 0 in column 3 is there twice",
        }],
    },
    Construct {
        spec: UNTIL_SENTINEL,
        legal: "0 1\n1 0\n0 0",
        illegal: &[
            Illegal { input: "0 1", error: "line 1: expected the line `0 0`" },
            Illegal { input: "0 0\n0 0", error: "line 1: the last line comes too early" },
        ],
    },
    Construct {
        spec: "repeat int(1, 9) until end {\nn = int(1, 3)\nints(n, 1, 9)\nblank\n}",
        legal: "1\n5\n\n2\n1 1",
        illegal: &[Illegal { input: "1\n5\n2\n1", error: "line 4: expected an integer" }],
    },
    Construct {
        spec: "k = int(1, 3)\nif k == 1 { int(0, 9) } else if k == 2 { \"two\" }\nelse { blank }",
        legal: "2\ntwo",
        illegal: &[Illegal { input: "1\ntwo", error: "line 2: expected an integer" }],
    },
    Construct {
        spec: "p = int(2, 10^18) where prime(p)",
        legal: "999999999999999989",
        illegal: &[Illegal { input: "3215031751", error: "line 1: the condition" }],
    },
    Construct {
        spec: "a = int(-9, 9), b = int(-9, 9) where b != 0 and a % b == 0 or gcd(a, b) == 1 and not abs(a) < 3",
        legal: "-4 3",
        illegal: &[],
    },
    Construct {
        spec: "binary_tree(int(0, 9), -5, 5)",
        legal: "[1,null,2,3]",
        illegal: &[Illegal {
            input: "[1,null,null,2]",
            error: "line 1: a node of the tree has no parent",
        }],
    },
    Construct {
        spec: "binary_tree(int(1, 9), 1, 20, search)",
        legal: "[2,1,3]",
        illegal: &[Illegal { input: "[2,3,1]", error: "line 1: the tree is not a search tree" }],
    },
    Construct {
        spec: "n = int(2, 9)\narray(int(1, 3), [u = int(0, n - 1), v = int(0, n - 1), choice(\"a\") where u < v], distinct(u, v))",
        legal: "4\n[[0, 1, \"a\"]]",
        illegal: &[Illegal { input: "4\n[[1,0,\"a\"]]", error: "line 2: the condition" }],
    },
    Construct {
        spec: "let n = int(1, 9) where n % 2 == 1\nstring(n, \"ab\")",
        legal: "aba",
        illegal: &[Illegal { input: "ab", error: "line 1: the condition" }],
    },
    Construct {
        spec: "let n = int(1, 9)\n2 * n\nints(n, 0, 1)",
        legal: "4\n0 1",
        illegal: &[Illegal { input: "4\n0 1 1", error: "line 2: expected the end of the line" }],
    },
    Construct {
        spec: "n = int(1, 9)\nwhere 3 <= n < 6\nlist(n, x = int(1, 99) where x % 7 == 0)",
        legal: "3\n7 7 98",
        illegal: &[],
    },
    Construct {
        spec: "where = int(1, 3), if = int(1, 3), sum = int(1, 3)\nblank = int(where, if + sum + 1)",
        legal: "1 1 1\n3",
        illegal: &[],
    },
    Construct {
        spec: "s = string(4, \"()\") where count(s, \"(\") == 2\na = ints(3, 0, 2)\ncount(a, 0)",
        legal: "())(\n0 2 0\n2",
        illegal: &[
            Illegal { input: "((()\n0 2 0\n2", error: "line 1: the condition" },
            Illegal { input: "(())\n0 2 0\n1", error: "line 3: expected 2" },
        ],
    },
    Construct {
        spec: "list(3, x = int(previous(x, -50), 999, decimals = 2))",
        legal: "-0.50 1.25 1.25",
        illegal: &[Illegal {
            input: "1.5 1.25 2",
            error: "line 1: x = 1.25 is below the lower bound 1.5",
        }],
    },
    Construct {
        spec: "ints(int(0, 9), 0, 4), 0, \"end\"",
        legal: "4 0 1 0 end",
        illegal: &[Illegal { input: "4 1 end", error: "line 1: expected 0" }],
    },
    Construct {
        spec: "json\nints(2, 1, 9), string(2, \"ab\")",
        legal: "[1,2]\n\"ab\"",
        illegal: &[],
    },
];

pub(super) fn all_specs() -> Vec<&'static str> {
    let mut specs = BASIC_SPECS.to_vec();
    specs.extend(LATER_CONSTRUCTS.iter().map(|construct| construct.spec));
    specs
}
