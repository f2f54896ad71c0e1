//! Starts a program suspended, and already in its job object.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::null;

use harness_base::disk::{is_empty_file, patiently};
use windows_sys::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation, TRUE};
use windows_sys::Win32::System::Console::GetConsoleCP;
use windows_sys::Win32::System::JobObjects::AssignProcessToJobObject;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, CREATE_SUSPENDED, CREATE_UNICODE_ENVIRONMENT,
    CreateProcessW, DETACHED_PROCESS, EXTENDED_STARTUPINFO_PRESENT,
    PROC_THREAD_ATTRIBUTE_HANDLE_LIST, PROC_THREAD_ATTRIBUTE_JOB_LIST, PROCESS_INFORMATION,
    ResumeThread, STARTF_USESTDHANDLES, STARTUPINFOEXW, STARTUPINFOW, TerminateProcess,
};

use super::attribute_list::AttributeList;
use super::command_line::{environment_block, invocation, nul_terminated};
use super::job::Job;
use super::{Stream, check};
use crate::{Command, ProgramKind};

/// What `ResumeThread` returns when it fails.
const RESUME_FAILED: u32 = u32::MAX;
/// The exit code of a process that is ended because it could not join its job.
const NO_JOB_EXIT_CODE: u32 = 1;

/// A program's first process, which has run none of its code yet.
pub(super) struct Suspended {
    process: OwnedHandle,
    thread: OwnedHandle,
}

/// The strings that `CreateProcessW` takes, each in UTF-16 and ended by NUL.
struct ProcessStrings {
    executable: Vec<u16>,
    command_line: Vec<u16>,
    folder: Vec<u16>,
    environment: Vec<u16>,
}

impl Suspended {
    /// Creates the process with `streams` as its stdin, stdout and stderr. It inherits no other
    /// handle.
    ///
    /// The process is in the job from its creation, so there is no moment at which a harness that
    /// is killed would leave it behind. Only a program from the Store joins a moment later.
    pub fn start(
        command: &Command,
        kind: ProgramKind,
        scratch: &Path,
        streams: [Stream<'_>; 3],
        job: &Job,
    ) -> io::Result<Self> {
        let invocation = invocation(&command.words)?;
        // An empty file is the alias of a program from the Store. The system gives such a program a
        // job of its own, which it cannot do if the process is created in another job.
        let is_from_store = is_empty_file(&invocation.executable);
        let folder = command.folder.as_deref().unwrap_or(scratch);
        let strings = ProcessStrings {
            executable: nul_terminated(invocation.executable.as_os_str())?,
            command_line: invocation.line,
            folder: nul_terminated(folder.as_os_str())?,
            environment: environment_block(&command.env, scratch)?,
        };

        let [stdin, stdout, stderr] = streams;
        let copies =
            [inheritable_copy(stdin)?, inheritable_copy(stdout)?, inheritable_copy(stderr)?];
        let stream_handles = copies.each_ref().map(AsRawHandle::as_raw_handle);
        let job_handles = [job.handle()];

        let attribute_count = if is_from_store { 1 } else { 2 };
        let mut attributes = AttributeList::with_room_for(attribute_count)?;
        attributes.add(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &stream_handles)?;
        if !is_from_store {
            attributes.add(PROC_THREAD_ATTRIBUTE_JOB_LIST, &job_handles)?;
        }

        let suspended = Self::create(&strings, kind, stream_handles, &mut attributes)?;
        if is_from_store {
            suspended.join(job)?;
        }
        Ok(suspended)
    }

    /// Calls `CreateProcessW`, and tries again for a while if the executable is in use.
    fn create(
        strings: &ProcessStrings,
        kind: ProgramKind,
        streams: [HANDLE; 3],
        attributes: &mut AttributeList<'_>,
    ) -> io::Result<Self> {
        let [stdin, stdout, stderr] = streams;
        let startup = STARTUPINFOEXW {
            StartupInfo: STARTUPINFOW {
                cb: size_of::<STARTUPINFOEXW>() as u32,
                dwFlags: STARTF_USESTDHANDLES,
                hStdInput: stdin,
                hStdOutput: stdout,
                hStdError: stderr,
                ..STARTUPINFOW::default()
            },
            lpAttributeList: attributes.as_mut_ptr(),
        };
        let flags = CREATE_SUSPENDED
            | CREATE_UNICODE_ENVIRONMENT
            | EXTENDED_STARTUPINFO_PRESENT
            | console_flag(kind);
        let inherits_handles = TRUE;

        let mut created = PROCESS_INFORMATION::default();
        patiently(|| {
            // The call may change the command line, so each attempt gets a copy.
            let mut command_line = strings.command_line.clone();
            // SAFETY: each string ends with NUL, and all that is pointed to outlives the call.
            check(unsafe {
                CreateProcessW(
                    strings.executable.as_ptr(),
                    command_line.as_mut_ptr(),
                    null(),
                    null(),
                    inherits_handles,
                    flags,
                    strings.environment.as_ptr().cast(),
                    strings.folder.as_ptr(),
                    (&raw const startup).cast(),
                    &mut created,
                )
            })
        })?;

        // SAFETY: the handle is new, so nothing else owns it.
        let process = unsafe { OwnedHandle::from_raw_handle(created.hProcess) };
        // SAFETY: the handle is new, so nothing else owns it.
        let thread = unsafe { OwnedHandle::from_raw_handle(created.hThread) };
        Ok(Self { process, thread })
    }

    /// Puts the process in the job. If that fails the process is ended, as nothing else would end
    /// it.
    fn join(&self, job: &Job) -> io::Result<()> {
        let process = self.process.as_raw_handle();
        // SAFETY: both handles are open.
        let result = check(unsafe { AssignProcessToJobObject(job.handle(), process) });
        if result.is_err() {
            // SAFETY: the handle is open.
            unsafe { TerminateProcess(process, NO_JOB_EXIT_CODE) };
        }
        result
    }

    /// Lets the program run, and returns the handle of its process.
    pub fn resume(self) -> io::Result<OwnedHandle> {
        // SAFETY: the handle is open.
        let result = unsafe { ResumeThread(self.thread.as_raw_handle()) };
        if result == RESUME_FAILED {
            return Err(io::Error::last_os_error());
        }
        Ok(self.process)
    }
}

/// The creation flag that decides which console a program has. An ordinary new console for each
/// program would cost a process, and may open a window.
fn console_flag(kind: ProgramKind) -> u32 {
    // SAFETY: the call takes nothing.
    let code_page = unsafe { GetConsoleCP() };
    let harness_has_console = code_page != 0;
    if harness_has_console {
        // The program shares that console, but in a group of its own it is not sent Ctrl-C.
        return CREATE_NEW_PROCESS_GROUP;
    }
    match kind {
        // A compiler gets a hidden console, or each of its children would open a window.
        ProgramKind::Tool => CREATE_NO_WINDOW,
        ProgramKind::Measured { .. } => DETACHED_PROCESS,
    }
}

/// Duplicates a stream's handle as one that a new process can inherit.
fn inheritable_copy(stream: Stream<'_>) -> io::Result<OwnedHandle> {
    let copy = stream.try_clone_to_owned()?;
    // SAFETY: the handle is open.
    check(unsafe {
        SetHandleInformation(copy.as_raw_handle(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)
    })?;
    Ok(copy)
}
