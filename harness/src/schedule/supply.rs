//! Gets a case ready: its input generated and validated, and its answer supplied. Each step is
//! cached by the program that does it and the data that it is given.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail};

use super::staff::{Member, Staff};
use crate::cache::{Cache, Key};
use crate::disk::FileStamps;
use crate::judge::{self, CaseFiles, Worker};
use crate::model::{Case, Data, Verdict};
use crate::spec::{Size, Spec};
use crate::text::{display_path, read_small_file};

/// The files of a cache entry: the data, and the name of the reference that wrote it.
const DATA: &str = "data";
const AUTHOR: &str = "author";

pub struct Supplied {
    input: PathBuf,
    answer: Option<PathBuf>,
    pub answer_from: Option<String>,
    /// Of both files. No verdict stands if either has changed.
    pub stamps: FileStamps,
}

impl Supplied {
    pub fn exhibit<'a>(&'a self, case: &'a Case) -> CaseFiles<'a> {
        CaseFiles {
            input: &self.input,
            answer: self.answer.as_deref(),
            group: case.group.as_deref(),
        }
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

/// An input as helpers are given it. What they make of it is cached under its content and
/// theirs, so neither may change meanwhile.
#[derive(Clone, Copy)]
struct Given<'a> {
    case: CaseFiles<'a>,
    content: Key,
    stamps: &'a FileStamps,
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
        let stamps = FileStamps::of([input.clone()].into_iter().chain(answer.clone()));
        let supplied = Supplied { input, answer, answer_from: None, stamps };
        let illegal = |why| {
            Shortage::IllegalInput(anyhow!("{} is not a legal input: {why}", case.input.origin()))
        };
        let exhibit = supplied.exhibit(case);
        if !matches!(case.input, Data::Specified(_))
            && let Some(why) = self.judge.spec_violation(exhibit)?
        {
            return Err(illegal(why));
        }
        let needs_reference = self.judge.problem.needs_reference(case);
        if self.validators.is_empty() && !needs_reference {
            return Ok(supplied);
        }

        // By content even when generated, as a generator may be random whatever its seed.
        let content = Key::of_file(&supplied.input)
            .with_context(|| format!("cannot read {}", display_path(&supplied.input)))?;
        // The comparison decides whether the input is decoded.
        let content = content.with(format!("{:?}", self.judge.comparison(exhibit).mode));
        let given = Given { case: exhibit, content, stamps: &supplied.stamps };
        if let Some(why) = self.objection(worker, cache, given)? {
            return Err(illegal(why));
        }
        if !needs_reference {
            return Ok(supplied);
        }
        let entry = self.answer(worker, cache, given)?;
        let author = read_small_file(&entry.join(AUTHOR)).context("cannot read the cache")?;
        let mut stamps = supplied.stamps;
        stamps.add(entry.join(DATA));
        Ok(Supplied {
            input: supplied.input,
            answer: Some(entry.join(DATA)),
            answer_from: Some(author.trim_end().to_owned()),
            stamps,
        })
    }

    /// Why some validator finds the input illegal, if any does.
    fn objection(
        &self,
        worker: &mut Worker,
        cache: &Cache,
        given: Given<'_>,
    ) -> Result<Option<String>> {
        for Member { runnable, fingerprint } in &self.validators {
            let key = Key::new("legal")
                .and(*fingerprint)
                .and(given.content)
                .with_all(given.case.group.iter().flat_map(|group| &group.validator_args))
                .with([self.judge.problem.helpers.protocol as u8]);
            if cache.recall(key) == Some(true) {
                continue;
            }
            let objection = judge::validate(&self.judge, runnable, worker, given.case)?;
            runnable.stamps.check().and(given.stamps.check())?;
            if objection.is_some() {
                return Ok(objection);
            }
            cache.remember(key, &true);
        }
        Ok(None)
    }

    /// The cache entry that holds a reference's answer.
    fn answer(&self, worker: &mut Worker, cache: &Cache, given: Given<'_>) -> Result<PathBuf> {
        let problem = self.judge.problem;
        let key = Key::new("answer")
            .and(given.content)
            .with_all(&problem.input_file)
            .with_all(&problem.output_file);
        let key = self.references.iter().fold(key, |key, reference| {
            key.and(reference.fingerprint).with(reference.runnable.name)
        });
        cache.find_or_make(key, |folder| {
            let written = self.write_answer(worker, given.case, folder);
            self.references.iter().try_for_each(|member| member.runnable.stamps.check())?;
            given.stamps.check().and(written)
        })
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
                let spec = self.judge.problem.spec.as_ref().context("there is no input.spec")?;
                let input = spec.generate(*seed, size_of_case(spec, *seed));
                let input = input.map_err(|error| anyhow!("input.spec:{error}"))?;
                stored(&spec.render(&input, self.judge.problem.style()))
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
                    let generated = member.runnable.generate(&mut worker.runner, &arguments, file);
                    member.runnable.stamps.check().and(generated)
                })
            }
        }
    }

    fn write_answer(&self, worker: &mut Worker, case: CaseFiles<'_>, folder: &Path) -> Result<()> {
        let mut references = self.references.iter().map(|member| &member.runnable).peekable();
        while let Some(reference) = references.next() {
            match self.judge.solve(worker, reference, case, &mut create(folder)?)? {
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

/// Each ten seeds go from a small size to the largest.
fn size_of_case(spec: &Spec, seed: u64) -> Size {
    let (largest, steps_left) = (spec.largest_size(), 9 - (seed % 10) as u32);
    if steps_left == 0 {
        Size::MAX
    } else {
        Size::UpTo((largest >> (largest.ilog2() * steps_left / 9)).max(2))
    }
}

fn create(folder: &Path) -> Result<File> {
    File::create(folder.join(DATA)).context("cannot write in the cache")
}
