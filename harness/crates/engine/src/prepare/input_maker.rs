//! Makes an input, from the spec or a generator, and puts a case's files on disk.
//!
//! The *main spec* is the problem's `input.spec`, or else the spec that was inferred for it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use harness_base::disk::FileStamps;
use harness_base::text::display_path;
use harness_model::{Case, Data, GeneratorCall, GroupId, InputSources, SelectedProblem};
use harness_spec::{Flavour, MAX_VALUES, Size, Spec};

use super::case::{CaseSource, DATA_FILE, NEW_INPUT_FILE, PreparedCase, Storage};
use super::generated_input::GeneratedInput;
use super::generator::{generated_text, run_generator};
use super::pace::Bulk;
use crate::build::ResultKey;
use crate::cache::{Cache, Dependencies};
use crate::files::{create_file, overwrite};
use crate::judge::InputKind;
use crate::runnable::Runnable;
use crate::workers::{Machine, Worker};

/// The size that a search takes to be a generator program's largest, since the true one is not known.
/// To get its largest input, a generator is run with no size.
pub const LARGEST_FOR_A_GENERATOR: u64 = 100;

/// A problem's input sources, ready to run. They are numbered: first the main spec, if there is one,
/// and then each generator.
pub struct InputMaker {
    selected: Arc<SelectedProblem>,
    sources: InputSources,
    generators: Vec<Runnable>,
    cache: Arc<Cache>,
    machine: Arc<Machine>,
}

impl InputMaker {
    /// The index of the main spec or, if there is none, of the first generator.
    pub const FIRST_SOURCE: usize = 0;

    pub(super) fn new(
        selected: &Arc<SelectedProblem>,
        sources: &InputSources,
        generators: Vec<Runnable>,
        cache: &Arc<Cache>,
        machine: &Arc<Machine>,
    ) -> Self {
        Self {
            selected: Arc::clone(selected),
            sources: sources.clone(),
            generators,
            cache: Arc::clone(cache),
            machine: Arc::clone(machine),
        }
    }

    pub(crate) fn sources(&self) -> &InputSources {
        &self.sources
    }

    /// How many input sources there are.
    pub fn source_count(&self) -> usize {
        self.first_generator() + self.generators.len()
    }

    /// The index of the first generator among the input sources.
    fn first_generator(&self) -> usize {
        if self.sources.main_spec().is_some() { 1 } else { 0 }
    }

    /// The main spec, if it is the input source with this index.
    pub(crate) fn spec_at(&self, source: usize) -> Option<&Arc<Spec>> {
        if source == Self::FIRST_SOURCE { self.sources.main_spec() } else { None }
    }

    /// The name of the generator that is the input source with this index.
    pub(crate) fn generator_name(&self, source: usize) -> Option<&str> {
        let generator = self.generators.get(source.checked_sub(self.first_generator())?)?;
        Some(&generator.name)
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
        let generator = &self.generators[source - self.first_generator()];
        let mut call = GeneratorCall::with_seed(seed);
        let is_largest = size.number() == Size::MAX.number();
        if !is_largest && !self.selected.problem.helpers.generators_take_only_a_seed {
            call.arguments.push(size.number().to_string());
        }
        let text = self.machine.share(|| generated_text(worker, generator, &call))?;
        let origin = format!("{} {}", generator.name, call.arguments.join(" "));
        Ok(GeneratedInput::from_text(text, origin))
    }

    /// Makes an input with one of the problem's specs, written or inferred.
    pub(crate) fn run_spec(
        &self,
        spec: &Arc<Spec>,
        seed: u64,
        size: Size,
    ) -> Result<GeneratedInput> {
        self.run_spec_with(spec, seed, size, Flavour::Usual, MAX_VALUES)
    }

    /// Like [`run_spec`](Self::run_spec), with values of this flavour. It fails once it has made
    /// `max_values` of them.
    pub(crate) fn run_spec_with(
        &self,
        spec: &Arc<Spec>,
        seed: u64,
        size: Size,
        flavour: Flavour<'_>,
        max_values: usize,
    ) -> Result<GeneratedInput> {
        let is_inferred = self.sources.written_spec.is_none();
        let name = self.name_of_spec();
        let values = match spec.generate_with(seed, size, flavour, max_values) {
            Ok(values) => values,
            Err(error) if is_inferred => {
                bail!("{name}, which `harness infer` prints, fails at {error}")
            }
            Err(error) => bail!("{}:{error}", display_path(&self.written_spec_file())),
        };
        let text = spec.render(&values, self.selected.style());
        Ok(GeneratedInput::from_spec(spec, values, text, format!("{name}, seed {seed}")))
    }

