//! What is printed, and what stands on the squares, in a board's own language.
//!
//! A [`Phrasebook`] holds what the file has under `[words]`. A [`Voice`] says any [`Phrase`] by it, and
//! remembers which it has said, so that `ladders words` lists just those that a board needs.

mod phrase;
mod rules;
mod squares;

#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;

use dashu_ratio::RBig;

use super::{Board, Face};
use crate::base::limits::PHRASE;
use crate::base::named::Named;
use crate::base::report::Fault;
use crate::base::text::{
    LONGEST_LIST, capitalised, folded, grouped, in_words, list, nearest, quoted,
};
use crate::base::word::Word;
pub use phrase::Phrase;
use phrase::gaps_in;

pub const LANGUAGE: &str = "language";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrasebook {
    /// A tag such as `es`, by which a browser chooses its fonts.
    language: Option<String>,
    phrases: BTreeMap<Phrase, String>,
}

static ENGLISH: Phrasebook = Phrasebook { language: None, phrases: BTreeMap::new() };

impl Phrasebook {
    /// Takes one line of `[words]`.
    pub fn set(&mut self, name: &Word, text: &Word) -> Result<(), Fault> {
        // Chinese and Japanese keyboards type wide braces.
        let line = text.line(PHRASE)?.replace('｛', "{").replace('｝', "}");
        let earlier = if folded(&name.value) == LANGUAGE {
            let is_part = |part: &str| part.bytes().all(|byte| byte.is_ascii_alphanumeric());
            let first = line.split('-').next().unwrap_or_default();
            if !(2..=3).contains(&first.len()) || !line.split('-').all(is_part) {
                return Err(
                    text.is_not("a language's code", "write it as in `\"es\"` or `\"pt-BR\"`")
                );
            }
            self.language.replace(line)
        } else {
            let phrase = Phrase::named(&name.value).ok_or_else(|| unknown(name))?;
            check_gaps(phrase, &text.with(line.clone()))?;
            self.phrases.insert(phrase, line)
        };
        let twice = format!("{} is given twice", quoted(&name.value));
        earlier.map_or(Ok(()), |_| Err(Fault::new(name.place, twice, "keep one of them")))
    }

    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or("en")
    }

    pub fn is_english(&self) -> bool {
        self.language().split('-').next().is_some_and(|code| code.eq_ignore_ascii_case("en"))
    }

    /// Whether its pages read from right to left, by the first letter of its first heading.
    pub fn runs_leftwards(&self) -> bool {
        let first = self.text(Phrase::HowToPlay).chars().find(|letter| letter.is_alphabetic());
        // Unicode keeps these ranges for Hebrew, Arabic and the other scripts that do.
        first.is_some_and(|letter| {
            matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}' | '\u{1e800}'..='\u{1efff}')
        })
    }

    pub fn text(&self, phrase: Phrase) -> &str {
        self.phrases.get(&phrase).map_or(phrase.english(), String::as_str)
    }

    /// Whether it has been left in English. A single word may be the same in another language.
    pub fn lacks(&self, phrase: Phrase) -> bool {
        let between = phrase.english().split(['{', '}']).step_by(2).flat_map(|it| it.split(' '));
        let words = between.filter(|word| word.contains(char::is_alphabetic)).count();
        self.text(phrase) == phrase.english() && words > usize::from(self.has(phrase))
    }

    pub fn has(&self, phrase: Phrase) -> bool {
        self.phrases.contains_key(&phrase)
    }

    pub fn written(&self) -> toml::Table {
        let language = self.language.iter().map(|language| (LANGUAGE, language));
        let phrases = self.phrases.iter().map(|(phrase, text)| (phrase.name(), text));
        language.chain(phrases).map(|(name, text)| (name.into(), text.as_str().into())).collect()
    }
}

fn unknown(name: &Word) -> Fault {
    let help = match nearest(&name.value, Phrase::names().into_iter().chain([LANGUAGE])) {
        _ if name.number().is_ok() => "words for a square belong under `[labels]`".into(),
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "translate only what is in quotes; `ladders words --all` lists the names".into(),
    };
    name.is_not("the name of a phrase", help)
}

