//! Confinement through Landlock, which needs no privileges.

use std::ffi::{CStr, OsStr};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, AccessNet, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope,
};

use crate::exec::run_log::log_path;
use crate::exec::sys::check;

/// The newest version whose rules have been considered here. An older kernel applies what it can.
const RULES: ABI = ABI::V6;

/// The version of Landlock that the kernel has; 0 for none.
pub fn version() -> u32 {
    const ONLY_ASKING: u32 = 1;
    // SAFETY: with this flag the call reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ONLY_ASKING) }
        .try_into()
        .unwrap_or(0)
}

/// The rules for one scratch folder. Making them costs more than applying them, so they are kept.
#[derive(Default)]
pub struct Confiner {
    /// The rules, with the inodes of their folder and its log. Either may be made anew under the
    /// same name.
    rules: Option<([Option<u64>; 2], Option<OwnedFd>)>,
}

impl Confiner {
    /// `None` on a kernel without Landlock.
    pub fn rules_for(&mut self, folder: &CStr) -> io::Result<Option<RawFd>> {
        let folder = Path::new(OsStr::from_bytes(folder.to_bytes()));
        let log = log_path(folder);
        let inodes = [folder, &log].map(|path| rustix::fs::stat(path).ok().map(|file| file.st_ino));
        if self.rules.as_ref().is_none_or(|(known, _)| *known != inodes) {
            rustix::thread::set_no_new_privs(true)?;
            let rules = make_rules(folder, inodes[1].map(|_| &*log)).map_err(system_error)?;
            self.rules = Some((inodes, rules));
        }
        Ok(self.rules.as_ref().and_then(|(_, rules)| rules.as_ref().map(AsRawFd::as_raw_fd)))
    }
}

/// Reduces an error to its `errno`, which is all that the supervisor's reply can carry.
fn system_error(error: anyhow::Error) -> io::Error {
    let number = error.chain().find_map(|cause| cause.downcast_ref::<io::Error>()?.raw_os_error());
    io::Error::from_raw_os_error(number.unwrap_or(libc::EINVAL))
}

fn make_rules(folder: &Path, log: Option<&Path>) -> anyhow::Result<Option<OwnedFd>> {
    let writing = AccessFs::from_write(RULES);
    // With a device file of its own making, root could write to a disk.
    let in_folder = writing & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    let rules = Ruleset::default()
        .handle_access(writing)?
        .handle_access(AccessNet::from_all(RULES))?
        .scope(Scope::from_all(RULES))?
        .create()?;
    let mut rules = rules.add_rule(PathBeneath::new(PathFd::new(folder)?, in_folder))?;
    for file in log.into_iter().chain([Path::new("/dev/null")]) {
        rules = rules
            .add_rule(PathBeneath::new(PathFd::new(file)?, writing & AccessFs::from_file(RULES)))?;
    }
    Ok(rules.into())
}

/// Applies the rules to the calling process. The child calls this between vfork and exec.
pub fn confine(rules: RawFd) -> io::Result<()> {
    // SAFETY: the call takes a descriptor and flags, and reads no memory.
    check(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules, 0) } as libc::c_int)
        .map(drop)
}
