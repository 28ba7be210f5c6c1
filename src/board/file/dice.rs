//! A board's dice as a whole: how several are written, checked and asked about.

use std::fmt::Display;

use dashu_ratio::RBig;

use super::draft::Draft;
use super::key::Key;
use super::value::Value;
use crate::Error;
use crate::base::limits::DICE_TO_CHOOSE;
use crate::base::named::Named;
use crate::base::report::{Fault, Place};
use crate::base::text::{clip, counted, list, printable, quoted};
use crate::base::word::{At, Word};
use crate::board::die::{Die, DieShape, Rolled};
use crate::board::{Board, Face, HouseRules};

const WIDEST_NAME: usize = 24;

/// A die that is not yet checked.
#[derive(Clone, Debug, Default)]
pub struct WrittenDie {
    pub name: Option<Word>,
    pub shape: DieShape,
    pub weights: Option<At<Vec<RBig>>>,
}

impl WrittenDie {
    pub fn named(name: &Word, shape: DieShape) -> Self {
        let name = name.with(clip(printable(&name.value).trim(), WIDEST_NAME));
        Self { name: Some(name), shape, weights: None }
    }

    /// One of the dice in "3 or 6". It is called what was typed, but a 3 is a d3.
    fn typed(text: &str, place: Place) -> Result<Self, Fault> {
        let word = At { value: text.trim().to_owned(), place };
        let shape = Value { key: "die", word: word.clone(), items: None }.die()?.value;
        let prefix = if word.number().is_ok() { "d" } else { "" };
        Ok(Self::named(&word.with(format!("{prefix}{}", word.value)), shape))
    }

    fn build(&self) -> Result<Die, Fault> {
        if let Some(weights) = &self.weights {
            check_weights(weights, &self.shape)?;
        }
        let name = self.name.clone().map(|name| name.value);
        Ok(Die::new(name, self.shape.clone(), self.weights.clone().map(|weights| weights.value)))
    }
}

impl From<&Die> for WrittenDie {
    fn from(Die { name, shape, weights, .. }: &Die) -> Self {
        Self {
            name: name.clone().map(At::nowhere),
            shape: shape.clone(),
            weights: weights.clone().map(At::nowhere),
        }
    }
}

fn check_weights(weights: &At<Vec<RBig>>, shape: &DieShape) -> Result<(), Fault> {
    let fault = |message: &str, help| Err(Fault::new(weights.place, message, help));
    let faces = shape.listed().len();
    let given = weights.value.len();
    if shape.is_sum() {
        let help = "list the totals as faces, as in `die = [2, 3, 4]`";
        fault("a sum of dice cannot have weights", help)
    } else if given != faces {
        let faces = counted(faces as u64, "face");
        let given = counted(given as u64, "weight");
        let help = "give one weight for each face";
        fault(&format!("the die has {faces} but {given}"), help)
    } else if weights.value.iter().all(RBig::is_zero) {
        fault("every weight is 0, so no face can come up", "make at least one weight positive")
    } else {
        Ok(())
    }
}

impl Draft {
    /// From a flag or a form: "no", "3 or 6", or a table as a file has it.
    pub(super) fn type_dice(&mut self, Value { word, .. }: &Value) -> Result<(), Fault> {
        self.dice = None;
        let text = word.value.trim();
        if ["", "no", "none", "off"].contains(&text.to_lowercase().as_str()) {
            return Ok(());
        }
        self.die = None;
        self.weights = None;
        if text.starts_with('{') {
            return self.read_typed_dice(word);
        }
        let typed = |text| WrittenDie::typed(text, word.place);
        let dice: Vec<_> = text.split(" or ").map(typed).collect::<Result<_, _>>()?;
        word.within(DICE_TO_CHOOSE, dice.len() as i64)?;
        let built: Vec<_> = dice.iter().map(WrittenDie::build).collect::<Result<_, _>>()?;
        let is_repeated =
            |index: &usize| built[..*index].iter().any(|die| die.is_like(&built[*index]));
        if let Some(index) = (0..built.len()).find(is_repeated) {
            let message = format!("the die {} is given twice", quoted(&built[index].label()));
            return Err(Fault::new(word.place, message, "give each die once"));
        }
        self.dice = Some(word.with(dice));
        Ok(())
    }

    /// The board's one die, or its several.
    pub fn written_dice(&self) -> Vec<WrittenDie> {
        let shape = self.die.clone().map(|die| die.value).unwrap_or_default();
        let only = WrittenDie { name: None, shape, weights: self.weights.clone() };
        self.dice.clone().map_or(vec![only], |dice| dice.value)
    }

    /// The count and the sides of the dice, if the rules for sums can be used with them.
    pub(super) fn sum(&self) -> Option<(u32, u32)> {
        match (&self.dice, &self.die.as_ref()?.value) {
            (None, &DieShape::Dice { count: count @ 2.., sides }) if self.rules.pick == 1 => {
                Some((count, sides))
            }
            _ => None,
        }
    }

