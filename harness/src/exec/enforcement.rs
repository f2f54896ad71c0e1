//! Tells how each limit is enforced on this machine.

use rustix::process::{Resource, getpid, getrlimit};

use super::sys;
use crate::units::Bytes;

/// Each limit with how it is held; `Err` where that is less well than usual.
pub fn enforcement() -> Vec<(&'static str, Result<String, String>)> {
    let either = |is_full: bool, full: &str, reduced: &str| {
        if is_full { Ok(full.to_owned()) } else { Err(reduced.to_owned()) }
    };
    let has = |file: &str| std::path::Path::new(file).exists();
    let stack = match getrlimit(Resource::Stack).maximum {
        None => Ok("may grow to the memory limit".to_owned()),
        Some(most) => {
            Err(format!("stops at {}, this shell's hard limit (ulimit -Hs)", Bytes(most)))
        }
    };
    vec![
        (
            "CPU time",
            either(
                has("/proc/self/stat"),
                "exact at exit; all threads and processes sampled every 10 ms",
                "exact at exit; only the first process is sampled",
            ),
        ),
        (
            "wall time",
            either(
                has("/proc/self/schedstat"),
                "time spent waiting for a core is left out",
                "time spent waiting for a core counts",
            ),
        ),
        (
            "memory",
            either(
                has("/proc/self/smaps_rollup"),
                "exact resident peak at exit; all processes sampled together every 10 ms",
                "exact resident peak at exit, for each process alone",
            ),
        ),
        ("stack", stack),
        ("output", Ok("counted as it arrives; files are held to the same limit".to_owned())),
        (
            "exit",
            either(
                sys::exit_notice(getpid()).is_some(),
                "noticed at once, through a pidfd",
                "checked every millisecond",
            ),
        ),
        (
            "children",
            either(
                has("/proc/self/task"),
                "all are ended, even after setsid",
                "those in the program's process group are ended",
            ),
        ),
    ]
}
