//! Each language, with its real compiler. One program per language acts on its input, so that it is
//! compiled only once.

use crate::support::{Ran, Site, has};

/// What one language is tested with.
struct Programs<'a> {
    /// The name of the file that holds `source`.
    file: &'a str,
    /// It reads a word from `/dev/stdin`. `deep` recurses a million calls, `fit` holds 150 MB, `hog`
    /// allocates without end, and `crash` crashes. If it survives, it prints `ok`.
    source: &'a str,
    /// A source that does not compile.
    broken: &'a str,
    /// The content of `harness.toml`.
    settings: &'a str,
    /// A part of the message for the crash.
    crash_says: &'a str,
}

/// Asserts that each word gets its verdict, and that the broken source is named in its error.
fn assert_verdicts(programs: Programs) {
    let Programs { file, source, broken, settings, crash_says } = programs;
    let site = Site::new();
    for case in ["crash", "deep", "fit", "hog"] {
        site.case("불 끄기", case, case, "ok");
    }
    let (_, extension) = file.rsplit_once('.').unwrap();
    let broken_file = format!("broken.{extension}");
    site.file("harness.toml", settings)
        .files("problems/불 끄기", &[(file, source), (&broken_file, broken)]);
    let ran = site.json(&["--time-limit", "60s", "--memory-limit", "512"]).exits(1);
    assert_eq!(ran.case_verdicts(), ["crash RE", "deep AC", "fit AC", "hog MLE"], "{}", ran.stdout);
    let crash = &ran.cases()[0];
    assert!(crash["message"].as_str().unwrap().contains(crash_says), "{crash:#}");
    let broken = &ran.solutions()[0];
    assert_eq!(broken["verdict"], "CE", "{broken:#}");
    assert!(broken["message"].as_str().unwrap().contains(&broken_file), "{broken:#}");
}

