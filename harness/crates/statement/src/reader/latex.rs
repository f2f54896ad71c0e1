//! Turns the LaTeX of a Kattis or Polygon statement into HTML. Formulas stay as they are, between `$`.

use super::latex_source::{expanded, split_argument, split_name};

/// The commands whose argument is a part of the page, with the tag for that part.
const TAGS: [(&str, &str); 7] = [
    ("problemname", "h1"),
    ("section", "h2"),
    ("subsection", "h3"),
    ("subsubsection", "h4"),
    ("paragraph", "h4"),
    ("texttt", "code"),
    ("t", "code"),
];
/// The commands that take no argument, with the HTML for each. The headings are Polygon's.
const REPLACEMENTS: [(&str, &str); 20] = [
    ("InputFile", "<h2>Input</h2>"),
    ("OutputFile", "<h2>Output</h2>"),
    ("Constraints", "<h2>Constraints</h2>"),
    ("Interaction", "<h2>Interaction</h2>"),
    ("Scoring", "<h2>Scoring</h2>"),
    ("Example", "<h2>Examples</h2>"),
    ("Examples", "<h2>Examples</h2>"),
    ("Note", "<h2>Note</h2>"),
    ("Notes", "<h2>Note</h2>"),
    ("item", PARAGRAPH_BREAK),
    ("par", PARAGRAPH_BREAK),
    ("\\", PARAGRAPH_BREAK),
    ("dots", "..."),
    ("ldots", "..."),
    (",", " "),
    (" ", " "),
    ("\n", " "),
    ("&", "&amp;"),
    ("$", "\\$"),
    ("-", ""),
];
/// The commands whose first arguments are not a part of the text, with the number of those.
const HIDDEN_ARGUMENTS: [(&str, usize); 10] = [
    ("illustration", 3),
    ("epigraph", 2),
    ("includegraphics", 1),
    ("footnote", 1),
    ("label", 1),
    ("vspace", 1),
    ("hspace", 1),
    ("href", 1),
    ("color", 1),
    ("textcolor", 1),
];
/// These have pictures, tables of subtasks, and samples that the package also has as files.
const HIDDEN_ENVIRONMENTS: [&str; 6] =
    ["figure", "wrapfigure", "tikzpicture", "tabular", "example", "comment"];
const VERBATIM_ENVIRONMENTS: [&str; 2] = ["verbatim", "lstlisting"];
const FORMULA_ENVIRONMENTS: [&str; 4] = ["equation", "equation*", "align", "align*"];
/// What opens and closes a formula. A longer mark comes before one that it begins with.
const FORMULA_MARKS: [(&str, &str); 4] = [("$$", "$$"), ("$", "$"), ("\\(", "\\)"), ("\\[", "\\]")];
/// What stands for another sign in prose. A longer one comes before one that it begins with.
const LIGATURES: [(&str, &str); 9] = [
    ("---", "—"),
    ("--", "—"),
    ("``", "\""),
    ("''", "\""),
    ("<<", "\""),
    (">>", "\""),
    ("`", "'"),
    ("~", " "),
    ("\n\n", PARAGRAPH_BREAK),
];
const PARAGRAPH_BREAK: &str = "</p>\n<p>";
/// Polygon's `\begin{problem}` has the title, two files and two limits.
const ARGUMENTS_OF_A_PROBLEM: usize = 5;

pub(super) fn to_html(latex: &str) -> String {
    let latex = expanded(latex);
    let mut writer = Writer { rest: &latex, html: "<p>".to_owned(), groups: Vec::new() };
    while let Some(first) = writer.rest.chars().next() {
        writer.read_next(first);
    }
    writer.html + "</p>\n"
}

struct Writer<'t> {
    rest: &'t str,
    html: String,
    /// For each open brace, the tag that its end closes.
    groups: Vec<Option<&'static str>>,
}

impl<'t> Writer<'t> {
    fn read_next(&mut self, first: char) {
        for (opening, closing) in FORMULA_MARKS {
            if self.skip(opening) {
                let formula = self.take_until(closing);
                return self.push_formula(formula);
            }
        }
        let is_in_code = self.groups.last() == Some(&Some("code"));
        for (written, shown) in LIGATURES {
            if !is_in_code && self.skip(written) {
                return self.html.push_str(shown);
            }
        }
        let character = self.take(first.len_utf8());
        match first {
            '\\' => self.read_command(),
            '{' => self.groups.push(None),
            '}' => self.close_group(),
            _ => self.push_text(character),
        }
    }

