//! Who may come in, and how often they may ask. Both threads look at it, each only for a moment.

use std::collections::HashMap;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::page::{Reply, Sent};
use crate::base::limits::GUESTS;
use crate::base::text::printable;
use crate::play::game::player::GuestId;
use crate::{Error, Result};

/// None of them can be mistaken for another. Ten hold 49 bits.
const SIGNS: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
const CODE_SIGNS: usize = 10;
const SECRET_SIGNS: usize = 26;
const LONGEST_TEXT: usize = 60;
/// A phone that is awake asks again at once, so one that has not for this long is away.
pub const AWAY_AFTER: Duration = Duration::from_secs(4);

/// What the server's thread tells the screens'.
pub enum News {
    Came(GuestId, watch::Sender<Sent>),
    Away(GuestId, bool),
    Tapped(GuestId, u64, Reply),
}

/// Spaces things out, once a burst of them has gone through.
pub struct Pace {
    gap: Duration,
    burst: u32,
    next: Instant,
}

impl Pace {
    pub fn new(each_second: u32, burst: u32) -> Self {
        Self { gap: Duration::from_secs(1) / each_second, burst, next: Instant::now() }
    }

    /// Takes the next place, and gives how long it is until then.
    pub fn take(&mut self) -> Duration {
        let now = Instant::now();
        self.next = self.next.max(now) + self.gap;
        self.next.saturating_duration_since(now + self.gap * self.burst)
    }

    /// How long the last to have taken a place must still wait.
    fn backlog(&self) -> Duration {
        self.next.saturating_duration_since(Instant::now() + self.gap * self.burst)
    }
}

/// A guest, as the server knows them.
pub struct Pass {
    pub id: GuestId,
    pub sent: watch::Receiver<Sent>,
    /// Each request that waits for a change holds a copy.
    pub waiting: Arc<()>,
    pub taps: Pace,
    /// The counter of the last tap that was taken.
    tapped: Option<u64>,
    seen: Instant,
    is_away: bool,
}

pub struct Gate {
    /// The last is the present one. The others still work for those who have joined.
    codes: Vec<String>,
    pub is_locked: bool,
    /// By their secrets.
    passes: HashMap<String, Pass>,
    joins: Pace,
    news: Sender<News>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

#[derive(Clone)]
pub struct SharedGate(Arc<Mutex<Gate>>);

impl SharedGate {
    pub fn new(gate: Gate) -> Self {
        Self(Arc::new(Mutex::new(gate)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Gate> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn random_word(length: usize) -> Result<String> {
    let failed = |error| Error::refused(format!("the system gave no random numbers: {error}"));
    let sign = |number: u64| char::from(SIGNS[(number % SIGNS.len() as u64) as usize]);
    (0..length).map(|_| getrandom::u64().map(sign).map_err(failed)).collect()
}

impl Gate {
    pub fn new(news: Sender<News>, wake: Arc<dyn Fn() + Send + Sync>) -> Result<Self> {
        let codes = vec![random_word(CODE_SIGNS)?];
        Ok(Self {
            codes,
            is_locked: false,
            passes: HashMap::new(),
            joins: Pace::new(100, 100),
            news,
            wake,
        })
    }

    pub fn code(&self) -> &str {
        &self.codes[self.codes.len() - 1]
    }

    /// A phone's keyboard may have put capitals in the code.
    pub fn admits(&self, code: &str, secret: &str) -> bool {
        let is_it = |known: &str| known.eq_ignore_ascii_case(code);
        is_it(self.code())
            || (self.passes.contains_key(secret) && self.codes.iter().any(|old| is_it(old)))
    }

    fn tell(&self, news: News) {
        if self.news.send(news).is_ok() {
            (self.wake)();
        }
    }

    /// That of a guest who has just been heard from.
    pub fn pass(&mut self, secret: &str) -> Option<&mut Pass> {
        let pass = self.passes.get_mut(secret)?;
        pass.seen = Instant::now();
        if std::mem::take(&mut pass.is_away) {
            let back = News::Away(pass.id, false);
            self.tell(back);
        }
        self.passes.get_mut(secret)
    }

    /// How long a newcomer waits for their turn to join; `None` if too many are waiting.
    pub fn queue_to_join(&mut self) -> Option<Duration> {
        (self.joins.backlog() < Duration::from_secs(3)).then(|| self.joins.take())
    }

    /// Gives the newcomer's secret.
    pub fn join(&mut self) -> Result<String> {
        if self.is_locked {
            return Err(Error::refused("The host has locked the door. Ask them to unlock it."));
        }
        if self.passes.len() as u64 >= GUESTS.most {
            return Err(Error::refused(format!(
                "There is no room: {} guests have joined.",
                GUESTS.most
            )));
        }
        let secret = random_word(SECRET_SIGNS)?;
        let id = GuestId::next();
        let (sender, sent) = watch::channel(Sent::default());
        let pass = Pass {
            id,
            sent,
            waiting: Arc::default(),
            taps: Pace::new(25, 10),
            tapped: None,
            seen: Instant::now(),
            is_away: false,
        };
        self.passes.insert(secret.clone(), pass);
        self.tell(News::Came(id, sender));
        Ok(secret)
    }

    pub fn remove(&mut self, id: GuestId) -> Result<()> {
        self.codes.push(random_word(CODE_SIGNS)?);
        self.passes.retain(|_, pass| pass.id != id);
        Ok(())
    }

    /// Passes a tap on if it is the first reply to the guest's present form. Gives whether it was.
    pub fn tap(&mut self, secret: &str, counter: u64, reply: Reply) -> bool {
        let Some(pass) = self.passes.get_mut(secret) else { return false };
        let sent = pass.sent.borrow();
        let reply = match reply {
            _ if counter != sent.counter || pass.tapped == Some(counter) => return false,
            Reply::Button(place) if place < sent.page.form.buttons.len() => Reply::Button(place),
            Reply::Text(text) if sent.page.form.field.is_some() && !text.trim().is_empty() => {
                Reply::Text(printable(text.trim()).chars().take(LONGEST_TEXT).collect())
            }
            _ => return false,
        };
        drop(sent);
        pass.tapped = Some(counter);
        let tapped = News::Tapped(pass.id, counter, reply);
        self.tell(tapped);
        true
    }

    pub fn notice_who_is_away(&mut self) {
        let mut gone = Vec::new();
        for pass in self.passes.values_mut() {
            if Arc::strong_count(&pass.waiting) > 1 {
                pass.seen = Instant::now();
            } else if !pass.is_away && pass.seen.elapsed() > AWAY_AFTER {
                pass.is_away = true;
                gone.push(pass.id);
            }
        }
        for id in gone {
            self.tell(News::Away(id, true));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_has_48_bits_and_a_secret_128() {
        let bits = |signs: usize| signs as f64 * (SIGNS.len() as f64).log2();
        assert!(bits(CODE_SIGNS) >= 48.0 && bits(SECRET_SIGNS) >= 128.0);
        assert_ne!(random_word(CODE_SIGNS).unwrap(), random_word(CODE_SIGNS).unwrap());
    }

    #[test]
    fn a_pace_lets_a_burst_through_and_then_makes_each_wait_longer() {
        let mut pace = Pace { gap: Duration::from_secs(3600), burst: 3, next: Instant::now() };
        let hours = [(); 6].map(|()| (pace.take().as_secs_f64() / 3600.0).round());
        assert_eq!(hours, [0.0, 0.0, 0.0, 1.0, 2.0, 3.0]);
    }
}
