//! The matrices that come from a chain's moves, by their names in the textbooks.

use strum::{IntoStaticStr, VariantArray};

/// All moves; those between live states; those that end the game; (I − Q)⁻¹; where a game ends;
/// what Pⁿ tends to, on average; and the moves of the closed classes with time running backwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Part {
    #[default]
    P,
    Q,
    R,
    N,
    NR,
    #[strum(serialize = "limit")]
    Limit,
    #[strum(serialize = "reversed")]
    Reversed,
}

impl Part {
    pub fn has_powers(self) -> bool {
        matches!(self, Self::P | Self::Q)
    }

    /// Whether it takes a solve, and not only a look at the moves.
    pub fn is_solved(self) -> bool {
        matches!(self, Self::N | Self::NR) || self.is_of_the_long_run()
    }

    pub fn is_of_the_long_run(self) -> bool {
        matches!(self, Self::Limit | Self::Reversed)
    }
}
