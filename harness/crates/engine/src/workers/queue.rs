//! Hands out numbered pieces of work in order, and gives their results back in the same order.
//!
//! A parallel iterator would split the range, and start the last cases as early as the first. An early
//! failure can make the later cases needless, so all threads draw from one counter instead.

use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use harness_base::Cancel;

/// How often the reader of results looks whether the run has been cancelled.
const CANCEL_CHECK_INTERVAL: Duration = Duration::from_millis(20);

/// Makes a queue of the indices below `count`, and the reader of their results.
pub(super) fn ordered<T>(count: usize, cancel: &Cancel) -> (WorkQueue<T>, OrderedResults<T>) {
    let counter = Arc::new(Counter { next: AtomicUsize::new(0), count, cancel: cancel.clone() });
    let (sender, receiver) = mpsc::channel();
    let queue = WorkQueue { counter: Arc::clone(&counter), sender };
    let results = OrderedResults { counter, receiver, wanted: 0, early: HashMap::new() };
    (queue, results)
}

struct Counter {
    next: AtomicUsize,
    count: usize,
    cancel: Cancel,
}

impl Counter {
    /// The next index to work on, unless there is none or the run has been cancelled.
    fn take(&self) -> Option<usize> {
        let index = self.next.fetch_add(1, Relaxed);
        if index < self.count && !self.cancel.is_set() { Some(index) } else { None }
    }

    /// Hands out no more indices.
    fn close(&self) {
        self.next.store(self.count, Relaxed);
    }
}

/// The workers' end of the queue. The reader learns that no more results will come when it is dropped.
pub(super) struct WorkQueue<T> {
    counter: Arc<Counter>,
    sender: mpsc::Sender<(usize, T)>,
}

impl<T> WorkQueue<T> {
    /// Does one piece of work after another, until none is left. If `work` gives `None`, no thread
    /// starts any more.
    pub fn drain(&self, mut work: impl FnMut(usize) -> Option<T>) {
        while let Some(index) = self.counter.take() {
            let Some(result) = work(index) else { break };
            // A result that a cancellation may have cut short is worthless.
            if self.counter.cancel.is_set() {
                break;
            }
            // This fails only if the reader has gone, and then the counter is closed.
            _ = self.sender.send((index, result));
        }
        self.counter.close();
    }
}

/// Gives one item for each index, in order: its result, or `None` if the work was cancelled before
/// it had one. Once this is dropped, no more work starts.
pub(crate) struct OrderedResults<T> {
    counter: Arc<Counter>,
    receiver: mpsc::Receiver<(usize, T)>,
    /// The index of the next result to give.
    wanted: usize,
    /// The results that arrived before their turn.
    early: HashMap<usize, T>,
}

impl<T> OrderedResults<T> {
    /// Waits for any result. After a cancellation, it takes what has arrived and waits for no more.
    fn receive(&self) -> Option<(usize, T)> {
        while !self.counter.cancel.is_set() {
            match self.receiver.recv_timeout(CANCEL_CHECK_INTERVAL) {
                Ok(received) => return Some(received),
                Err(mpsc::RecvTimeoutError::Disconnected) => return None,
                Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
        }
        self.receiver.try_recv().ok()
    }
}

impl<T> Iterator for OrderedResults<T> {
    type Item = Option<T>;

    fn next(&mut self) -> Option<Option<T>> {
        let index = self.wanted;
        if index == self.counter.count {
            return None;
        }
        self.wanted += 1;
        while !self.early.contains_key(&index) {
            let Some((other, result)) = self.receive() else { break };
            self.early.insert(other, result);
        }
        Some(self.early.remove(&index))
    }
}

impl<T> Drop for OrderedResults<T> {
    fn drop(&mut self) {
        self.counter.close();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;

    use super::*;

    #[test]
    fn results_come_in_order_although_the_first_ends_last() {
        let (queue, results) = ordered(3, &Cancel::new().unwrap());
        let last_has_begun = Barrier::new(2);
        let work = |index: usize| {
            // The thread that has the first piece waits here, while the other does the second.
            if index != 1 {
                last_has_begun.wait();
            }
            Some(index * 10)
        };
        thread::scope(|scope| {
            scope.spawn(|| queue.drain(work));
            scope.spawn(|| queue.drain(work));
        });
        assert_eq!(results.collect::<Vec<_>>(), [Some(0), Some(10), Some(20)]);
    }

    #[test]
    fn a_cancellation_drops_the_result_in_progress_and_starts_no_more() {
        let cancel = Cancel::new().unwrap();
        let (queue, results) = ordered(3, &cancel);
        let mut started = Vec::new();
        queue.drain(|index| {
            started.push(index);
            if index == 1 {
                cancel.set();
            }
            Some(index)
        });
        assert_eq!(started, [0, 1]);
        assert_eq!(results.collect::<Vec<_>>(), [Some(0), None, None]);
    }

    #[test]
    fn no_work_starts_once_the_reader_has_gone() {
        let (queue, results) = ordered::<()>(3, &Cancel::new().unwrap());
        drop(results);
        queue.drain(|index| panic!("piece {index} was started"));
    }
}
