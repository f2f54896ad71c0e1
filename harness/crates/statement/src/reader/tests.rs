//! Tests the reader on each form of a statement. The copies are laid out as Chromium gives them.

use super::*;

/// A page of AtCoder as it is copied. `~` stands for the line that follows a subscript.
const ATCODER_COPY: &str = "Top\nTasks\nB - Tall Trees  / \nTime Limit: 2.5 sec / Memory Limit: 1024 MiB\n\n\
    Score : \n200 points\n\nProblem Statement\nA wood has \nN trees. Find the tallest.\n\n\
    Constraints\n1≤N≤2×10 \n5\n \n−10 \n9\n ≤H \ni\n~\n ≤10 \n9\n  \n(1≤i≤N)\nH \ni\n~\n \n\u{e020}\n=H \nj\n~\n \n\
    0≤M≤ \n2\nN(N−1)\n~\n \nAll values are integers.\n\
    Input\nThe input has the following format:\n\nN \nM\nH \n1\n~\n  \n… \nH \nN\n~\n \n\
    Output\nOutput \nN lines.\n\n\
    Sample Input 1\nCopy\n2 0\n8 1\nSample Output 1\nCopy\n8\n1\n2 \n3\n  is the height of the first tree.\n\n\
    Sample Input 2\nCopy\n1 0\n5\nSample Output 2\nCopy\n5\nRule\nGlossary\n";
const CODEFORCES_COPY: &str = "Home\nA. Coins\ntime limit per test1 second\nmemory limit per test64 megabytes\n\
    inputstandard input\noutputstandard output\nAnn has 𝑛\n coins. Count them.\n\n\
    Input\nThe first line has 𝑛\n (1≤𝑛≤2⋅105\n), the number of coins.\n\nThe 𝑖\n-th of the next lines has a word.\n\n\
    Output\nPrint what Ann says.\n\nExamples\nInputCopy\n1\nOutput\nOutputCopy\nI have one coin.\nSo it is.\n\
    input\nCopy\n0\noutput\nCopy\nnone\nNote\nIn the first test she has one.\n";

fn copied(text: &str) -> Statement {
    Statement::read(&text.replace('~', "\u{200b}"), Form::Text)
}

fn marked_up(text: &str) -> Statement {
    Statement::read(text, Form::Markup)
}

fn samples(statement: &Statement) -> Vec<[&str; 2]> {
    let examples = statement.examples.iter();
    examples.map(|example| [example.input.as_str(), example.answer.as_deref().unwrap()]).collect()
}

/// The title, the seconds, the megabytes and the site.
fn header(statement: &Statement) -> (&str, f64, f64, &str) {
    (
        statement.title.as_deref().unwrap(),
        statement.time_limit.unwrap().as_secs_f64(),
        statement.memory_limit.unwrap().mb(),
        statement.site.unwrap_or_default(),
    )
}

#[test]
fn a_copy_of_atcoder_gets_its_exponents_and_its_format_back() {
    let statement = copied(ATCODER_COPY);
    assert_eq!(header(&statement), ("B - Tall Trees", 2.5, 1024.0, "atcoder"));
    assert_eq!(statement.story, "A wood has N trees. Find the tallest.\n");
    assert_eq!(
        statement.constraints,
        "1≤N≤2×10^{5}\n−10^{9}≤H_{i}≤10^{9} (1≤i≤N)\nH_{i}≠H_{j}\n0≤M≤\\frac{N(N−1)}{2}\n\
         All values are integers.\n"
    );
    assert_eq!(statement.input, "The input has the following format:\n\tN M\n\tH_{1} … H_{N}\n");
    assert_eq!(statement.output, "Output N lines.\n");
    assert_eq!(statement.notes, "2^{3} is the height of the first tree.\n");
    assert_eq!(samples(&statement), [["2 0\n8 1\n", "8\n1\n"], ["1 0\n5\n", "5\n"]]);
    assert_eq!(statement.superscripts, Superscripts::Kept);
}

#[test]
fn a_copy_is_read_alike_in_a_readme_and_in_a_file_of_examples() {
    let text = ATCODER_COPY.replace('~', "\u{200b}");
    assert_eq!(marked_up(&text).constraints, copied(&text).constraints);
    assert_eq!(samples(&marked_up(&text)), samples(&copied(&text)));
    assert_eq!(examples::parse(&text).unwrap()[1].input.text, "1 0\n5\n");
    let under_titles = "## Constraints\n1≤N≤10 \n5\n \n\n## Input\n```\nN\n```\n";
    assert_eq!(marked_up(under_titles).constraints, "1≤N≤10^{5}\n");
}

