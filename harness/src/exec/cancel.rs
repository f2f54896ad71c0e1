//! A switch that ends every run at once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::sys::{self, Interest, Stream, Waker};

/// Once set, it stays set.
#[derive(Clone)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    /// Wakes the threads that are waiting for a program.
    waker: Arc<Waker>,
}

impl Cancel {
    pub fn new() -> io::Result<Self> {
        Ok(Self { flag: Arc::default(), waker: Arc::new(Waker::new()?) })
    }

    /// A switch that is set by Ctrl-C, by a request to terminate, and by a closed terminal.
    pub fn on_interrupt() -> io::Result<Self> {
        let cancel = Self::new()?;
        sys::on_interrupt(&cancel.flag, &cancel.waker)?;
        Ok(cancel)
    }

    pub fn set(&self) {
        if !self.flag.swap(true, Ordering::SeqCst) {
            self.waker.wake();
        }
    }

    pub fn is_set(&self) -> bool {
        self.flag.load(Ordering::SeqCst)
    }

    /// Fails if the switch is set.
    pub fn check(&self) -> io::Result<()> {
        if self.is_set() { Err(io::Error::other("interrupted")) } else { Ok(()) }
    }

    /// Returns once the switch is set.
    pub fn wait(&self) {
        while !self.is_set() && sys::wait_for([Interest::Read(self.stream())], None).is_ok() {}
    }

    /// Becomes readable when the switch is set.
    pub(super) fn stream(&self) -> Stream<'_> {
        self.waker.stream()
    }
}