    /// What a message calls the problem's spec.
    pub(crate) fn name_of_spec(&self) -> &'static str {
        if self.sources.written_spec.is_some() { "input.spec" } else { "the inferred spec" }
    }

    /// The `input.spec` of the group that new inputs are for, or else the problem's.
    fn written_spec_file(&self) -> PathBuf {
        match &self.selected.groups[self.sources.layout.group].spec {
            Some(file) => file.path.clone(),
            None => self.selected.problem.folder.join("input.spec"),
        }
    }

    /// Gives a case its files, whether or not its input is legal.
    pub fn put_on_disk(&self, worker: &mut Worker, source: CaseSource<'_>) -> Result<PreparedCase> {
        match source {
            CaseSource::Listed(case) => self.put_listed_on_disk(worker, case),
            CaseSource::Generated(generated) => {
                let input = worker.temp_file(NEW_INPUT_FILE);
                overwrite(&generated.text, &input)?;
                let storage = Storage::Worker(Bulk::of(&generated.text));
                Ok(self.case_of(input, None, self.sources.layout.group, storage))
            }
        }
    }

    fn put_listed_on_disk(&self, worker: &mut Worker, case: &Case) -> Result<PreparedCase> {
        let input = self.file_of(worker, &case.input)?;
        let answer = match &case.answer {
            Some(answer) => Some(self.file_of(worker, answer)?),
            None => None,
        };
        Ok(self.case_of(input, answer, case.group, Storage::Cache(OnceLock::new())))
    }

    /// The case of these files under this group's rules. It notes the files' stamps, to notice a change.
    fn case_of(
        &self,
        input: PathBuf,
        answer: Option<PathBuf>,
        group: GroupId,
        storage: Storage,
    ) -> PreparedCase {
        let mut stamps = FileStamps::default();
        stamps.add(input.clone());
        if let Some(answer) = &answer {
            stamps.add(answer.clone());
        }
        PreparedCase {
            input,
            answer,
            answer_from: None,
            rules: Arc::clone(self.selected.groups.rules(group)),
            input_kind: InputKind::Text,
            stamps,
            storage,
        }
    }

    /// Returns a file that holds this data: the user's own, or else one that is made in the cache.
    fn file_of(&self, worker: &mut Worker, data: &Data) -> Result<PathBuf> {
        match data {
            Data::File(path) => Ok(path.clone()),
            Data::Text { text, .. } => self.cache.text_file(DATA_FILE, text),
            Data::FromSpec { seed, size } => {
                let spec = self.sources.main_spec().context("there is no input.spec")?;
                let input = self.run_spec(spec, *seed, *size)?;
                self.cache.text_file(DATA_FILE, str::from_utf8(&input.text)?)
            }
            Data::FromGenerator { generator, call } => {
                let built = self.generators.iter().find(|built| built.name == generator.name);
                let built = built.context("the generator was not built")?;
                self.generated_file(worker, built, call)
            }
        }
    }

    /// The cache's file with what a generator makes for this call. The generator runs only if need be.
    fn generated_file(
        &self,
        worker: &mut Worker,
        generator: &Runnable,
        call: &GeneratorCall,
    ) -> Result<PathBuf> {
        let work = ("generated", generator, call);
        let key = ResultKey::new(&self.cache, &work, [&generator.program]);
        if let Some(earlier) = key.of_earlier_run()
            && let Some(entry) = self.cache.find(earlier.key)
        {
            return Ok(entry.folder.join(DATA_FILE));
        }
        let draft = self.cache.draft()?;
        let mut input_file = create_file(&draft.join(DATA_FILE))?;
        run_generator(worker, generator, call, &mut input_file)?;
        // The file is closed before its folder is renamed.
        drop(input_file);
        let new_key = key.of_this_run(Dependencies::default());
        let entry = self.cache.publish(draft, new_key)?;
        Ok(entry.folder.join(DATA_FILE))
    }
}