const C: &str = r#"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *volatile kept;
int deep(int n) { volatile char frame[64]; frame[0] = 1; return n ? deep(n - 1) + frame[0] : 0; }
void hold(int mb) { kept = (char *)malloc(mb << 20); memset(kept, 1, mb << 20); }
int main(void) {
#ifndef ONLINE_JUDGE
    return 9;
#endif
    char word[9];
    if (fscanf(fopen("/dev/stdin", "r"), "%8s", word) != 1 || cbrt(word[0]) < 0) return 8;
    if (word[0] == 'd') deep(1000000);
    if (word[0] == 'f') hold(150);
    for (int i = 0; word[0] == 'h' && i < 2000; i++) hold(1);
    if (word[0] == 'c') *kept = 1;
    puts("ok");
}"#;

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn c() {
    if has(&["gcc"]) {
        assert_verdicts(Programs {
            file: "main.c",
            source: C,
            broken: "int main( {",
            settings: "",
            crash_says: "SIGSEGV",
        });
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn cpp() {
    if has(&["g++"]) {
        assert_verdicts(Programs {
            file: "main.cc",
            source: &format!("{C}\nconsteval int modern() {{ return 1; }}"),
            broken: "int main( {",
            settings: "",
            crash_says: "SIGSEGV",
        });
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn rust() {
    let source = r#"use std::hint::black_box;
fn deep(n: u32) -> u8 { let frame = black_box([1; 64]); if n == 0 { 0 } else { deep(n - 1) ^ black_box(frame)[0] } }
fn main() {
    match std::fs::read_to_string("/dev/stdin").unwrap().trim() {
        "deep" => _ = black_box(deep(1_000_000)),
        "fit" => _ = black_box(vec![1u8; 150 << 20]),
        "hog" => (0..2000).for_each(|_| std::mem::forget(black_box(vec![1u8; 1 << 20]))),
        _ => panic!("no"),
    }
    if cfg!(ONLINE_JUDGE) { println!("ok") }
}"#;
    assert_verdicts(Programs {
        file: "main.rs",
        source,
        broken: "fn main( {",
        settings: "",
        crash_says: "panicked at main.rs:8",
    });
}

const PYTHON: &str = "import sys
sys.setrecursionlimit(2 * 10**6)
def deep(n): return n and deep(n - 1) + 1
word = open('/dev/stdin').read().strip()
if word == 'deep': deep(200000)
if word == 'fit': kept = b'1' * (150 << 20)
if word == 'hog': kept = [b'1' * (1 << 20) + bytes([i % 9]) for i in range(2000)]
if word == 'crash': [][1]
print('ok')";

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn python() {
    if has(&["python3"]) {
        assert_verdicts(Programs {
            file: "main.py",
            source: PYTHON,
            broken: "def f(:",
            settings: "",
            crash_says: "IndexError: list index out of range, at main.py:8",
        });
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn pypy() {
    if has(&["pypy3"]) {
        assert_verdicts(Programs {
            file: "main.py",
            source: &format!("{PYTHON}\nimport __pypy__"),
            broken: "def f(:",
            settings: "[languages.python]\nrun = 'pypy3 {source}'",
            crash_says: "IndexError",
        });
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn java() {
    let source = r#"package practice;
import java.util.*;
class Helper { static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; } }
public class Answer {
    public static void main(String[] args) throws Exception {
        String word = new Scanner(new java.io.FileInputStream("/dev/stdin")).next(); // 입력
        List<byte[]> kept = new ArrayList<>();
        if (word.equals("deep")) Helper.deep(1000000);
        if (word.equals("fit")) kept.add(new byte[400 << 20]);
        for (int i = 0; word.equals("hog") && i < 2000; i++) kept.add(new byte[1 << 20]);
        if (word.equals("crash")) kept.get(1);
        if (System.getProperty("ONLINE_JUDGE") != null) System.out.println("ok");
    }
}"#;
    if has(&["javac", "java"]) {
        assert_verdicts(Programs {
            file: "불\u{2005}끄기.java",
            source: &format!("\u{feff}{source}"),
            broken: "class Main { int }",
            settings: "",
            crash_says: "IndexOutOfBoundsException",
        });
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn javascript() {
    let source = "const word = require('fs').readFileSync('/dev/stdin').toString().trim();
const deep = n => n && deep(n - 1) + 1, kept = [];
if (word == 'deep') deep(1000000);
if (word == 'fit') kept.push(Buffer.alloc(150 << 20, 1));
for (let i = 0; word == 'hog' && i < 2000; i++) kept.push(new Array(1 << 17).fill(0.5));
if (word == 'crash') kept[0].x;
console.log('ok');";
    if has(&["node"]) {
        assert_verdicts(Programs {
            file: "main.js",
            source,
            broken: "let = = 1",
            settings: "",
            crash_says: "TypeError",
        });
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn go() {
    let source = r#"package main
import ("bytes"; "fmt"; "os")
var kept [][]byte
func deep(n int) int { if n == 0 { return 0 }; return deep(n-1) + 1 }
func main() {
    word, _ := os.ReadFile("/dev/stdin")
    switch word[0] {
    case 'd': deep(1000000)
    case 'f': kept = append(kept, bytes.Repeat([]byte{1}, 150<<20))
    case 'h': for i := 0; i < 2000; i++ { kept = append(kept, bytes.Repeat([]byte{1}, 1<<20)) }
    default: fmt.Println(kept[1])
    }
    fmt.Println("ok")
}"#;
    if has(&["go"]) {
        assert_verdicts(Programs {
            file: "my_test.go",
            source,
            broken: "package main\nfunc main( {",
            settings: "",
            crash_says: "index out of range",
        });
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn kotlin() {
    let source = r#"fun deep(n: Int): Int = if (n == 0) 0 else deep(n - 1) + 1
fun main() {
    val kept = ArrayList<ByteArray>()
    when (java.io.File("/dev/stdin").readText().trim()) {
        "deep" -> deep(1000000)
        "fit" -> kept.add(ByteArray(150 shl 20))
        "hog" -> repeat(2000) { kept.add(ByteArray(1 shl 20)) }
        else -> kept[1]
    }
    println("ok")
}"#;
    if has(&["kotlinc", "java"]) {
        assert_verdicts(Programs {
            file: "main.kt",
            source,
            broken: "fun main( {",
            settings: "compile-time-limit = '10m'",
            crash_says: "IndexOutOfBoundsException",
        });
    }
}

#[test]
fn a_changed_header_is_noticed_and_testlib_is_looked_for() {
    if !has(&["gcc"]) {
        return;
    }
    let site = Site::new();
    site.case("p", "1", "", "1").file(
        "problems/p/a.c",
        "#include <stdio.h>\n#include <testlib.h>\nint main() { printf(\"%d\", N); }",
    );
    site.run(&[]).exits(1).says("testlib.h was not found").says("include = [...]");
    site.file("harness.toml", "include = ['lib']")
        .file("lib/testlib.h", "#define N 1")
        .run(&[])
        .exits(0);
    site.file("third_party/testlib/testlib.h", "#define N 2").run(&[]).exits(1).says("got `2`");
    site.file("third_party/testlib/testlib.h", "#define N 1").run(&[]).exits(0);
    site.file("problems/p/testlib.h", "#define N 3").run(&[]).exits(1).says("got `3`");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_compiler_is_stopped_at_its_time_limit() {
    let site = Site::new();
    site.file("harness.toml", "compile-time-limit = '200ms'\n[languages.c]\ncompile = 'sleep 100'")
        .case("p", "1", "", "")
        .file("problems/p/a.c", "");
    site.run(&[]).exits(1).says("the compiler was stopped after 200 ms");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_missing_compiler_says_what_to_install() {
    let site = Site::new();
    site.case("p", "1", "", "").file("problems/p/a.go", "");
    Ran::of(site.command().env("PATH", site.temp()))
        .exits(2)
        .says("needs `go`, which was not found; install Go");
    Ran::of(site.command().env("PATH", site.temp()).arg("doctor"))
        .exits(0)
        .says("`kotlinc` was not found; install Kotlin");
    site.run(&["doctor"]).exits(0).says("ok  rust        rustc 1.").says("resident peak");
}

#[test]
fn reading_input_txt_fails_as_on_the_judge_until_it_is_configured() {
    if !has(&["python3"]) {
        return;
    }
    let site = Site::new();
    site.case("p", "1", "7", "7")
        .file("problems/p/a.py", "import sys\nsys.stdin = open('input.txt')\nprint(input())")
        .file("problems/p/input.txt", "7");
    site.run(&["--time-limit=20s"])
        .exits(1)
        .says("RE  p a.py")
        .says("set `input-file = \"input.txt\"`");
    site.file("problems/p/problem.toml", "input-file = 'input.txt'")
        .run(&["--time-limit=20s"])
        .exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn debug_turns_a_silent_overflow_into_a_line_number() {
    let c = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n);\nprintf(\"%d\", n + n); }";
    let cpp = "#include <vector>\nint main() { std::vector<int> v(1); v.reserve(9);\nv[1] = 1; }";
    let rust =
        "fn main() { let n: i32 = std::hint::black_box(2000000000);\n\nprintln!(\"{}\", n + n); }";
    for (compiler, file, source, causes) in [
        ("gcc", "problems/p/a.c", c, &["signed integer overflow"][..]),
        // These are the words of GCC's library, of libc++, and of the sanitizer for libc++ before 18.
        ("g++", "problems/p/a.cpp", cpp, &["out-of-bounds", "out of bounds", "container-overflow"]),
        ("rustc", "problems/p/a.rs", rust, &["attempt to add with overflow"]),
        ("cargo", "src/bin/p.rs", rust, &["attempt to add with overflow"]),
    ] {
        if !has(&[compiler]) {
            continue;
        }
        let site = Site::new();
        site.case("p", "1", "2000000000", "4000000000")
            .file(file, source)
            .file("Cargo.toml", "[package]\nname = 's'\nedition = '2021'");
        assert_eq!(site.json(&[]).case_verdicts(), ["1 WA"]);
        let case = site.json(&["--debug"]).exits(1).cases().remove(0);
        let message = case["message"].as_str().unwrap();
        let file_name = file.rsplit('/').next().unwrap();
        assert_eq!(case["verdict"], "RE", "{case:#}");
        assert!(causes.iter().any(|cause| message.contains(cause)), "{case:#}");
        assert!(message.contains(&format!("{file_name}:3")), "{case:#}");
        site.run(&["--debug"]).says("--case 1 --debug");
    }
}

#[test]
fn node_loses_no_output_when_it_exits_early() {
    if has(&["node"]) {
        let site = Site::new();
        site.case("p", "1", "", "x".repeat(4 << 20))
            .file("problems/p/a.js", "console.log('x'.repeat(4 << 20)); process.exit()");
        site.run(&["--time-limit", "60"]).exits(0);
    }
}

#[test]
fn upper_case_extensions_work_in_every_language() {
    if !has(&["gcc", "g++", "python3", "node", "javac", "go", "kotlinc"]) {
        return;
    }
    let c = "#include <stdio.h>\nint main() { puts(\"3\"); }";
    let files = [
        ("A.C", c),
        ("A.CPP", c),
        ("A.GO", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(3) }"),
        ("A.JAVA", "class A { public static void main(String[] a) { System.out.println(3); } }"),
        ("A.JS", "console.log(require('./n.json'))"),
        ("A.KT", "fun main() = println(3)"),
        ("A.MJS", "import fs from 'fs'; console.log(3)"),
        ("A.PY", "print(3)"),
        ("A.RS", "fn main() { println!(\"3\") }"),
    ];
    let site = Site::new();
    site.file("harness.toml", "time-limit = 60\ncompile-time-limit = '600s'");
    site.file("problems/p/n.json", "3");
    let ran = site.case("p", "1", "", "3").files("problems/p", &files).json(&[]).exits(0);
    assert_eq!(ran.verdicts(), files.map(|(name, _)| format!("{name} AC")));
}

#[test]
fn a_compiler_that_is_given_a_copy_names_the_users_file() {
    if !has(&["javac", "go"]) {
        return;
    }
    let site = Site::new();
    let files = [
        ("mine.go", "package main\nfunc main() { x }"),
        ("mine.java", "public class Other { int }"),
    ];
    site.case("p", "1", "", "").files("problems/p", &files);
    for solution in site.json(&[]).exits(1).solutions() {
        let message = solution["message"].as_str().unwrap();
        assert!(message.contains(&format!("{}:", solution["name"].as_str().unwrap())), "{message}");
        assert!(!message.contains(site.cache().to_str().unwrap()), "{message}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn csharp() {
    let source = r#"using System; using System.Collections.Generic;
class A {
    static int Deep(int n) { return n == 0 ? 0 : Deep(n - 1) + 1; }
    static List<byte[]> kept = new List<byte[]>();
    static void Hold(int mb) { var held = new byte[mb << 20]; for (int i = 0; i < held.Length; i += 999) held[i] = 1; kept.Add(held); }
    static void Main() {
        var word = Console.ReadLine();
        if (word == "deep") Deep(1000000);
        if (word == "fit") Hold(150);
        for (int i = 0; word == "hog" && i < 2000; i++) Hold(1);
        if (word == "crash") Console.Write(kept[0]);
        Console.WriteLine("ok");
    }
}"#;
    if has(&["mcs", "mono"]) {
        assert_verdicts(Programs {
            file: "main.cs",
            source,
            broken: "class {",
            settings: "",
            crash_says: "ArgumentOutOfRangeException",
        });
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn ruby() {
    let source = "def deep(n) = n == 0 ? 0 : deep(n - 1) + 1
word, kept = gets.chomp, []
deep(1000000) if word == 'deep'
kept << 'x' * (150 << 20) if word == 'fit'
2000.times { kept << 'x' * (1 << 20) } if word == 'hog'
1 / 0 if word == 'crash'
puts 'ok'";
    if has(&["ruby"]) {
        assert_verdicts(Programs {
            file: "main.rb",
            source,
            broken: "def (",
            settings: "",
            crash_says: "ZeroDivisionError",
        });
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn typescript() {
    let source = "import * as fs from 'fs';
const deep = (n: number): number => (n ? deep(n - 1) + 1 : 0);
const word: string = fs.readFileSync('/dev/stdin', 'utf8').trim();
const kept: Uint8Array[] = [];
if (word === 'deep') deep(1000000);
if (word === 'fit') kept.push(new Uint8Array(150 << 20).fill(1));
for (let i = 0; word === 'hog' && i < 2000; i++) kept.push(new Uint8Array(1 << 20).fill(1));
if (word === 'crash') kept[0].fill(0);
console.log('ok');";
    if has(&["tsc", "node"]) {
        assert_verdicts(Programs {
            file: "main.ts",
            source,
            broken: "const n: number = 'text';",
            settings: "",
            crash_says: "TypeError",
        });
    }
}