    /// The rules for sums that it has, and that its dice cannot take.
    pub(super) fn unfit_rules(&self) -> Vec<Key> {
        let HouseRules { doubles, one_die_from, opening, .. } = &self.rules;
        let can_come_up = |dice: &Vec<Face>| {
            self.sum().is_some_and(|(count, sides)| {
                dice.len() == count as usize
                    && dice.iter().all(|&die| (1..=sides as Face).contains(&die))
            })
        };
        let unfit = [
            (Key::Doubles, *doubles && self.sum().is_none()),
            (Key::OneDieFrom, one_die_from.is_some() && self.sum().is_none()),
            (Key::Opening, !opening.keys().all(can_come_up)),
        ];
        unfit.into_iter().filter(|&(_, is_unfit)| is_unfit).map(|(key, _)| key).collect()
    }

    /// After the flag at `place` has changed the dice.
    pub(super) fn drop_rules_for_sums(&mut self, place: Place) {
        for key in self.unfit_rules() {
            self.change(key, if key == Key::Doubles { "off" } else { "none" });
            let message =
                format!("`{}` is dropped, since it does not go with these dice", key.name());
            let help = "it is a rule for one throw of a sum, such as 2d6";
            self.doubts.push(Fault::new(place, message, help));
        }
    }

    /// The dice that can be built. Anything wrong is added to `faults`.
    pub(super) fn build_dice(&self, faults: &mut Vec<Fault>) -> Vec<Die> {
        let written = self.written_dice();
        if let Some(dice) = &self.dice {
            if let Some(die) = &self.die {
                let help = "remove `die`, or list it under `[dice]` with a name";
                let fault = Fault::new(die.place, "`die` stands beside `[dice]`", help);
                faults.push(fault.beside(dice.place));
            }
            if let Some(weights) = &self.weights {
                let message = "`weights` is for one die, and there is a choice of dice";
                let help = "give a die its own under `[dice]`, as in `wild = { faces = [0, 9], \
                            weights = [2, 1] }`";
                faults.push(Fault::new(weights.place, message, help).beside(dice.place));
            }
            if written.is_empty() {
                let help = "list each as `name = sides`, as in `careful = 3`; or remove `[dice]`";
                faults.push(Fault::new(dice.place, "`[dice]` has no dice", help));
            }
        }
        let names: Vec<_> = written.iter().filter_map(|die| die.name.as_ref()).collect();
        for (index, name) in names.iter().enumerate() {
            let twin = names[..index].iter().find(|other| other.value == name.value);
            if name.value.is_empty() {
                let help = "give it one, as in `careful = 3`";
                faults.push(Fault::new(name.place, "this die has no name", help));
            } else if let Some(twin) = twin {
                let message = format!("two dice are called {}", quoted(&name.value));
                let fault = Fault::new(name.place, message, "rename one of them");
                faults.push(fault.beside(twin.place));
            }
        }
        written
            .iter()
            .filter_map(|die| die.build().map_err(|fault| faults.push(fault)).ok())
            .collect()
    }
}

impl Board {
    /// Whether its dice come from `[dice]`.
    pub(crate) fn has_named_dice(&self) -> bool {
        self.dice[0].name.is_some()
    }

    pub(crate) fn has_several_dice(&self) -> bool {
        self.dice.len() > 1
    }

    /// Whether players decide anything.
    pub(crate) fn has_choices(&self) -> bool {
        self.has_several_dice() || self.rules.pick > 1
    }

    /// Whether `key` says anything about this board. Named dice stand in place of one die.
    pub(crate) fn heeds(&self, key: Key) -> bool {
        match key {
            Key::Die | Key::Weights => !self.has_named_dice(),
            _ if key.is_for_sums() => {
                self.dice[0].shape.is_sum() && !self.has_named_dice() && !self.has_choices()
            }
            _ => true,
        }
    }

    pub(crate) fn face_name(&self, face: Face) -> String {
        self.dice[0].face_name(face)
    }

    pub(crate) fn faces_named(&self, words: &[String]) -> Result<Vec<Face>, Error> {
        let face = |word: &String| {
            let found = self.dice.iter().find_map(|die| die.face_named(word));
            found.ok_or_else(|| self.lacks_face(quoted(word)))
        };
        words.iter().map(face).collect()
    }

    /// Each word is a face, or the dice of a sum, as in `3+4`.
    pub(crate) fn rolls_named(&self, words: &[String]) -> Result<Vec<Rolled>, Error> {
        let rolled = |word: &String| {
            let found = self.thrown_dice().find_map(|die| die.rolled_named(word));
            found.ok_or_else(|| self.lacks_face(quoted(word)))
        };
        words.iter().map(rolled).collect()
    }

    pub(crate) fn lacks_face(&self, face: impl Display) -> Error {
        let faces = list(&self.faces, "or");
        Error::refused(if self.has_several_dice() {
            format!("no die has the face {face}; they show {faces}")
        } else {
            format!("the die has no face {face}; it shows {faces}")
        })
    }
}
