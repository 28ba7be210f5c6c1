//! A file's text.

use std::path::Path;

use crate::base::text::printable;

/// Text, and the name that messages call it by.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self { name: printable(name), text: text.into() }
    }

    /// The name without its folder and ending.
    pub fn stem(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The line that holds byte `offset`, and the offset at which that line starts.
    pub fn line_at(&self, offset: usize) -> (&str, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let start = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        (self.text[start..].lines().next().unwrap_or_default(), start)
    }

    pub fn line_number(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}
