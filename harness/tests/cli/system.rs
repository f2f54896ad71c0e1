//! What the tests do differently on each system.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use crate::support::{ACTOR, Ran};

/// Fails the test on Windows, with advice on how to mark it as ignored there.
#[track_caller]
pub fn needs_unix() {
    if cfg!(windows) {
        panic!("mark this test with #[cfg_attr(windows, ignore = \"needs Unix\")]");
    }
}

/// Makes a symbolic link. It is for Unix only, as Windows asks for a privilege that users lack.
pub fn symlink(_target: impl AsRef<Path>, _link: impl AsRef<Path>) {
    needs_unix();
    #[cfg(unix)]
    std::os::unix::fs::symlink(_target, _link).unwrap();
}

/// Sets a file's permission bits, as `chmod` does. It is for Unix only.
pub fn set_mode(_path: &Path, _mode: u32) {
    needs_unix();
    #[cfg(unix)]
    std::fs::set_permissions(_path, std::os::unix::fs::PermissionsExt::from_mode(_mode)).unwrap();
}

/// Whether the tests run as Unix's superuser.
pub fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(windows)]
    false
}

/// The path as the harness knows it: canonical, and without the `\\?\` prefix of Windows.
pub fn real(path: &Path) -> PathBuf {
    let real = path.canonicalize().unwrap();
    real.to_str().unwrap().trim_start_matches(r"\\?\").into()
}

/// Sets up a command so that it can be [interrupted](interrupt) without the tests being
/// interrupted too. On Windows that takes a console of its own.
pub fn apart(command: &mut Command) -> &mut Command {
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(
        command,
        windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
    );
    command
}

/// Sends the process what Ctrl-C would send it.
pub fn interrupt(child: &Child) {
    #[cfg(unix)]
    rustix::process::kill_process(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::INT,
    )
    .unwrap();
    #[cfg(windows)]
    ask_actor(&format!("ctrl-c={}", child.id()));
}

/// Whether the process with this id is alive. A zombie counts as gone, as it only waits for its
/// parent to reap it.
pub fn is_running(pid: &str) -> bool {
    if cfg!(windows) {
        ask_actor(&format!("is-running={pid}")) == "true"
    } else if cfg!(target_os = "linux") {
        std::fs::read_to_string(format!("/proc/{pid}/stat"))
            .is_ok_and(|stat| !stat.contains(") Z "))
    } else {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        state.first().is_some_and(|&state| state != b'Z')
    }
}

/// Has the [actor](ACTOR) do `action`, and returns what it printed. The actor can make system calls
/// that need `unsafe`, which tests may not use.
fn ask_actor(action: &str) -> String {
    let ran = Ran::of(Command::new(&*ACTOR).arg(action));
    ran.exits(0).stdout.trim().to_owned()
}
