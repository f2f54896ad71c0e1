//! Collects the numbers and words that a problem's programs name, for extra inputs to use.

use std::collections::BTreeSet;

use harness_base::text::read_small_file;
use harness_model::{SelectedProblem, Source};
use harness_source::constant_tokens;
use harness_spec::Constants;

/// Every other way of making an input already tries the numbers below this.
const SMALLEST_NUMBER: i128 = 3;
/// A longer string is a message or a table, and not a part of an input.
const LONGEST_WORD: usize = 30;

/// The constants of every solution and reference. Those that were not selected count too, so that a seed
/// gives the same inputs when `--solution` narrows the search to the one that failed.
pub fn constants_of(selected: &SelectedProblem) -> Constants {
    let solutions = selected.problem.solutions.iter().chain(&selected.solutions);
    let references = selected.references().map(|reference| &reference.source);
    let mut tokens = BTreeSet::new();
    for source in solutions.map(|solution| &solution.source).chain(references) {
        tokens.extend(tokens_of(source).unwrap_or_default());
    }
    let numbers = tokens.iter().filter_map(|token| integer_of(token));
    let numbers: BTreeSet<i128> = numbers.filter(|&number| number >= SMALLEST_NUMBER).collect();
    let words = tokens.into_iter().filter(|token| token.len() <= LONGEST_WORD);
    Constants { numbers: numbers.into_iter().collect(), words: words.collect() }
}

fn tokens_of(source: &Source) -> Option<Vec<String>> {
    let text = read_small_file(source.path()?).ok()?;
    let tokens = constant_tokens(source.language()?, &text);
    Some(tokens.into_iter().map(str::to_owned).collect())
}

/// The value of a token such as `100`, `1_000LL` or `2e5`.
fn integer_of(token: &str) -> Option<i128> {
    let plain = token.trim_end_matches(['l', 'L', 'u', 'U']).replace(['_', '\''], "");
    let (digits, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let power = 10u64.checked_pow(exponent.parse().ok()?)?;
    let value = digits.parse::<u64>().ok()?.checked_mul(power)?;
    Some(value.into())
}

#[cfg(test)]
mod tests {
    use super::integer_of;

    #[test]
    fn integers_are_read_as_languages_write_them() {
        let read = ["100", "1_000LL", "2e5", "0.5", "yes", "1e99"].map(integer_of);
        assert_eq!(read, [Some(100), Some(1000), Some(200_000), None, None, None]);
    }
}
