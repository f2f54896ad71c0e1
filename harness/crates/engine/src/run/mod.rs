//! Judges problems: plans the work, spreads it over the workers, and collects it in order.

mod collect;
mod conditions;
mod cutoffs;
mod headroom;
mod job;
mod options;
mod plan;
mod reuse;
mod running;
mod time_limit;

pub use options::JudgeOptions;
pub use running::{JudgedProblem, Run};
pub use time_limit::infer_time_limit;
