//! A switch that ends every run at once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::sys::Waker;

/// A switch that all its clones share. Once set, it stays set.
#[derive(Clone)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    /// Wakes the threads that are waiting for a program.
    waker: Arc<Waker>,
}

impl Cancel {
    /// Makes a switch that is not set.
    pub fn new() -> io::Result<Self> {
        Ok(Self { flag: Arc::default(), waker: Arc::new(Waker::new()?) })
    }

    /// Sets the switch, and wakes every thread that is waiting for a program.
    pub fn set(&self) {
        let was_set = self.flag.swap(true, Ordering::SeqCst);
        if !was_set {
            self.waker.wake();
        }
    }

    /// Whether work should stop.
    pub fn is_set(&self) -> bool {
        self.flag.load(Ordering::SeqCst)
    }

    /// Fails if the switch is set.
    pub fn check(&self) -> io::Result<()> {
        if self.is_set() { Err(io::Error::other("interrupted")) } else { Ok(()) }
    }

    /// The flag itself, for a signal handler to set. The handler must then wake [`Self::waker`].
    pub fn flag(&self) -> &Arc<AtomicBool> {
        &self.flag
    }

    /// The waker that is woken when the switch is set. A thread waits on it beside its program.
    pub fn waker(&self) -> &Waker {
        &self.waker
    }
}
