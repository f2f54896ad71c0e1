//! Finds the structure of inputs that no spec made, so that they can be mutated, shrunk and split
//! into their test cases.
//!
//! An input's *structure* is its values, as a spec parses them. One form of an inferred spec is *bolder*
//! than another if it assumes less, and so allows more inputs.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use harness_base::text::read_file_up_to;
use harness_base::units::Bytes;
use harness_model::{Details, FailedTestCase, InputSources, SelectedProblem};
use harness_spec::{Random, Spec, Style};
use harness_statement::Evidence;

use super::spec_evidence::{as_json_lines, evidence_for_spec, stored_inputs};
use super::{GeneratedInput, PreparedCase, StructuredInput};
use crate::judge::first_lines;

/// The stored inputs are read for mutation smallest first, up to this much in all.
const MUTATED_INPUTS: Bytes = Bytes::from_kib(256);
/// A larger input is not split, because that would hold up the report.
const LARGEST_SPLIT_INPUT: Bytes = Bytes::from_mb(16);

/// Reads inputs by a problem's specs, and infers a spec where those do not fit.
pub struct InputReader {
    selected: Arc<SelectedProblem>,
    sources: InputSources,
    /// Worked out when it is first needed.
    stored_structures: OnceLock<Vec<StructuredInput>>,
    /// The spec that assumes the least and fits the stored inputs, worked out likewise.
    loose_spec: OnceLock<Option<Arc<Spec>>>,
}

impl InputReader {
    pub(super) fn new(selected: &Arc<SelectedProblem>, sources: &InputSources) -> Self {
        Self {
            selected: Arc::clone(selected),
            sources: sources.clone(),
            stored_structures: OnceLock::new(),
            loose_spec: OnceLock::new(),
        }
    }

    /// The small stored inputs, each read by every spec that fits it.
    pub fn stored_structures(&self) -> &[StructuredInput] {
        self.stored_structures.get_or_init(|| self.read_stored_inputs())
    }

    fn read_stored_inputs(&self) -> Vec<StructuredInput> {
        let specs = self.sources.specs();
        if specs.is_empty() {
            return Vec::new();
        }
        let inputs = stored_inputs(&self.selected.cases, MUTATED_INPUTS);
        let mut structures = Vec::new();
        for spec in specs {
            structures.extend(inputs.iter().filter_map(|input| self.read_by(spec, input)));
        }
        structures
    }

    /// The structure of the text, if the spec accepts it.
    fn read_by(&self, spec: &Arc<Spec>, text: &str) -> Option<StructuredInput> {
        let values = spec.read(text, self.selected.style()).ok()?;
        Some(StructuredInput { values, spec: Arc::clone(spec) })
    }

    /// A mutation of one of these inputs. The seed decides which, and how.
    pub fn mutation(&self, inputs: &[StructuredInput], seed: u64) -> Option<GeneratedInput> {
        // The seed is inverted, so that this choice is independent of the mutation's own random draws.
        let index = Random::new(!seed).below(inputs.len() as u64);
        let original = inputs.get(index as usize)?;
        let mutated = original.spec.mutate(&original.values, seed, self.selected.style())?;
        let origin = format!("a mutation, seed {seed}");
        Some(GeneratedInput::from_spec(&original.spec, mutated.values, mutated.text, origin))
    }

    /// Reads an input by the written spec, or else by one that is inferred from it and from the stored
    /// inputs. With `has_validator`, the inferred spec assumes less, since the validator will reject any
    /// illegal edit that it allows.
    pub fn structure_of(&self, text: &[u8], has_validator: bool) -> Option<StructuredInput> {
        let text = str::from_utf8(text).ok()?;
        if let Some(written) = &self.sources.written_spec
            && let Some(structure) = self.read_by(written, text)
        {
            return Some(structure);
        }
        let mut evidence = evidence_for_spec(&self.selected, &self.sources).ok()?;
        evidence.inputs.push(match self.selected.style() {
            Style::Plain => text.to_owned(),
            Style::Arguments => as_json_lines(text)?,
        });
        let inferred = boldest_spec(&evidence, has_validator)?;
        self.read_by(&inferred, text)
    }

    /// Adds the failing test case to the evidence of a wrong answer, where that can be found.
    pub fn point_out_test_case(&self, case: &PreparedCase, details: &mut Details) {
        if let Some(line) = details.answer_line
            && let Some(test_case) = self.failed_test_case(case, line)
        {
            details.test_case = Some(test_case);
        }
    }

    /// The test case that a wrong line of the answer belongs to, if the input is `t` test cases and the
    /// answer has one line for each. `answer_line` is counted from 1.
    fn failed_test_case(&self, case: &PreparedCase, answer_line: usize) -> Option<FailedTestCase> {
        let input = read_file_up_to(&case.input, LARGEST_SPLIT_INPUT).ok()?;
        let answer = read_file_up_to(case.answer.as_ref()?, LARGEST_SPLIT_INPUT).ok()?;
        let count = answer.trim_end().lines().count();
        let stated_count: usize = input.lines().next()?.trim().parse().ok()?;
        if count <= 1 || stated_count != count {
            return None;
        }

        // The specs are tried from the most trusted, and each is inferred only if it is reached.
        let split_by = |spec: &Arc<Spec>| spec.test_cases(&input, self.selected.style());
        let mut split = self.sources.main_spec().and_then(split_by);
        if split.is_none() {
            split = self.loose_spec().and_then(split_by);
        }
        if split.is_none() {
            split = loose_spec_of(vec![input.clone()]).as_ref().and_then(split_by);
        }
        let split = split?;
        if split.cases.len() != count {
            return None;
        }
        // An uncertain split only guesses that each row of the input is a test case.
        if !split.are_certain && only_rearranges(&answer, &input) {
            return None;
        }
        let lines = split.cases.get(answer_line - 1)?;
        Some(FailedTestCase {
            number: answer_line,
            count,
            is_certain: split.are_certain,
            input: first_lines(lines.as_bytes(), "…"),
        })
    }

    fn loose_spec(&self) -> Option<&Arc<Spec>> {
        let infer = || loose_spec_of(stored_inputs(&self.selected.cases, MUTATED_INPUTS));
        self.loose_spec.get_or_init(infer).as_ref()
    }
}

/// Whether every word of the answer is in the input. Such an answer, as of a sort, may have as many
/// lines as the input has rows, and yet its lines do not belong to those rows.
fn only_rearranges(answer: &str, input: &str) -> bool {
    let words: HashSet<&str> = input.split_whitespace().collect();
    answer.split_whitespace().all(|word| words.contains(word))
}

/// The spec that assumes the least about these inputs. It only splits an input and makes none, so it may
/// be as bold as if a validator stood behind it.
fn loose_spec_of(inputs: Vec<String>) -> Option<Arc<Spec>> {
    let has_validator = true;
    boldest_spec(&Evidence { inputs, ..Evidence::default() }, has_validator)
}

/// The boldest form of the spec that is inferred from the evidence, or that spec if it has no other.
fn boldest_spec(evidence: &Evidence, has_validator: bool) -> Option<Arc<Spec>> {
    let inferred = evidence.infer().ok()?;
    let boldest = evidence.bolder_specs(&inferred, has_validator).pop();
    Some(Arc::new(boldest.unwrap_or(inferred.spec)))
}
