//! An input that was made on the spot, and lies in memory.

use std::sync::Arc;

use harness_base::text::{clip, visible_lines};
use harness_spec::Spec;

/// A message quotes no more of an input than this.
const QUOTED_BYTES: usize = 1000;
const QUOTED_LINES: usize = 8;
const QUOTED_WIDTH: usize = 100;

/// An input that is not one of the problem's cases: one that was generated, edited or typed in.
#[derive(Clone)]
pub struct GeneratedInput {
    /// What a program reads.
    pub text: Vec<u8>,
    /// The values behind the text, if a spec made or edited it.
    pub structure: Option<StructuredInput>,
    /// What made it, for a message, such as `input.spec, seed 7`.
    pub origin: String,
}

/// An input as a spec sees it, which lets the spec mutate and shrink it.
#[derive(Clone)]
pub struct StructuredInput {
    pub(crate) spec: Arc<Spec>,
    pub(crate) values: harness_spec::Input,
}

impl GeneratedInput {
    /// An input that a spec made or edited. `text` is how the spec writes `values`.
    pub(crate) fn from_spec(
        spec: &Arc<Spec>,
        values: harness_spec::Input,
        text: String,
        origin: String,
    ) -> Self {
        let structure = StructuredInput { spec: Arc::clone(spec), values };
        Self { text: text.into_bytes(), structure: Some(structure), origin }
    }

    /// An input of which only the text is known.
    pub(crate) fn from_text(text: Vec<u8>, origin: String) -> Self {
        Self { text, structure: None, origin }
    }

    /// Whether an approximate spec made or edited it, so that only a validator can tell if it is legal.
    pub fn is_guess(&self) -> bool {
        self.structure.as_ref().is_some_and(|structure| structure.spec.is_approximate)
    }

    /// The first lines, indented and safe to print, for a message.
    pub(super) fn beginning(&self) -> String {
        let length = self.text.len().min(QUOTED_BYTES);
        let text = visible_lines(&self.text[..length]);
        let lines: Vec<String> = text
            .lines()
            .take(QUOTED_LINES)
            .map(|line| format!("  {}", clip(line, QUOTED_WIDTH)))
            .collect();
        lines.join("\n")
    }
}
