//! A switch that ends every run at once.

use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::sys::{self, Want};

/// Once set, it stays set. It is a descriptor as well as a flag, so that it can end a `poll`.
#[derive(Clone)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    /// Nothing ever reads the first end: one byte keeps it ready for every waiter.
    ends: Arc<(UnixStream, UnixStream)>,
}

impl Cancel {
    pub fn new() -> io::Result<Self> {
        Ok(Self { flag: Arc::default(), ends: Arc::new(UnixStream::pair()?) })
    }

    /// A switch that Ctrl-C, `SIGTERM` and a closed terminal set.
    pub fn on_interrupt() -> io::Result<Self> {
        let cancel = Self::new()?;
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            // `nohup` asks for a hangup to be ignored.
            if signal != SIGHUP || !sys::is_ignored(signal) {
                signal_hook::flag::register(signal, Arc::clone(&cancel.flag))?;
                signal_hook::low_level::pipe::register(signal, cancel.ends.1.try_clone()?)?;
            }
        }
        Ok(cancel)
    }

    pub fn set(&self) {
        if !self.flag.swap(true, Ordering::SeqCst) {
            _ = (&self.ends.1).write(&[1]);
        }
    }

    pub fn is_set(&self) -> bool {
        self.flag.load(Ordering::SeqCst)
    }

    /// Fails if it is set.
    pub fn check(&self) -> io::Result<()> {
        if self.is_set() { Err(io::Error::other("interrupted")) } else { Ok(()) }
    }

    /// Returns once it is set.
    pub fn wait(&self) {
        while !self.is_set() && sys::wait_for([Want::Read(self.as_fd())], None).is_ok() {}
    }

    pub(super) fn as_fd(&self) -> BorrowedFd<'_> {
        self.ends.0.as_fd()
    }
}
