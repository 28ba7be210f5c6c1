//! Values as people write them, in a file or in a flag.

use dashu_ratio::RBig;

use crate::Result;
use crate::base::limits::{DICE, FACES, MISSED_TURNS, NUMBER, THROWS};
use crate::base::named::Named;
use crate::base::report::{Fault, Place};
use crate::base::text::{clip, folded, printable, suggestion};
use crate::base::word::{At, Word, decimal};
use crate::board::Face;
use crate::board::die::DieShape;

/// What stands after a key: one word, or a list of them.
pub struct Value {
    pub key: &'static str,
    pub word: Word,
    pub items: Option<Vec<Word>>,
}

impl Value {
    pub fn of_flag(key: &'static str, text: &str) -> Self {
        Self { key, word: At { value: text.to_owned(), place: Place::Flag(key) }, items: None }
    }

    pub fn is_not_for_one_key(&self) -> Fault {
        let message = format!("`{}` takes no single value", self.key);
        Fault::new(self.word.place, message, "change one of its keys")
    }

    fn single(&self) -> Result<&Word, Fault> {
        let message = "this is a list, where one value is needed";
        let fault = || Fault::new(self.word.place, message, "write one value, without brackets");
        if self.items.is_none() { Ok(&self.word) } else { Err(fault()) }
    }

    /// The list; one word is a list of one, or of its parts if it has commas or spaces.
    fn list(&self) -> Vec<Word> {
        self.items.clone().unwrap_or_else(|| {
            let parts =
                self.word.value.split([',', ';', ' ', '[', ']']).filter(|part| !part.is_empty());
            parts.map(|part| self.word.with(part.to_owned())).collect()
        })
    }

    fn is_one_of(&self, words: &[&str]) -> bool {
        self.items.is_none() && words.contains(&folded(&self.word.value).as_str())
    }

    /// Text on one line, at most `width` columns of it.
    pub fn line(&self, width: usize) -> Result<String, Fault> {
        Ok(clip(printable(&self.single()?.value).trim(), width))
    }

    pub fn number(&self) -> Result<At<i64>, Fault> {
        self.single()?.number()
    }

    pub fn numbers(&self) -> Result<Vec<At<i64>>, Fault> {
        self.list().iter().map(Word::number).collect()
    }

    pub fn numbers_or_none(&self) -> Result<Vec<At<i64>>, Fault> {
        if self.is_one_of(&["none"]) { Ok(Vec::new()) } else { self.numbers() }
    }

    /// "13:2, 20" is two turns on 13, and one on 20.
    pub fn squares_with_turns(&self) -> Result<Vec<(At<i64>, u8)>, Fault> {
        let entry = |word: &Word| {
            let (square, turns) = word.value.split_once(':').unwrap_or((&word.value, "1"));
            let square = word.with(square.to_owned()).number()?;
            let turns = word.with(turns.to_owned()).number()?;
            if !(1..=MISSED_TURNS.most as i64).contains(&turns.value) {
                let message = format!(
                    "from 1 to {} turns can be missed, and this is {}",
                    MISSED_TURNS.most, turns.value
                );
                return Err(Fault::new(
                    word.place,
                    message,
                    "write each square with its turns, as in `miss_turn = { 13 = 2 }`",
                ));
            }
            Ok((square, turns.value as u8))
        };
        if self.is_one_of(&["none"]) {
            Ok(Vec::new())
        } else {
            self.list().iter().map(entry).collect()
        }
    }

    pub fn numbers_or_any(&self) -> Result<Option<Vec<At<i64>>>, Fault> {
        if self.is_one_of(&["any", "all"]) { Ok(None) } else { self.numbers().map(Some) }
    }

    pub fn choice<T: Named>(&self) -> Result<T, Fault> {
        let word = self.single()?;
        let what = format!("a choice for `{}`", self.key);
        T::named(&word.value)
            .ok_or_else(|| word.is_not(&what, suggestion(&word.value, &T::names())))
    }

    pub fn switch(&self) -> Result<bool, Fault> {
        match folded(&self.single()?.value).as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(self.word.is_not("true or false", "write `true` or `false`")),
        }
    }

    pub fn throws(&self) -> Result<usize, Fault> {
        match self.number()? {
            At { value, .. } if (1..=THROWS.most as i64).contains(&value) => Ok(value as usize),
            At { value, place } => {
                let message = format!("`pick` is from 1 to {}, and this is {value}", THROWS.most);
                Err(Fault::new(
                    place,
                    message,
                    "write `pick = 2` to throw twice and move by one of the faces",
                ))
            }
        }
    }

    pub fn weights(&self) -> Result<Option<At<Vec<RBig>>>, Fault> {
        if self.is_one_of(&["none"]) {
            return Ok(None);
        }
        let words = self.list();
        self.word.within(FACES, words.len() as i64)?;
        Ok(Some(self.word.with(words.iter().map(Word::weight).collect::<Result<_, _>>()?)))
    }

    pub fn die(&self) -> Result<At<DieShape>, Fault> {
        if self.items.is_none() && !self.word.value.contains([',', '[']) {
            return self.word.dice();
        }
        let faces = self.numbers()?;
        self.word.within(FACES, faces.len() as i64)?;
        if faces.is_empty() {
            let help = "list its faces, as in `die = [1, 2, 3]`";
            return Err(Fault::new(self.word.place, "the die has no faces", help));
        }
        let face = |face: &At<i64>| face.within(NUMBER, face.value).map(|()| face.value as Face);
        Ok(self.word.with(DieShape::Faces(faces.iter().map(face).collect::<Result<_, _>>()?)))
    }
}

impl Word {
    /// "6", "d6" or "2d6".
    fn dice(&self) -> Result<At<DieShape>, Fault> {
        let text = self.value.to_lowercase();
        let (count, sides) = text.split_once('d').unwrap_or(("", &text));
        let count = if count.trim().is_empty() { "1" } else { count };
        let positive =
            |part: &str| Some(self.with(part.to_owned()).number().ok()?.value).filter(|&n| n > 0);
        let (Some(count), Some(sides)) = (positive(count), positive(sides)) else {
            return Err(self.is_not(
                "a die",
                "write its sides (`6`), a sum (`\"2d6\"`) or its faces (`[-1, 1]`)",
            ));
        };
        self.within(DICE, count)?;
        self.within(FACES, sides)?;
        Ok(self.with(DieShape::Dice { count: count as u32, sides: sides as u32 }))
    }

    /// A decimal or a fraction, read exactly.
    fn weight(&self) -> Result<RBig, Fault> {
        let text = self.value.trim();
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let weight = decimal(above).zip(decimal(below).filter(|below| !below.is_zero()));
        let bounded = |weight: &RBig| {
            weight.numerator().to_string().len().max(weight.denominator().to_string().len()) <= 32
        };
        let help = "write a number of up to 30 digits, such as `2`, `0.4` or `\"1/3\"`";
        let weight = weight.map(|(above, below)| above / below).filter(bounded);
        let weight = weight.ok_or_else(|| self.is_not("a weight", help))?;
        let negative =
            || Fault::new(self.place, format!("the weight {text} is negative"), "use 0 or more");
        if weight < RBig::ZERO { Err(negative()) } else { Ok(weight) }
    }
}
