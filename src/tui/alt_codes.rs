//! Letters that are typed on Windows by their number, with Alt held.
//!
//! crossterm gives such a letter as a key that is let go without having been pressed.

use crossterm::event::{KeyCode, KeyEvent};

#[derive(Default)]
pub struct AltCodes {
    down: Vec<KeyCode>,
}

impl AltCodes {
    /// `key` itself or, for an Alt code, a press of its letter.
    pub fn hear(&mut self, key: KeyEvent) -> KeyEvent {
        let place = self.down.iter().position(|&code| code == key.code);
        if !key.is_release() {
            self.down.extend(place.is_none().then_some(key.code));
        } else if !self.down.is_empty() {
            // A key comes up under another name if Shift was let go before it.
            self.down.remove(place.unwrap_or(0));
        } else if key.code.as_char().is_some_and(needs_a_code) {
            return key.code.into();
        }
        key
    }
}

/// An accent's dead key, and the last keys of the command that began the program, also come up
/// with no press.
fn needs_a_code(letter: char) -> bool {
    !letter.is_ascii() && (letter.is_lowercase() || letter.is_uppercase())
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEventKind, KeyModifiers};

    use super::*;

    #[test]
    fn an_alt_code_is_typed_and_no_other_release_is() {
        let cases = [
            ("+a -a -ñ +a -a -Ñ", "añaÑ"),
            ("+é +é -é -é", "ééé"),
            ("+2 +0 -é -à", "20"),
            ("+ü +ö -ü -ö", "üö"),
            ("-s -´ +é -e", "é"),
        ];
        for (events, expected) in cases {
            let mut codes = AltCodes::default();
            let mut typed = String::new();
            for event in events.split(' ') {
                let (sign, letter) = event.split_at(1);
                let kind = if sign == "+" { KeyEventKind::Press } else { KeyEventKind::Release };
                let code = KeyCode::Char(letter.parse().unwrap());
                let key = codes.hear(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind));
                typed.extend(key.code.as_char().filter(|_| key.is_press()));
            }
            assert_eq!(typed, expected, "{events}");
        }
    }
}
