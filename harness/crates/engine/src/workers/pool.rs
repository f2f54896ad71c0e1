//! The rayon threads that build and run programs. Each has a worker of its own.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

use anyhow::Result;
use harness_base::Cancel;
use harness_exec::Scratch;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::queue::{self, OrderedResults};
use super::{Machine, Worker};

/// The threads and workers of one command. Dropping it waits for the work in progress.
pub struct Pool {
    /// The thread with each index uses the worker with that index.
    workers: Arc<Vec<Mutex<Worker>>>,
    /// Started when they are first needed, so that one small case does not pay for many cores.
    threads: Mutex<Option<Arc<ThreadPool>>>,
    /// One for each call of [`spawn_each`](Self::spawn_each). Nothing is ever sent: a channel closes
    /// when its work has ended and been dropped.
    spawned: Mutex<Vec<mpsc::Receiver<()>>>,
    cancel: Cancel,
    pub(crate) machine: Arc<Machine>,
    may_confine: bool,
    /// The temporary folder of all the workers. It is declared last, so that it is removed after the
    /// programs in it have been ended.
    pub scratch: Scratch,
}

impl Pool {
    /// A pool that runs up to `size` programs at once. With `may_confine`, they are confined wherever
    /// the system can do that.
    pub fn new(size: usize, cancel: &Cancel, may_confine: bool) -> Result<Self> {
        let scratch = Scratch::new()?;
        let mut workers: Vec<Worker> =
            (0..size).map(|_| Worker::new(&scratch, cancel, may_confine)).collect();
        // The first worker always has something to run; the others may not.
        workers[0].runner.warm_up();
        Ok(Self {
            workers: Arc::new(workers.into_iter().map(Mutex::new).collect()),
            threads: Mutex::default(),
            spawned: Mutex::default(),
            cancel: cancel.clone(),
            machine: Arc::default(),
            may_confine,
            scratch,
        })
    }

    /// Whether its work has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_set()
    }

    /// Ends the programs that are running, and starts no more.
    pub(crate) fn cancel(&self) {
        self.cancel.set();
    }

    /// A worker for the calling thread to use while the pool's own are busy.
    pub(crate) fn extra_worker(&self) -> Worker {
        Worker::new(&self.scratch, &self.cancel, self.may_confine)
    }

    /// Does one piece of work on the calling thread.
    pub fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> T {
        work(&mut lock(&self.workers[0]))
    }

    /// Does `work` for each item, in any order, and returns the results in the items' order. A result
    /// is `None` if a cancellation came first. `on_step` is called on this thread as each one ends.
    pub(crate) fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&mut Worker, &I) -> T + Sync,
        mut on_step: impl FnMut(),
    ) -> Vec<Option<T>> {
        let work_on = |item: &I, thread: usize| {
            if self.cancel.is_set() {
                return None;
            }
            let result = work(&mut lock(&self.workers[thread]), item);
            // A result that a cancellation may have cut short is worthless.
            if self.cancel.is_set() { None } else { Some(result) }
        };
        let mut results = Vec::new();
        let Some(threads) = self.threads_if_several(items.len()) else {
            for item in items {
                results.push(work_on(item, 0));
                on_step();
            }
            return results;
        };
        let (step_sender, steps) = mpsc::channel();
        let task = move |item: &I| {
            let result = work_on(item, rayon::current_thread_index().unwrap_or(0));
            _ = step_sender.send(());
            result
        };
        threads.in_place_scope(|scope| {
            // One item may take a thousand times as long as another, so each is a task of its own.
            scope.spawn(|_| results = items.par_iter().with_max_len(1).map(task).collect());
            // The steps end when `task` is dropped, as it owns their sender.
            for () in steps {
                on_step();
            }
        });
        results
    }

    /// Starts `work` for each index below `count`, in order, and returns at once. This lets the
    /// caller go on after an interrupt, even while some piece of work cannot be cut short.
    pub(crate) fn spawn_each<T: Send + 'static>(
        &self,
        count: usize,
        work: impl Fn(&mut Worker, usize) -> T + Send + Sync + 'static,
    ) -> OrderedResults<T> {
        let (queue, results) = queue::ordered(count, &self.cancel);
        let workers = Arc::clone(&self.workers);
        let drain = move |thread: usize| {
            let mut worker = lock(&workers[thread]);
            queue.drain(|index| Some(work(&mut worker, index)));
        };
        let Some(threads) = self.threads_for(count) else {
            drain(0);
            return results;
        };
        let (in_progress, ended) = mpsc::channel();
        lock(&self.spawned).push(ended);
        let spawned = SpawnedWork { drain, _in_progress: in_progress };
        threads.spawn_broadcast(move |thread| spawned.run(thread.index(), count));
        results
    }

    /// Like [`spawn_each`](Self::spawn_each), for work that borrows: `consume` reads the results,
    /// and the work in progress is then waited for. The results end at a cancellation, or at the
    /// first work that gives `None`, so `count` may be as good as endless. It must stay well
    /// below `usize::MAX`, as each thread counts a little past it.
    pub(crate) fn stream_while<T: Send, R>(
        &self,
        count: usize,
        work: impl Fn(&mut Worker, usize) -> Option<T> + Sync,
        consume: impl FnOnce(&mut dyn Iterator<Item = T>) -> R,
    ) -> R {
        let (queue, results) = queue::ordered(count, &self.cancel);
        let work = &work;
        let drain = move |thread: usize| {
            let mut worker = lock(&self.workers[thread]);
            queue.drain(|index| work(&mut worker, index));
        };
        let read_results = || consume(&mut results.map_while(|result| result));
        let Some(threads) = self.threads_if_several(count) else {
            drain(0);
            // The reader waits for more results until the queue has gone.
            drop(drain);
            return read_results();
        };
        threads.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, thread| {
                if thread.index() < count {
                    drain(thread.index());
                }
            });
            read_results()
        })
    }

    /// Like [`threads_for`](Self::threads_for), but one piece of work is not worth a thread.
    fn threads_if_several(&self, count: usize) -> Option<Arc<ThreadPool>> {
        if count > 1 { self.threads_for(count) } else { None }
    }

    /// Threads enough for this many pieces of work, and no more than there are workers. It is `None`
    /// if there is no work, or the system allows no thread; the caller then does the work itself.
    fn threads_for(&self, count: usize) -> Option<Arc<ThreadPool>> {
        let wanted = count.min(self.workers.len());
        if wanted == 0 {
            return None;
        }
        let mut threads = lock(&self.threads);
        let has_enough = threads.as_ref().is_some_and(|pool| pool.current_num_threads() >= wanted);
        if !has_enough {
            // With no handler, a panic would abort the harness and leave its temporary folder behind.
            let builder = ThreadPoolBuilder::new().num_threads(wanted).panic_handler(drop);
            if let Ok(larger) = builder.build() {
                *threads = Some(Arc::new(larger));
            }
        }
        threads.clone()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for ended in lock(&self.spawned).drain(..) {
            _ = ended.recv();
        }
    }
}

/// The work of one call of [`Pool::spawn_each`], which its threads share.
struct SpawnedWork<F> {
    /// Works through the queue, with the worker that has the given index.
    drain: F,
    /// Declared last, so that it is dropped after the work and its hold on the workers.
    _in_progress: mpsc::Sender<()>,
}

impl<F: Fn(usize)> SpawnedWork<F> {
    /// With fewer pieces than threads, only the first threads work, as their supervisors are the
    /// likeliest to be running already.
    fn run(&self, thread: usize, count: usize) {
        if thread < count {
            (self.drain)(thread);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
