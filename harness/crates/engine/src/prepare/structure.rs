//! Finds the structure of inputs that no spec made, so that they can be mutated, shrunk and split
//! into their test cases.

use std::sync::Arc;

use harness_base::text::read_file_up_to;
use harness_base::units::Bytes;
use harness_model::{Details, FailedTestCase};
use harness_spec::{Random, Spec, Style};
use harness_statement::{Evidence, one_per_line};

use super::{GeneratedInput, PreparedCase, PreparedProblem, StructuredInput};
use crate::judge::first_lines;

/// Only this much of the smallest stored inputs is mutated.
const MUTATED_INPUTS: Bytes = Bytes(256 << 10);
/// A larger input is not split, because that would hold up the report.
const LARGEST_SPLIT_INPUT: Bytes = Bytes::from_mb(16);

impl PreparedProblem {
    /// The small stored inputs, each read by every spec that fits it.
    pub fn stored_structures(&self) -> &[StructuredInput] {
        self.stored_structures.get_or_init(|| {
            let problem = self.problem();
            let specs = if problem.inferred_specs.is_empty() {
                problem.spec.as_slice()
            } else {
                &problem.inferred_specs
            };
            let inputs = if specs.is_empty() {
                Vec::new()
            } else {
                harness_load::stored_inputs(problem, MUTATED_INPUTS)
            };
            specs
                .iter()
                .flat_map(|spec| inputs.iter().filter_map(|input| self.read_by(spec, input)))
                .collect()
        })
    }

    fn read_by(&self, spec: &Arc<Spec>, text: &str) -> Option<StructuredInput> {
        Some(StructuredInput {
            values: spec.read(text, self.problem().style()).ok()?,
            spec: spec.clone(),
        })
    }

    /// A mutation of one of these inputs.
    pub fn mutation(&self, inputs: &[StructuredInput], seed: u64) -> Option<GeneratedInput> {
        let StructuredInput { spec, values } =
            inputs.get(Random::new(!seed).below(inputs.len() as u64) as usize)?;
        let mutated = spec.mutate(values, seed, self.problem().style())?;
        Some(GeneratedInput::from_spec(spec, mutated, format!("a mutation, seed {seed}")))
    }

    /// Reads an input by the problem's spec, or else by one that is inferred from it and from the
    /// stored inputs. That one assumes little if a validator can check the edits that it allows.
    pub fn structure_of(&self, text: &[u8]) -> Option<StructuredInput> {
        let text = str::from_utf8(text).ok()?;
        let own = self.problem().spec.as_ref().filter(|_| self.problem().inferred_specs.is_empty());
        own.and_then(|spec| self.read_by(spec, text)).or_else(|| {
            let mut evidence = harness_load::evidence(self.problem()).ok()?;
            evidence.inputs.push(match self.problem().style() {
                Style::Plain => text.to_owned(),
                Style::Arguments => one_per_line(text.as_bytes()).ok()?,
            });
            self.read_by(&loosest(&evidence, self.has_validators())?, text)
        })
    }

    /// Adds the failing test case to the evidence of a wrong answer, if the input is `t` test cases
    /// and the answer has one line for each.
    pub fn point_out_test_case(&self, case: &PreparedCase, details: &mut Details) -> Option<()> {
        let (number, style) = (details.answer_line?, self.problem().style());
        let read = |path| read_file_up_to(path, LARGEST_SPLIT_INPUT).ok();
        let (input, answer) = (read(&case.input)?, read(case.answer.as_ref()?)?);
        let count = answer.trim_end().lines().count();
        (count > 1 && input.lines().next()?.trim().parse() == Ok(count)).then_some(())?;
        let infer = |inputs| loosest(&Evidence { inputs, ..Evidence::default() }, true);
        let stored = || {
            self.loose_spec
                .get_or_init(|| infer(harness_load::stored_inputs(self.problem(), MUTATED_INPUTS)))
                .as_ref()
        };
        let split = |spec: &Arc<Spec>| spec.test_cases(&input, style);
        let found = self
            .problem()
            .spec
            .as_ref()
            .and_then(split)
            .or_else(|| split(stored()?))
            .or_else(|| split(&infer(vec![input.clone()])?))?;
        // If the answer only rearranges the rows, as a sort does, its lines do not belong to them.
        let words = std::collections::HashSet::<&str>::from_iter(input.split_whitespace());
        let is_rearranged =
            !found.are_certain && answer.split_whitespace().all(|word| words.contains(word));
        let lines =
            found.cases.get(number - 1).filter(|_| found.cases.len() == count && !is_rearranged)?;
        details.test_case = Some(FailedTestCase {
            number,
            count,
            is_certain: found.are_certain,
            input: first_lines(lines.as_bytes(), "…"),
        });
        Some(())
    }
}

/// The inferred spec, or its boldest form.
fn loosest(evidence: &Evidence, is_bold: bool) -> Option<Arc<Spec>> {
    let inferred = evidence.infer().ok()?;
    let boldest = evidence.bolder_specs(&inferred, is_bold).pop();
    Some(Arc::new(boldest.unwrap_or(inferred.spec)))
}
