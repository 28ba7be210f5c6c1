//! The list of lessons: those built in, in the order in which they are taught, and then the user's own.

use std::path::{Path, PathBuf};

use super::read::LessonFile;
use crate::base::reading;
use crate::base::source::Source;
use crate::base::text::{folded, printable, quoted, suggestion};
use crate::board::file::is_lesson;
use crate::play::store::{self, Home};
use crate::{Error, Result};

macro_rules! lessons {
    ($($name:literal),*) => { &[$(BuiltIn { name: $name, text: include_str!(concat!("../../../assets/lessons/", $name, ".toml")) }),*] };
}

/// Each part's heading, and its lessons. A number is promised, so it cannot follow this order, and is not shown.
const COURSE: [(&str, &[BuiltIn]); 4] = [
    ("Week 1: games that end", lessons!["1-matrix", "2-mean", "3-typical", "4-surprises"]),
    ("Week 2: walks, and classes", lessons!["6-ruin", "5-long-game", "7-classes"]),
    ("Week 3: the long run", lessons!["8-long-run", "9-forgetting", "13-metropolis"]),
    ("On their own", lessons!["12-data", "10-choosing", "11-school"]),
];
const OWN: &str = "Local lessons";

struct BuiltIn {
    /// Its number, a dash, and a word or two.
    name: &'static str,
    text: &'static str,
}

/// A line of the list of lessons.
#[derive(Clone)]
pub struct Listing {
    pub source: Source,
    /// Its word, or its file's name without the ending.
    pub name: String,
    /// That of one which is built in.
    pub number: Option<usize>,
    pub title: String,
    pub minutes: Option<u32>,
    /// That of its part.
    pub heading: &'static str,
}

fn built_in() -> impl Iterator<Item = (&'static str, &'static BuiltIn)> {
    COURSE.iter().flat_map(|&(heading, lessons)| lessons.iter().map(move |one| (heading, one)))
}

impl BuiltIn {
    fn number_and_word(&self) -> (&str, &str) {
        self.name.split_once('-').unwrap_or_default()
    }

    fn listing(&self, heading: &'static str) -> Listing {
        let (number, word) = self.number_and_word();
        let listing = Listing::of(Source::new(self.name, self.text));
        Listing { name: word.into(), number: number.parse().ok(), heading, ..listing }
    }
}

impl Listing {
    /// A file with a fault is listed too, so that opening it can say what is wrong.
    fn of(source: Source) -> Self {
        let (title, minutes) = match store::parse::<LessonFile>(&source, "lesson") {
            Ok(file) => (printable(&file.title), file.minutes),
            Err(_) => ("(it has a fault)".into(), None),
        };
        // The word alone means the built-in one.
        let is_taken =
            built_in().any(|(_, one)| one.number_and_word().1 == source.stem().to_lowercase());
        let name = source.stem() + if is_taken { ".toml" } else { "" };
        Self { name, number: None, title, minutes, heading: OWN, source }
    }

    /// No figure is worked out for this.
    pub fn all(home: &Home) -> Vec<Self> {
        let course = built_in().map(|(heading, lesson)| lesson.listing(heading));
        let own = own_files(home).into_iter().filter_map(|path| reading::open(&path).ok());
        course.chain(own.filter(is_lesson).map(Self::of)).collect()
    }

    /// Its heading, if the one `before` it has another.
    pub fn new_heading(&self, before: &[Self]) -> Option<&'static str> {
        Some(self.heading).filter(|&own| before.last().is_none_or(|last| last.heading != own))
    }
}

/// Those in the present folder, and then those in the user's own.
fn own_files(home: &Home) -> Vec<PathBuf> {
    let here = store::toml_files(Path::new("."));
    let mut files: Vec<_> =
        here.iter().filter_map(|path| path.file_name()).map(Into::into).collect();
    if home.lessons().canonicalize().ok() != Path::new(".").canonicalize().ok() {
        files.extend(store::toml_files(&home.lessons()));
    }
    files
}

pub fn is_built_in(source: &Source) -> bool {
    built_in().any(|(_, lesson)| lesson.text == source.text)
}

/// A lesson's file; or one in the list, by its name or its number.
pub fn find(name: &Path, home: &Home) -> Result<Listing> {
    if name == Path::new("-") {
        return reading::stdin().map(Listing::of);
    } else if name.exists() && !name.is_dir() {
        return reading::open(name).map(Listing::of);
    }
    let typed = name.to_string_lossy();
    let is_named = |listing: &&Listing| {
        let file = Path::new(&listing.source.name).file_name().unwrap_or_default();
        let number = listing.number.map(|number| number.to_string());
        let mut names =
            number.into_iter().chain([listing.name.clone(), file.to_string_lossy().into()]);
        names.any(|name| folded(&name) == folded(&typed))
    };
    let all = Listing::all(home);
    all.iter().find(is_named).cloned().ok_or_else(|| {
        let names = Vec::from_iter(all.iter().map(|listing| listing.name.as_str()));
        let advice = suggestion(&folded(&typed), &names);
        Error::refused(format!("there is no lesson or file {}; {advice}", quoted(&typed)))
    })
}
