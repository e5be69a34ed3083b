//! Authentication: checks each request's host, origin and cookie.
//!
//! The server runs code, so other people on this computer, and other pages in this browser, must
//! get nothing from it.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, ensure};

use super::http::{Request, Response};

pub struct Guard {
    secret: String,
    /// Cookies take no notice of ports, so its name has the port in it.
    cookie: String,
    /// Any that a proxy forwards come first.
    hosts: Vec<String>,
}

impl Guard {
    pub fn new(port: u16, mut hosts: Vec<String>) -> Result<Guard> {
        for host in &mut hosts {
            let is_allowed = |c: char| c.is_ascii_alphanumeric() || ".-:".contains(c);
            ensure!(
                !host.is_empty() && host.chars().all(is_allowed),
                "--allow-host takes a name such as box.example or box.example:8443, not `{host}`"
            );
            host.make_ascii_lowercase();
        }
        hosts.extend(["127.0.0.1", "localhost"].map(|name| format!("{name}:{port}")));
        // The standard library keys this hash with 128 random bits from the system.
        let key = RandomState::new();
        let secret = format!("{:016x}{:016x}", key.hash_one(0), key.hash_one(1));
        Ok(Guard {
            secret,
            cookie: format!("grid_games_{port}="),
            hosts,
        })
    }

    pub fn addresses(&self) -> Vec<String> {
        let (forwarded, own) = self.hosts.split_at(self.hosts.len() - 2);
        let origins = forwarded
            .iter()
            .map(|host| format!("https://{host}"))
            .chain([format!("http://{}", own[0])]);
        origins
            .map(|origin| format!("{origin}/?secret={}", self.secret))
            .collect()
    }

    /// `Err` is the whole response. For the printed address, that trades its secret for a cookie.
    pub fn admit(&self, request: &Request) -> Result<(), Response> {
        // Another site can point its name at this computer, but the browser still sends that name.
        if !request.header("host").is_some_and(|it| self.is_host(it)) {
            let why = "This server does not accept that host name. \
                       Behind a proxy, add --allow-host NAME.";
            return Err(Response::refusal(403, why));
        }
        let is_own_page = match request.header("origin") {
            Some(origin) => match origin.split_once("://") {
                Some(("http" | "https", host)) => self.is_host(host),
                _ => false,
            },
            None => !request.is_post,
        };
        if !is_own_page {
            let why = "Only this server's own pages may send it requests.";
            return Err(Response::refusal(403, why));
        }
        if let Some(given) = request.query.strip_prefix("secret=")
            && self.is_secret(given)
        {
            let cookie = format!("{}{given}; Path=/; HttpOnly; SameSite=Lax", self.cookie);
            return Err(Response::redirect("").with_header("Set-Cookie", &cookie));
        }
        let cookies = request.header("cookie").unwrap_or_default().split(';');
        let mut ours = cookies.filter_map(|it| it.trim().strip_prefix(&self.cookie));
        if !ours.any(|given| self.is_secret(given)) {
            let why = "Open the address that `cargo course learn --browser` printed. \
                       It is new each time.";
            return Err(Response::refusal(401, why));
        }
        Ok(())
    }

    fn is_host(&self, host: &str) -> bool {
        self.hosts.iter().any(|it| it.eq_ignore_ascii_case(host))
    }

    /// Compares in constant time.
    fn is_secret(&self, given: &str) -> bool {
        let differences = given
            .bytes()
            .zip(self.secret.bytes())
            .fold(0, |all, (a, b)| all | (a ^ b));
        given.len() == self.secret.len() && differences == 0
    }
}
