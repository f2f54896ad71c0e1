//! Tells the user how each limit is enforced on this machine.

use rustix::process::getpid;

use super::{SamplingSupport, hard_limits, platform};
use crate::Enforcement;

/// How each limit is enforced on this machine, in the order in which to show them.
pub fn enforcement() -> Vec<Enforcement> {
    let sampling = platform::sampling_support();
    vec![
        cpu_time(&sampling),
        wall_time(&sampling),
        memory(&sampling),
        stack(),
        confinement(),
        Enforcement::of_output(),
        exit(),
        children(&sampling),
    ]
}

/// What a confined program is kept from doing on this machine.
pub fn confinement() -> Enforcement {
    let subject = "sandbox";
    // Landlock governs truncation from version 3, TCP from version 4 and signals from version 6.
    match platform::landlock_version() {
        0 => {
            Enforcement::reduced(subject, "this system has no Landlock, so programs run unconfined")
        }
        1..=2 => Enforcement::reduced(
            subject,
            "Landlock stops writes outside the scratch folder, but on this kernel not truncation, TCP or signals",
        ),
        3 => Enforcement::reduced(
            subject,
            "Landlock stops writes outside the scratch folder, but on this kernel not TCP or signals",
        ),
        4..=5 => Enforcement::reduced(
            subject,
            "Landlock stops TCP and writes outside the scratch folder, but on this kernel not signals",
        ),
        6.. => Enforcement::complete(
            subject,
            "Landlock stops TCP, signals to other processes, and writes outside the scratch folder",
        ),
    }
}

/// Whether a program can be kept from reading files on this machine.
pub fn can_isolate() -> bool {
    platform::landlock_version() > 0
}

fn cpu_time(sampling: &SamplingSupport) -> Enforcement {
    let subject = "CPU time";
    if sampling.sees_descendants {
        Enforcement::complete(
            subject,
            "exact at exit; all threads and processes sampled every 10 ms",
        )
    } else {
        Enforcement::reduced(subject, "exact at exit; only the first process is sampled")
    }
}

fn wall_time(sampling: &SamplingSupport) -> Enforcement {
    let subject = "wall time";
    if sampling.sees_queueing {
        Enforcement::complete(subject, "time spent waiting for a core is left out")
    } else {
        Enforcement::reduced(subject, "time spent waiting for a core counts")
    }
}

fn memory(sampling: &SamplingSupport) -> Enforcement {
    let subject = "memory";
    if sampling.sees_shared_pages {
        Enforcement::complete(
            subject,
            "exact resident peak at exit; all processes sampled together every 10 ms",
        )
    } else {
        Enforcement::reduced(subject, "exact resident peak at exit, for each process alone")
    }
}

fn stack() -> Enforcement {
    let subject = "stack";
    match hard_limits().stack {
        None => Enforcement::complete(subject, "may grow to the memory limit"),
        Some(limit) => Enforcement::reduced(
            subject,
            &format!("stops at {limit}, this shell's hard limit (ulimit -Hs)"),
        ),
    }
}

/// How soon the end of a program is noticed.
fn exit() -> Enforcement {
    let subject = "exit";
    let has_pidfds = platform::exit_notice(getpid()).is_some();
    if has_pidfds {
        Enforcement::complete(subject, "noticed at once, through a pidfd")
    } else {
        Enforcement::reduced(subject, "checked every millisecond")
    }
}

/// Which of the processes that a program has started are ended with it.
fn children(sampling: &SamplingSupport) -> Enforcement {
    let subject = "children";
    if sampling.sees_descendants {
        Enforcement::complete(subject, "all are ended, even after setsid")
    } else {
        Enforcement::reduced(subject, "those in the program's process group are ended")
    }
}
