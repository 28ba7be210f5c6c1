//! Values as people write them, in a file or in a flag.

use dashu_ratio::RBig;

use crate::Result;
use crate::base::limits::{DICE, FACES, Limit, NUMBER, OPENINGS, SCREEN_PLAYERS, THROWS};
use crate::base::named::Named;
use crate::base::report::{Fault, Place};
use crate::base::text::{clip, folded, joined, printable, suggestion};
use crate::base::word::{At, Word, decimal};
use crate::board::die::DieShape;
use crate::board::sums::Openings;
use crate::board::{Face, Square};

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

    /// The same, where "none" is an empty list.
    fn list_or_none(&self) -> Vec<Word> {
        if self.is_one_of(&["none"]) { Vec::new() } else { self.list() }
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

    /// A whole number from `least` up to the limit.
    pub fn count(&self, least: i64, limit: Limit) -> Result<u32, Fault> {
        let number = self.number()?;
        if number.value < least {
            let message = format!("`{}` is {}, which is too few", self.key, number.value);
            return Err(Fault::new(number.place, message, format!("write {least} or more")));
        }
        number.within(limit, number.value).map(|()| number.value as u32)
    }

    pub fn players_or_any(&self) -> Result<Option<usize>, Fault> {
        if self.is_one_of(&["any"]) {
            return Ok(None);
        }
        Ok(Some(self.count(1, SCREEN_PLAYERS)? as usize))
    }

    pub fn numbers(&self) -> Result<Vec<At<i64>>, Fault> {
        self.list().iter().map(Word::number).collect()
    }

    pub fn numbers_or_none(&self) -> Result<Vec<At<i64>>, Fault> {
        self.list_or_none().iter().map(Word::number).collect()
    }

    /// "13:2, 20" is two turns on 13, and one on 20.
    pub fn squares_with_turns(&self) -> Result<Vec<(At<i64>, u8)>, Fault> {
        let entry = |word: &Word| {
            let (square, turns) = word.value.split_once(':').unwrap_or((&word.value, "1"));
            let square = word.with(square.to_owned()).number()?;
            let help = "write each square with its turns, as in `miss_turn = { 13 = 2 }`";
            Ok((square, word.with(turns.to_owned()).missed_turns(help)?))
        };
        self.list_or_none().iter().map(entry).collect()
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
        let At { value, place } = self.number()?;
        if !(1..=THROWS.most as i64).contains(&value) {
            let message = format!("`pick` is from 1 to {}, and this is {value}", THROWS.most);
            let help = "write `pick = 2` to throw twice and move by one of the faces";
            return Err(Fault::new(place, message, help));
        }
        Ok(value as usize)
    }

    pub fn weights(&self) -> Result<Option<At<Vec<RBig>>>, Fault> {
        if self.is_one_of(&["none"]) {
            return Ok(None);
        }
        let words = self.list();
        self.word.within(FACES, words.len() as i64)?;
        Ok(Some(self.word.with(words.iter().map(Word::weight).collect::<Result<_, _>>()?)))
    }

    pub fn chance_of_right(&self) -> Result<RBig, Fault> {
        let right = self.single()?.chance()?;
        if right.is_zero() || right.is_one() {
            let message = format!("`right` must be above 0 and below 1, and this is {right}");
            return Err(Fault::new(self.word.place, message, "write a chance such as `0.75`"));
        }
        Ok(right)
    }

    pub fn square_or_none(&self) -> Result<Option<Square>, Fault> {
        if self.is_one_of(&["none"]) { Ok(None) } else { self.single()?.square().map(Some) }
    }

    /// "3+6:26, 4+5:53".
    pub fn openings(&self) -> Result<Openings, Fault> {
        let mut openings = Openings::new();
        let entries = self.list_or_none();
        self.word.within(OPENINGS, entries.len() as i64)?;
        for entry in entries {
            let help = "write each as its dice and its square: `opening = { \"3+6\" = 26 }`, or `3+6:26` in a flag";
            let unread = || entry.is_not("an opening throw", help);
            let (dice, square) = entry.value.split_once(':').ok_or_else(unread)?;
            let dice = dice.split('+').map(|die| die.trim().parse().map_err(|_| unread()));
            let mut dice: Vec<Face> = dice.collect::<Result<_, _>>()?;
            dice.sort_unstable();
            let throw = joined(&dice, "+");
            if openings.insert(dice, entry.with(square.to_owned()).square()?).is_some() {
                let message = format!("the opening throw {throw} is given twice");
                let help = "keep one: the order of the dice makes no difference";
                return Err(Fault::new(entry.place, message, help));
            }
        }
        Ok(openings)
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
            let help = "write its sides (`6`), a sum (`\"2d6\"`) or its faces (`[-1, 1]`)";
            return Err(self.is_not("a die", help));
        };
        self.within(DICE, count)?;
        self.within(FACES, sides)?;
        Ok(self.with(DieShape::Dice { count: count as u32, sides: sides as u32 }))
    }

    /// Whether it is on the board is told later.
    pub(super) fn square(&self) -> Result<Square, Fault> {
        let number = self.number()?.value;
        self.within(NUMBER, number)?;
        Square::try_from(number).map_err(|_| {
            let message = format!("square {number} is off the board");
            Fault::new(self.place, message, "use a square of the board")
        })
    }

    /// A decimal or a fraction, read exactly.
    fn exact(&self) -> Option<RBig> {
        let text = self.value.trim();
        let (above, below) = match text.strip_suffix('%') {
            Some(percent) => (percent, "100"),
            None => text.split_once('/').unwrap_or((text, "1")),
        };
        let number = decimal(above).zip(decimal(below).filter(|below| !below.is_zero()));
        let bounded = |number: &RBig| {
            number.numerator().to_string().len().max(number.denominator().to_string().len()) <= 32
        };
        number.map(|(above, below)| above / below).filter(bounded)
    }

    fn weight(&self) -> Result<RBig, Fault> {
        let help = "write a number of up to 30 digits, such as `2`, `0.4` or `\"1/3\"`";
        let weight = self.exact().ok_or_else(|| self.is_not("a weight", help))?;
        if weight < RBig::ZERO {
            let message = format!("the weight {} is negative", self.value.trim());
            return Err(Fault::new(self.place, message, "use 0 or more"));
        }
        Ok(weight)
    }

    pub fn chance(&self) -> Result<RBig, Fault> {
        let help = "write it from 0 to 1, as in `0.75`, `\"3/4\"` or `\"75%\"`";
        let is_possible = |chance: &RBig| (RBig::ZERO..=RBig::ONE).contains(chance);
        self.exact().filter(is_possible).ok_or_else(|| self.is_not("a chance", help))
    }
}
