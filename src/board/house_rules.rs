//! The rules that a board or a family can change. `declaration.rs` declares how each is written.

use strum::{IntoStaticStr, VariantArray};

use super::Face;

/// A draft's faces also say where they were written.
#[derive(Clone, Debug, PartialEq)]
pub struct HouseRules<F = Face> {
    /// How many times the die is thrown for one move.
    pub pick: usize,
    pub overshoot: Overshoot,
    pub jumping: Jumping,
    /// Ascending; `None` lets every face leave the start.
    pub enter: Option<Vec<F>>,
    /// Ascending.
    pub again: Vec<F>,
    pub third_again: ThirdAgain,
    pub bump: bool,
}

impl<F> Default for HouseRules<F> {
    fn default() -> Self {
        Self {
            pick: 1,
            overshoot: Overshoot::default(),
            jumping: Jumping::default(),
            enter: None,
            again: Vec::new(),
            third_again: ThirdAgain::default(),
            bump: false,
        }
    }
}

impl<F> HouseRules<F> {
    /// The same rules, with each list of faces converted. `convert` is told the list's key.
    pub fn with_faces<G>(&self, mut convert: impl FnMut(&str, &[F]) -> Vec<G>) -> HouseRules<G> {
        let Self { pick, overshoot, jumping, third_again, bump, .. } = *self;
        let enter = self.enter.as_ref().map(|faces| convert("enter", faces));
        let again = convert("again", &self.again);
        HouseRules { pick, overshoot, jumping, enter, again, third_again, bump }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Overshoot {
    #[default]
    Stay,
    Win,
    Bounce,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Jumping {
    #[default]
    Chain,
    Once,
    NextTurn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ThirdAgain {
    #[default]
    Play,
    Forfeit,
    Restart,
}
