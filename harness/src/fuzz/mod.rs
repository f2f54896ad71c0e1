//! What must hold of the harness's own parsers, whatever bytes they are given. Each function
//! panics where it does not. The targets in `fuzz/` call them, and a test replays their seeds.

mod compare;
mod decode;
mod infer;
mod outline;
mod spec;
mod statement;

pub use compare::compare;
pub use decode::decode;
pub use infer::infer;
pub use outline::outline;
pub use spec::spec;
pub use statement::statement;

/// The parts before and after a line of `---`.
fn halves(data: &[u8]) -> [&[u8]; 2] {
    match memchr::memmem::find(data, b"\n---\n") {
        Some(at) => [&data[..at], &data[at + 5..]],
        None => [data, &[]],
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    #[test]
    fn every_seed_holds() {
        let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds");
        for (name, target) in [
            ("compare", compare as fn(&[u8])),
            ("decode", decode),
            ("statement", statement),
            ("outline", outline),
            ("spec", spec),
            ("infer", infer),
        ] {
            let files = fs::read_dir(seeds.join(name)).unwrap();
            let replayed = files.map(|file| target(&fs::read(file.unwrap().path()).unwrap()));
            assert!(replayed.count() > 0, "{name}");
        }
    }
}
