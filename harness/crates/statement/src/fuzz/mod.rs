//! What must hold of the readers of statements, whatever bytes they are given.

mod infer;
mod statement;

pub use infer::infer;
pub use statement::statement;
