//! The die: how it was written, and the exact chance of each face.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::Face;
use crate::base::limits::DICE;
use crate::base::text::{counted, joined};
use crate::markov::{Law, whole_numbers};

#[derive(Clone, Debug, PartialEq)]
pub enum DieShape {
    /// The sum of `count` dice, each numbered from 1.
    Dice {
        count: u32,
        sides: u32,
    },
    Faces(Vec<Face>),
}

impl Default for DieShape {
    fn default() -> Self {
        Self::Dice { count: 1, sides: 6 }
    }
}

impl DieShape {
    /// The faces in the order in which weights go with them.
    pub fn listed(&self) -> Vec<Face> {
        match *self {
            Self::Dice { count, sides } => (count as Face..=(count * sides) as Face).collect(),
            Self::Faces(ref faces) => faces.clone(),
        }
    }

    pub fn is_sum(&self) -> bool {
        matches!(self, Self::Dice { count: 2.., .. })
    }

    /// In how many ways each listed face comes up.
    fn ways(&self) -> Vec<UBig> {
        match *self {
            Self::Dice { count, sides } => {
                ways_by_count(sides).nth(count as usize).unwrap_or_default()
            }
            Self::Faces(ref faces) => vec![UBig::ONE; faces.len()],
        }
    }
}

/// For no dice, then one, two and so on: the ways to make each total, from the lowest.
pub fn ways_by_count(sides: u32) -> impl Iterator<Item = Vec<UBig>> {
    let more = move |ways: &Vec<UBig>| Some(with_another_die(ways, sides as usize));
    std::iter::successors(Some(vec![UBig::ONE]), more)
}

/// The ways to make each total with one more die: a sliding sum over the ways without it.
fn with_another_die(ways: &[UBig], sides: usize) -> Vec<UBig> {
    let mut window = UBig::ZERO;
    let slide = |total: usize| {
        window += ways.get(total).unwrap_or(&UBig::ZERO);
        if total >= sides {
            window -= &ways[total - sides];
        }
        window.clone()
    };
    (0..ways.len() + sides - 1).map(slide).collect()
}

/// What came up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rolled {
    pub face: Face,
    /// Each die of a sum, where those are known.
    pub dice: Vec<Face>,
}

impl Rolled {
    pub fn of_dice(dice: Vec<Face>) -> Self {
        Self { face: dice.iter().sum(), dice }
    }
}

impl From<Face> for Rolled {
    fn from(face: Face) -> Self {
        Self { face, dice: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Die {
    /// Only one of a board's `[dice]` has a name.
    pub name: Option<String>,
    pub shape: DieShape,
    pub weights: Option<Vec<RBig>>,
    /// The different faces that can come up, ascending.
    pub faces: Vec<Face>,
    /// Their chances.
    pub law: Law,
    /// One of its dice, if it is a sum.
    part: Option<Box<Die>>,
}

impl Die {
    /// `weights` must be one to a face, none negative and one at least positive.
    pub fn new(name: Option<String>, shape: DieShape, weights: Option<Vec<RBig>>) -> Self {
        let listed_shares =
            weights.as_deref().map_or_else(|| shape.ways(), |weights| whole_numbers(weights).0);
        let mut merged = BTreeMap::<Face, UBig>::new();
        for (face, share) in shape.listed().into_iter().zip(listed_shares) {
            *merged.entry(face).or_default() += share;
        }
        merged.retain(|_, share| !share.is_zero());
        let (faces, shares): (Vec<_>, Vec<_>) = merged.into_iter().unzip();
        let part = match shape {
            // With a name, one of two sides is not taken for a coin.
            DieShape::Dice { count: 2.., sides } => {
                let name = name.clone().or((sides == 2).then(|| "d2".into()));
                Some(Self::new(name, DieShape::Dice { count: 1, sides }, None).into())
            }
            _ => None,
        };
        Self { name, shape, weights, faces, law: Law::new(shares), part }
    }

    pub fn has(&self, face: Face) -> bool {
        self.faces.binary_search(&face).is_ok()
    }

    /// Whether the two have the same faces with the same chances.
    pub fn is_like(&self, other: &Self) -> bool {
        self.faces == other.faces && self.law.chances() == other.law.chances()
    }

    /// Its name, or else its spelling.
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.spelling())
    }

    /// Among other dice, one of two faces shows numbers as they do.
    pub fn is_coin(&self) -> bool {
        self.faces.len() == 2 && self.name.is_none()
    }

    /// "3", or "heads" on a coin.
    pub fn face_name(&self, face: Face) -> String {
        match self.faces[..] {
            [_, heads] if self.is_coin() && face == heads => "heads".into(),
            [tails, _] if self.is_coin() && face == tails => "tails".into(),
            _ => face.to_string(),
        }
    }

    /// The face that a player means by `word`: its number, or the side of a coin.
    pub fn face_named(&self, word: &str) -> Option<Face> {
        let word = word.trim().to_lowercase();
        let is_side =
            |face| self.is_coin() && !word.is_empty() && self.face_name(face).starts_with(&word);
        self.faces.iter().copied().find(|&face| word.parse() == Ok(face) || is_side(face))
    }

    /// The same, or each die of a sum, as in `3+4`.
    pub fn rolled_named(&self, word: &str) -> Option<Rolled> {
        if let Some(face) = self.face_named(word) {
            return Some(face.into());
        }
        let dice = word.split('+').map(|die| die.trim().parse::<u16>().ok().map(Face::from));
        let rolled = Rolled::of_dice(dice.take(DICE.most as usize + 1).collect::<Option<_>>()?);
        self.can_show(&rolled).then_some(rolled)
    }

    pub fn can_show(&self, Rolled { face, dice }: &Rolled) -> bool {
        match (&self.part, &self.shape) {
            _ if dice.is_empty() => self.has(*face),
            (Some(part), &DieShape::Dice { count, .. }) => {
                dice.len() == count as usize && dice.iter().all(|&die| part.has(die))
            }
            _ => false,
        }
    }

    /// One of its dice, which is itself unless it is a sum.
    pub fn one(&self) -> &Self {
        self.part.as_deref().unwrap_or(self)
    }

    /// How many dice are thrown.
    pub fn count(&self) -> usize {
        if let DieShape::Dice { count, .. } = self.shape { count as usize } else { 1 }
    }

    /// "6 sides", or "faces 0,9".
    pub fn in_words(&self) -> String {
        match &self.shape {
            _ if self.is_coin() => format!("coin: {}", joined(&self.faces, " or ")),
            DieShape::Dice { count: 1, sides } => counted(*sides as u64, "side"),
            DieShape::Dice { count, sides } => format!("{count} of {sides} sides"),
            DieShape::Faces(faces) => format!("faces {}", joined(faces, ",")),
        }
    }

    /// "d6", "2d6" or "-1,1": the die as `--die` takes it.
    pub fn spelling(&self) -> String {
        match &self.shape {
            DieShape::Dice { count: 1, sides } => format!("d{sides}"),
            DieShape::Dice { count, sides } => format!("{count}d{sides}"),
            DieShape::Faces(faces) if faces.len() == 1 => format!("{},", faces[0]),
            DieShape::Faces(faces) => joined(faces, ","),
        }
    }
}
