//! Receives problems from the Competitive Companion browser extension.
//!
//! Any web page can send a request to localhost, so a web `Origin` is refused. The body must also
//! be `application/json`, which a browser sends only after a preflight request that is refused
//! here, and `Host` must be local, which stops DNS rebinding.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use harness_base::Cancel;

use super::LARGEST_TEXT;

/// The extension posts to each of these.
const PORTS: [u16; 7] = [10045, 10043, 10042, 6174, 4244, 1327, 27121];
const LARGEST_HEAD: usize = 16 << 10;
const MOST_CONNECTIONS: usize = 64;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
const TICK: Duration = Duration::from_millis(20);

pub struct Listener(TcpListener);

/// An HTTP status with its reason.
type Refusal = &'static str;

impl Listener {
    pub fn bind(port: Option<u16>) -> Result<Self> {
        let ports = port.map_or(PORTS.to_vec(), |port| vec![port]);
        let addresses: Vec<_> =
            ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()).collect();
        let listener = TcpListener::bind(&addresses[..])
            .with_context(|| format!("cannot listen on any port of {ports:?}"))?;
        listener.set_nonblocking(true)?;
        Ok(Self(listener))
    }

    pub fn port(&self) -> io::Result<u16> {
        Ok(self.0.local_addr()?.port())
    }

    /// Hands each request's body to `take`, one at a time, until cancelled. `take` returns whether
    /// the body was good, which decides the HTTP status.
    pub fn serve(&self, cancel: &Cancel, mut take: impl FnMut(&[u8]) -> bool) {
        let (sender, requests) = mpsc::channel();
        let open = Arc::new(AtomicUsize::new(0));
        while !cancel.is_set() {
            // Each connection is read on its own thread, since browsers open some that stay idle.
            while let Some((mut stream, _)) =
                (open.load(Relaxed) < MOST_CONNECTIONS).then(|| self.0.accept().ok()).flatten()
            {
                let (sender, open) = (sender.clone(), Arc::clone(&open));
                open.fetch_add(1, Relaxed);
                std::thread::spawn(move || {
                    match read_request(&mut stream) {
                        Ok(body) => _ = sender.send((stream, body)),
                        Err(status) => respond(stream, status),
                    }
                    open.fetch_sub(1, Relaxed);
                });
            }
            if let Ok((stream, body)) = requests.recv_timeout(TICK) {
                respond(stream, if take(&body) { "200 OK" } else { "400 Bad Request" });
            }
        }
    }
}

fn respond(mut stream: TcpStream, status: &str) {
    _ = write!(stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    // Closing with unread data would reset the connection, and lose the status.
    _ = stream
        .shutdown(std::net::Shutdown::Write)
        .and_then(|()| stream.set_read_timeout(Some(TICK)));
    _ = stream.read(&mut [0; 64 << 10]);
}

fn read_request(stream: &mut TcpStream) -> Result<Vec<u8>, Refusal> {
    const BAD: Refusal = "400 Bad Request";
    stream
        .set_nonblocking(false)
        .and_then(|()| stream.set_read_timeout(Some(REQUEST_TIMEOUT)))
        .map_err(|_| BAD)?;
    let (started, mut received, mut chunk) = (Instant::now(), Vec::new(), [0; 16 << 10]);
    let mut body = None;
    loop {
        let count = stream
            .read(&mut chunk)
            .ok()
            .filter(|&count| count > 0 && started.elapsed() < REQUEST_TIMEOUT)
            .ok_or("408 Request Timeout")?;
        received.extend_from_slice(&chunk[..count]);
        if body.is_none() {
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&received).map_err(|_| BAD)? {
                httparse::Status::Complete(start) => {
                    body = Some(start..start + body_length(&request)?)
                }
                httparse::Status::Partial if received.len() > LARGEST_HEAD => {
                    return Err("431 Request Header Fields Too Large");
                }
                httparse::Status::Partial => {}
            }
        }
        if let Some(whole) = body.clone().and_then(|body| received.get(body)) {
            return Ok(whole.to_vec());
        }
    }
}

fn body_length(request: &httparse::Request<'_, '_>) -> Result<usize, Refusal> {
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found
            .map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
            .unwrap_or_default()
    };
    let (host, origin) = (header("host"), header("origin"));
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(&host[..], |(name, _)| name);
    if !["localhost", "127.0.0.1", "[::1]"].contains(&name) || origin.starts_with("http") {
        return Err("403 Forbidden");
    } else if request.method != Some("POST") {
        return Err("405 Method Not Allowed");
    } else if header("content-type").split(';').next().map(str::trim) != Some("application/json") {
        return Err("415 Unsupported Media Type");
    }
    let length: u64 = header("content-length").parse().map_err(|_| "411 Length Required")?;
    if length > LARGEST_TEXT.0 { Err("413 Content Too Large") } else { Ok(length as usize) }
}
