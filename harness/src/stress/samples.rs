//! Makes inputs, from the spec or a generator, and makes sure that they are legal.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::Lab;
use crate::judge::{self, CaseFiles, Worker, write_file};
use crate::spec::{Input, Size};
use crate::text::{clip, display_path, visible_lines};

/// A generator program's own largest size is not known. Sizes go up to this, and it reaches its
/// largest when it is given none.
pub const LARGEST_FOR_A_GENERATOR: u64 = 100;

/// An input, with its structure if it came from the spec.
#[derive(Clone)]
pub struct Sample {
    pub text: Vec<u8>,
    pub structure: Option<Input>,
    /// What made it, for a message.
    pub origin: String,
}

impl Sample {
    /// Its first lines, for a message.
    pub(super) fn beginning(&self) -> String {
        let text = visible_lines(&self.text[..self.text.len().min(1000)]);
        let lines: Vec<String> =
            text.lines().take(8).map(|line| format!("  {}", clip(line, 100))).collect();
        lines.join("\n")
    }
}

impl Lab<'_> {
    /// The spec, if there is one, and then each generator.
    pub fn makers(&self) -> usize {
        usize::from(self.problem.spec.is_some()) + self.staff.generators.len()
    }

    pub fn make(&self, worker: &mut Worker, maker: usize, seed: u64, size: Size) -> Result<Sample> {
        if let (Some(spec), 0) = (&self.problem.spec, maker) {
            let structure = spec.generate(seed, size).map_err(|error| {
                anyhow!("{}:{error}", display_path(&self.problem.folder.join("input.spec")))
            })?;
            let text = spec.render(&structure, self.problem.style()).into_bytes();
            let origin = format!("input.spec, seed {seed}");
            return Ok(Sample { text, structure: Some(structure), origin });
        }
        let generator =
            &self.staff.generators[maker - usize::from(self.problem.spec.is_some())].runnable;
        let size = Some(size.number())
            .filter(|&size| size < u64::MAX && !self.problem.helpers.generators_take_only_a_seed);
        let arguments: Vec<String> =
            [seed].into_iter().chain(size).map(|number| number.to_string()).collect();
        let text = self.gate.shared(|| {
            if let Some(text) =
                worker.run_warm(generator, Path::new(crate::disk::NULL_DEVICE), &arguments)
            {
                return Ok(text);
            }
            let mut text = Vec::new();
            generator.generate(&mut worker.runner, &arguments, &mut text).map(|()| text)
        })?;
        let origin = format!("{} {}", generator.name, arguments.join(" "));
        Ok(Sample { text, structure: None, origin })
    }

    /// Puts an input on disk, and fails if it is not legal.
    pub fn admit(&self, worker: &mut Worker, sample: &Sample) -> Result<PathBuf> {
        let path = worker.temp_file("sample");
        write_file(&sample.text, &path)?;
        if let Some(why) = self.objection(worker, sample, CaseFiles::new(&path, None))? {
            bail!("the input from {} is not legal: {why}\n{}", sample.origin, sample.beginning());
        }
        Ok(path)
    }

    fn objection(
        &self,
        worker: &mut Worker,
        sample: &Sample,
        case: CaseFiles<'_>,
    ) -> Result<Option<String>> {
        let judge = &self.staff.judge;
        // What the spec made, it need not be asked about.
        if sample.structure.is_none()
            && let Some(why) = judge.spec_violation(case)?
        {
            return Ok(Some(why));
        }
        for validator in &self.staff.validators {
            let validate = || judge::validate(judge, &validator.runnable, worker, case);
            if let Some(why) = self.gate.shared(validate)? {
                return Ok(Some(why));
            }
        }
        Ok(None)
    }
}
