//! A board as it was written, not yet checked. Files, flags and the editor all make one.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use dashu_ratio::RBig;

use super::dice::WrittenDie;
use super::key::Key;
use super::value::Value;
use crate::base::report::{Fault, Place};
use crate::base::source::Source;
use crate::base::word::At;
use crate::board::colours::Colours;
use crate::board::die::DieShape;
use crate::board::effects::{Card, Effect, QuizQuestion};
use crate::board::label::Label;
use crate::board::pace::Pace;
use crate::board::words::Phrasebook;
use crate::board::{Board, Face, HouseRules, Jump, JumpKind, Path, Special, Square};

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub source: Arc<Source>,
    /// What could not be read.
    pub faults: Vec<Fault>,
    /// What was read, but perhaps not as it was meant.
    pub doubts: Vec<Fault>,
    /// Keys whose value could not be read; no further fault is based on them.
    pub(super) unread: Vec<Key>,
    /// Where each key that takes a value was last set.
    pub(super) places: BTreeMap<Key, Place>,
    pub(super) name: String,
    pub(super) description: String,
    pub(super) goal: Option<At<i64>>,
    pub(super) first: Option<At<i64>>,
    pub(super) start: Option<At<i64>>,
    pub(super) last: Option<At<i64>>,
    pub(in crate::board) jumps: Vec<WrittenJump>,
    pub dice: Option<At<Vec<WrittenDie>>>,
    pub(super) die: Option<At<DieShape>>,
    pub(super) weights: Option<At<Vec<RBig>>>,
    pub(super) rules: HouseRules<At<i64>>,
    /// It must agree with the rules' `meet`, if that is given too.
    pub(super) bump: Option<bool>,
    pub(super) specials: Vec<WrittenSpecial>,
    pub effects: Vec<(At<i64>, Effect)>,
    pub decks: BTreeMap<String, Vec<At<Card>>>,
    pub questions: Vec<QuizQuestion>,
    pub labels: Vec<(At<i64>, Label)>,
    pub pace: Pace,
    pub colours: Colours,
    pub words: Phrasebook,
    pub(super) columns: Option<At<i64>>,
    pub(super) path: Path,
}

#[derive(Clone, Copy, Debug)]
pub struct WrittenJump {
    pub from: i64,
    pub to: i64,
    /// What the file calls it, if it says.
    pub kind: Option<JumpKind>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WrittenSpecial {
    pub kind: Special,
    pub square: At<i64>,
    /// The turns that are missed there.
    pub misses: u8,
}

impl Draft {
    pub(super) fn rename(&mut self, name: String) {
        if !name.is_empty() {
            self.name = name;
        }
    }

    pub(super) fn list_specials(&mut self, kind: Special, value: &Value) -> Result<(), Fault> {
        let squares = match kind {
            Special::MissTurn => value.squares_with_turns()?,
            _ => value.numbers_or_none()?.into_iter().map(|square| (square, 0)).collect(),
        };
        self.specials.retain(|listed| listed.kind != kind);
        for (square, misses) in squares {
            self.specials.push(WrittenSpecial { kind, square, misses });
        }
        Ok(())
    }

    /// Removes the jumps that start on the squares in a list such as "87,98".
    pub fn remove_listed(&mut self, text: &str) {
        let squares = Value::of_flag("remove", text).numbers().unwrap_or_else(|fault| {
            self.faults.push(fault);
            Vec::new()
        });
        let starts: HashSet<_> = self.jumps.iter().map(|jump| jump.from).collect();
        for square in squares.iter().filter(|square| !starts.contains(&square.value)) {
            let message = format!("no snake or ladder starts on {}", square.value);
            let help = "name a jump by the square it starts on";
            self.faults.push(Fault::new(square.place, message, help));
        }
        let removed: HashSet<_> = squares.iter().map(|square| square.value).collect();
        self.jumps.retain(|jump| !removed.contains(&jump.from));
    }

    pub fn add_jump(&mut self, jump: Jump) {
        self.jumps.push(WrittenJump::from(jump));
    }

    pub fn remove_jump(&mut self, from: Square) {
        self.jumps.retain(|jump| jump.from != i64::from(from));
    }

