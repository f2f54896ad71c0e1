//! What the unit tests and the fuzz targets share.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

/// The same cases on every run, and nothing written to disk.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        cases,
        rng_seed: RngSeed::Fixed(14939),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A reader that gives at most so many bytes at a time, as a pipe may.
pub struct ChunkedReader<R>(pub R, pub usize);

impl<R: Read> Read for ChunkedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

/// The parts before and after a line of `---`.
pub fn halves(data: &[u8]) -> [&[u8]; 2] {
    match memchr::memmem::find(data, b"\n---\n") {
        Some(at) => [&data[..at], &data[at + 5..]],
        None => [data, &[]],
    }
}

/// Runs a fuzz target on each of its files in `fuzz/seeds`.
pub fn replay_seeds(name: &str, target: fn(&[u8])) {
    let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz/seeds").join(name);
    let mut count = 0;
    for file in fs::read_dir(seeds).unwrap() {
        let data = fs::read(file.unwrap().path()).unwrap();
        target(&data);
        count += 1;
    }
    assert!(count > 0, "{name} has no seeds");
}
