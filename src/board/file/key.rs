//! The keys of a board file.

use strum::{IntoStaticStr, VariantArray};

use crate::board::JumpKind;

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
    Last,
    Ladders,
    Snakes,
    Chutes,
    Jumps,
    Dice,
    Rules,
    Squares,
    Labels,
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

    pub(super) fn jump_kind(self) -> Option<JumpKind> {
        match self {
            Self::Ladders => Some(JumpKind::Ladder),
            Self::Snakes | Self::Chutes => Some(JumpKind::Snake),
            _ => None,
        }
    }
}
