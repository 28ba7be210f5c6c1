use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::report::{Fault, Report};
use crate::base::source::Source;
use crate::base::text::printable;

/// Why something could not be done. Each kind displays as a message for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board or another file has faults.
    #[error("{0}")]
    Invalid(Report),
    /// The question has no answer, or is past a stated limit.
    #[error("{0}")]
    Refused(String),
    /// A file could not be read or written.
    #[error("{}: {source}", printable(&path.to_string_lossy()))]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn invalid(source: &Arc<Source>, faults: Vec<Fault>) -> Self {
        Self::Invalid(Report::errors(source, faults))
    }

    pub(crate) fn refused(reason: impl Into<String>) -> Self {
        Self::Refused(reason.into())
    }

    /// For `map_err`: names the file in an I/O error.
    pub(crate) fn in_file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::File { path: path.to_owned(), source }
    }

    /// The cause in one line, for a status bar or a list.
    pub(crate) fn brief(&self) -> String {
        match self {
            Self::Invalid(report) => report.summaries().next().unwrap_or_default(),
            other => other.to_string(),
        }
    }
}