    /// It takes the place of any effect there.
    pub fn set_special(&mut self, square: Square, special: Option<Special>) {
        self.set_effect(square, None);
        self.specials.retain(|listed| listed.square.value != i64::from(square));
        if let Some(kind) = special {
            let misses = (kind == Special::MissTurn).into();
            self.specials.push(WrittenSpecial { kind, square: At::nowhere(square.into()), misses });
        }
    }

    pub fn set_misses(&mut self, square: Square, misses: u8) {
        self.set_special(square, None);
        let square = At::nowhere(square.into());
        self.specials.push(WrittenSpecial { kind: Special::MissTurn, square, misses });
    }

    /// Whether `square` is one that something other than a jump is on: its words are then its own.
    pub fn is_landmark(&self, square: i64) -> bool {
        let start = self.start.or(self.first).map_or(0, |start| start.value);
        square == start
            || self.goal.is_some_and(|goal| goal.value == square)
            || self.specials.iter().any(|special| special.square.value == square)
            || self.effects.iter().any(|(at, _)| at.value == square)
    }

    pub fn set_effect(&mut self, square: Square, effect: Option<Effect>) {
        self.effects.retain(|(listed, _)| listed.value != i64::from(square));
        self.effects.extend(effect.map(|effect| (At::nowhere(square.into()), effect)));
    }

    pub fn place_of(&self, key: Key) -> Place {
        self.places.get(&key).copied().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn goal_place(&self) -> Place {
        self.goal.map_or(Place::Nowhere, |goal| goal.place)
    }

    /// Where the jump from `square` was written.
    pub fn jump_place(&self, square: Square) -> Place {
        let jump = self.jumps.iter().find(|jump| jump.from == i64::from(square));
        jump.map_or(Place::Nowhere, |jump| jump.place)
    }
}

impl From<Jump> for WrittenJump {
    fn from(Jump { from, to }: Jump) -> Self {
        Self { from: from.into(), to: to.into(), kind: None, place: Place::Nowhere }
    }
}

impl Board {
    /// This board with the changes that `edit` makes, checked as a file would be.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut Draft)) -> crate::Result<Self> {
        let mut draft = self.draft();
        edit(&mut draft);
        draft.build()
    }

    pub(crate) fn draft(&self) -> Draft {
        let square = |square: Square| At::nowhere(i64::from(square));
        let faces = |faces: &[Face]| faces.iter().map(|&face| At::nowhere(face.into())).collect();
        let special =
            |(&at, &kind)| WrittenSpecial { kind, square: square(at), misses: self.misses(at) };
        let deck = |(name, cards): (&String, &Vec<Card>)| {
            (name.clone(), cards.iter().cloned().map(At::nowhere).collect())
        };
        let effect = |(&at, effect): (&Square, &Effect)| (square(at), effect.clone());
        let only_die = self.dice.first().filter(|die| die.name.is_none());
        Draft {
            source: Arc::new(Source::new(&self.name, "")),
            faults: Vec::new(),
            doubts: Vec::new(),
            unread: Vec::new(),
            places: BTreeMap::new(),
            name: self.name.clone(),
            description: self.description.clone(),
            goal: Some(square(self.goal)),
            first: Some(square(self.first)),
            start: (self.start != self.first).then(|| square(self.start)),
            last: (self.last != self.goal).then(|| square(self.last)),
            jumps: self.jumps.iter().map(|&jump| jump.into()).collect(),
            dice: self
                .has_named_dice()
                .then(|| At::nowhere(self.dice.iter().map(Into::into).collect())),
            die: only_die.map(|die| At::nowhere(die.shape.clone())),
            weights: only_die.and_then(|die| die.weights.clone().map(At::nowhere)),
            rules: self.rules.with_faces(|_, listed| faces(listed)),
            bump: None,
            specials: self.specials.iter().map(special).collect(),
            effects: self.effects.iter().map(effect).collect(),
            decks: self.decks.iter().map(deck).collect(),
            questions: self.questions.clone(),
            labels: self.labels.iter().map(|(&at, label)| (square(at), label.clone())).collect(),
            pace: self.pace,
            colours: self.colours.clone(),
            words: self.words.clone(),
            columns: self.layout.columns.map(square),
            path: self.layout.path,
        }
    }
}
