//! A job object: a program with all its descendants, which are measured and ended together.

use std::collections::HashMap;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};
use std::{io, mem};

use harness_base::units::Bytes;
use windows_sys::Win32::Foundation::{FALSE, HANDLE};
use windows_sys::Win32::System::JobObjects::{
    CreateJobObjectW, IsProcessInJob, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_VM_READ,
};

use super::clocks::duration_of_ticks;
use super::ending::STOPPED_CODE;
use super::{Interest, check, own_handle, wait_for};
use crate::Usage;

/// No job has more processes than this, whatever the program's own limit.
const MOST_PROCESSES: usize = 1024;
/// How long the processes of a job are waited for once they have been told to end. One that is
/// stuck in a driver may take longer.
const LONGEST_ENDING: Duration = Duration::from_secs(5);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for every id.
#[repr(C)]
struct ProcessIdList {
    /// How many processes the job has.
    assigned_count: u32,
    /// How many of `ids` are filled in.
    listed_count: u32,
    ids: [usize; MOST_PROCESSES],
}

/// A job object. The system ends its processes when this is dropped, or when the harness is killed.
pub(super) struct Job {
    handle: OwnedHandle,
    /// The processes that the last sample found, by id. An open handle keeps an id from being
    /// reused.
    members: HashMap<usize, OwnedHandle>,
    peak_memory: Bytes,
}

/// What a job holds at one moment.
pub(super) struct JobSample {
    pub process_count: usize,
    /// The resident memory of all its processes together.
    pub resident_memory: Bytes,
}

impl Job {
    /// Makes an empty job. It admits one process more than `most_processes`, so that a sample can
    /// tell that the program had too many.
    pub fn new(most_processes: usize) -> io::Result<Self> {
        // No program inherits this handle, which would keep the job open.
        // SAFETY: the handle is new, so nothing else owns it.
        let handle = unsafe { own_handle(CreateJobObjectW(null(), null())) }?;

        // Neither flag for breaking away is set, so no descendant can leave the job. Nor is a limit
        // on memory set: it would count what is only committed, and turn MLE into a crash.
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
        limits.BasicLimitInformation.ActiveProcessLimit =
            most_processes.saturating_add(1).min(MOST_PROCESSES) as u32;
        // SAFETY: the record is the one for this class, with its size.
        check(unsafe {
            SetInformationJobObject(
                handle.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(Self { handle, members: HashMap::new(), peak_memory: Bytes(0) })
    }

    pub fn handle(&self) -> HANDLE {
        self.handle.as_raw_handle()
    }

    /// The highest peak of resident memory that any one of its processes has been seen to have.
    pub fn peak_memory(&self) -> Bytes {
        self.peak_memory
    }

    /// The CPU time of all its processes, including those that have ended. Only `cpu` and
    /// `lacks_cpu_time` are filled in.
    pub fn cpu_usage(&self) -> io::Result<Usage> {
        // SAFETY: this is the record of that class.
        let accounts: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.query(JobObjectBasicAccountingInformation) }?;
        let cpu = duration_of_ticks((accounts.TotalUserTime + accounts.TotalKernelTime) as u64);
        // A short run may well take no tick of the clock, but no program starts without a page
        // fault. So if both are zero, the system keeps no accounts at all, as under Wine.
        let lacks_cpu_time = cpu.is_zero() && accounts.TotalPageFaultCount == 0;
        Ok(Usage { cpu, lacks_cpu_time, ..Usage::default() })
    }

    /// Looks at the job's present processes, and brings [`Self::peak_memory`] up to date.
    pub fn sample(&mut self) -> io::Result<JobSample> {
        // SAFETY: this is the record of that class.
        let list: ProcessIdList = unsafe { self.query(JobObjectBasicProcessIdList) }?;
        let process_count = MOST_PROCESSES.min(list.listed_count as usize);
        let ids = &list.ids[..process_count];
        for &id in ids {
            if !self.members.contains_key(&id)
                && let Some(member) = self.open_member(id)
            {
                self.members.insert(id, member);
            }
        }

        // A member that has ended is measured a last time, for its peak, before it is forgotten.
        let mut resident_memory = Bytes(0);
        for member in self.members.values() {
            let memory = working_set(member);
            self.peak_memory = self.peak_memory.max(memory.peak);
            resident_memory.0 += memory.present.0;
        }
        self.members.retain(|id, _| ids.contains(id));
        Ok(JobSample { process_count, resident_memory })
    }

    /// Opens a process of this job. Returns `None` if it has ended, in which case its id may
    /// already be that of a process outside the job.
    fn open_member(&self, id: usize) -> Option<OwnedHandle> {
        let access = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        let is_inheritable = FALSE;
        // SAFETY: the handle is new, so nothing else owns it.
        let process = unsafe { own_handle(OpenProcess(access, is_inheritable, id as u32)) }.ok()?;

        let mut is_member = FALSE;
        // SAFETY: both handles are open, and the call only fills in its answer.
        unsafe { IsProcessInJob(process.as_raw_handle(), self.handle(), &mut is_member) };
        if is_member == FALSE { None } else { Some(process) }
    }

    /// Ends every process, waits until they have let go of their files, and takes in their last
    /// peaks of memory.
    pub fn end(&mut self, first_process: &OwnedHandle) -> io::Result<()> {
        self.sample()?;
        // SAFETY: the handle is open.
        check(unsafe { TerminateJobObject(self.handle(), STOPPED_CODE as u32) })?;

        // More processes may have been started since that sample. The members so far are set aside,
        // because the next sample would forget those that are no longer listed.
        let earlier_members = mem::take(&mut self.members);
        self.sample()?;

        let deadline = Instant::now() + LONGEST_ENDING;
        for member in earlier_members.values().chain(self.members.values()) {
            self.peak_memory = self.peak_memory.max(final_peak(member, deadline)?);
        }
        self.peak_memory = self.peak_memory.max(final_peak(first_process, deadline)?);
        Ok(())
    }

    /// Asks the system for the job's record of one class.
    ///
    /// # Safety
    ///
    /// `T` must be the record of this class, and be plain numbers.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> io::Result<T> {
        // SAFETY: the caller promises that `T` is plain numbers.
        let mut record: T = unsafe { mem::zeroed() };
        let place = (&raw mut record).cast();
        let size = size_of::<T>() as u32;
        // SAFETY: the caller promises that `T` is the record of this class.
        check(unsafe { QueryInformationJobObject(self.handle(), class, place, size, null_mut()) })?;
        Ok(record)
    }
}

/// Waits until a process has ended or the deadline has passed, and returns its peak of memory.
fn final_peak(process: &OwnedHandle, deadline: Instant) -> io::Result<Bytes> {
    let time_left = deadline.saturating_duration_since(Instant::now());
    wait_for([Interest::Read(process.as_handle())], Some(time_left))?;
    Ok(working_set(process).peak)
}

/// The resident memory of one process.
struct WorkingSet {
    present: Bytes,
    peak: Bytes,
}

/// Reads a process's resident memory. Both figures are 0 if they cannot be read.
fn working_set(process: &OwnedHandle) -> WorkingSet {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the call only fills in a record of that size.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    WorkingSet {
        present: Bytes(counters.WorkingSetSize as u64),
        peak: Bytes(counters.PeakWorkingSetSize as u64),
    }
}
