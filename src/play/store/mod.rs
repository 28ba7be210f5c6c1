//! What the program keeps for its user, and where.

pub mod autosave;
pub mod boards;
mod file;
mod players;
pub mod save;
pub mod settings;
pub mod unsaved;
pub mod wins;

use std::ffi::OsStr;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::base::reading;
use crate::base::report::{Fault, Place};
use crate::base::source::Source;
use crate::base::word::FORMAT;
use crate::{Error, Result};
pub use file::{delete, write};

/// The user's folders. None is made until something is written to it.
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    /// The platform's folders, or `LADDERS_HOME`.
    pub fn find() -> Self {
        let platform = directories::ProjectDirs::from("", "", "ladders");
        match (std::env::var_os("LADDERS_HOME").filter(|home| !home.is_empty()), platform) {
            (Some(home), _) => Self::at(Path::new(&home)),
            (None, Some(folders)) => {
                Self { config: folders.config_dir().into(), data: folders.data_dir().into() }
            }
            (None, None) => Self::at(Path::new(".ladders")),
        }
    }

    pub fn at(folder: &Path) -> Self {
        Self { config: folder.into(), data: folder.into() }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn themes(&self) -> PathBuf {
        self.config.join("themes")
    }

    pub fn boards(&self) -> PathBuf {
        self.data.join("boards")
    }

    pub fn lessons(&self) -> PathBuf {
        self.data.join("lessons")
    }

    pub fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    pub fn wins(&self) -> PathBuf {
        self.data.join("wins.toml")
    }

    pub fn unfinished(&self) -> PathBuf {
        self.data.join("unfinished")
    }

    pub fn unsaved(&self) -> PathBuf {
        self.data.join("unsaved")
    }
}

/// The `.toml` files in `folder`, by name. A missing folder has none.
pub fn toml_files(folder: &Path) -> Vec<PathBuf> {
    files_ending(folder, &["toml"])
}

fn files_ending(folder: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_wanted = |path: &PathBuf| {
        reading::has_ending(path, endings) && path.is_file() && !stem(path).starts_with('.')
    };
    let mut files: Vec<_> = paths.filter(is_wanted).collect();
    files.sort();
    files
}

pub fn stem(path: &Path) -> String {
    crate::base::text::printable(&path.file_stem().unwrap_or_default().to_string_lossy())
}

/// The file that `name` means: a path, or a file in `folder` with or without its ending.
pub fn locate(name: &Path, folder: &Path) -> Option<PathBuf> {
    if name.exists() && !name.is_dir() {
        return Some(name.into());
    }
    named_among(name, &toml_files(folder))
}

fn named_among(name: &Path, files: &[PathBuf]) -> Option<PathBuf> {
    let find = |spell: fn(&str) -> String| {
        let is_it = |part: Option<&OsStr>| {
            spell(&part.unwrap_or_default().to_string_lossy()) == spell(&name.to_string_lossy())
        };
        files.iter().find(|path| is_it(path.file_name()) || is_it(path.file_stem()))
    };
    find(str::to_owned).or_else(|| find(crate::base::text::folded)).cloned()
}

/// A name as a file's, before its ending: lower case, with `-` for anything but letters and digits.
pub fn stem_for(name: &str) -> String {
    let words =
        name.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String =
        crate::base::text::joined(words, "-").to_lowercase().chars().take(50).collect();
    let numbered = stem.trim_end_matches(|last: char| last.is_numeric());
    match stem.as_str() {
        "" => "untitled".into(),
        // Windows keeps these names for devices.
        "con" | "prn" | "aux" | "nul" => stem + "-1",
        _ if ["com", "lpt"].contains(&numbered) && stem.chars().count() == 4 => stem + "-1",
        _ => stem,
    }
}

/// A path in `folder` for something called `name`, which no file has yet.
pub fn unused_path(folder: &Path, name: &str) -> PathBuf {
    unused_file(folder, &stem_for(name), "toml")
}

pub fn unused_file(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let stems = [stem.into()].into_iter().chain(numbered);
    let mut paths = stems.map(|stem| folder.join(format!("{stem}.{ending}")));
    paths.find(|path| !path.exists() && !path.is_symlink()).unwrap_or_default()
}

/// A path in `folder` that no other window will choose.
pub fn private_path(folder: &Path) -> PathBuf {
    folder.join(format!("{}-{}.toml", std::process::id(), crate::base::random::fresh_seed()))
}

/// Reads a stored file of this `kind`, such as "saved game".
pub fn parse<T: DeserializeOwned>(source: &Source, kind: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Head {
        format: Option<i64>,
    }
    reading::check_values(source)?;
    let refuse = |place, message, help| invalid(source, Fault::new(place, message, help));
    let damaged = |error: toml::de::Error| {
        // A span with no length lies just after the fault, or at 0 if that has no place.
        let widened = |span: Range<usize>| {
            source.text.floor_char_boundary(span.start.min(span.end.saturating_sub(1)))..span.end
        };
        let span = error.span().map(widened).filter(|span| !span.is_empty());
        let place = span.map_or(Place::Nowhere, Place::from);
        let message = format!("this is not a sound {kind}: {}", error.message());
        refuse(place, message, "the file was left as it is")
    };
    let format = toml::from_str::<Head>(&source.text).map_err(damaged)?.format.unwrap_or(FORMAT);
    if format != FORMAT {
        let message =
            format!("this {kind} is in format {format}, and this program reads format {FORMAT}");
        return Err(refuse(Place::Nowhere, message, "install a newer ladders to open it"));
    }
    toml::from_str(&source.text).map_err(damaged)
}

pub fn invalid(source: &Source, fault: Fault) -> Error {
    Error::invalid(&Arc::new(source.clone()), vec![fault])
}

pub fn serialize(value: &impl serde::Serialize) -> Result<String> {
    toml::to_string(value).map_err(|error| Error::refused(error.to_string()))
}
