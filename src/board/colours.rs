//! The colours that a board or one of its squares asks for.

use std::collections::BTreeMap;

use color::Srgb;
use strum::{IntoStaticStr, VariantArray};

use super::file::value::Value;
use crate::base::limits::{COLOURS, LABEL_NAME};
use crate::base::named::Named;
use crate::base::report::Fault;
use crate::base::text::joined;
use crate::base::word::Word;

#[derive(Clone, Debug, PartialEq)]
pub struct Colour {
    /// As its file has it.
    pub spelling: String,
    pub rgb: [u8; 3],
}

impl Colour {
    /// One of the web's, by name or by number. Spaces in a name make no difference.
    pub fn read(word: &Word) -> Result<Self, Fault> {
        let spelling = word.line(LABEL_NAME)?;
        let parsed = color::parse_color(&spelling.replace(' ', "")).ok();
        match parsed.map(|parsed| parsed.to_alpha_color::<Srgb>().to_rgba8().to_u8_array()) {
            Some([red, green, blue, u8::MAX]) => Ok(Self { spelling, rgb: [red, green, blue] }),
            _ => Err(word.is_not("a colour", "write it as in `\"light blue\"` or `\"#ffd1dc\"`")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Part {
    Squares,
    Goal,
    Ladders,
    Snakes,
    /// Round the board in a kit.
    Frame,
}

/// A part with several colours takes them in turn. One with none has the theme's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Colours(BTreeMap<Part, Vec<Colour>>);

impl Colours {
    /// From a list, or from one text with commas.
    pub fn set(&mut self, part: Part, value: &Value) -> Result<(), Fault> {
        let pieces = value.word.value.split(',').filter(|piece| !piece.trim().is_empty());
        let split = || pieces.map(|piece| value.word.with(piece.to_owned())).collect();
        let words: Vec<Word> = value.items.clone().unwrap_or_else(split);
        value.word.within(COLOURS, words.len() as i64)?;
        if words.len() > 1 && matches!(part, Part::Goal | Part::Frame) {
            let message = format!("the {} has only one colour", part.name());
            return Err(Fault::new(value.word.place, message, "keep one of them"));
        }
        self.0.insert(part, words.iter().map(Colour::read).collect::<Result<_, _>>()?);
        self.0.retain(|_, colours| !colours.is_empty());
        Ok(())
    }

    /// That of the part's square or jump number `turn`.
    pub fn of(&self, part: Part, turn: usize) -> Option<&Colour> {
        self.0.get(&part).map(|colours| &colours[turn % colours.len()])
    }

    /// As it would be typed.
    pub fn typed(&self, part: Part) -> String {
        joined(self.0.get(&part).into_iter().flatten().map(|colour| &colour.spelling), ", ")
    }

    pub fn written(&self) -> toml::Table {
        let entry = |(part, colours): (&Part, &Vec<Colour>)| {
            let value = match &colours[..] {
                [only] => only.spelling.as_str().into(),
                all => Vec::from_iter(all.iter().map(|colour| colour.spelling.as_str())).into(),
            };
            (part.name().to_owned(), value)
        };
        self.0.iter().map(entry).collect()
    }
}
