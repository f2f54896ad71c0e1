//! The inference of a spec.

use harness_base::testing::halves;
use harness_spec::Style;

use crate::infer::{Evidence, Parameter, StatementText};

/// The bytes are constraints, and then an input, which is read as plain text and as arguments.
pub fn infer(data: &[u8]) {
    let [constraints, input] = halves(data).map(String::from_utf8_lossy);
    let named = |name: &str| Parameter { name: name.to_owned(), ..Parameter::default() };
    for (style, parameters) in
        [(Style::Plain, None), (Style::Arguments, Some(["a", "s", "k"].map(named).to_vec()))]
    {
        let statement = StatementText {
            file_name: String::new(),
            text: constraints.to_string(),
            is_all_constraints: true,
        };
        let evidence = Evidence {
            inputs: vec![input.to_string()],
            statement: Some(statement),
            parameters,
            unread_inputs: 0,
        };
        let Ok(inferred) = evidence.infer() else { continue };
        assert!(inferred.spec.is_approximate);
        for spec in evidence.bolder_specs(&inferred, true).iter().chain([&inferred.spec]) {
            assert_eq!(spec.validate(&input, style), Ok(()), "{}", inferred.text);
        }
    }
}

#[test]
fn every_seed_holds() {
    harness_base::testing::replay_seeds("infer", infer);
}
