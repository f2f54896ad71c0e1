//! Confinement through Landlock, which needs no privileges.

use std::ffi::{CStr, OsStr};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope,
};

use crate::run_log::log_path;
use crate::sys::check;

/// The newest version whose rules have been considered here. An older kernel applies what it can.
const RULES: ABI = ABI::V6;
/// Where files are hidden, no other device may be read. A disk would show them, and each rule adds to
/// the cost of every start.
const READABLE_DEVICES: [&str; 4] = ["null", "zero", "random", "urandom"];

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
    rules: Option<(Confinement, Option<OwnedFd>)>,
}

/// All that the rules are made from, besides the folder's path.
#[derive(PartialEq)]
struct Confinement {
    /// Of the folder and its log. Either may be made anew under the same name.
    inodes: [Option<u64>; 2],
    is_confined: bool,
    hidden: Vec<PathBuf>,
    readable: Vec<PathBuf>,
}

fn path_of(text: &CStr) -> &Path {
    Path::new(OsStr::from_bytes(text.to_bytes()))
}

impl Confiner {
    /// `paths` are those to hide, and those within them that stay readable. Returns `None` if there
    /// is nothing to forbid, or the kernel has no Landlock.
    pub fn rules_for(
        &mut self,
        folder: &CStr,
        is_confined: bool,
        paths: [Vec<&CStr>; 2],
    ) -> io::Result<Option<RawFd>> {
        let [hidden, readable] =
            paths.map(|list| Vec::from_iter(list.into_iter().map(|it| path_of(it).to_owned())));
        if !is_confined && hidden.is_empty() {
            return Ok(None);
        }
        let folder = path_of(folder);
        let log = log_path(folder);
        let inodes = [folder, &log].map(|path| rustix::fs::stat(path).ok().map(|file| file.st_ino));
        let wanted = Confinement { inodes, is_confined, hidden, readable };
        if self.rules.as_ref().is_none_or(|(known, _)| *known != wanted) {
            rustix::thread::set_no_new_privs(true)?;
            let rules =
                make_rules(&wanted, folder, inodes[1].map(|_| &*log)).map_err(system_error)?;
            self.rules = Some((wanted, rules));
        }
        Ok(self.rules.as_ref().and_then(|(_, rules)| rules.as_ref().map(AsRawFd::as_raw_fd)))
    }
}

/// Reduces an error to its `errno`, which is all that the supervisor's reply can carry.
fn system_error(error: anyhow::Error) -> io::Error {
    let number = error.chain().find_map(|cause| cause.downcast_ref::<io::Error>()?.raw_os_error());
    io::Error::from_raw_os_error(number.unwrap_or(libc::EINVAL))
}

fn make_rules(
    Confinement { is_confined, hidden, readable, .. }: &Confinement,
    folder: &Path,
    log: Option<&Path>,
) -> anyhow::Result<Option<OwnedFd>> {
    let reading = if hidden.is_empty() { BitFlags::EMPTY } else { AccessFs::ReadFile.into() };
    // Any rules forbid moving a file to another folder, unless they say where that is allowed.
    let writing = if *is_confined { AccessFs::from_write(RULES) } else { AccessFs::Refer.into() };
    let mut rules = Ruleset::default().handle_access(reading | writing)?;
    if *is_confined {
        rules = rules.handle_access(AccessNet::from_all(RULES))?.scope(Scope::from_all(RULES))?;
    }
    // With a device file of its own making, root could write to a disk.
    let in_folder = (reading | writing) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    let mut rules = rules.create()?.add_rule(PathBeneath::new(PathFd::new(folder)?, in_folder))?;
    if *is_confined {
        let on_a_file = (reading | writing) & AccessFs::from_file(RULES);
        for file in log.into_iter().chain([Path::new("/dev/null")]) {
            rules = rules.add_rule(PathBeneath::new(PathFd::new(file)?, on_a_file))?;
        }
    } else {
        rules = rules.add_rule(PathBeneath::new(PathFd::new("/")?, writing))?;
    }
    if !hidden.is_empty() {
        let mut allowed = readable.clone();
        list_all_but(hidden, Path::new("/"), &mut allowed);
        // What has gone since it was listed needs no rule.
        for path in allowed.iter().filter_map(|path| PathFd::new(path).ok()) {
            rules = rules.add_rule(PathBeneath::new(path, reading))?;
        }
    }
    Ok(rules.into())
}

/// Landlock can only allow. So this lists everything that lies beside the way to a hidden path.
fn list_all_but(hidden: &[PathBuf], folder: &Path, allowed: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_needed = || READABLE_DEVICES.iter().any(|name| entry.file_name() == *name);
        // A link may lead to what is hidden.
        let is_left_out = |kind: fs::FileType| {
            kind.is_symlink() || kind.is_block_device() || (kind.is_char_device() && !is_needed())
        };
        if hidden.contains(&path) || entry.file_type().map_or(true, is_left_out) {
            continue;
        }
        if path == Path::new("/dev") || hidden.iter().any(|hidden| hidden.starts_with(&path)) {
            list_all_but(hidden, &path, allowed);
        } else {
            allowed.push(path);
        }
    }
}

/// Applies the rules to the calling process. The child calls this between vfork and exec.
pub fn confine(rules: RawFd) -> io::Result<()> {
    // SAFETY: the call takes a descriptor and flags, and reads no memory.
    check(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules, 0) } as libc::c_int)
        .map(drop)
}
