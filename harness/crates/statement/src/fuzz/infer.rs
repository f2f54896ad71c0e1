//! An inferred spec, and each bolder form of it, must accept the input that it came from.

use harness_base::testing::halves;
use harness_spec::Style;

use crate::infer::{Evidence, Parameter, StatementText};
use crate::{Form, Statement};

/// The bytes are constraints, a line `---`, and an input. The input is read both as plain text and
/// as the arguments of a function.
pub fn infer(data: &[u8]) {
    let [constraints, input] = halves(data);
    let constraints = String::from_utf8_lossy(constraints);
    let input = String::from_utf8_lossy(input);

    check_specs(&constraints, &input, None);
    check_specs(&constraints, &input, Some(vec![untyped("a"), untyped("s"), untyped("k")]));
}

fn untyped(name: &str) -> Parameter {
    Parameter { name: name.to_owned(), ..Parameter::default() }
}

fn check_specs(constraints: &str, input: &str, parameters: Option<Vec<Parameter>>) {
    let style = if parameters.is_some() { Style::Arguments } else { Style::Plain };
    let statement = StatementText {
        file_name: String::new(),
        statement: Statement::read(constraints, Form::Constraints),
    };
    let evidence = Evidence {
        inputs: vec![input.to_owned()],
        statement: Some(statement),
        parameters,
        unread_inputs: 0,
    };
    let Ok(inferred) = evidence.infer() else { return };
    assert!(inferred.spec.is_approximate);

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
