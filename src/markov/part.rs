//! The parts of an absorbing chain's matrix, by their names in the textbooks.

use strum::{IntoStaticStr, VariantArray};

/// All moves; those between live states; those that end the game; (I − Q)⁻¹; and where a game ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Part {
    #[default]
    P,
    Q,
    R,
    N,
    NR,
}

impl Part {
    pub fn has_powers(self) -> bool {
        matches!(self, Self::P | Self::Q)
    }

    /// Whether it takes a solve, and not only a look at the moves.
    pub fn is_solved(self) -> bool {
        matches!(self, Self::N | Self::NR)
    }
}
