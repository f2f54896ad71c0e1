//! The hard limits that the harness was started under. No program can be given more.

use std::time::Duration;

use rustix::process::{Resource, getrlimit};

use crate::units::Bytes;

/// `None` for no limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ceilings {
    pub cpu: Option<Duration>,
    pub stack: Option<Bytes>,
    pub address_space: Option<Bytes>,
    pub data: Option<Bytes>,
    pub file: Option<Bytes>,
}

impl Ceilings {
    pub fn here() -> Self {
        let hard = |resource| getrlimit(resource).maximum;
        let [stack, address_space, data, file] =
            [Resource::Stack, Resource::As, Resource::Data, Resource::Fsize]
                .map(|resource| hard(resource).map(Bytes));
        Self { cpu: hard(Resource::Cpu).map(Duration::from_secs), stack, address_space, data, file }
    }
}
