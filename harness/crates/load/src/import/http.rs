//! As much of HTTP as it takes to receive a `POST` of JSON from a browser extension.
//!
//! Any web page can send a request to localhost, so a web `Origin` is refused. The body must also
//! be `application/json`, which a browser sends only after a preflight request that is refused
//! here, and `Host` must be local, which stops DNS rebinding.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::ops::Range;
use std::time::{Duration, Instant};

use super::LARGEST_TEXT;

const LOCAL_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];
/// A request with more headers is refused as a bad one.
const MOST_HEADERS: usize = 64;
/// A request is refused if its headers have not ended after this many bytes.
const LARGEST_HEAD: usize = 16 * 1024;
/// The most bytes that one read takes from the connection.
const READ_SIZE: usize = 16 * 1024;
/// How long a client may take to send its whole request.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
/// After a response, at most this much of the unread request is read and thrown away.
const DISCARD_SIZE: usize = 64 * 1024;
/// How long to wait for that unread part of the request.
const DISCARD_TIMEOUT: Duration = Duration::from_millis(20);

/// The status of a response.
#[derive(Clone, Copy)]
pub enum Status {
    Ok,
    BadRequest,
    Forbidden,
    MethodNotAllowed,
    RequestTimeout,
    LengthRequired,
    ContentTooLarge,
    UnsupportedMediaType,
    HeadersTooLarge,
}

impl Status {
    fn code_and_reason(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::BadRequest => "400 Bad Request",
            Self::Forbidden => "403 Forbidden",
            Self::MethodNotAllowed => "405 Method Not Allowed",
            Self::RequestTimeout => "408 Request Timeout",
            Self::LengthRequired => "411 Length Required",
            Self::ContentTooLarge => "413 Content Too Large",
            Self::UnsupportedMediaType => "415 Unsupported Media Type",
            Self::HeadersTooLarge => "431 Request Header Fields Too Large",
        }
    }
}

/// Sends a response with no body, and closes the connection. Errors are ignored, since they only
/// mean that the client has gone.
pub fn respond(mut stream: TcpStream, status: Status) {
    let status = status.code_and_reason();
    _ = write!(stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    if stream.shutdown(Shutdown::Write).is_ok() {
        _ = stream.set_read_timeout(Some(DISCARD_TIMEOUT));
    }
    // Closing with unread data would reset the connection, and the client would lose the status.
    _ = stream.read(&mut [0; DISCARD_SIZE]);
}

/// Reads one request, and returns its body, or else the status to refuse it with.
pub fn read_request(stream: &mut TcpStream) -> Result<Vec<u8>, Status> {
    stream.set_nonblocking(false).map_err(|_| Status::BadRequest)?;
    stream.set_read_timeout(Some(REQUEST_TIMEOUT)).map_err(|_| Status::BadRequest)?;
    let mut incoming =
        Incoming { stream, started: Instant::now(), buffer: [0; READ_SIZE], received: Vec::new() };

    let body = loop {
        incoming.receive_more()?;
        if let Some(body) = locate_body(&incoming.received)? {
            break body;
        }
    };
    while incoming.received.len() < body.end {
        incoming.receive_more()?;
    }
    Ok(incoming.received[body].to_vec())
}

/// A request while it arrives.
struct Incoming<'a> {
    stream: &'a mut TcpStream,
    started: Instant,
    /// The space for one read.
    buffer: [u8; READ_SIZE],
    /// All of the request so far.
    received: Vec<u8>,
}

impl Incoming<'_> {
    /// Waits for at least one more byte. A connection that ends or fails counts as a timeout too.
    fn receive_more(&mut self) -> Result<(), Status> {
        let count = self.stream.read(&mut self.buffer).map_err(|_| Status::RequestTimeout)?;
        if count == 0 || self.started.elapsed() >= REQUEST_TIMEOUT {
            return Err(Status::RequestTimeout);
        }
        self.received.extend_from_slice(&self.buffer[..count]);
        Ok(())
    }
}

/// Checks the headers at the start of `received`, and returns the range that the body will have.
/// `None` means that the headers have not all arrived.
fn locate_body(received: &[u8]) -> Result<Option<Range<usize>>, Status> {
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    match request.parse(received) {
        Ok(httparse::Status::Complete(head_length)) => {
            check_is_from_extension(&request)?;
            let length = body_length(&request)?;
            Ok(Some(head_length..head_length + length))
        }
        Ok(httparse::Status::Partial) if received.len() > LARGEST_HEAD => {
            Err(Status::HeadersTooLarge)
        }
        Ok(httparse::Status::Partial) => Ok(None),
        Err(_) => Err(Status::BadRequest),
    }
}

/// Refuses all but a `POST` of JSON that is addressed to localhost and is not from a web page.
fn check_is_from_extension(request: &httparse::Request<'_, '_>) -> Result<(), Status> {
    let host = header(request, "host");
    let is_from_web_page = header(request, "origin").starts_with("http");
    if !LOCAL_HOSTS.contains(&without_port(&host)) || is_from_web_page {
        return Err(Status::Forbidden);
    }
    if request.method != Some("POST") {
        return Err(Status::MethodNotAllowed);
    }
    // The type may be followed by parameters, as in `application/json; charset=utf-8`.
    let content_type = header(request, "content-type");
    let media_type = content_type.split(';').next().unwrap_or_default();
    if media_type.trim() != "application/json" {
        return Err(Status::UnsupportedMediaType);
    }
    Ok(())
}

/// The `Content-Length`, which must be given and within the limit.
fn body_length(request: &httparse::Request<'_, '_>) -> Result<usize, Status> {
    let Ok(length) = header(request, "content-length").parse::<u64>() else {
        return Err(Status::LengthRequired);
    };
    if length > LARGEST_TEXT.0 {
        return Err(Status::ContentTooLarge);
    }
    Ok(length as usize)
}

/// The value of the first header with this name, trimmed and in lower case. It is empty if there is
/// no such header.
fn header(request: &httparse::Request<'_, '_>, name: &str) -> String {
    match request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name)) {
        Some(header) => String::from_utf8_lossy(header.value).trim().to_lowercase(),
        None => String::new(),
    }
}

/// `localhost:10045` gives `localhost`, and `[::1]` stays as it is.
fn without_port(host: &str) -> &str {
    match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    }
}
