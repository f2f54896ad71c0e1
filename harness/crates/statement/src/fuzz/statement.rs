//! Examples must lie on lines of their text, and their arguments must come out as JSON. A section has
//! one paragraph on each line.

use harness_base::text::decoded;

use crate::examples::parse;
use crate::{Form, Statement, is_json, to_json_lines};

/// The bytes are read as a statement in each form, and as an `examples.txt`.
pub fn statement(data: &[u8]) {
    let Ok(text) = decoded(data) else { return };
    let text = String::from_utf8_lossy(&text);
    for form in [Form::Markup, Form::Latex, Form::Text, Form::Constraints] {
        check_statement(&text, form);
    }
    check_pasted_examples(&text);
}

fn check_statement(text: &str, form: Form) {
    let parameters = || text.split_whitespace().map(str::to_owned).collect();
    let statement = Statement::read_for(text, form, parameters);
    assert_eq!(Statement::has_examples(text, form), !statement.examples.is_empty());
    // The form feed that marks the end of a box must not get into an input. The text itself may have
    // one, literally or as an entity.
    for example in &statement.examples {
        let input = &example.input;
        assert!(!input.contains('\x0c') || text.contains(['\x0c', '&']), "{input:?}");
    }
    let Statement { story, input, constraints, output, notes, .. } = statement;
    for line in [story, input, constraints, output, notes].concat().lines() {
        let paragraph = line.strip_prefix('\t').unwrap_or(line);
        assert!(!paragraph.is_empty() && !paragraph.contains(['\t', '\u{200b}']), "{line:?}");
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
