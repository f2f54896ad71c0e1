//! Starts a program suspended, and already in its job.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::{null, null_mut};

use harness_base::disk::{is_empty_file, patiently};
use windows_sys::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Console::GetConsoleCP;
use windows_sys::Win32::System::JobObjects::AssignProcessToJobObject;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, CREATE_SUSPENDED, CREATE_UNICODE_ENVIRONMENT,
    CreateProcessW, DETACHED_PROCESS, DeleteProcThreadAttributeList, EXTENDED_STARTUPINFO_PRESENT,
    InitializeProcThreadAttributeList, LPPROC_THREAD_ATTRIBUTE_LIST,
    PROC_THREAD_ATTRIBUTE_HANDLE_LIST, PROC_THREAD_ATTRIBUTE_JOB_LIST, PROCESS_INFORMATION,
    ResumeThread, STARTF_USESTDHANDLES, STARTUPINFOEXW, TerminateProcess,
    UpdateProcThreadAttribute,
};

use super::job::Job;
use super::{Stream, check, command_line};
use crate::{Command, ProgramKind};

/// A program's first process, which has run none of its code.
pub struct Suspended {
    process: OwnedHandle,
    thread: OwnedHandle,
}

impl Suspended {
    /// It is in the job from its creation, so there is no moment at which a harness that is killed
    /// would leave it behind. It inherits its three streams and no other handle.
    pub fn start(
        (command, kind): (&Command, ProgramKind),
        scratch: &Path,
        streams: [Stream<'_>; 3],
        job: &Job,
    ) -> io::Result<Self> {
        let (program, line) = command_line::of(&command.words)?;
        // An empty file is the alias of a program from the Store. The system gives such a program a
        // job of its own, which it cannot do if that is created in another.
        let joins_later = is_empty_file(&program);
        let program = command_line::wide(program.as_ref())?;
        let folder = command_line::wide(command.folder.as_deref().unwrap_or(scratch).as_ref())?;
        let environment = command_line::environment(&command.env, scratch)?;

        let [stdin, stdout, stderr] = streams.map(inheritable);
        let streams = [stdin?, stdout?, stderr?];
        let (handles, jobs) = (streams.each_ref().map(AsRawHandle::as_raw_handle), [job.handle()]);
        let lists = [
            (PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &handles[..]),
            (PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobs[..]),
        ];
        let mut attributes = AttributeList::new(if joins_later { &lists[..1] } else { &lists })?;
        let mut extended =
            STARTUPINFOEXW { lpAttributeList: attributes.pointer(), ..Default::default() };
        let startup = &mut extended.StartupInfo;
        (startup.cb, startup.dwFlags) = (size_of::<STARTUPINFOEXW>() as u32, STARTF_USESTDHANDLES);
        [startup.hStdInput, startup.hStdOutput, startup.hStdError] = handles;
        let flags = CREATE_SUSPENDED
            | CREATE_UNICODE_ENVIRONMENT
            | EXTENDED_STARTUPINFO_PRESENT
            | console_flags(kind);

        let mut started = PROCESS_INFORMATION::default();
        patiently(|| {
            // SAFETY: each string ends with NUL, and all that is pointed to outlives the call. The
            // command line is a copy, as the call may change it.
            check(unsafe {
                CreateProcessW(
                    program.as_ptr(),
                    line.clone().as_mut_ptr(),
                    null(),
                    null(),
                    true.into(),
                    flags,
                    environment.as_ptr().cast(),
                    folder.as_ptr(),
                    (&raw const extended).cast(),
                    &mut started,
                )
            })
        })?;
        // SAFETY: both handles are new.
        let [process, thread] = [started.hProcess, started.hThread]
            .map(|it| unsafe { OwnedHandle::from_raw_handle(it) });
        if joins_later {
            // SAFETY: both handles are open.
            unsafe {
                check(AssignProcessToJobObject(job.handle(), process.as_raw_handle()))
                    .inspect_err(|_| _ = TerminateProcess(process.as_raw_handle(), 1))
            }?;
        }
        Ok(Self { process, thread })
    }

    /// Lets it go, and returns its process.
    pub fn resume(self) -> io::Result<OwnedHandle> {
        // SAFETY: the handle is open.
        match unsafe { ResumeThread(self.thread.as_raw_handle()) } {
            u32::MAX => Err(io::Error::last_os_error()),
            _ => Ok(self.process),
        }
    }
}

/// A new console for each program would cost a process, and may open a window.
fn console_flags(kind: ProgramKind) -> u32 {
    // SAFETY: it takes nothing, and gives 0 if there is no console.
    match (unsafe { GetConsoleCP() }, kind) {
        // It shares the harness's console, but in a group of its own it is not sent Ctrl-C.
        (1.., _) => CREATE_NEW_PROCESS_GROUP,
        // A compiler's children would each open a window, unless it has a console with none.
        (0, ProgramKind::Tool) => CREATE_NO_WINDOW,
        (0, ProgramKind::Measured { .. }) => DETACHED_PROCESS,
    }
}

fn inheritable(stream: Stream<'_>) -> io::Result<OwnedHandle> {
    let copy = stream.try_clone_to_owned()?;
    // SAFETY: the handle is open.
    check(unsafe {
        SetHandleInformation(copy.as_raw_handle(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)
    })?;
    Ok(copy)
}

/// Attributes of a new process, each of which is a list of handles that the system goes on pointing to.
struct AttributeList<'a> {
    memory: Vec<usize>,
    _values: &'a [(u32, &'a [HANDLE])],
}

impl<'a> AttributeList<'a> {
    fn new(values: &'a [(u32, &'a [HANDLE])]) -> io::Result<Self> {
        let (count, mut size) = (values.len() as u32, 0);
        // SAFETY: with no list, it fails after it has given the size that one needs.
        unsafe { InitializeProcThreadAttributeList(null_mut(), count, 0, &mut size) };
        let mut memory = vec![0usize; size.div_ceil(size_of::<usize>())];
        // SAFETY: the memory has that size.
        check(unsafe {
            InitializeProcThreadAttributeList(memory.as_mut_ptr().cast(), count, 0, &mut size)
        })?;
        let mut list = Self { memory, _values: values };
        for &(key, handles) in values {
            let (value, size) = (handles.as_ptr().cast(), size_of_val(handles));
            // SAFETY: the list has room for each value, and borrows them for as long as it lives.
            check(unsafe {
                UpdateProcThreadAttribute(
                    list.pointer(),
                    0,
                    key as usize,
                    value,
                    size,
                    null_mut(),
                    null(),
                )
            })?;
        }
        Ok(list)
    }

    fn pointer(&mut self) -> LPPROC_THREAD_ATTRIBUTE_LIST {
        self.memory.as_mut_ptr().cast()
    }
}

impl Drop for AttributeList<'_> {
    fn drop(&mut self) {
        // SAFETY: the list was initialised.
        unsafe { DeleteProcThreadAttributeList(self.pointer()) };
    }
}
