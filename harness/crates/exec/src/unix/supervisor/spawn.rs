//! Starts a program from the supervisor, with its limits in place before it runs.

use std::convert::Infallible;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, RawFd};
use std::{io, ptr};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

use super::wire::Request;
use crate::sys::{check, hard_limits, platform};
use crate::{HardLimits, ProgramKind};

/// Starts programs as children of this process.
pub struct Spawner {
    forker: platform::Forker,
    confiner: platform::Confiner,
    /// `None` once it has turned out that the system does not allow it.
    shared_memory: Option<platform::SharedMemory>,
    hard_limits: HardLimits,
}

impl Spawner {
    /// Turns the calling process into a supervisor.
    ///
    /// # Safety
    ///
    /// This closes every descriptor above 2 and removes every signal handler, so nothing may own
    /// such a descriptor yet. The process must have one thread, and must start no other and install
    /// no handler afterwards, because a child runs in its memory, or a copy of it, until `exec`.
    pub unsafe fn new() -> io::Result<Self> {
        // With no terminal, a program cannot write to `/dev/tty`, and Ctrl-C reaches only the
        // harness.
        rustix::process::setsid()?;
        // SAFETY: the caller promises that nothing owns a descriptor above 2.
        unsafe { platform::become_supervisor() }?;
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        // Memory is judged by what is resident, so a soft limit on what is reserved is lifted.
        for resource in [Resource::As, Resource::Data] {
            let limit = getrlimit(resource);
            _ = setrlimit(resource, Rlimit { current: limit.maximum, ..limit });
        }
        for signal in 1..32 {
            // SAFETY: restores the default action. An ignored signal would stay so across exec.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        // These signals are blocked, so that the supervisor exits only when its socket closes, and
        // ends its program first.
        block_only(&[libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGPIPE])?;
        Ok(Self {
            forker: platform::Forker::new()?,
            confiner: platform::Confiner::default(),
            shared_memory: Some(platform::SharedMemory::new()),
            hard_limits: hard_limits(),
        })
    }

    pub fn spawn(&mut self, request: &Request) -> io::Result<Pid> {
        let limits = &request.limits;
        let HardLimits { cpu, stack, file, .. } = self.hard_limits;
        let hard_limits =
            [cpu.map(|cpu| cpu.as_secs()), stack.map(|stack| stack.0), file.map(|file| file.0)];
        let stack = match limits.kind {
            ProgramKind::Measured { stack } => Some(stack.0),
            ProgramKind::Tool => None,
        };
        let wanted = [
            // This CPU limit is only a backstop for the supervisor's own check. It is generous
            // because the kernel counts it in ticks, which on a busy machine can run well ahead of
            // the true time.
            (Resource::Cpu, Some(2 * limits.cpu.as_secs() + 3)),
            (Resource::Stack, stack),
            // One byte more, so that a file's size shows that it went over.
            (Resource::Fsize, Some(limits.output.0 + 1)),
        ];
        let resource_limits =
            wanted.into_iter().zip(hard_limits).filter_map(|((resource, wanted), hard_limit)| {
                let limit = Some(wanted?.min(hard_limit.unwrap_or(u64::MAX)));
                // Contest code often raises its own stack limit, and must be able to.
                let maximum = if resource == Resource::Stack { hard_limit } else { limit };
                Some((resource, Rlimit { current: limit, maximum }))
            });
        let setup = ChildSetup {
            folder: request.folder(),
            words: pointers(request.words()),
            env: pointers(request.env()),
            streams: request.streams.each_ref().map(AsRawFd::as_raw_fd),
            limits: resource_limits.collect(),
            rules: self.confiner.rules_for(
                request.folder(),
                limits.is_confined,
                [request.hidden().collect(), request.readable().collect()],
            )?,
        };
        let mut start = |shared_memory: Option<&platform::SharedMemory>| {
            // SAFETY: `new` requires one thread and no signal handlers, and `become_program` makes
            // only system calls.
            unsafe { self.forker.start(&|| setup.become_program(shared_memory)) }
        };
        let wants_shared_memory = request.needs_shared_memory
            && limits.is_confined
            && setup.rules.is_some()
            && !request.strings().any(platform::SharedMemory::would_hide);
        if let Some(shared_memory) = self.shared_memory.as_ref().filter(|_| wants_shared_memory) {
            match start(Some(shared_memory)) {
                Ok(program) => return Ok(program),
                Err(_) => self.shared_memory = None,
            }
        }
        start(None)
    }
}

fn pointers<'a>(strings: impl Iterator<Item = &'a CStr>) -> Vec<*const c_char> {
    strings.map(CStr::as_ptr).chain([ptr::null()]).collect()
}

fn block_only(signals: &[i32]) -> io::Result<()> {
    let mut set = MaybeUninit::uninit();
    // SAFETY: `sigemptyset` initialises the set before the other calls read it.
    unsafe {
        libc::sigemptyset(set.as_mut_ptr());
        for &signal in signals {
            libc::sigaddset(set.as_mut_ptr(), signal);
        }
        check(libc::sigprocmask(libc::SIG_SETMASK, set.as_ptr(), ptr::null_mut())).map(drop)
    }
}

/// All that the child needs, prepared beforehand: it may share the supervisor's memory, and so
/// must not allocate.
struct ChildSetup<'a> {
    folder: &'a CStr,
    words: Vec<*const c_char>,
    env: Vec<*const c_char>,
    streams: [RawFd; 3],
    limits: Vec<(Resource, Rlimit)>,
    rules: Option<RawFd>,
}

impl ChildSetup<'_> {
    /// Runs in the child, and returns only if the program could not be started.
    fn become_program(
        &self,
        shared_memory: Option<&platform::SharedMemory>,
    ) -> io::Result<Infallible> {
        shared_memory.map_or(Ok(()), |shared_memory| shared_memory.mount(self.folder))?;
        rustix::process::setpgid(None, None)?;
        rustix::process::chdir(self.folder)?;
        for (target, &stream) in (0..).zip(&self.streams) {
            // SAFETY: the request owns these descriptors, which are all above 2.
            unsafe {
                check(libc::dup2(stream, target))?;
            }
        }
        platform::prepare_child(&self.streams)?;
        for &(resource, limit) in &self.limits {
            setrlimit(resource, limit)?;
        }
        self.rules.map_or(Ok(()), platform::confine)?;
        block_only(&[])?;
        // SAFETY: both arrays end in null, and point into the request, which outlives the setup.
        unsafe { libc::execve(self.words[0], self.words.as_ptr(), self.env.as_ptr()) };
        Err(io::Error::last_os_error())
    }
}
