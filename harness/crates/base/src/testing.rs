//! What the unit tests and the fuzz targets share.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use proptest::test_runner::{Config, RngSeed};

/// An arbitrary number. It only has to be the same on every run.
const PROPERTY_TEST_SEED: u64 = 14939;

/// Settings for a property test that tries the same cases on every run, and writes nothing to disk.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(PROPERTY_TEST_SEED),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A reader that gives only a few bytes at a time, as a pipe may.
pub struct ChunkedReader<R> {
    source: R,
    chunk_size: usize,
}

impl<R> ChunkedReader<R> {
    /// Each read takes at most `chunk_size` bytes from `source`.
    pub fn new(source: R, chunk_size: usize) -> Self {
        Self { source, chunk_size }
    }
}

impl<R: Read> Read for ChunkedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.chunk_size);
        self.source.read(&mut buffer[..most])
    }
}

/// Splits a fuzzer's input into the parts before and after its first line of `---`. With no such
/// line, the second part is empty.
pub fn halves(data: &[u8]) -> [&[u8]; 2] {
    const DIVIDER: &[u8] = b"\n---\n";
    match memchr::memmem::find(data, DIVIDER) {
        Some(start) => [&data[..start], &data[start + DIVIDER.len()..]],
        None => [data, &[]],
    }
}

/// Runs a fuzz target on each file in `fuzz/seeds/NAME`, and panics if there is none.
pub fn replay_seeds(name: &str, target: fn(&[u8])) {
    let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz/seeds").join(name);
    let mut count = 0;
    for entry in fs::read_dir(seeds).unwrap() {
        let data = fs::read(entry.unwrap().path()).unwrap();
        target(&data);
        count += 1;
    }
    assert!(count > 0, "{name} has no seeds");
}
