//! Builds, runs and judges solutions, and searches for counterexamples.
//!
//! This crate takes problems that have been loaded already, and returns results. It prints nothing, and
//! reports its progress as [`Event`](harness_model::Event)s. Start from [`run::Run`], which judges
//! problems on their cases, or from [`stress::Search`], which looks for an input that a solution fails
//! on. Both need a [`workers::Pool`] to run programs, and a [`build::Builder`] to compile them.
//!
//! A *helper* is a program of a problem's that is not being judged, such as a checker, a validator or
//! a generator. A *reference* is a helper that is trusted to give right answers.
//!
//! The modules, from the bottom up. Each uses only those that are listed before it.
//!
//! | Module | Its one job |
//! |---|---|
//! | `deadline` | says whether some work's time is up |
//! | `files` | opens a case's files as a program is to read them, and writes new ones |
//! | [`cache`] | stores builds and results, each under a hash of everything that it depends on |
//! | [`score`] | works out the points of a case, a group and an entrant. It runs no program |
//! | [`build`] | turns a source into a program, and learns which files the program depends on |
//! | [`runnable`] | pairs a program with the limits that it runs under |
//! | [`workers`] | has the threads that run programs, and hands out their work in order |
//! | [`judge`] | runs one solution on one case, and gives the verdict with its evidence |
//! | [`prepare`] | generates inputs, validates them, and has a reference solution write their answers |
//! | [`run`] | judges every solution on every case, and puts each problem's result together |
//! | [`stress`] | searches for a counterexample and shrinks it, and measures how time grows |
//!
//! # Example
//!
//! This judges a solution that always prints 3, so that it passes one case and fails the other.
//!
//! ```standalone_crate
//! use std::ffi::OsString;
//! use std::sync::Arc;
//!
//! use harness_base::Cancel;
//! use harness_base::units::Bytes;
//! use harness_engine::build::Builder;
//! use harness_engine::cache::Cache;
//! use harness_engine::run::{JudgeOptions, Run};
//! use harness_engine::workers::Pool;
//! use harness_model::{
//!     Case, Data, Expectation, InputSources, Limits, LoadedProblem, Problem, SelectedProblem,
//!     Solution, Source, Verdict,
//! };
//!
//! fn case(name: &str, input: &str, answer: &str) -> Case {
//!     let data = |text: &str| Data::Text { text: text.to_owned(), origin: name.to_owned() };
//!     Case::new(name.to_owned(), data(input), Some(data(answer)))
//! }
//!
//! fn problem() -> LoadedProblem {
//!     let words = if cfg!(windows) { ["cmd", "/c", "echo 3"] } else { ["sh", "-c", "echo 3"] };
//!     let solution = Solution {
//!         name: "always-three".to_owned(),
//!         source: Source::Command(words.map(OsString::from).to_vec()),
//!         expected: Expectation::default(),
//!     };
//!     let problem = Problem {
//!         name: "a-plus-b".to_owned(),
//!         time_factor: 1.0,
//!         solutions: vec![solution],
//!         cases: vec![case("1", "1 2\n", "3\n"), case("2", "2 2\n", "4\n")],
//!         ..Problem::default()
//!     };
//!     LoadedProblem::ready(SelectedProblem::whole(problem), InputSources::default())
//! }
//!
//! fn main() -> anyhow::Result<()> {
//!     // A pool starts this same executable again, to supervise the programs that it runs.
//!     let arguments: Vec<OsString> = std::env::args_os().collect();
//!     if let Some(served) = harness_exec::supervise_if_asked(&arguments) {
//!         return Ok(served?);
//!     }
//!
//!     let programs_at_once = 1;
//!     let may_confine = true;
//!     let pool = Pool::new(programs_at_once, &Cancel::new()?, may_confine)?;
//!     let root = pool.scratch.path();
//!     let no_size_limit = Bytes(u64::MAX);
//!     let cache = Arc::new(Cache::new(Some(root), no_size_limit));
//!     let builder = Builder::new(root, &cache, Limits::default());
//!
//!     let options = JudgeOptions::default();
//!     let mut run = Run::start(vec![problem()], root, &builder, &pool, options, &mut |_| {});
//!     let judged = run.next_problem(&mut |_| {}).expect("there is one problem");
//!     let cases = &judged.result.solutions[0].cases;
//!     assert_eq!(cases[0].verdict, Verdict::Ac);
//!     assert_eq!(cases[1].verdict, Verdict::Wa);
//!     Ok(())
//! }
//! ```

#![warn(missing_docs)]

pub mod build;
pub mod cache;
mod deadline;
mod files;
pub mod judge;
pub mod prepare;
pub mod run;
pub mod runnable;
pub mod score;
pub mod stress;
pub mod workers;
