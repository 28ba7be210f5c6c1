//! The parts of an effect, a card or a question, checked alike whether a file has them or they are typed.

use std::collections::BTreeSet;

use dashu_ratio::RBig;

use super::value::Value;
use crate::base::limits::{ANSWER_TEXT, ANSWERS, CARD_TEXT, COPIES, MISSED_TURNS, NUMBER};
use crate::base::report::{Fault, Place};
use crate::base::text::quoted;
use crate::base::word::{At, Word};
use crate::board::Face;
use crate::board::effects::{Act, Effect, QuizQuestion, Shift};

const CHANGE_IT: &str = "change the number, or remove it";

/// An action's keys, not yet checked.
#[derive(Default)]
pub struct ActParts {
    pub to: Option<Word>,
    pub by: Option<Word>,
    pub miss: Option<Word>,
    pub again: bool,
}

impl ActParts {
    pub fn act(self, place: Place) -> Result<Act, Fault> {
        let one_of = |keys: &str| {
            Fault::new(place, format!("an action cannot have both {keys}"), "keep one of them")
        };
        let shift = match (self.to, self.by) {
            (Some(_), Some(_)) => return Err(one_of("`to` and `by`")),
            (Some(to), None) => Some(Shift::To(to.square()?)),
            (None, Some(by)) => Some(Shift::By(by.steps()?)),
            (None, None) => None,
        };
        if self.again && self.miss.is_some() {
            return Err(one_of("`again` and `miss`"));
        }
        let miss = self.miss.map_or(Ok(0), |miss| miss.missed_turns(CHANGE_IT))?;
        Ok(Act { shift, again: self.again, miss })
    }
}

impl Act {
    /// From words such as "go to 9 and roll again", "back 2, miss 1" or "+3".
    pub fn typed(text: &str) -> Result<Self, Fault> {
        let help = "type it as in `to 9`, `forward 3`, `back 2`, `roll again` or `back 1, miss 2`";
        let unread = || At::nowhere(text.to_owned()).is_not("an action", help);
        let lower = text.to_lowercase();
        let fillers = [
            "", "go", "and", "then", "roll", "turn", "turns", "stay", "nothing", "square",
            "squares",
        ];
        let mut words = lower
            .split([' ', ',', ';', '=', '.'])
            .filter(|word| !fillers.contains(word))
            .peekable();
        let mut parts = ActParts::default();
        while let Some(word) = words.next() {
            let is_number = |word: &&str| word.parse::<i64>().is_ok() || *word == "a";
            let number = words.next_if(is_number).map(|word| if word == "a" { "1" } else { word });
            let (part, value) = match (word, number) {
                ("again", None) => {
                    parts.again = true;
                    continue;
                }
                ("back" | "on", None) if words.peek() == Some(&"to") => continue,
                ("miss", turns) => (&mut parts.miss, turns.unwrap_or("1").into()),
                ("to", Some(square)) => (&mut parts.to, square.into()),
                ("on" | "by" | "forward", Some(steps)) => (&mut parts.by, steps.into()),
                ("back", Some(steps)) => (&mut parts.by, format!("-{steps}")),
                (steps, None) if steps.starts_with(['+', '-']) => (&mut parts.by, steps.into()),
                _ => return Err(unread()),
            };
            if part.replace(At::nowhere(value)).is_some() {
                return Err(unread());
            }
        }
        parts.act(Place::Nowhere)
    }
}

impl Effect {
    pub fn acting(act: Act, chance: RBig, place: Place) -> Result<Self, Fault> {
        if act == Act::default() { Err(idle(place)) } else { Ok(Self::Act { act, chance }) }
    }
}

pub fn idle(place: Place) -> Fault {
    let help = "give it a move, as in `{ by = 2 }`, or remove it";
    Fault::new(place, "this effect does nothing", help)
}

impl Word {
    fn steps(&self) -> Result<Face, Fault> {
        let steps = self.number()?.value;
        self.within(NUMBER, steps)?;
        if steps == 0 {
            let help = "give it another number, or remove it";
            return Err(Fault::new(self.place, "`by = 0` goes nowhere", help));
        }
        Ok(steps as Face)
    }

    /// A number from 1 to `most`.
    fn count(&self, most: u64, what: &str, help: &str) -> Result<u32, Fault> {
        let count = self.number()?.value;
        if !(1..=most as i64).contains(&count) {
            let message = format!("from 1 to {most} {what}, and this is {count}");
            return Err(Fault::new(self.place, message, help));
        }
        Ok(count as u32)
    }

    pub(super) fn missed_turns(&self, help: &str) -> Result<u8, Fault> {
        Ok(self.count(MISSED_TURNS.most, "turns can be missed", help)? as u8)
    }

    pub fn copies(&self) -> Result<u32, Fault> {
        self.count(COPIES.most, "copies of a card can be in a deck", CHANGE_IT)
    }
}

impl Value {
    /// A `hold` list.
    pub fn needs(&self) -> Result<Effect, Fault> {
        let mut faces = BTreeSet::new();
        for face in self.numbers()? {
            face.within(NUMBER, face.value)?;
            faces.insert(face.value as Face);
        }
        if faces.is_empty() {
            let help = "list the throws that leave the square, as in `hold = [1, 6]`";
            return Err(Fault::new(self.word.place, "`hold` names no throw", help));
        }
        Ok(Effect::Needs(faces.into_iter().collect()))
    }
}

impl QuizQuestion {
    /// A wrong answer that is empty, or repeats another answer, is left out.
    pub fn new(place: Place, ask: &Word, answer: &Word, others: &[Word]) -> Result<Self, Fault> {
        let mut question = Self {
            ask: ask.line(CARD_TEXT)?,
            answer: answer.line(ANSWER_TEXT)?,
            others: Vec::new(),
        };
        if question.ask.is_empty() {
            let help = "write the question, or remove it";
            return Err(Fault::new(place, "this question asks nothing", help));
        }
        if question.answer.is_empty() {
            let message = format!("the question {} has no answer", quoted(&question.ask));
            return Err(Fault::new(place, message, "write its answer beside it"));
        }
        for other in others {
            let text = other.line(ANSWER_TEXT)?;
            if !text.is_empty() && text != question.answer && !question.others.contains(&text) {
                question.others.push(text);
                other.within(ANSWERS, question.others.len() as i64 + 1)?;
            }
        }
        Ok(question)
    }
}
