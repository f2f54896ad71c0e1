//! Code that solutions share. `harness bundle` puts it into the one file that a judge takes.

pub mod graph;

/// Prints the items of a list on one line, with spaces between them.
#[macro_export]
macro_rules! print_list {
    ($list:expr) => {
        println!("{}", $crate::joined(&$list))
    };
}

pub fn joined(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
