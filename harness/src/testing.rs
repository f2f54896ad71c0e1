//! What the unit tests and the fuzz targets share.

use std::io::{self, Read};

/// The same cases on every run, and nothing written to disk.
#[cfg(test)]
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
