//! Makes an input, from the spec or a generator, and puts a case's files on disk.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow};
use harness_base::disk::{FileStamps, NULL_DEVICE};
use harness_base::text::display_path;
use harness_model::{Data, GeneratorCall};
use harness_spec::{Size, Spec};

use super::PreparedProblem;
use super::case::{CaseSource, GeneratedInput, PreparedCase, Storage};
use crate::build::ResultKey;
use crate::cache::Dependencies;
use crate::judge::{InputKind, Runnable, Worker, create_file, overwrite};

/// A generator's largest size is not known, so the sizes that it is given stop here. To get its
/// largest input, it is run with no size.
pub const LARGEST_FOR_A_GENERATOR: u64 = 100;

/// The name of the file in a cache entry that holds an input or an answer.
pub(super) const DATA: &str = "data";

impl PreparedProblem {
    /// How many things can make an input: the spec, if there is one, and then each generator.
    pub fn input_sources(&self) -> usize {
        usize::from(self.problem().spec.is_some()) + self.generators.len()
    }

    /// The spec, if it is the input source with this index.
    pub fn spec_at(&self, source: usize) -> Option<&Arc<Spec>> {
        self.problem().spec.as_ref().filter(|_| source == 0)
    }

    /// Makes an input in memory, with the input source that has this index.
    pub fn generate(
        &self,
        worker: &mut Worker,
        source: usize,
        seed: u64,
        size: Size,
    ) -> Result<GeneratedInput> {
        if let Some(spec) = self.spec_at(source) {
            return self.run_spec(spec, seed, size);
        }
        let generator = &self.generators[source - usize::from(self.problem().spec.is_some())];
        let takes_a_size =
            size.number() < u64::MAX && !self.problem().helpers.generators_take_only_a_seed;
        let mut call = GeneratorCall::with_seed(seed);
        call.arguments.extend(takes_a_size.then(|| size.number().to_string()));
        let text = self.rerun_lock.alongside_others(|| {
            if let Some(text) = worker.run_warm(generator, Path::new(NULL_DEVICE), &call.arguments)
            {
                return Ok(text);
            }
            let mut text = Vec::new();
            run_generator(worker, generator, &call, &mut text).map(|()| text)
        })?;
        let origin = format!("{} {}", generator.name, call.arguments.join(" "));
        Ok(GeneratedInput { text, structure: None, origin })
    }

    pub(super) fn put_on_disk(
        &self,
        worker: &mut Worker,
        source: CaseSource<'_>,
    ) -> Result<PreparedCase> {
        let (input, answer, group, storage) = match source {
            CaseSource::Listed(case) => {
                let input = self.file_of(worker, &case.input)?;
                let answer =
                    case.answer.as_ref().map(|answer| self.file_of(worker, answer)).transpose()?;
                (input, answer, case.group, Storage::Cache(OnceLock::new()))
            }
            CaseSource::Generated(GeneratedInput { text, .. }) => {
                let input = worker.temp_file("new-input");
                overwrite(text, &input)?;
                (
                    input,
                    None,
                    self.problem().layout.group,
                    Storage::Worker { input_length: text.len() },
                )
            }
        };
        let stamps = FileStamps::of([&input].into_iter().chain(&answer).cloned());
        let rules = self.problem().groups.rules(group).clone();
        Ok(PreparedCase {
            input,
            answer,
            answer_from: None,
            rules,
            input_kind: InputKind::Text,
            stamps,
            storage,
        })
    }

    /// Returns a file that holds this data: the user's own, or else one that is made in the cache.
    fn file_of(&self, worker: &mut Worker, data: &Data) -> Result<PathBuf> {
        match data {
            Data::File(path) => Ok(path.clone()),
            Data::Text { text, .. } => self.cache.text_file(DATA, text),
            Data::FromSpec { seed, size } => {
                let spec = self.spec_at(0).context("there is no input.spec")?;
                self.cache
                    .text_file(DATA, str::from_utf8(&self.run_spec(spec, *seed, *size)?.text)?)
            }
            Data::FromGenerator { generator, call } => {
                let built = self.generators.iter().find(|built| built.name == generator.name);
                self.generated_file(worker, built.context("the generator was not built")?, call)
            }
        }
    }

    fn generated_file(
        &self,
        worker: &mut Worker,
        generator: &Runnable,
        call: &GeneratorCall,
    ) -> Result<PathBuf> {
        let key =
            ResultKey::new(&self.cache, &("generated", generator, call), [&generator.program]);
        if let Some(entry) = key.of_earlier_run().and_then(|(key, _)| self.cache.find(key)) {
            return Ok(entry.folder.join(DATA));
        }
        let draft = self.cache.draft()?;
        run_generator(worker, generator, call, &mut create_file(&draft.join(DATA))?)?;
        Ok(self.cache.publish(draft, key.of_this_run(Dependencies::default()))?.folder.join(DATA))
    }

    pub fn run_spec(&self, spec: &Arc<Spec>, seed: u64, size: Size) -> Result<GeneratedInput> {
        let problem = self.problem();
        let is_inferred = !problem.inferred_specs.is_empty();
        let name = if is_inferred { "the inferred spec" } else { "input.spec" };
        let values = spec.generate(seed, size).map_err(|error| match is_inferred {
            true => anyhow!("{name}, which `harness infer` prints, fails at {error}"),
            false => {
                let of_group = problem.groups[problem.layout.group].spec.as_ref();
                let file =
                    of_group.map_or_else(|| problem.folder.join(name), |(_, file)| file.clone());
                anyhow!("{}:{error}", display_path(&file))
            }
        })?;
        let text = spec.render(&values, problem.style());
        Ok(GeneratedInput::from_spec(spec, (values, text), format!("{name}, seed {seed}")))
    }
}

fn run_generator(
    worker: &mut Worker,
    generator: &Runnable,
    call: &GeneratorCall,
    input: &mut dyn Write,
) -> Result<()> {
    let generated = generator.generate(&mut worker.runner, call, input);
    generator.stamps.check().and(generated)
}
