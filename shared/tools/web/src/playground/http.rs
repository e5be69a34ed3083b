//! A minimal HTTP/1.1 server: one request to a connection, with limits on its size and its time.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_BODY_BYTES: usize = 2 << 20;
const TIMEOUT: Duration = Duration::from_secs(20);

pub struct Request {
    pub is_post: bool,
    /// Without its first slash.
    pub path: String,
    pub query: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn read_head(stream: &mut TcpStream) -> Result<Request, Response> {
        let mut bytes = Vec::new();
        let deadline = Instant::now() + TIMEOUT;
        loop {
            read_more(stream, &mut bytes, deadline)?;
            let mut headers = [httparse::EMPTY_HEADER; 100];
            let mut head = httparse::Request::new(&mut headers);
            let length = match head.parse(&bytes[..bytes.len().min(MAX_HEAD_BYTES)]) {
                Ok(httparse::Status::Complete(length)) => length,
                Ok(_) if bytes.len() < MAX_HEAD_BYTES => continue,
                Ok(_) => {
                    let why = "The request's headers are too large.";
                    return Err(Response::refusal(431, why));
                }
                Err(_) => return Err(Response::refusal(400, "That is not HTTP.")),
            };
            if !matches!(head.method, Some("GET" | "POST")) {
                return Err(Response::refusal(405, "Only GET and POST are served."));
            }
            let target = head.path.unwrap_or_default();
            let (path, query) = target.split_once('?').unwrap_or((target, ""));
            let header = |it: &httparse::Header| {
                let value = String::from_utf8_lossy(it.value).into_owned();
                (it.name.to_lowercase(), value)
            };
            return Ok(Request {
                is_post: head.method == Some("POST"),
                path: path.trim_start_matches('/').to_owned(),
                query: query.to_owned(),
                headers: head.headers.iter().map(header).collect(),
                body: bytes[length..].to_vec(),
            });
        }
    }

    pub fn read_body(&mut self, stream: &mut TcpStream) -> Result<(), Response> {
        let length = match self.header("content-length").map(str::parse) {
            _ if !self.is_post => 0,
            Some(Ok(length @ ..=MAX_BODY_BYTES)) => length,
            Some(_) => {
                let why = "The request is over the limit of 2 MiB.";
                return Err(Response::refusal(413, why));
            }
            None => {
                let why = "The request does not give its length.";
                return Err(Response::refusal(411, why));
            }
        };
        let deadline = Instant::now() + TIMEOUT;
        while self.body.len() < length {
            read_more(stream, &mut self.body, deadline)?;
        }
        self.body.truncate(length);
        Ok(())
    }

    /// `name` is in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        let header = self.headers.iter().find(|header| header.0 == name)?;
        Some(&header.1)
    }
}

fn read_more(
    stream: &mut TcpStream,
    bytes: &mut Vec<u8>,
    deadline: Instant,
) -> Result<(), Response> {
    let mut piece = [0; 16 << 10];
    let read = stream
        .set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))
        .and_then(|()| stream.read(&mut piece));
    let Ok(length @ 1..) = read else {
        return Err(Response::refusal(408, "The request never ended."));
    };
    bytes.extend(&piece[..length]);
    Ok(())
}

pub struct Response {
    status: u16,
    headers: String,
    body: Vec<u8>,
}

impl Response {
    /// The content type follows from the extension of `name`.
    pub fn file(name: &str, body: impl Into<Vec<u8>>) -> Response {
        let kind = match name.rsplit('.').next().unwrap_or_default() {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css",
            "js" => "text/javascript",
            "json" => "application/json",
            "wasm" => "application/wasm",
            "svg" => "image/svg+xml",
            "png" => "image/png",
            "gif" => "image/gif",
            "txt" => "text/plain; charset=utf-8",
            _ => "application/octet-stream",
        };
        Response {
            status: 200,
            headers: String::new(),
            body: body.into(),
        }
        .with_header("Content-Type", kind)
    }

    pub fn refusal(status: u16, why: &str) -> Response {
        Response {
            status,
            ..Response::file("txt", why)
        }
    }

    pub fn redirect(path: &str) -> Response {
        Response::refusal(303, "").with_header("Location", &format!("/{path}"))
    }

    pub fn with_header(mut self, name: &str, value: &str) -> Response {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    pub fn send(self, mut stream: TcpStream) {
        let head = format!(
            "HTTP/1.1 {} \r\n{}\
             Content-Length: {}\r\n\
             Connection: close\r\n\
             Content-Security-Policy: frame-ancestors 'self'\r\n\
             Cross-Origin-Resource-Policy: same-origin\r\n\
             X-Content-Type-Options: nosniff\r\n\
             Referrer-Policy: same-origin\r\n\r\n",
            self.status,
            self.headers,
            self.body.len()
        );
        let _ = stream.set_write_timeout(Some(TIMEOUT));
        let _ = stream.write_all(&[head.into_bytes(), self.body].concat());
        // Closing with bytes unread would reset the connection, and the sender would never see why.
        let _ = stream.shutdown(Shutdown::Write);
        let _ = stream.set_read_timeout(Some(Duration::from_secs(1)));
        let mut unread = stream.take(4 * MAX_BODY_BYTES as u64);
        let _ = std::io::copy(&mut unread, &mut std::io::sink());
    }
}
