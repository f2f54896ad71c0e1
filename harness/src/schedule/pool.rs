//! The worker threads, each with a supervisor and a scratch folder of its own.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::exec::{Cancel, Scratch};
use crate::judge::Worker;

/// How often the reader of results looks whether the run has been cancelled.
const CANCEL_CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// In place of the result of work that had not finished when the run was cancelled.
pub struct Cancelled;

pub struct Pool {
    threads: ThreadPool,
    workers: Vec<Mutex<Worker>>,
    cancel: Cancel,
    /// Declared last, so that it is removed after the programs in it have been ended.
    _scratch: Scratch,
}

impl Pool {
    pub fn new(size: usize, cancel: &Cancel, may_confine: bool) -> Result<Self> {
        let scratch = Scratch::new()?;
        let mut workers: Vec<Worker> =
            (0..size).map(|_| Worker::new(&scratch, cancel, may_confine)).collect();
        // The first worker always has something to run; the others may not.
        workers[0].runner.warm_up();
        Ok(Self {
            threads: ThreadPoolBuilder::new()
                .num_threads(size)
                .build()
                .context("cannot start the worker threads")?,
            workers: workers.into_iter().map(Mutex::new).collect(),
            cancel: cancel.clone(),
            _scratch: scratch,
        })
    }

    /// Does one piece of work on the calling thread.
    pub fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> T {
        work(&mut self.workers[0].lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Does `work` for each index below `count`, starting them in order, while `consume` reads
    /// the results in that order on the calling thread. After a cancellation it waits for none.
    pub fn stream<T: Send, R>(
        &self,
        count: usize,
        work: impl Fn(&mut Worker, usize) -> T + Sync,
        consume: impl FnOnce(&mut dyn Iterator<Item = Result<T, Cancelled>>) -> R,
    ) -> R {
        self.stream_until(count, work, |_| false, consume)
    }

    /// Like [`stream`](Self::stream), but the results end at a cancellation, or at the first work
    /// that gives `None`. So `count` may be endless.
    pub fn stream_while<T: Send, R>(
        &self,
        count: usize,
        work: impl Fn(&mut Worker, usize) -> Option<T> + Sync,
        consume: impl FnOnce(&mut dyn Iterator<Item = T>) -> R,
    ) -> R {
        self.stream_until(count, work, Option::is_none, |results| {
            consume(&mut results.map_while(|result| result.ok()?))
        })
    }

    fn stream_until<T: Send, R>(
        &self,
        count: usize,
        work: impl Fn(&mut Worker, usize) -> T + Sync,
        is_last: fn(&T) -> bool,
        consume: impl FnOnce(&mut dyn Iterator<Item = Result<T, Cancelled>>) -> R,
    ) -> R {
        let next = AtomicUsize::new(0);
        let (sender, receiver) = mpsc::channel();
        self.threads.in_place_scope(|scope| {
            for worker in self.workers.iter().take(count) {
                let (next, work, sender) = (&next, &work, sender.clone());
                scope.spawn(move |_| {
                    let mut worker = worker.lock().unwrap_or_else(PoisonError::into_inner);
                    loop {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        let result = (index < count && !self.cancel.is_set())
                            .then(|| work(&mut worker, index));
                        // A result that a cancellation may have cut short is worthless.
                        let Some(result) = result.filter(|_| !self.cancel.is_set()) else { break };
                        if is_last(&result) {
                            next.store(count, Ordering::Relaxed);
                        }
                        _ = sender.send((index, result));
                    }
                });
            }
            drop(sender);
            let mut early = HashMap::new();
            let mut in_order = (0..count).map(|wanted| {
                while !early.contains_key(&wanted) {
                    early.extend([self.receive(&receiver)?]);
                }
                early.remove(&wanted).ok_or(Cancelled)
            });
            let consumed = consume(&mut in_order);
            next.store(count, Ordering::Relaxed);
            consumed
        })
    }

    fn receive<T>(&self, results: &mpsc::Receiver<T>) -> Result<T, Cancelled> {
        while !self.cancel.is_set() {
            match results.recv_timeout(CANCEL_CHECK_INTERVAL) {
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                received => return received.map_err(|_| Cancelled),
            }
        }
        results.try_recv().map_err(|_| Cancelled)
    }
}
