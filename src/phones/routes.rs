//! What each request gets. A page only ever asks for what lies beside it, so a proxy may put any
//! path before the code.

use std::convert::Infallible;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use serde::Deserialize;
use tokio::time::{sleep, timeout};

use super::gate::SharedGate;
use super::page::Reply;
use crate::play::game::player::GuestId;

/// The time that a request's head may take to arrive, and then its body.
pub const ARRIVAL: Duration = Duration::from_secs(10);
const LONGEST_BODY: usize = 1 << 10;
/// How long a request waits for a change. Proxies give up after half a minute or more.
const LONG_POLL: Duration = Duration::from_secs(20);
/// Every refusal takes this long, which slows floods and guesses.
const REFUSING: Duration = Duration::from_millis(200);

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const TEXT: &str = "text/plain; charset=utf-8";
const SVG: &str = "image/svg+xml";
const FILES: [(&str, &str, &str); 4] = [
    ("", "text/html; charset=utf-8", include_str!("../../assets/phone/index.html")),
    ("style.css", "text/css; charset=utf-8", include_str!("../../assets/phone/style.css")),
    ("script.js", "text/javascript; charset=utf-8", include_str!("../../assets/phone/script.js")),
    ("icon.svg", SVG, include_str!("../../assets/phone/icon.svg")),
];

type Answer = Response<Full<Bytes>>;
/// With words for the guest.
type Refusal = (StatusCode, String);

#[derive(Deserialize)]
struct Tap {
    counter: u64,
    reply: Reply,
}

pub struct Visit {
    request: Request<Incoming>,
    gate: SharedGate,
    /// Cookies know nothing of ports, so the name has it.
    cookie: String,
    /// Empty for a stranger.
    secret: String,
}

