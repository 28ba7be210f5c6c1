//! The built-in lessons, in the order in which they are taught.

use std::path::Path;

use super::read::LessonFile;
use crate::base::reading;
use crate::base::source::Source;
use crate::base::text::{folded, quoted, suggestion};
use crate::play::store;
use crate::{Error, Result};

macro_rules! lessons {
    ($($name:literal),*) => { &[$(BuiltIn { name: $name, text: include_str!(concat!("../../../assets/lessons/", $name, ".toml")) }),*] };
}

/// Each part's heading, and its lessons.
const COURSE: [(&str, &[BuiltIn]); 4] = [
    ("Week 1: games that end", lessons!["1-matrix", "2-mean", "3-typical", "4-surprises"]),
    ("Week 2: walks, and classes", lessons!["6-ruin", "5-long-game", "7-classes"]),
    ("Week 3: the long run, and choices", lessons!["8-long-run", "9-forgetting", "10-choosing"]),
    ("For a school class", lessons!["11-school"]),
];

struct BuiltIn {
    /// Its number, a dash, and a word or two.
    name: &'static str,
    text: &'static str,
}

/// A line of the list of lessons.
pub struct Listing {
    pub source: Source,
    pub number: usize,
    pub title: String,
    pub minutes: u32,
    /// That of the part which it begins.
    pub heading: Option<&'static str>,
}

fn all() -> impl Iterator<Item = &'static BuiltIn> {
    COURSE.iter().flat_map(|(_, lessons)| *lessons)
}

impl BuiltIn {
    fn source(&self) -> Source {
        Source::new(self.name, self.text)
    }

    fn number_and_word(&self) -> (&str, &str) {
        self.name.split_once('-').unwrap_or_default()
    }
}

impl Listing {
    /// No figure is worked out for this.
    pub fn all() -> Result<Vec<Self>> {
        let listing = |lesson: &BuiltIn| {
            let LessonFile { title, minutes, .. } = store::parse(&lesson.source(), "lesson")?;
            let heading = COURSE
                .iter()
                .find(|(_, part)| part[0].name == lesson.name)
                .map(|(heading, _)| *heading);
            let number = lesson.number_and_word().0.parse().unwrap_or(0);
            Ok(Self {
                source: lesson.source(),
                number,
                title,
                minutes: minutes.unwrap_or(0),
                heading,
            })
        };
        all().map(listing).collect()
    }
}

pub fn is_built_in(source: &Source) -> bool {
    all().any(|lesson| lesson.text == source.text)
}

/// A lesson file; or a built-in lesson, by its number or its name.
pub fn find(name: &Path) -> Result<Source> {
    if name == Path::new("-") {
        return reading::stdin();
    } else if name.exists() && !name.is_dir() {
        return reading::open(name);
    }
    let word = folded(&name.to_string_lossy());
    let is_named = |lesson: &&BuiltIn| {
        let (number, title) = lesson.number_and_word();
        [lesson.name, number, title].map(folded).contains(&word)
    };
    all().find(is_named).map(BuiltIn::source).ok_or_else(|| {
        let advice = suggestion(&word, &Vec::from_iter(all().map(|lesson| lesson.name)));
        Error::refused(format!(
            "there is no lesson or file {}; {advice}",
            quoted(&name.to_string_lossy())
        ))
    })
}
