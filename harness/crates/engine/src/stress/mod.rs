//! Looks for a counterexample and shrinks it, and measures how a solution's time grows.
//!
//! Both start from a [`Tester`], which holds a problem and the solutions to try. A [`Search`] is
//! `harness stress`, and a [`Growth`] is `harness growth`. Inputs are made, validated and answered by
//! [`prepare`](crate::prepare), and judged as a stored case is.

mod alarm;
mod ascent;
mod batch;
mod bounds;
mod checked_build;
mod checker_test;
mod climb;
mod closer_look;
mod constants;
mod curve;
mod doubts;
mod exploration;
mod extras;
mod growth;
mod limits;
mod lone_checker;
mod one_process;
mod refinement;
mod search;
mod seed_loop;
mod seeds;
mod shaped;
mod shortfall;
mod shrink;
mod sizes;
mod slowest;
mod stored;
mod tally;
mod test_cases;
mod tester;
mod text_edits;
mod trial;
mod warm_pass;
mod wrapping;

pub use growth::{Growth, Measured};
pub use limits::SearchLimits;
pub use search::{Search, SearchResult};
pub use tester::{Failure, Tester};