#[test]
fn an_editor_may_have_tidied_a_copy() {
    for bound in
        ["1≤A \ni\n\n ≤10 \n9\n \n", "1≤A \ni\n\t\n ≤10 \n9\n \n", "1≤A\ni\n~\n ≤10\n9\n\n"]
    {
        let statement = copied(&format!("Constraints\n{bound}K≤5\n"));
        assert_eq!(statement.constraints, "1≤A_{i}≤10^{9}\nK≤5\n", "{bound:?}");
    }
}

#[test]
fn a_space_at_the_end_of_every_line_joins_none() {
    let padded = copied(&CODEFORCES_COPY.replace('\n', " \n"));
    assert_eq!(padded.title.as_deref(), Some("A. Coins"));
    assert_eq!(samples(&padded), samples(&copied(CODEFORCES_COPY)));
}

#[test]
fn a_copy_of_codeforces_gets_its_sentences_back() {
    let statement = copied(CODEFORCES_COPY);
    assert_eq!(header(&statement), ("A. Coins", 1.0, 64.0, "codeforces"));
    assert_eq!(statement.story, "Ann has n coins. Count them.\n");
    assert_eq!(
        statement.input,
        "The first line has n (1≤n≤2⋅105), the number of coins.\n\
         The i-th of the next lines has a word.\n"
    );
    assert_eq!(statement.notes, "In the first test she has one.\n");
    assert_eq!(
        samples(&statement),
        [["1\nOutput\n", "I have one coin.\nSo it is.\n"], ["0\n", "none\n"]]
    );
    assert_eq!(statement.superscripts, Superscripts::Lost);
}

#[test]
fn a_formula_that_appears_twice_is_kept_once() {
    for (text, bound) in [
        ("It has t\n𝑡\n (1≤t≤104\n1\n≤\n𝑡\n≤\n10\n4\n) tests.", "10^{4}"),
        ("It has \nt\n𝑡\n (\n1≤t≤\n10\n4\n1\n≤\n𝑡\n≤\n10\n4\n) tests.", "10^{4}"),
        ("It has \nt\nt (\n1\n≤\nt\n≤\n10\n4\n1≤t≤10 \n4\n ) tests.", "10^{4}"),
        ("It has tt (1≤t≤1041≤t≤104) tests.", "104"),
        ("It has t𝑡 (1≤t≤1041≤𝑡≤104) tests.", "104"),
    ] {
        let input = copied(&format!("Input\n{text}")).input;
        assert_eq!(input, format!("It has t (1≤t≤{bound}) tests.\n"), "{text}");
    }
    let single = "Input\nIt has 11 or 22 tests (1≤t≤99).\n";
    assert_eq!(copied(single).input, "It has 11 or 22 tests (1≤t≤99).\n");
}

#[test]
fn a_copy_of_boj_has_its_limits_in_a_table() {
    let statement = copied(
        "문제\n채점 현황\n구슬 세기 성공스페셜 저지\n시간 제한\t메모리 제한\t제출\t정답\n0.5 초 (추가 시간 없음)\t128 MB\t9\t5\n\
         문제\n구슬을 세어 보자.\n\n입력\n입력은 한 줄이고 \n$N$(\n$1 \\le N \\le 10^5$)이 주어진다.\n\n출력\n개수를 출력한다.\n\n\
         제한\n \n$N$은 정수이다.\n서브태스크\n1\t50\t\nN ≤ 9\n\n예제 입력 1 복사\n2\n예제 출력 1 복사\nSet 1\nIt has two of them\n\nSet 2\n\
         예제 입력 2 \n1\n예제 출력 2 \n1\n구슬이 하나뿐이다.\n\n출처\n대회\n",
    );
    assert_eq!(header(&statement), ("구슬 세기", 0.5, 128.0, "boj"));
    assert_eq!(statement.input, "입력은 한 줄이고 $N$($1 \\le N \\le 10^5$)이 주어진다.\n");
    assert_eq!(statement.constraints, "$N$은 정수이다.\n");
    assert_eq!(
        samples(&statement),
        [["2\n", "Set 1\nIt has two of them\n\nSet 2\n"], ["1\n", "1\n"]]
    );
}