    fn read_command(&mut self) {
        let (name, rest) = split_name(self.rest);
        self.rest = rest;
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic());
        if is_word {
            self.skip("*");
        }
        if let Some((_, html)) = REPLACEMENTS.iter().find(|(own, _)| *own == name) {
            self.html.push_str(html);
        } else if let Some((_, tag)) = TAGS.iter().find(|(own, _)| *own == name) {
            self.open_group(tag);
        } else if let Some((_, count)) = HIDDEN_ARGUMENTS.iter().find(|(own, _)| *own == name) {
            self.skip_arguments(*count);
        } else if name == "verb" {
            self.read_verb();
        } else if name == "begin" {
            self.read_environment();
        } else if name == "end" {
            self.skip_arguments(1);
            self.html.push_str(PARAGRAPH_BREAK);
        } else if !is_word {
            // This is an escaped sign, such as `\#`. Other commands only change how text looks.
            self.push_text(name);
        }
    }

    fn read_verb(&mut self) {
        let delimiter = self.take_character();
        let code = self.take_until(delimiter);
        self.push_element("code", code);
    }

    fn read_environment(&mut self) {
        let name = self.take_argument();
        let end = format!("\\end{{{name}}}");
        if HIDDEN_ENVIRONMENTS.contains(&name) {
            self.take_until(&end);
        } else if FORMULA_ENVIRONMENTS.contains(&name) {
            let formula = self.take_until(&end);
            self.push_formula(formula);
        } else if VERBATIM_ENVIRONMENTS.contains(&name) {
            let lines = self.take_until(&end);
            self.push_element("pre", lines);
        } else if name == "problem" {
            self.skip_arguments(ARGUMENTS_OF_A_PROBLEM);
        } else {
            self.skip_options();
            self.html.push_str(PARAGRAPH_BREAK);
        }
    }

    fn open_group(&mut self, tag: &'static str) {
        self.rest = self.rest.trim_start();
        if self.skip("{") {
            self.html.push_str(&format!("<{tag}>"));
            self.groups.push(Some(tag));
        }
    }

    fn close_group(&mut self) {
        if let Some(Some(tag)) = self.groups.pop() {
            self.html.push_str(&format!("</{tag}>"));
        }
    }

    fn push_formula(&mut self, formula: &str) {
        // A `~` is a space, and an `&` only aligns.
        let formula = formula.replace(['~', '&', '\n'], " ");
        self.push_text(&format!("${}$", formula.trim()));
    }

    fn push_element(&mut self, tag: &str, text: &str) {
        self.html.push_str(&format!("<{tag}>"));
        self.push_text(text);
        self.html.push_str(&format!("</{tag}>"));
    }

    fn push_text(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                '<' => self.html.push_str("&lt;"),
                '&' => self.html.push_str("&amp;"),
                _ => self.html.push(character),
            }
        }
    }

    fn skip_arguments(&mut self, count: usize) {
        self.skip_options();
        for _ in 0..count {
            self.take_argument();
        }
    }

    fn skip_options(&mut self) {
        if self.skip("[") {
            self.take_until("]");
        }
    }

    /// Takes what is in the braces that come next. It is empty if there are none.
    fn take_argument(&mut self) -> &'t str {
        let Some((argument, rest)) = split_argument(self.rest) else {
            return "";
        };
        self.rest = rest;
        argument
    }

    /// Takes the text before a mark, and skips the mark. With no such mark, it takes all that is left.
    fn take_until(&mut self, mark: &str) -> &'t str {
        let (taken, rest) = self.rest.split_once(mark).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    fn take_character(&mut self) -> &'t str {
        self.take(self.rest.chars().next().map_or(0, char::len_utf8))
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Skips this text if it comes next, and returns whether it did.
    fn skip(&mut self, text: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(text) else { return false };
        self.rest = rest;
        true
    }
}
