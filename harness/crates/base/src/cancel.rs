//! A switch that ends every run at once.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::sys::Waker;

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

    /// The flag itself, for a signal handler to set. The handler must then wake [`Self::waker`].
    pub fn flag(&self) -> &Arc<AtomicBool> {
        &self.flag
    }

    /// Its stream becomes readable when the switch is set.
    pub fn waker(&self) -> &Waker {
        &self.waker
    }
}
