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
    Effects,
    Labels,
    Layout,
    Pace,
    Colours,
    Words,
    Decks,
    Questions,
    Die,
    Weights,
    Pick,
    Overshoot,
    Jumping,
    Enter,
    Again,
    ThirdAgain,
    Bump,
    Meet,
    Quiz,
    Right,
    Doubles,
    OneDieFrom,
    Opening,
    MissTurn,
    RollAgain,
    Lose,
    Columns,
    Path,
    Players,
    TurnSeconds,
    QuestionSeconds,
    CardSeconds,
}

impl Key {
    pub fn holds_keys(self) -> bool {
        matches!(self, Self::Rules | Self::Squares | Self::Layout | Self::Pace)
    }

    /// Whether it is a table whose keys are the writer's own.
    pub fn holds_entries(self) -> bool {
        matches!(self, Self::Dice | Self::Decks) || self.holds_lines()
    }

    /// Whether each of those entries is written, and patched, as a line of its own.
    pub fn holds_lines(self) -> bool {
        matches!(self, Self::Effects | Self::Labels | Self::Colours | Self::Words)
    }

    /// Whether it looks at each die of a sum.
    pub fn is_for_sums(self) -> bool {
        matches!(self, Self::Doubles | Self::OneDieFrom | Self::Opening)
    }

    /// Whether it is a rule that a released file could use as a die's name, and that released JSON lacks.
    pub fn is_later_rule(self) -> bool {
        matches!(self, Self::Meet | Self::Quiz | Self::Right) || self.is_for_sums()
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
