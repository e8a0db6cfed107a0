//! Keeping out everyone but the person's own page.
//!
//! Any web site can make a browser send requests to 127.0.0.1, and any user of the machine can
//! connect there. So a request must have our `Host`, which defeats DNS rebinding; no `Origin` but
//! ours; and the secret token as the first folder of its path.
//!
//! Another user may also take the port while the server is stopped. So a page that reconnects
//! asks first for proof that the server knows the token, and only then sends that.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use constant_time_eq::constant_time_eq;
use hmac_sha256::HMAC;
use tempfile::NamedTempFile;

use super::Peer;

/// The one socket that needs no token. The query is its challenge.
pub const PROOF_PATH: &str = "/proof";
const TOKEN_FILE: &str = "web-token";
const TOKEN_HEADING: &str = "twofold-web-token 1\n";
const TOKEN_DIGITS: usize = 32;

/// No CORS header is ever sent. `index.html` repeats the policy for hosts that send none.
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-cache"),
];

pub struct Guard {
    pub port: u16,
    pub token: String,
}

impl Guard {
    /// The port is signed too, or one on another port could be made to answer for this.
    pub fn proof(&self, challenge: &str) -> String {
        BASE64_STANDARD.encode(HMAC::mac(format!("{} {challenge}", self.port), &self.token))
    }

    fn is_our_host(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }

    fn refusal(&self, peer: Peer, request: &Request) -> Option<&'static str> {
        let text =
            |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let is_our_origin = |origin: &str| {
            origin.strip_prefix("http://").is_some_and(|host| self.is_our_host(host))
        };
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        // A browser names no origin for a page that is typed in, but always for a WebSocket.
        let needs_origin = request.headers().contains_key(header::UPGRADE);
        if peer.is_another_user {
            Some("Twofold answers only the user who started it.\n")
        } else if !text(header::HOST).is_some_and(|host| self.is_our_host(host)) {
            Some("Twofold answers only at 127.0.0.1 and localhost.\n")
        } else if text(header::ORIGIN).map_or(needs_origin, |origin| !is_our_origin(origin)) {
            Some("Twofold answers only its own page.\n")
        } else if needs_origin && request.uri().path() == PROOF_PATH {
            None
        } else if !constant_time_eq(token.as_bytes(), self.token.as_bytes()) {
            Some("Open the whole address that `twofold web` has printed.\n")
        } else {
            None
        }
    }
}

pub async fn check(
    State(guard): State<Arc<Guard>>,
    ConnectInfo(peer): ConnectInfo<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.refusal(peer, &request) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

pub fn new_token() -> Result<String> {
    let mut bytes = [0; TOKEN_DIGITS / 2];
    getrandom::fill(&mut bytes)
        .map_err(|cause| anyhow!("the system gives no random numbers: {cause}"))?;
    Ok(format!("{:0TOKEN_DIGITS$x}", u128::from_le_bytes(bytes)))
}

/// The token of the last start, so that an open page and a bookmark go on working.
pub fn lasting_token(folder: &Path) -> Result<String> {
    let path = folder.join(TOKEN_FILE);
    let kept = fs::read_to_string(&path).unwrap_or_default();
    let is_token = |text: &&str| {
        text.len() == TOKEN_DIGITS && text.bytes().all(|digit| digit.is_ascii_hexdigit())
    };
    if let Some(token) = kept.strip_prefix(TOKEN_HEADING).map(str::trim).filter(is_token) {
        return Ok(token.to_owned());
    }
    let token = new_token()?;
    let keep = || -> Result<()> {
        // Only its owner may read a temporary file.
        let mut file = NamedTempFile::new_in(folder)?;
        writeln!(file, "{TOKEN_HEADING}{token}")?;
        file.persist(&path)?;
        Ok(())
    };
    keep().with_context(|| format!("cannot write {}", path.display()))?;
    Ok(token)
}
