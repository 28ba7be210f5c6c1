//! The keys of a board file, and the table that each belongs in.

use super::{Named, named};

named!(Key {
    Format = "format",
    Name = "name",
    Description = "description",
    Goal = "goal",
    First = "first",
    Start = "start",
    Ladders = "ladders",
    Snakes = "snakes",
    Chutes = "chutes",
    Jumps = "jumps",
    Rules = "rules",
    Squares = "squares",
    Layout = "layout",
    Die = "die",
    Weights = "weights",
    Overshoot = "overshoot",
    Jumping = "jumping",
    Enter = "enter",
    Again = "again",
    ThirdAgain = "third_again",
    Bump = "bump",
    MissTurn = "miss_turn",
    RollAgain = "roll_again",
    Lose = "lose",
    Columns = "columns",
    Path = "path",
});

impl Key {
    /// The table that holds this key; `None` is the top of the file.
    pub fn table(self) -> Option<Self> {
        use Key::*;
        match self {
            Die | Weights | Overshoot | Jumping | Enter | Again | ThirdAgain | Bump => Some(Rules),
            MissTurn | RollAgain | Lose => Some(Squares),
            Columns | Path => Some(Layout),
            _ => None,
        }
    }

    pub fn holds_keys(self) -> bool {
        matches!(self, Self::Rules | Self::Squares | Self::Layout)
    }

    pub fn holds_jumps(self) -> bool {
        matches!(self, Self::Ladders | Self::Snakes | Self::Chutes | Self::Jumps)
    }

    /// The key that someone who wrote the unknown `word` probably meant.
    pub fn guess(word: &str) -> Option<Self> {
        match crate::text::folded(word).as_str() {
            "size" | "end" | "finish" | "last" | "target" => Some(Self::Goal),
            "title" => Some(Self::Name),
            "sides" | "faces" => Some(Self::Die),
            "width" | "cols" => Some(Self::Columns),
            "slides" => Some(Self::Snakes),
            _ => crate::text::nearest(word, Self::names()).and_then(Self::named),
        }
    }
}
