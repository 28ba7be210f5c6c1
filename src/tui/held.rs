//! Telling a key that is held down from one that is pressed again.
//!
//! Most terminals send the two alike. A held key comes once, again after a delay, and then in
//! quick succession, so its second coming is known for a repeat only when the third follows.

use std::time::{Duration, Instant};

use crossterm::event::KeyEvent;

/// Repeats come closer together than this, and a finger's presses do not.
const REPEAT: Duration = Duration::from_millis(110);
/// The longest delay before the first repeat.
const DELAY: Duration = Duration::from_millis(1100);

#[derive(Default)]
pub struct HeldKeys {
    last: Option<(KeyEvent, Instant)>,
    /// A press that may be a first repeat, and when it is taken for a true one.
    waiting: Option<(KeyEvent, Instant)>,
}

impl HeldKeys {
    /// The keys to act on now. One that `must_be_pressed` does nothing by being held.
    pub fn hear(&mut self, key: KeyEvent, must_be_pressed: bool, now: Instant) -> Vec<KeyEvent> {
        let last = self.last.replace((key, now)).filter(|&(last, _)| last == key);
        let waiting = self.waiting.take().map(|(waiting, _)| waiting);
        match last.map(|(_, then)| now - then) {
            Some(gap) if must_be_pressed && gap < DELAY => {
                self.waiting = (gap >= REPEAT).then_some((key, now + REPEAT));
                Vec::new()
            }
            _ => waiting.into_iter().chain([key]).collect(),
        }
    }

    pub fn due(&self) -> Option<Instant> {
        self.waiting.map(|(_, due)| due)
    }

    /// The press that waited, once no repeat has followed it.
    pub fn take_due(&mut self, now: Instant) -> Option<KeyEvent> {
        self.waiting.take_if(|(_, due)| *due <= now).map(|(key, _)| key)
    }
}
