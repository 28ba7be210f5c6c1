//! What every other part needs, and that knows nothing of games or chains.
//!
//! A file is read by [`reading`] into a [`source::Source`]. Its [`word`]s keep their places, so that
//! a [`report::Report`] can show each fault under its line. Work past one of the [`limits`] is
//! refused with an [`error::Error`]. Numbers reach a person only through [`text`], which never rounds
//! the possible to 0% and never lets a user's words command the terminal.

pub mod alias;
pub mod bulk;
pub mod commented;
pub mod error;
pub mod limits;
pub mod named;
pub mod random;
pub mod reading;
pub mod report;
pub mod source;
pub mod syntax;
pub mod text;
pub mod word;
