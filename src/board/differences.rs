//! How one board differs from another, in words.

use super::Board;
use super::file::key::Key;
use crate::base::named::Named;
use crate::base::text::clip;

const LONGEST_VALUE: usize = 30;

impl Board {
    /// What going from this board to `new` does: "sets goal to 40", "removes the snake from 9 to 2".
    pub(crate) fn differences(&self, new: &Self) -> Vec<String> {
        let mut told = Vec::new();
        for key in Key::all() {
            let name = key.name();
            // What is not written only follows other keys. The usual die is named all the same.
            let follows = key != Key::Die && key.of(self).written() == key.of(new).written();
            match (self.told(key), new.told(key)) {
                _ if follows || key.of(self).typed == key.of(new).typed => {}
                (_, Some(value)) => told.push(format!("sets {name} to {value}")),
                (Some(value), None) => told.push(format!("removes {name} ({value})")),
                (None, None) => {}
            }
        }
        for (verb, board, other) in [("removes", self, new), ("adds", new, self)] {
            let own = board.jumps.iter().filter(|jump| other.jumps.binary_search(jump).is_err());
            told.extend(own.map(|jump| format!("{verb} {jump}")));
        }
        let parts = [
            ("the words on squares", self.labels != new.labels),
            ("the colours", self.colours != new.colours),
            ("the printed words", self.words != new.words),
            ("the effects", self.effects != new.effects),
            ("the cards", self.decks != new.decks),
            ("the questions", self.questions != new.questions),
        ];
        told.extend(
            parts.iter().filter(|(_, differs)| *differs).map(|(part, _)| format!("changes {part}")),
        );
        told
    }

    /// `None` where the board has nothing for the key.
    fn told(&self, key: Key) -> Option<String> {
        let setting = key.of(self);
        let has_some = !["", "no", "none"].contains(&setting.typed.as_str());
        has_some.then(|| clip(&setting.shown(), LONGEST_VALUE))
    }
}
