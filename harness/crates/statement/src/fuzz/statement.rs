//! Pasted examples, and the arguments in them.

use harness_base::text::decoded;
use serde::de::IgnoredAny;

use crate::examples::parse;
use crate::one_per_line;
use crate::readme::Readme;

/// The bytes are a README, and then an `examples.txt`.
pub fn statement(data: &[u8]) {
    let Ok(text) = decoded(data) else { return };
    let text = String::from_utf8_lossy(&text);
    for (input, _) in Readme::read(&text, || text.to_string()).examples.unwrap_or_default() {
        assert!(!input.contains('\x0c') || text.contains(['\x0c', '&']), "{input:?}");
    }
    let lines = 1..=text.lines().count();
    let examples = match parse(&text) {
        Ok(examples) => examples,
        Err(error) => return assert!(lines.contains(&error.line), "{error}"),
    };
    let blocks = || examples.iter().flat_map(|(input, answer)| [input].into_iter().chain(answer));
    assert!(blocks().is_sorted_by(|a, b| a.line < b.line));
    for block in blocks() {
        assert!(lines.contains(&block.line));
        match one_per_line(block.text.as_bytes()) {
            Ok(values) => {
                assert!(
                    values.lines().all(|line| serde_json::from_str::<IgnoredAny>(line).is_ok())
                );
                assert_eq!(one_per_line(values.as_bytes()), Ok(values));
            }
            Err(why) => assert!(why.starts_with("line "), "{why}"),
        }
    }
}

#[test]
fn every_seed_holds() {
    harness_base::testing::replay_seeds("statement", statement);
}
