//! The threads that run programs, and what each of them keeps between runs.

mod machine;
mod pool;
mod queue;
mod warm_program;
mod warm_protocol;
mod worker;

pub(crate) use machine::Machine;
pub use pool::Pool;
pub(crate) use queue::OrderedResults;
pub use worker::Worker;