#[test]
fn a_copy_of_leetcode_has_lost_its_superscripts() {
    let statement = copied(
        "7. Twice\nEasy\nTopics\nDouble the number modulo 10^9 + 7.\n\nExample 1:\n\nInput: n = 2\nOutput: 4\n\n\
         Constraints:\n\n1 <= n <= 105\n\nFollow up: can you do it faster?\n",
    );
    assert_eq!(statement.title.as_deref(), Some("7. Twice"));
    assert_eq!((statement.input.as_str(), statement.constraints.as_str()), ("", "1 <= n <= 105\n"));
    assert_eq!(samples(&statement), [["n = 2", "4"]]);
    assert_eq!(statement.superscripts, Superscripts::Lost);
}

#[test]
fn a_number_is_a_power_only_if_the_text_shows_it() {
    for (constraints, superscripts) in [
        ("N ≤ 105", Superscripts::Unknown),
        ("N ≤ 2*100\nA is 101-105", Superscripts::Unknown),
        ("N ≤ 105\nA ≤ 10^9", Superscripts::Kept),
        ("$N \\le 105$", Superscripts::Kept),
        ("$N \\le 5$\nA ≤ 109", Superscripts::Unknown),
        ("N ≤ 2·105", Superscripts::Lost),
        ("−109 ≤ A ≤ 109", Superscripts::Lost),
        ("1 ≤ xi ≤ 105", Superscripts::Lost),
    ] {
        let statement = Statement::read(constraints, Form::Constraints);
        assert_eq!(statement.superscripts, superscripts, "{constraints}");
    }
    assert_eq!(marked_up("<p>Constraints:</p><p>n ≤ 105</p>").superscripts, Superscripts::Kept);
}

#[test]
fn an_answer_whose_end_is_unclear_is_named() {
    let statement = copied(
        "Sample Input 1\nCopy\n1\nSample Output 1\nCopy\nAnn wins the game\nShe takes the only stone.\n\n\
         Sample Input 2\nCopy\n2\nSample Output 2\nCopy\nBob wins the game\n",
    );
    assert_eq!(samples(&statement), [["2\n", "Bob wins the game\n"]]);
    assert!(statement.unread[0].is_whole_sample);
    assert!(statement.unread[0].reason.contains("`She takes the only stone.`"));
}

#[test]
fn markdown_leaves_formulas_alone() {
    let statement = marked_up(
        "---\ntags: sorting\n---\n# Rows\n\nTime limit: 500 ms\n\nMemory limit: 1 GB\n\n## Constraints\n\n\
         - $ 1 \\le a_i * b_j * c_k<d \\, \\{|S|\\}$\n- \\(x_1\\) and $$$y_1$$$ are `a` or\n  `$`\n\n\
         ### Subtask 1\n\n- $N \\le 9$\n\n## Input\n\nIt is so:\n\n> $N$\n> $A_1$ $A_2$\n\n## Solution\n\nSort them.\n",
    );
    assert_eq!(header(&statement), ("Rows", 0.5, 1024.0, ""));
    assert_eq!(
        statement.constraints,
        "$1 \\le a_i * b_j * c_k<d \\, \\{|S|\\}$\n$x_1$ and $y_1$ are `a` or `$`\n"
    );
    assert_eq!(statement.input, "It is so:\n\t$N$\n\t$A_1$ $A_2$\n");
}

#[test]
fn named_fences_are_samples_and_a_repeated_section_is_kept_once() {
    let input = "<p>It has <i>a</i><sub>1</sub> ≤ 10<sup>5</sup> or <span class=\"tex-font-style-tt\">no</span>.</p>";
    let statement = marked_up(&format!(
        "## Description\n\n<div class=\"input-specification\">{input}</div>\n\n## Input\n\n{input}\n\n\
         ```input1\n1\n```\n```input2\n2\n```\n```output1\n3\n```\n```output2\n4\n```\n```output2\n#.\n```\n"
    ));
    assert_eq!(statement.input, "It has a_{1} ≤ 10^{5} or `no`.\n");
    assert_eq!(samples(&statement), [["1\n", "3\n"], ["2\n", "4\n"]]);
}

