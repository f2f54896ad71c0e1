//! A job object: a program with all its descendants, which are measured and ended together.

use std::collections::HashMap;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use harness_base::units::Bytes;
use windows_sys::Win32::Foundation::HANDLE;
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

use super::{Interest, check, clocks, ending, own, wait_for};
use crate::Usage;

/// No job has more processes than this, whatever its own limit.
const MOST_PROCESSES: usize = 1024;
/// A process that is stuck in a driver may outlast its end. It is not waited for beyond this.
const LONGEST_ENDING: Duration = Duration::from_secs(5);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for every id.
#[repr(C)]
struct ProcessIds {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_PROCESSES],
}

/// The system ends its processes when this is dropped, or when the harness is killed.
pub struct Job {
    handle: OwnedHandle,
    /// The processes that were there at the last look. An open handle keeps an id from being reused.
    members: HashMap<usize, OwnedHandle>,
    /// The highest peak of any one process so far.
    pub peak: Bytes,
}

impl Job {
    /// It holds one process more than `most_processes`, so that a sample can tell that it had too many.
    pub fn new(most_processes: usize) -> io::Result<Self> {
        // SAFETY: the handle is new. No program inherits it, which would keep the job open.
        let handle = unsafe { own(CreateJobObjectW(null(), null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // With neither flag for breaking away, no descendant can leave. A limit on memory is not
        // set: it would count what is only committed, and turn MLE into a crash.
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
        Ok(Self { handle, members: HashMap::new(), peak: Bytes(0) })
    }

    pub fn handle(&self) -> HANDLE {
        self.handle.as_raw_handle()
    }

    /// # Safety
    ///
    /// `T` must be the record of this class, and be plain numbers.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> io::Result<T> {
        // SAFETY: the caller promises both.
        unsafe {
            let mut record: T = std::mem::zeroed();
            let (place, size) = ((&raw mut record).cast(), size_of::<T>() as u32);
            check(QueryInformationJobObject(self.handle(), class, place, size, null_mut()))?;
            Ok(record)
        }
    }

    /// The CPU time of all its processes, including those that have ended.
    pub fn time(&self) -> io::Result<Usage> {
        // SAFETY: this is the record of that class.
        let accounts: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.query(JobObjectBasicAccountingInformation) }?;
        let cpu = clocks::from_ticks((accounts.TotalUserTime + accounts.TotalKernelTime) as u64);
        // A short run may well take no tick of the clock, but no program starts without a page
        // fault. Where neither is counted, as under Wine, nothing is.
        let lacks_cpu_time = cpu.is_zero() && accounts.TotalPageFaultCount == 0;
        Ok(Usage { cpu, lacks_cpu_time, ..Usage::default() })
    }

    /// How many processes it has now, and how much memory is resident in them together.
    pub fn sample(&mut self) -> io::Result<(usize, Bytes)> {
        // SAFETY: this is the record of that class.
        let list: ProcessIds = unsafe { self.query(JobObjectBasicProcessIdList) }?;
        let ids = &list.ids[..MOST_PROCESSES.min(list.listed as usize)];
        for &id in ids {
            if !self.members.contains_key(&id)
                && let Some(member) = self.open_member(id)
            {
                self.members.insert(id, member);
            }
        }
        // One that has ended is looked at a last time, for its peak.
        let mut resident = 0;
        self.members.retain(|id, member| {
            let [now, peak] = working_set(member);
            self.peak = self.peak.max(peak);
            resident += now.0;
            ids.contains(id)
        });
        Ok((ids.len(), Bytes(resident)))
    }

    /// `None` if the process has ended, in which case its id may be another's by now.
    fn open_member(&self, id: usize) -> Option<OwnedHandle> {
        let access = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        let mut is_member = 0;
        // SAFETY: the first handle is new, and the second call only fills in its answer.
        unsafe {
            let process = own(OpenProcess(access, false.into(), id as u32)).ok()?;
            IsProcessInJob(process.as_raw_handle(), self.handle(), &mut is_member);
            (is_member != 0).then_some(process)
        }
    }

    /// Ends every process, and waits until they have let go of their files.
    pub fn end(&mut self, first: &OwnedHandle) -> io::Result<()> {
        self.sample()?;
        // SAFETY: the handle is open.
        check(unsafe { TerminateJobObject(self.handle(), ending::STOPPED as u32) })?;
        // Some may have been started since that sample.
        let earlier = std::mem::take(&mut self.members);
        self.sample()?;
        let deadline = Instant::now() + LONGEST_ENDING;
        for process in earlier.values().chain(self.members.values()).chain([first]) {
            let time = deadline.saturating_duration_since(Instant::now());
            wait_for([Interest::Read(process.as_handle())], Some(time))?;
            self.peak = self.peak.max(working_set(process)[1]);
        }
        Ok(())
    }
}

/// A process's resident memory now, and at its peak. Both are 0 if they cannot be read.
fn working_set(process: &OwnedHandle) -> [Bytes; 2] {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: it only fills in a record of that size.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    [counters.WorkingSetSize, counters.PeakWorkingSetSize].map(|size| Bytes(size as u64))
}
