//! Lays out the lines of a spec: their indentation, and the comments that list what was guessed.

/// A comment is aligned with the others unless its line is longer than this.
const WIDEST_ALIGNED_LINE: usize = 44;
const INDENT: &str = "    ";

#[derive(Default)]
pub(super) struct SpecOutput {
    lines: Vec<SpecLine>,
    /// What was guessed in the line that is being put together.
    pending_guesses: Vec<String>,
    /// The index of the first line of each block that is still open.
    open_blocks: Vec<usize>,
}

struct SpecLine {
    /// The line with its indentation, and without its comment.
    code: String,
    guesses: Vec<String>,
}

impl SpecOutput {
    /// Adds a guess to the comment of the next line, unless it is already there.
    pub(super) fn add_guess(&mut self, guess: String) {
        if !self.pending_guesses.contains(&guess) {
            self.pending_guesses.push(guess);
        }
    }

    /// Adds a line, with the guesses that were added since the last one.
    pub(super) fn push_line(&mut self, code: &str) {
        let code = INDENT.repeat(self.open_blocks.len()) + code;
        let guesses = std::mem::take(&mut self.pending_guesses);
        self.lines.push(SpecLine { code, guesses });
    }

    /// Adds the line `header {`, and indents the lines after it.
    pub(super) fn open_block(&mut self, header: &str) {
        let index = self.lines.len();
        self.push_line(&format!("{header} {{"));
        self.open_blocks.push(index);
    }

    /// Closes the innermost block. A body of one line moves up, as in `repeat n { int(1, 9) }`.
    pub(super) fn close_block(&mut self) {
        let header = self.open_blocks.pop().expect("a block is open");
        let body_lines = self.lines.len() - (header + 1);
        if body_lines != 1 {
            self.push_line("}");
            return;
        }
        let body = self.lines.remove(header + 1);
        self.lines[header].code += &format!(" {} }}", body.code.trim_start());
        self.lines[header].guesses.extend(body.guesses);
    }

    pub(super) fn text(&self) -> String {
        let width = self.comment_column();
        let mut text = String::new();
        for SpecLine { code, guesses } in &self.lines {
            if guesses.is_empty() {
                text += &format!("{code}\n");
            } else {
                text += &format!("{code:width$}  # guessed: {}\n", guesses.join("; "));
            }
        }
        text
    }

    /// The width to which lines with a comment are padded.
    fn comment_column(&self) -> usize {
        let commented = self.lines.iter().filter(|line| !line.guesses.is_empty());
        let widths = commented.map(|line| line.code.chars().count());
        widths.filter(|&width| width <= WIDEST_ALIGNED_LINE).max().unwrap_or(0)
    }
}
