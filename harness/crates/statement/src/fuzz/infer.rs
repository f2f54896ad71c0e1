//! An inferred spec, and each bolder form of it, must accept the input that it came from.

use harness_base::testing::halves;
use harness_spec::Style;

use crate::infer::{Evidence, Parameter, StatementText};
use crate::{Form, Statement};

/// The bytes are a text, a line `---`, and an input. The text is read as the section on the input, and
/// as constraints. With those, the input is read both as plain text and as the arguments of a function.
pub fn infer(data: &[u8]) {
    let [text, input] = halves(data);
    let text = String::from_utf8_lossy(text);
    let input = String::from_utf8_lossy(input);

    let with_format = Statement::read(&format!("Input\n{text}\nOutput\nPrint it."), Form::Text);
    check_specs(with_format, &input, None);
    let constraints = || Statement::read(&text, Form::Constraints);
    check_specs(constraints(), &input, None);
    check_specs(constraints(), &input, Some(vec![untyped("a"), untyped("s"), untyped("k")]));
}

fn untyped(name: &str) -> Parameter {
    Parameter { name: name.to_owned(), ..Parameter::default() }
}

fn check_specs(statement: Statement, input: &str, parameters: Option<Vec<Parameter>>) {
    let style = if parameters.is_some() { Style::Arguments } else { Style::Plain };
    let statement = StatementText { file_name: String::new(), statement };
    let evidence = Evidence {
        inputs: vec![input.to_owned()],
        statement: Some(statement),
        parameters,
        unread_inputs: 0,
    };
    let Ok(inferred) = evidence.infer() else { return };
    assert!(inferred.spec.is_approximate);

    let doubts = inferred.doubts(input);
    assert!(doubts.len() >= inferred.not_understood.len(), "{doubts:?}");

    let can_validate = true;
    let mut specs = evidence.bolder_specs(&inferred, can_validate);
    specs.push(inferred.spec);
    for spec in specs {
        assert_eq!(spec.validate(input, style), Ok(()), "{}", inferred.text);
    }
}

#[test]
fn every_seed_holds() {
    harness_base::testing::replay_seeds("infer", infer);
}
