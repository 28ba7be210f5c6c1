//! The keys of a board file.

use strum::{IntoStaticStr, VariantArray};

use crate::named::Named;

/// In the order in which a file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Key {
    Format,
    Name,
    Description,
    Goal,
    First,
    Start,
    Ladders,
    Snakes,
    Chutes,
    Jumps,
    Dice,
    Rules,
    Squares,
    Layout,
    Die,
    Weights,
    Pick,
    Overshoot,
    Jumping,
    Enter,
    Again,
    ThirdAgain,
    Bump,
    MissTurn,
    RollAgain,
    Lose,
    Columns,
    Path,
}

impl Key {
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
