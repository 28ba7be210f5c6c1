//! A guest, over HTTP on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::console::Console;

/// The flags that open the door on loopback.
pub const DOOR: &str = "--phones --listen 127.0.0.1:0";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub port: u16,
    pub code: String,
}

impl Link {
    pub fn on_screen(screen: &str) -> Option<Self> {
        let (port, rest) = screen.split_once("http://127.0.0.1:")?.1.split_once('/')?;
        let code = rest.split_once('/').filter(|(code, _)| code.len() == 10)?.0;
        Some(Self { port: port.parse().ok()?, code: code.into() })
    }

    pub fn shown_by(console: &mut Console) -> Self {
        console.wait("the address", |screen| Self::on_screen(screen).is_some());
        Self::on_screen(&console.screen()).unwrap()
    }

    pub fn connect(&self) -> std::io::Result<TcpStream> {
        let stream = TcpStream::connect(("127.0.0.1", self.port))?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }
}

pub struct Answer {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub body: String,
}

pub struct Phone {
    pub link: Link,
    pub cookie: String,
    /// The last that it was sent, with its table.
    pub page: Value,
    pub table: Value,
    /// All that it was ever sent.
    pub heard: String,
    connection: Option<BufReader<TcpStream>>,
}

impl Phone {
    pub fn stranger(link: &Link) -> Self {
        let (page, table) = (Value::Null, Value::Null);
        Self {
            link: link.clone(),
            cookie: String::new(),
            page,
            table,
            heard: String::new(),
            connection: None,
        }
    }

    pub fn join(link: &Link) -> Self {
        let mut phone = Self::stranger(link);
        let answer = phone.ask("POST", "join", "");
        assert_eq!(answer.status, 200, "{}", answer.body);
        let cookie = answer.head.split_once("set-cookie: ").unwrap().1;
        phone.cookie = cookie.split_once(';').unwrap().0.into();
        phone.refresh();
        phone
    }

    /// It has given a name, and has been told what comes of that.
    pub fn named(link: &Link, name: &str) -> Self {
        let mut phone = Self::join(link);
        phone.send(name);
        phone
    }

    /// The same guest, with nothing but the cookie.
    pub fn reloaded(&self) -> Self {
        let mut phone = Self { cookie: self.cookie.clone(), ..Self::stranger(&self.link) };
        phone.refresh();
        phone
    }

    /// Without its connection, which would count among the files that a test may have open.
    pub fn hung_up(self) -> Self {
        Self { connection: None, ..self }
    }

    pub fn ask(&mut self, method: &str, file: &str, body: &str) -> Answer {
        let answer = self.try_to_ask(method, file, body).unwrap();
        self.heard.extend([answer.head.as_str(), &answer.body]);
        answer
    }

    fn try_to_ask(&mut self, method: &str, file: &str, body: &str) -> Option<Answer> {
        let Self { link: Link { code, .. }, cookie, .. } = self;
        let length = body.len();
        let request = format!(
            "{method} /{code}/{file} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        // As a browser does, it tries a new connection if the old one has been closed.
        self.exchange(&request).or_else(|| self.exchange(&request))
    }

    pub fn exchange(&mut self, request: &str) -> Option<Answer> {
        let mut connection =
            self.connection.take().or_else(|| self.link.connect().ok().map(BufReader::new))?;
        connection.get_mut().write_all(request.as_bytes()).ok()?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            connection.read_line(&mut head).ok().filter(|&count| count > 0)?;
        }
        let head = head.to_lowercase();
        let length = head.split_once("content-length: ")?.1.lines().next()?.parse().ok()?;
        let mut body = vec![0; length];
        connection.read_exact(&mut body).ok()?;
        self.connection = Some(connection);
        Some(Answer {
            status: head[9..12].parse().ok()?,
            head,
            body: String::from_utf8(body).ok()?,
        })
    }

    fn fetch(&mut self, since: u64) -> Option<()> {
        let answer = self.try_to_ask("GET", &format!("page?since={since}"), "")?;
        self.heard += &answer.body;
        let mut news: Value = serde_json::from_str(&answer.body).ok()?;
        if !news.is_null() {
            (self.page, self.table) = (news["page"].take(), news["table"].take());
        }
        Some(())
    }

    pub fn refresh(&mut self) {
        self.fetch(0).unwrap();
    }

    /// Waits for the next page. `None` once it is shut out.
    pub fn follow(&mut self) -> Option<()> {
        self.fetch(self.page["version"].as_u64()?)
    }

    pub fn wait_until(&mut self, is_met: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_met(self) {
            assert!(Instant::now() < deadline, "no change from {} {}", self.page, self.table);
            self.follow().unwrap();
        }
    }

    /// Waits until its page or its table has these words.
    pub fn expect(&mut self, words: &str) {
        self.wait_until(|phone| format!("{} {}", phone.page, phone.table).contains(words));
    }

    pub fn counter(&self) -> u64 {
        self.page["counter"].as_u64().unwrap()
    }

    pub fn buttons(&self) -> Vec<String> {
        let buttons = self.page["form"]["buttons"].as_array().unwrap();
        buttons.iter().map(|button| button["label"].as_str().unwrap().into()).collect()
    }

    /// Gives the status.
    pub fn tap(&mut self, counter: u64, reply: Value) -> u16 {
        self.ask("POST", "tap", &json!({ "counter": counter, "reply": reply }).to_string()).status
    }

    pub fn reply(&mut self, reply: Value) {
        let counter = self.counter();
        assert_eq!(self.tap(counter, reply), 200, "{}", self.page);
        self.wait_until(|phone| phone.counter() > counter);
    }

    pub fn send(&mut self, text: &str) {
        self.wait_until(|phone| !phone.page["form"]["field"].is_null());
        self.reply(json!({ "text": text }));
    }

    /// Waits for the button, presses it, and waits for the page that follows.
    pub fn press(&mut self, label: &str) {
        self.refresh();
        self.wait_until(|phone| phone.buttons().contains(&label.into()));
        self.reply(json!({ "button": self.buttons().iter().position(|other| other == label) }));
    }
}
