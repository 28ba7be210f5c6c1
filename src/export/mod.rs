//! Results in the forms in which people take them away.
//!
//! Each part takes finished figures or a scene, and writes to any `Write` or gives bytes. [`table`] has
//! rows for JSON, CSV and aligned text; [`matrix`], [`latex`], [`script`] and [`sympy`] spell a matrix;
//! [`picture`] and [`print`] make SVG, PNG and PDF, and [`kit`] a whole game to print from a browser.
//! Whatever a user wrote is escaped here, for its own format.

pub mod course;
pub mod html;
pub mod kit;
pub mod latex;
mod leaflet;
pub mod matrix;
pub mod picture;
pub mod print;
pub mod script;
pub mod sympy;
pub mod table;
mod whole_board;
pub mod worksheet;