#[test]
fn a_saved_page_gives_the_source_of_each_formula_once() {
    let math = "<math><msup><mn>10</mn><mn>5</mn></msup></math>";
    for formula in [
        "<var>10^{5}</var>".to_owned(),
        "<span class=\"katex\"><math><mn>105</mn><annotation>10^{5}</annotation></math>\
         <span class=\"katex-html\">105</span></span>"
            .to_owned(),
        format!(
            "<span class=\"MathJax\">105{math}</span><script type=\"math/tex\">10^{{5}}</script>"
        ),
        format!(
            "<mjx-container class=\"MathJax\">{math}<span class=\"mjx-copytext\">$10^{{5}}$</span></mjx-container>"
        ),
        format!("<mjx-container class=\"MathJax\">{math}</mjx-container>"),
    ] {
        let statement = marked_up(&format!(
            "<!DOCTYPE html><html><head><link rel=\"canonical\" href=\"https://example.com/p/1\">\
             <script>if (a<b) write('<h3>Input</h3>Junk here')</script><style>p {{}}</style></head>\
             <body><nav>Input</nav><span class=\"lang-ja\"><h3>入力</h3><p>整数です</p></span>\
             <span class=\"lang-en\" style=\"display: none\"><h3>Input</h3><p>At most\n{formula}.</p>\
             <h3>Sample Input 1 <button>Copy</button></h3><div class=\"btn-copy\">Copy</div><pre>1\n</pre>\
             <h3>Sample Output 1</h3><pre>2\n</pre></span></body></html>"
        ));
        assert_eq!(statement.input, "At most $10^{5}$.\n", "{formula}");
        assert_eq!(samples(&statement), [["1\n", "2\n"]]);
        assert_eq!(statement.link.as_deref(), Some("https://example.com/p/1"));
    }
}

#[test]
fn a_text_in_japanese_and_english_gives_the_english() {
    let japanese =
        "問題文\n数えてください。\n制約\nN≤5\n入力\n整数が与えられる。\n入力例 1\n1\n出力例 1\n1\n";
    assert_eq!(copied(japanese).constraints, "N≤5\n");
    let split = copied("制約\n長さは \nN である\nM は整数\n");
    assert_eq!(split.constraints, "長さは N である\nM は整数\n");
    let english = "Problem Statement\nCount all of them.\nConstraints\nN≤6\nInput\nOne number is given.\n\
                   Sample Input 1\n1\nSample Output 1\n1\n";
    let statement = copied(&format!("{japanese}{english}"));
    assert_eq!(statement.constraints, "N≤6\n");
    assert_eq!(statement.examples.len(), 1);
}

#[test]
fn a_long_text_of_alike_lines_is_read_in_time() {
    let started = std::time::Instant::now();
    let wrapped = "this line is long enough to have been wrapped by an editor and\n".repeat(20_000);
    assert_eq!(marked_up(&format!("## Input\n\n{wrapped}")).input.lines().count(), 1);
    let unbroken: String = (0..4000).map(|n| format!("{}{n}.\n", "a".repeat(500))).collect();
    assert_eq!(copied(&unbroken).story.lines().count(), 4000);
    assert!(started.elapsed() < Duration::from_secs(20));
}

#[test]
fn typed_lines_stay_apart_and_a_wrapped_sentence_is_joined() {
    let statement = copied(
        "Input \nThe first line of the input has the number of all the trees that\ngrow in the wood, and that is the only number on the line (1 <=\nn <= 5).\n\
         Constraints \n1 <= n <= 5 \n1 <= m <= 6 \n",
    );
    assert_eq!(statement.input.lines().count(), 1);
    assert_eq!(statement.constraints, "1 <= n <= 5\n1 <= m <= 6\n");
}

#[test]
fn a_stray_zero_width_space_does_not_make_markdown_a_copy() {
    let text = "## Constraints\n\n- $1 \\le N$\n\n## Input\n\n> $N$\n\n\u{200b}\nThat is all.\n";
    assert_eq!(Statement::read(text, Form::Markup).input, "\t$N$\nThat is all.\n");
}

#[test]
fn the_files_under_the_limits_are_read_and_standard_streams_are_none() {
    for (streams, input, output) in [
        ("inputinput.txt\noutputoutput.txt", Some("input.txt"), Some("output.txt")),
        ("input\nsum.in\noutput\nsum.out", Some("sum.in"), Some("sum.out")),
        ("inputstandard input\noutputstandard output", None, None),
    ] {
        let header = "A. Sum\ntime limit per test1 second\nmemory limit per test64 megabytes";
        let statement = Statement::read(&format!("{header}\n{streams}\nAdd them.\n"), Form::Text);
        assert_eq!(statement.input_file.as_deref(), input);
        assert_eq!(statement.output_file.as_deref(), output);
        assert_eq!(statement.story, "Add them.\n");
    }
}
