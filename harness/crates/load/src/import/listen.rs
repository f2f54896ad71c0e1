//! Listens on localhost for problems from the Competitive Companion browser extension.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{io, thread};

use anyhow::{Context, Result};
use harness_base::Cancel;

use super::http::{Status, read_request, respond};

/// Competitive Companion posts each problem to all of these ports.
const PORTS: [u16; 7] = [10045, 10043, 10042, 6174, 4244, 1327, 27121];
/// The most connections that are read at once. Any others wait to be accepted.
const MOST_CONNECTIONS: usize = 64;
/// How often to look for new connections, and to check for cancellation.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A socket on 127.0.0.1 to which Competitive Companion can post problems.
pub struct Listener {
    socket: TcpListener,
}

/// A request that has been read in full, and awaits its response.
struct Request {
    stream: TcpStream,
    body: Vec<u8>,
}

impl Listener {
    /// Listens on `port`, or with `None`, on the first free one of those that the extension posts to.
    pub fn bind(port: Option<u16>) -> Result<Self> {
        let ports = match port {
            Some(port) => vec![port],
            None => PORTS.to_vec(),
        };
        let addresses: Vec<SocketAddr> =
            ports.iter().map(|&port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))).collect();
        let socket = TcpListener::bind(addresses.as_slice())
            .with_context(|| format!("cannot listen on any port of {ports:?}"))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket })
    }

    /// The port that it listens on.
    pub fn port(&self) -> io::Result<u16> {
        Ok(self.socket.local_addr()?.port())
    }

    /// Hands each request's body to `handle`, one at a time, until cancelled. `handle` returns
    /// whether the body was good, which decides the HTTP status.
    pub fn serve(&self, cancel: &Cancel, mut handle: impl FnMut(&[u8]) -> bool) {
        let (sender, requests) = mpsc::channel();
        let reader_count = Arc::new(AtomicUsize::new(0));
        while !cancel.is_set() {
            while reader_count.load(Relaxed) < MOST_CONNECTIONS
                && let Ok((stream, _)) = self.socket.accept()
            {
                spawn_reader(stream, sender.clone(), Arc::clone(&reader_count));
            }
            if let Ok(request) = requests.recv_timeout(POLL_INTERVAL) {
                let status = if handle(&request.body) { Status::Ok } else { Status::BadRequest };
                respond(request.stream, status);
            }
        }
    }
}

/// Reads a connection on a thread of its own, since browsers open some that stay idle. The thread
/// passes a good request on to `requests`, and refuses any other itself. It is counted in
/// `reader_count` while it runs.
fn spawn_reader(mut stream: TcpStream, requests: Sender<Request>, reader_count: Arc<AtomicUsize>) {
    reader_count.fetch_add(1, Relaxed);
    thread::spawn(move || {
        match read_request(&mut stream) {
            // Sending fails only if the listener has stopped.
            Ok(body) => _ = requests.send(Request { stream, body }),
            Err(refusal) => respond(stream, refusal),
        }
        reader_count.fetch_sub(1, Relaxed);
    });
}
