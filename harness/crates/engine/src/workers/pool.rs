//! The worker threads, each with a supervisor and a scratch folder of its own.

use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use harness_base::Cancel;
use harness_exec::Scratch;

use super::RerunLock;
use crate::judge::Worker;

/// How often the reader of results looks whether the run has been cancelled.
const CANCEL_CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// Dropping the pool waits for the work in progress.
pub struct Pool {
    workers: Vec<Arc<Mutex<Worker>>>,
    /// Each thread that was given work holds a sender until it has dropped that work. Nothing is sent.
    busy: (mpsc::Sender<()>, Mutex<mpsc::Receiver<()>>),
    pub cancel: Cancel,
    pub rerun_lock: Arc<RerunLock>,
    may_confine: bool,
    /// Declared last, so that it is removed after the programs in it have been ended.
    pub scratch: Scratch,
}

impl Pool {
    pub fn new(size: usize, cancel: &Cancel, may_confine: bool) -> Result<Self> {
        let (scratch, (sender, receiver)) = (Scratch::new()?, mpsc::channel());
        let mut workers: Vec<Worker> =
            (0..size).map(|_| Worker::new(&scratch, cancel, may_confine)).collect();
        // The first worker always has something to run; the others may not.
        workers[0].runner.warm_up();
        Ok(Self {
            workers: workers.into_iter().map(|worker| Mutex::new(worker).into()).collect(),
            busy: (sender, receiver.into()),
            cancel: cancel.clone(),
            rerun_lock: Arc::default(),
            may_confine,
            scratch,
        })
    }

    /// A worker for the calling thread to use while the pool's own are busy.
    pub fn extra_worker(&self) -> Worker {
        Worker::new(&self.scratch, &self.cancel, self.may_confine)
    }

    /// Does one piece of work on the calling thread.
    pub fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> T {
        work(&mut lock(&self.workers[0]))
    }

    /// Starts `work` for each index below `count`, in order, and returns at once. This lets the
    /// caller go on after an interrupt, even while some piece of work cannot be cut short.
    pub fn spawn_each<T: Send + 'static>(
        &self,
        count: usize,
        work: impl Fn(&mut Worker, usize) -> T + Send + Sync + 'static,
    ) -> OrderedResults<T> {
        let (work, (results, sender)) = (Arc::new(work), OrderedResults::new(count, &self.cancel));
        let job_of = |worker: &Arc<Mutex<Worker>>| {
            let (worker, work, sender, queue) =
                (worker.clone(), work.clone(), sender.clone(), results.queue.clone());
            let busy = self.busy.0.clone();
            move || {
                queue.work_through(&worker, &sender, |worker, index| Some(work(worker, index)));
                drop((worker, work, busy));
            }
        };
        let start = |worker| thread::Builder::new().spawn(job_of(worker)).ok();
        // Where the system allows no more threads, the work is done here.
        if self.workers.iter().take(count).filter_map(start).count() == 0 && count > 0 {
            job_of(&self.workers[0])();
        }
        results
    }

    /// Like [`spawn_each`](Self::spawn_each), for work that borrows: `consume` reads the results,
    /// and the work in progress is then waited for. The results end at a cancellation, or at the
    /// first work that gives `None`, so `count` may be endless.
    pub fn stream_while<T: Send, R>(
        &self,
        count: usize,
        work: impl Fn(&mut Worker, usize) -> Option<T> + Sync,
        consume: impl FnOnce(&mut dyn Iterator<Item = T>) -> R,
    ) -> R {
        thread::scope(|scope| {
            let (results, sender) = OrderedResults::new(count, &self.cancel);
            let job_of = |worker| {
                let (work, sender, queue) = (&work, sender.clone(), results.queue.clone());
                move || queue.work_through(worker, &sender, work)
            };
            // One piece of work is not worth a thread.
            let wanted =
                self.workers.iter().take(if count > 1 { count } else { 0 }).map(Arc::as_ref);
            let start = |worker| thread::Builder::new().spawn_scoped(scope, job_of(worker)).ok();
            if wanted.filter_map(start).count() == 0 && count > 0 {
                job_of(&self.workers[0])();
            }
            drop(sender);
            consume(&mut results.map_while(|result| result))
        })
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.busy.0 = mpsc::channel().0;
        _ = self.busy.1.get_mut().map(|all_done| all_done.recv());
    }
}

fn lock(worker: &Mutex<Worker>) -> MutexGuard<'_, Worker> {
    worker.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands out the indices of the work, in order.
struct WorkQueue {
    next: AtomicUsize,
    count: usize,
    cancel: Cancel,
}

impl WorkQueue {
    fn close(&self) {
        self.next.store(self.count, Relaxed);
    }

    fn work_through<T>(
        &self,
        worker: &Mutex<Worker>,
        results: &mpsc::Sender<(usize, T)>,
        work: impl Fn(&mut Worker, usize) -> Option<T>,
    ) {
        let worker = &mut *lock(worker);
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            let result = (index < self.count && !self.cancel.is_set()).then(|| work(worker, index));
            // A result that a cancellation may have cut short is worthless.
            match result.flatten().filter(|_| !self.cancel.is_set()) {
                Some(result) => _ = results.send((index, result)),
                None => return self.close(),
            }
        }
    }
}

/// Gives one item for each index, in order: its result, or `None` if the work was cancelled before
/// it had one. Once this is dropped, no more work starts.
pub struct OrderedResults<T> {
    queue: Arc<WorkQueue>,
    receiver: mpsc::Receiver<(usize, T)>,
    wanted: usize,
    /// The results that arrived before their turn.
    early: HashMap<usize, T>,
}

impl<T> OrderedResults<T> {
    fn new(count: usize, cancel: &Cancel) -> (Self, mpsc::Sender<(usize, T)>) {
        let queue = WorkQueue { next: AtomicUsize::new(0), count, cancel: cancel.clone() };
        let (sender, receiver) = mpsc::channel();
        (Self { queue: queue.into(), receiver, wanted: 0, early: HashMap::new() }, sender)
    }

    /// After a cancellation, this takes what has arrived and waits for nothing more.
    fn receive(&self) -> Option<(usize, T)> {
        while !self.queue.cancel.is_set() {
            match self.receiver.recv_timeout(CANCEL_CHECK_INTERVAL) {
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        self.receiver.try_recv().ok()
    }
}

impl<T> Iterator for OrderedResults<T> {
    type Item = Option<T>;

    fn next(&mut self) -> Option<Option<T>> {
        let index = Some(self.wanted).filter(|&index| index < self.queue.count)?;
        self.wanted += 1;
        while !self.early.contains_key(&index)
            && let Some((other, result)) = self.receive()
        {
            self.early.insert(other, result);
        }
        Some(self.early.remove(&index))
    }
}

impl<T> Drop for OrderedResults<T> {
    fn drop(&mut self) {
        self.queue.close();
    }
}
