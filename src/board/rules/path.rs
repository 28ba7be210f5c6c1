//! Where a step takes a marker. The animation, the log and `chance` all read these legs.

use crate::board::{Jump, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    Walk {
        from: Square,
        to: Square,
    },
    /// Up to `off`, and back.
    Bounce {
        from: Square,
        off: Square,
        to: Square,
    },
    Stay {
        on: Square,
        why: Halt,
    },
    /// The marker is picked up, and placed on the start.
    Restart {
        from: Square,
        to: Square,
    },
    Ride(Jump),
}

/// Why a marker does not walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The face is 0, or would go below the first square.
    Nowhere,
    /// The face would pass the goal.
    TooFar,
    /// The face may not leave the start.
    NotEntered,
    Forfeit,
    /// It rides the jump that it was waiting on, in place of rolling.
    Riding,
}

impl Leg {
    pub fn end(self) -> Square {
        match self {
            Self::Walk { to, .. } | Self::Bounce { to, .. } | Self::Restart { to, .. } => to,
            Self::Stay { on, .. } => on,
            Self::Ride(jump) => jump.to,
        }
    }

    /// The square that it lands on. Being placed on one, or not moving, touches nothing.
    pub fn touches(self) -> Option<Square> {
        match self {
            Self::Walk { from, to } | Self::Bounce { from, to, .. } => (to != from).then_some(to),
            Self::Stay { .. } | Self::Restart { .. } => None,
            Self::Ride(jump) => Some(jump.to),
        }
    }
}
