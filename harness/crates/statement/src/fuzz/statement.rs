//! Examples must lie on lines of their text, and their arguments must come out as JSON.

use harness_base::text::decoded;

use crate::examples::parse;
use crate::readme::Readme;
use crate::{is_json, to_json_lines};

/// The bytes are read both as a README and as an `examples.txt`.
pub fn statement(data: &[u8]) {
    let Ok(text) = decoded(data) else { return };
    let text = String::from_utf8_lossy(&text);
    check_readme(&text);
    check_pasted_examples(&text);
}

/// The form feed that marks the end of a box must not get into an input. The text itself may have
/// one, literally or as an entity.
fn check_readme(text: &str) {
    let readme = Readme::read(text, || text.split_whitespace().map(str::to_owned).collect());
    for example in readme.examples {
        let input = example.input;
        assert!(!input.contains('\x0c') || text.contains(['\x0c', '&']), "{input:?}");
    }
}

fn check_pasted_examples(text: &str) {
    let line_numbers = 1..=text.lines().count();
    let examples = match parse(text) {
        Ok(examples) => examples,
        Err(error) => {
            assert!(line_numbers.contains(&error.line), "{error}");
            return;
        }
    };
    let mut blocks = Vec::new();
    for example in examples {
        blocks.push(example.input);
        if let Some(answer) = example.answer {
            blocks.push(answer);
        }
    }
    assert!(blocks.is_sorted_by(|earlier, later| earlier.line < later.line));
    for block in blocks {
        assert!(line_numbers.contains(&block.line));
        check_arguments(&block.text);
    }
}

/// Arguments come out as lines of JSON that a second pass leaves alone, or the error names a line.
fn check_arguments(text: &str) {
    match to_json_lines(text.as_bytes()) {
        Ok(values) => {
            assert!(values.lines().all(is_json));
            assert_eq!(to_json_lines(values.as_bytes()), Ok(values));
        }
        Err(why) => assert!(why.starts_with("line "), "{why}"),
    }
}

#[test]
fn every_seed_holds() {
    harness_base::testing::replay_seeds("statement", statement);
}
