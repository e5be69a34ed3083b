//! Who may ask. The server runs code, so other people on this computer, and other pages in this
//! browser, must get nothing from it.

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
            let is_name = !host.is_empty()
                && host
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c));
            ensure!(
                is_name,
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

    /// `Err` is the whole answer. For the printed address, that trades its secret for a cookie.
    pub fn admit(&self, request: &Request) -> Result<(), Response> {
        let is_ours = |host: &str| {
            self.hosts
                .iter()
                .any(|ours| ours.eq_ignore_ascii_case(host))
        };
        // Another site can point its own name at this computer, but the browser still sends that name.
        if !request.header("host").is_some_and(is_ours) {
            return Err(Response::refusal(
                403,
                "This server does not go by that name. Behind a proxy, add --allow-host NAME.",
            ));
        }
        let is_own_page = request.header("origin").map(|origin| {
            origin
                .strip_prefix("http://")
                .or(origin.strip_prefix("https://"))
                .is_some_and(is_ours)
        });
        if !is_own_page.unwrap_or(!request.is_post) {
            return Err(Response::refusal(
                403,
                "Only this server's own pages may ask it.",
            ));
        }
        if request
            .query
            .strip_prefix("secret=")
            .is_some_and(|given| self.is_secret(given))
        {
            let cookie = format!(
                "{}{}; Path=/; HttpOnly; SameSite=Lax",
                self.cookie, self.secret
            );
            return Err(Response::redirect("").with("Set-Cookie", &cookie));
        }
        let cookies = request.header("cookie").unwrap_or_default().split(';');
        match cookies
            .filter_map(|it| it.trim().strip_prefix(&self.cookie))
            .any(|given| self.is_secret(given))
        {
            true => Ok(()),
            false => Err(Response::refusal(
                401,
                "Open the address that `cargo course learn --browser` printed. It is new each time.",
            )),
        }
    }

    /// It takes as long for a near guess as for a wild one.
    fn is_secret(&self, given: &str) -> bool {
        let differences = given
            .bytes()
            .zip(self.secret.bytes())
            .fold(0, |all, (a, b)| all | (a ^ b));
        given.len() == self.secret.len() && differences == 0
    }
}
