//! Tells how each limit is enforced on this machine.

use rustix::process::getpid;

use super::{hard_limits, platform};
use crate::Enforcement;

/// What confinement prevents on this kernel.
pub fn confinement() -> Enforcement {
    let version = platform::confinement_version();
    let description = match version {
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
        _ => {
            "Landlock stops TCP, signals to other processes, and writes outside the scratch folder"
        }
    };
    Enforcement {
        subject: "sandbox",
        description: description.to_owned(),
        is_complete: version >= 6,
    }
}

/// Whether a program can be kept from reading files.
pub fn can_isolate() -> bool {
    platform::confinement_version() > 0
}

pub fn enforcement() -> Vec<Enforcement> {
    let row = |subject, is_complete, complete: &str, reduced: &str| Enforcement {
        subject,
        description: if is_complete { complete } else { reduced }.to_owned(),
        is_complete,
    };
    let (sampling, stack) = (platform::sampling_support(), hard_limits().stack);
    vec![
        row(
            "CPU time",
            sampling.descendants,
            "exact at exit; all threads and processes sampled every 10 ms",
            "exact at exit; only the first process is sampled",
        ),
        row(
            "wall time",
            sampling.queueing,
            "time spent waiting for a core is left out",
            "time spent waiting for a core counts",
        ),
        row(
            "memory",
            sampling.shared_memory,
            "exact resident peak at exit; all processes sampled together every 10 ms",
            "exact resident peak at exit, for each process alone",
        ),
        row(
            "stack",
            stack.is_none(),
            "may grow to the memory limit",
            &format!(
                "stops at {}, this shell's hard limit (ulimit -Hs)",
                stack.unwrap_or_default()
            ),
        ),
        confinement(),
        row("output", true, "counted as it arrives; files in the scratch folder count too", ""),
        row(
            "exit",
            platform::exit_notice(getpid()).is_some(),
            "noticed at once, through a pidfd",
            "checked every millisecond",
        ),
        row(
            "children",
            sampling.descendants,
            "all are ended, even after setsid",
            "those in the program's process group are ended",
        ),
    ]
}