fn respond(kind: &str, body: impl Into<Bytes>) -> Answer {
    let mut answer = Response::new(Full::new(body.into()));
    set(&mut answer, header::CONTENT_TYPE, kind);
    set(&mut answer, header::CONTENT_SECURITY_POLICY, POLICY);
    set(&mut answer, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    set(&mut answer, header::REFERRER_POLICY, "no-referrer");
    set(&mut answer, header::CACHE_CONTROL, "no-store");
    answer
}

fn set(answer: &mut Answer, name: HeaderName, value: &str) {
    if let Ok(value) = HeaderValue::from_str(value) {
        answer.headers_mut().insert(name, value);
    }
}

fn refusal(status: StatusCode) -> Refusal {
    (status, status.canonical_reason().unwrap_or_default().into())
}

/// The timer counts in milliseconds, so even no time at all would take one.
async fn wait(time: Duration) {
    if !time.is_zero() {
        sleep(time).await;
    }
}

impl Visit {
    pub fn new(request: Request<Incoming>, gate: SharedGate, port: u16) -> Self {
        let mut visit =
            Self { request, gate, cookie: format!("ladders-{port}="), secret: String::new() };
        let secret =
            visit.listed(header::COOKIE, ';').find_map(|pair| pair.strip_prefix(&visit.cookie));
        visit.secret = secret.unwrap_or_default().into();
        visit
    }

    /// The items of a header that is a list.
    fn listed(&self, name: HeaderName, separator: char) -> impl Iterator<Item = &str> {
        let values = self.request.headers().get_all(name).into_iter();
        // Another site's cookie on the same host may not be ASCII.
        let texts = values.filter_map(|value| str::from_utf8(value.as_bytes()).ok());
        texts.flat_map(move |text| text.split(separator)).map(str::trim)
    }

    pub fn guest(&self) -> Option<GuestId> {
        self.gate.lock().pass(&self.secret).map(|pass| pass.id)
    }

    pub async fn answer(self, delay: Duration) -> Result<Answer, Infallible> {
        wait(delay).await;
        let (status, words) = match self.route().await {
            Ok(answer) => return Ok(answer),
            Err(refusal) => refusal,
        };
        sleep(REFUSING).await;
        let mut answer = respond(TEXT, words);
        *answer.status_mut() = status;
        Ok(answer)
    }

    async fn route(self) -> Result<Answer, Refusal> {
        let path = self.request.uri().path().to_owned();
        let mut parts = path.rsplit('/');
        let (file, code) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        if self.gate.lock().admits(file, &self.secret) {
            let mut answer = respond(TEXT, "");
            *answer.status_mut() = StatusCode::FOUND;
            set(&mut answer, header::LOCATION, &format!("{file}/"));
            return Ok(answer);
        }
        if !self.gate.lock().admits(code, &self.secret) {
            return Err(refusal(StatusCode::NOT_FOUND));
        }
        match (self.request.method(), file) {
            (&Method::POST, "join") => self.join().await,
            (&Method::POST, "tap") => self.tap().await,
            (&Method::GET, "page") => self.page().await,
            (&Method::GET | &Method::HEAD, _) => {
                match FILES.iter().find(|(name, ..)| *name == file) {
                    Some(&(_, kind, text)) => Ok(respond(kind, text)),
                    None => self.board(file).await.ok_or(refusal(StatusCode::NOT_FOUND)),
                }
            }
            _ => Err(refusal(StatusCode::NOT_FOUND)),
        }
    }

    async fn join(self) -> Result<Answer, Refusal> {
        let mut answer = respond(TEXT, "");
        if self.guest().is_none() {
            let turn = self.gate.lock().queue_to_join();
            wait(turn.ok_or(refusal(StatusCode::TOO_MANY_REQUESTS))?).await;
            let secret =
                self.gate.lock().join().map_err(|why| (StatusCode::FORBIDDEN, why.brief()))?;
            // It holds for every path, so that a guest who scans a later code is still known.
            let cookie =
                format!("{}{secret}; Path=/; Max-Age=172800; HttpOnly; SameSite=Lax", self.cookie);
            set(&mut answer, header::SET_COOKIE, &cookie);
        }
        Ok(answer)
    }

    /// The guest's page, as soon as it is not the version that they have.
    async fn page(self) -> Result<Answer, Refusal> {
        let query = self.request.uri().query().and_then(|query| query.strip_prefix("since="));
        let since: u64 = query.and_then(|number| number.parse().ok()).unwrap_or(0);
        let held = self
            .gate
            .lock()
            .pass(&self.secret)
            .map(|pass| (pass.sent.clone(), pass.waiting.clone()));
        let (mut sent, _waiting) = held.ok_or(refusal(StatusCode::UNAUTHORIZED))?;
        match timeout(LONG_POLL, sent.wait_for(|sent| sent.version != since)).await {
            Ok(Ok(sent)) => Ok(respond("application/json", sent.json())),
            Ok(Err(_)) => Err(refusal(StatusCode::NOT_FOUND)),
            Err(_) => Ok(respond("application/json", "null")),
        }
    }

    async fn tap(self) -> Result<Answer, Refusal> {
        self.guest().ok_or(refusal(StatusCode::UNAUTHORIZED))?;
        let arriving = Limited::new(self.request.into_body(), LONGEST_BODY).collect();
        let body =
            timeout(ARRIVAL, arriving).await.map_err(|_| refusal(StatusCode::REQUEST_TIMEOUT))?;
        let body = body.map_err(|_| refusal(StatusCode::PAYLOAD_TOO_LARGE))?.to_bytes();
        let Tap { counter, reply } =
            serde_json::from_slice(&body).map_err(|_| refusal(StatusCode::BAD_REQUEST))?;
        let turn = self.gate.lock().pass(&self.secret).map(|pass| pass.taps.take());
        wait(turn.unwrap_or_default()).await;
        let is_taken = self.gate.lock().tap(&self.secret, counter, reply);
        if is_taken { Ok(respond(TEXT, "")) } else { Err(refusal(StatusCode::CONFLICT)) }
    }

    /// A picture of the board that is on the guest's page.
    async fn board(self, file: &str) -> Option<Answer> {
        let board = self.gate.lock().pass(&self.secret)?.sent.borrow().page.table.clone()?.board;
        let is_dark = [false, true].into_iter().find(|&is_dark| board.file(is_dark) == file)?;
        let svg = tokio::task::spawn_blocking(move || board.svg(is_dark)).await.ok()??;
        let deflates = self.listed(header::ACCEPT_ENCODING, ',').any(|name| name == "deflate");
        let mut answer = respond(SVG, if deflates { svg.deflated } else { svg.plain });
        if deflates {
            set(&mut answer, header::CONTENT_ENCODING, "deflate");
        }
        set(&mut answer, header::CACHE_CONTROL, "private, max-age=86400");
        Some(answer)
    }
}
