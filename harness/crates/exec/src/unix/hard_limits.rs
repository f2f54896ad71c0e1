//! Reads the hard limits that `ulimit` sets, and keeps a program's own limits within them.

use std::time::Duration;

use harness_base::units::Bytes;
use rustix::process::{Resource, Rlimit, getrlimit};

use crate::HardLimits;

/// The hard limits that this process runs under, and that its programs inherit.
pub fn hard_limits() -> HardLimits {
    HardLimits {
        stack: hard_limit(Resource::Stack).map(Bytes),
        address_space: hard_limit(Resource::As).map(Bytes),
        data: hard_limit(Resource::Data).map(Bytes),
        file: hard_limit(Resource::Fsize).map(Bytes),
        cpu: hard_limit(Resource::Cpu).map(Duration::from_secs),
    }
}

/// This process's hard limit on a resource, or `None` if it has none.
pub(super) fn hard_limit(resource: Resource) -> Option<u64> {
    getrlimit(resource).maximum
}

/// A limit of `wanted`, or of `hard_limit` if that is lower, which the program cannot raise.
pub(super) fn fixed_limit(wanted: u64, hard_limit: Option<u64>) -> Rlimit {
    let limit = at_most(wanted, hard_limit);
    Rlimit { current: Some(limit), maximum: Some(limit) }
}

/// A limit of `wanted`, or of `hard_limit` if that is lower, which the program can raise as far as
/// `hard_limit`.
pub(super) fn raisable_limit(wanted: u64, hard_limit: Option<u64>) -> Rlimit {
    Rlimit { current: Some(at_most(wanted, hard_limit)), maximum: hard_limit }
}

fn at_most(wanted: u64, hard_limit: Option<u64>) -> u64 {
    match hard_limit {
        Some(hard_limit) => wanted.min(hard_limit),
        None => wanted,
    }
}
