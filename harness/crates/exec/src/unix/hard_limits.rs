//! Reads the hard limits that `ulimit` sets.

use std::time::Duration;

use harness_base::units::Bytes;
use rustix::process::{Resource, getrlimit};

use crate::HardLimits;

pub fn hard_limits() -> HardLimits {
    let hard = |resource| getrlimit(resource).maximum;
    let [stack, address_space, data, file] =
        [Resource::Stack, Resource::As, Resource::Data, Resource::Fsize]
            .map(|resource| hard(resource).map(Bytes));
    let cpu = hard(Resource::Cpu).map(Duration::from_secs);
    HardLimits { cpu, stack, address_space, data, file }
}
