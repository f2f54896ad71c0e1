//! Tests the reader on the statements of packages.

use super::*;

fn latex(text: &str) -> Statement {
    Statement::read(text, Form::of_file("problem.en.tex"))
}

#[test]
fn a_kattis_statement_is_sorted_by_its_sections() {
    let statement = latex(
        r"\problemname{Fence}
\newcommand{\maxn}{200\,000}
\illustration{0.3}{fence.jpg}{A {\em photo}}
Ann paints 50\% of a \textbf{long} fence. % Is it long?
\begin{figure}[h] \caption{The fence} \end{figure}

\section*{Input}
The first line has~$n$ ($1 \le n < \maxn$) --- the
% This line does not end the paragraph.
Boards.
\begin{itemize}
  \item A board is ``\texttt{\#}'' or \verb|%|.
  \item Also \[ a < b \]
\end{itemize}
\section*{Output}
Print the cost.
\section*{Points}
In the first group, $n \le 9$.",
    );
    assert_eq!(statement.title.as_deref(), Some("Fence"));
    assert_eq!(statement.story, "Ann paints 50% of a long fence.\n");
    assert_eq!(
        statement.input,
        "The first line has $n$ ($1 \\le n < 200\\,000$) — the Boards.\n\
         A board is \"`#`\" or `%`.\nAlso $a < b$\n"
    );
    assert_eq!(statement.output, "Print the cost.\n");
    assert_eq!(statement.superscripts, Superscripts::Kept);
}

#[test]
fn a_polygon_statement_gives_no_samples() {
    let statement = latex(
        r"\begin{problem}{Fence}{standard input}{standard output}{1 second}{256 megabytes}
Paint it.
\InputFile
One integer $n$.
\OutputFile
Print the cost.
\Examples
\begin{example}\exmp{1}{2}\end{example}
\end{problem}",
    );
    assert_eq!(statement.story, "Paint it.\n");
    assert_eq!(statement.input, "One integer $n$.\n");
    assert_eq!(statement.output, "Print the cost.\n");
    assert!(statement.examples.is_empty());
}

#[test]
fn broken_latex_keeps_what_came_before() {
    for ending in ["\\", "\\verb", "\\begin{figure}", "\\footnote{", "}}", "\\def\\a{\\a\\a}"] {
        let statement = latex(&format!("\\section{{Input}} A number.\n\n{ending}"));
        assert_eq!(statement.input.lines().next(), Some("A number."), "{ending}");
    }
}

#[test]
fn a_library_checker_statement_is_read_in_english() {
    let statement = Statement::read(
        "## @{keyword.statement}\n@{lang.ja}\n数えよ。\n@{lang.en}\nCount them.\n@{lang.end}\n\n\
         ## @{keyword.constraints}\n- $0 \\le a\\_i < 9$\n\n\
         ## @{keyword.input}\n~~~\n$N$\n$a_0$ ... $a_{N-1}$\n~~~\n\n@{example.example_00}\n",
        Form::of_file("task.md"),
    );
    assert_eq!(statement.story, "Count them.\n");
    assert_eq!(statement.constraints, "$0 \\le a_i < 9$\n");
    assert_eq!(statement.input, "\t$N$\n\t$a_0$ ... $a_{N-1}$\n");
}