/// A gap may be left out, but one of another name would be printed as it stands.
fn check_gaps(phrase: Phrase, text: &Word) -> Result<(), Fault> {
    let is_known = |gap: &&str| {
        phrase.gaps().any(|known| known == *gap) && text.value.contains(&format!("{{{gap}}}"))
    };
    let Some(stray) = gaps_in(&text.value).find(|gap| !is_known(gap)) else { return Ok(()) };
    let help = match list(phrase.gaps().map(|gap| format!("`{{{gap}}}`")), "and") {
        gaps if gaps.is_empty() => "remove the braces".into(),
        gaps => format!("leave {gaps} in English: the game fills in what is in braces"),
    };
    let message = format!("`{}` has no gap called {}", phrase.name(), quoted(stray));
    Err(Fault::new(text.place, message, help))
}

/// It speaks of one board.
pub struct Voice<'a> {
    pub board: &'a Board,
    book: &'a Phrasebook,
    said: RefCell<BTreeMap<Phrase, String>>,
}

impl Board {
    /// In the board's own words.
    pub(crate) fn voice(&self) -> Voice<'_> {
        Voice { book: &self.words, ..self.english() }
    }

    /// For what goes into a sentence of the program's.
    pub(crate) fn english(&self) -> Voice<'_> {
        Voice { board: self, book: &ENGLISH, said: RefCell::default() }
    }
}

impl Voice<'_> {
    /// `fillings` are for its gaps. They are put in as they are, whatever braces they have.
    pub fn say(&self, phrase: Phrase, fillings: &[&dyn Display]) -> String {
        let mut pieces = self.book.text(phrase).split('{');
        let mut words = pieces.next().unwrap_or_default().to_owned();
        for (gap, after) in pieces.filter_map(|piece| piece.split_once('}')) {
            let filling = phrase.gaps().zip(fillings).find(|(name, _)| *name == gap);
            words.extend(filling.map(|(_, filling)| filling.to_string()));
            words += after;
        }
        self.said.borrow_mut().entry(phrase).or_insert_with(|| words.clone());
        words
    }

    /// One that has no gaps.
    pub fn word(&self, phrase: Phrase) -> String {
        self.say(phrase, &[])
    }

    /// Each phrase that it has said, as it first came out.
    pub fn said(self) -> BTreeMap<Phrase, String> {
        self.said.into_inner()
    }

    /// "1, 2 and 3", with `last` before the last. The end of a long list is only counted.
    pub fn list<T: Display>(&self, items: impl IntoIterator<Item = T>, last: Phrase) -> String {
        let mut items = items.into_iter();
        let mut words = Vec::from_iter(items.by_ref().take(LONGEST_LIST).map(|it| it.to_string()));
        if let more @ 1.. = items.count() {
            words.push(self.say(Phrase::More, &[&grouped(more as u64)]));
        }
        let end = words.pop().unwrap_or_default();
        let rest = words.into_iter().reduce(|one, next| self.say(Phrase::Comma, &[&one, &next]));
        rest.map_or(end.clone(), |rest| self.say(last, &[&rest, &end]))
    }

    pub fn sentence(&self, words: &str) -> String {
        self.say(Phrase::Sentence, &[&capitalised(words)])
    }

    /// A number that is already spelt, with the language's own point.
    pub fn number(&self, spelt: &str) -> String {
        match spelt.split_once('.') {
            Some((whole, fraction)) => self.say(Phrase::Decimal, &[&whole, &fraction]),
            None => spelt.into(),
        }
    }

    /// "1 in 3", or "17%".
    pub fn chance(&self, chance: &RBig) -> String {
        match in_words(chance) {
            percent if percent.ends_with('%') => percent,
            _ => self.say(Phrase::Chance, &[chance.numerator(), chance.denominator()]),
        }
    }

    /// "3", or a coin's "heads".
    pub fn face(&self, face: Face) -> String {
        let name = self.board.face_name(face);
        Phrase::named(&name).map_or(name, |side| self.word(side))
    }

    /// "4, 5 or 6".
    pub fn any_of(&self, faces: &[Face]) -> String {
        self.list(faces.iter().map(|&face| self.face(face)), Phrase::Or)
    }
}
