//! Gets a case ready: its input generated and validated, and its answer supplied. Each step is
//! cached by the program that does it and the data that it is given.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail};

use super::staff::Staff;
use crate::cache::{Cache, Key};
use crate::judge::{self, Exhibit, Worker};
use crate::model::{Case, Data, Verdict};
use crate::spec::Size;
use crate::text::{read_small_file, shown};

/// The files of a cache entry: the data, and the name of the reference that wrote it.
const DATA: &str = "data";
const AUTHOR: &str = "author";

pub struct Supplied {
    input: PathBuf,
    answer: Option<PathBuf>,
    pub answer_from: Option<String>,
}

impl Supplied {
    pub fn exhibit<'a>(&'a self, case: &'a Case) -> Exhibit<'a> {
        Exhibit { input: &self.input, answer: self.answer.as_deref(), group: case.group.as_deref() }
    }
}

pub enum Shortage {
    IllegalInput(Error),
    Failure(Error),
}

impl From<Error> for Shortage {
    fn from(error: Error) -> Self {
        Self::Failure(error)
    }
}

impl Staff<'_> {
    pub fn supply(
        &self,
        worker: &mut Worker,
        cache: &Cache,
        case: &Case,
    ) -> Result<Supplied, Shortage> {
        let input = self.on_disk(worker, cache, &case.input)?;
        let answer =
            case.answer.as_ref().map(|answer| self.on_disk(worker, cache, answer)).transpose()?;
        let mut supplied = Supplied { input, answer, answer_from: None };
        let illegal = |why| {
            Shortage::IllegalInput(anyhow!("{} is not a legal input: {why}", case.input.origin()))
        };
        if !matches!(case.input, Data::Specified(_))
            && let Some(why) = self.panel.breach_of_spec(supplied.exhibit(case))?
        {
            return Err(illegal(why));
        }
        let needs_reference = self.panel.problem.needs_reference(case);
        if self.validators.is_empty() && !needs_reference {
            return Ok(supplied);
        }

        // By content even when generated, as a generator may be random whatever its seed.
        let content = Key::of_file(&supplied.input)
            .with_context(|| format!("cannot read {}", shown(&supplied.input)))?;
        // The comparison decides whether the input is decoded.
        let content = content.with(format!(
            "{:?}",
            case.group
                .as_ref()
                .map_or(self.panel.problem.comparison, |group| group.comparison)
                .mode
        ));
        for validator in &self.validators {
            let arguments = case.group.iter().flat_map(|group| &group.validator_args);
            let key = Key::new("legal")
                .and(validator.fingerprint)
                .and(content)
                .with_all(arguments)
                .with([self.panel.problem.helpers.protocol as u8]);
            if cache.recall(key) != Some(true) {
                if let Some(why) = judge::validate(
                    &self.panel,
                    &validator.runnable,
                    worker,
                    supplied.exhibit(case),
                )? {
                    return Err(illegal(why));
                }
                cache.remember(key, &true);
            }
        }
        if needs_reference {
            let problem = self.panel.problem;
            let key = Key::new("answer")
                .and(content)
                .with_all(&problem.input_file)
                .with_all(&problem.output_file);
            let key = self.references.iter().fold(key, |key, reference| {
                key.and(reference.fingerprint).with(reference.runnable.name)
            });
            let entry = cache.find_or_make(key, |folder| {
                self.write_answer(worker, supplied.exhibit(case), folder)
            })?;
            supplied.answer_from = Some(
                read_small_file(&entry.join(AUTHOR))
                    .context("cannot read the cache")?
                    .trim_end()
                    .to_owned(),
            );
            supplied.answer = Some(entry.join(DATA));
        }
        Ok(supplied)
    }

    fn on_disk(&self, worker: &mut Worker, cache: &Cache, data: &Data) -> Result<PathBuf> {
        let made = |key, write: &mut dyn FnMut(&mut File) -> Result<()>| {
            let entry = cache.find_or_make(key, |folder| write(&mut create(folder)?))?;
            Ok(entry.join(DATA))
        };
        let stored = |text: &str| {
            made(Key::new("text").with(text), &mut |file| {
                file.write_all(text.as_bytes()).context("cannot write in the cache")
            })
        };
        match data {
            Data::File(path) => Ok(path.clone()),
            Data::Text { text, .. } => stored(text),
            Data::Specified(seed) => {
                let spec = self.panel.problem.spec.as_ref().context("there is no input.spec")?;
                // Each ten seeds go from a small size to the largest.
                let steps_left = 9 - (seed % 10) as u32;
                let size = if steps_left == 0 {
                    Size::MAX
                } else {
                    Size::UpTo(
                        (spec.largest_size() >> (spec.largest_size().ilog2() * steps_left / 9))
                            .max(2),
                    )
                };
                stored(&spec.render(
                    &spec.generate(*seed, size).map_err(|error| anyhow!("input.spec:{error}"))?,
                    self.panel.problem.style(),
                ))
            }
            Data::Generated { generator, seed } => {
                let member = self
                    .generators
                    .iter()
                    .find(|member| member.runnable.name == generator.name)
                    .context("the generator was not built")?;
                let arguments: Vec<String> = seed.iter().map(u64::to_string).collect();
                let key = Key::new("generated").and(member.fingerprint).with_all(&arguments);
                made(key, &mut |file| {
                    member.runnable.generate(&mut worker.runner, &arguments, file)
                })
            }
        }
    }

    fn write_answer(&self, worker: &mut Worker, case: Exhibit<'_>, folder: &Path) -> Result<()> {
        let mut references = self.references.iter().map(|member| &member.runnable).peekable();
        while let Some(reference) = references.next() {
            match self.panel.solve(worker, reference, case, &mut create(folder)?)? {
                None => {
                    return fs::write(folder.join(AUTHOR), reference.name)
                        .context("cannot write in the cache");
                }
                Some((Verdict::Tle | Verdict::Mle, _)) if references.peek().is_some() => {}
                Some((_, cause)) => bail!("the reference {} failed: {cause}", reference.name),
            }
        }
        bail!("there is no reference to supply the answer")
    }
}

fn create(folder: &Path) -> Result<File> {
    File::create(folder.join(DATA)).context("cannot write in the cache")
}
