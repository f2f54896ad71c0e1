//! Tells how each limit is enforced on this machine.

use rustix::process::getpid;

use super::{Ceilings, sys};

/// What confinement prevents on this kernel; `Err` when that is less than all that it can.
pub fn confinement() -> Result<String, String> {
    let lacking = match sys::confinement_version() {
        0 => "this system has no Landlock, so programs run unconfined",
        1..=2 => {
            "Landlock stops writes outside the scratch folder, but on this kernel not truncation, TCP or signals"
        }
        3 => {
            "Landlock stops writes outside the scratch folder, but on this kernel not TCP or signals"
        }
        4..=5 => {
            "Landlock stops TCP and writes outside the scratch folder, but on this kernel not signals"
        }
        _ => return Ok(
            "Landlock stops TCP, signals to other processes, and writes outside the scratch folder"
                .to_owned(),
        ),
    };
    Err(lacking.to_owned())
}

/// Each limit with how it is held; `Err` where that is less well than usual.
pub fn enforcement() -> Vec<(&'static str, Result<String, String>)> {
    let either = |is_full: bool, full: &str, reduced: &str| {
        if is_full { Ok(full.to_owned()) } else { Err(reduced.to_owned()) }
    };
    let sight = sys::sight();
    let stack = match Ceilings::here().stack {
        None => Ok("may grow to the memory limit".to_owned()),
        Some(most) => Err(format!("stops at {most}, this shell's hard limit (ulimit -Hs)")),
    };
    vec![
        (
            "CPU time",
            either(
                sight.descendants,
                "exact at exit; all threads and processes sampled every 10 ms",
                "exact at exit; only the first process is sampled",
            ),
        ),
        (
            "wall time",
            either(
                sight.queueing,
                "time spent waiting for a core is left out",
                "time spent waiting for a core counts",
            ),
        ),
        (
            "memory",
            either(
                sight.shared_memory,
                "exact resident peak at exit; all processes sampled together every 10 ms",
                "exact resident peak at exit, for each process alone",
            ),
        ),
        ("stack", stack),
        ("sandbox", confinement()),
        ("output", Ok("counted as it arrives; files in the scratch folder count too".to_owned())),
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
                sight.descendants,
                "all are ended, even after setsid",
                "those in the program's process group are ended",
            ),
        ),
    ]
}
