//! The rules that a board or a family can change. `declaration.rs` declares how each is written.

use dashu_ratio::RBig;
use strum::{IntoStaticStr, VariantArray};

use super::sums::Openings;
use super::{Face, Square};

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
    pub meet: Meet,
    pub quiz: Quiz,
    /// The chance of a right answer.
    pub right: RBig,
    /// These three need one die that is a sum.
    pub doubles: bool,
    pub one_die_from: Option<Square>,
    pub opening: Openings,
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
            meet: Meet::default(),
            quiz: Quiz::default(),
            right: RBig::from(3_u8) / RBig::from(4_u8),
            doubles: false,
            one_die_from: None,
            opening: Openings::new(),
        }
    }
}

impl<F> HouseRules<F> {
    /// The same rules, with each list of faces converted. `convert` is told the list's key.
    pub fn with_faces<G>(&self, mut convert: impl FnMut(&str, &[F]) -> Vec<G>) -> HouseRules<G> {
        HouseRules {
            pick: self.pick,
            overshoot: self.overshoot,
            jumping: self.jumping,
            enter: self.enter.as_ref().map(|faces| convert("enter", faces)),
            again: convert("again", &self.again),
            third_again: self.third_again,
            meet: self.meet,
            quiz: self.quiz,
            right: self.right.clone(),
            doubles: self.doubles,
            one_die_from: self.one_die_from,
            opening: self.opening.clone(),
        }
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

/// What happens when a marker lands on a rival.
#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Meet {
    #[default]
    Share,
    Bump,
    Swap,
    Return,
}

/// The jumps that ask a question first.
#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Quiz {
    #[default]
    None,
    Ladders,
    Snakes,
    Both,
}
