//! A whole game to print and cut out, as one page for a browser, which has the fonts for any script.
//!
//! Every sheet is upright and measured in millimetres, since that is what all browsers print alike. A
//! wide board is turned on its sheet. Pictures are SVG, from the same art as every other.

mod cards;
mod pages;
mod pieces;
mod poster;
mod table;

#[cfg(test)]
pub mod tests;

use std::collections::BTreeMap;

use super::html::{self, escaped};
use super::print::{self, Paper};
use crate::base::named::Named;
use crate::base::text::list;
use crate::board::Board;
use crate::board::colours::Part;
use crate::board::grid::Grid;
use crate::board::words::{Phrase, Voice};
use crate::draw::art::Paint;
use crate::draw::scene::Point;
use crate::draw::theme::{Theme, WHITE, blend, contrast};
use crate::{Odds, Result};
pub use poster::Sheets;

const STYLE: &str = include_str!("../../../assets/kit.css");
/// In every kit, so that one can be told from any other file.
pub const MARK: &str = "<meta name=\"generator\" content=\"ladders kit\">\n";
/// In millimetres. Printers reach to within about this of the edge.
const MARGIN: f64 = 10.0;
/// A drawing's units to a millimetre. The art then leaves out words that are under about 6 points.
const UNITS: f64 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct Order {
    /// With none, it fits both A4 and Letter.
    pub paper: Option<Paper>,
    pub poster: Option<Sheets>,
}

pub fn kit(odds: &Odds, theme: &Theme, order: Order) -> Result<String> {
    let board = odds.board();
    let voice = board.voice();
    let either = Paper::A4.millimetres().inf(&Paper::Letter.millimetres());
    let paper = order.paper.map_or(either, Paper::millimetres);
    // A sheet that is a hair too tall would be followed by an empty one.
    let room = paper.add_scalar(-2.0 * MARGIN) - Point::y();
    let frame = frame(board, theme);
    let (sheets, cramped) = poster::sheets(&voice, theme, room, order.poster)?;
    let body = [
        MARK.into(),
        sheets,
        pages::rules(odds, &voice, &cramped),
        cards::cut_out(&voice, theme)?,
        pieces::page(&voice, theme),
        pages::for_the_teacher(odds, &voice),
    ];
    let size = order.paper.map(|_| format!("size:{:.1}mm {:.1}mm;", paper.x, paper.y));
    let style = format!(
        "@page{{{}margin:{MARGIN}mm}}:root{{--width:{:.1}mm;--height:{:.1}mm;--frame:{};--on-frame:{};--ink:{};--wash:{}}}\n{STYLE}",
        size.unwrap_or_default(),
        room.x,
        room.y,
        frame.css(),
        on(frame).css(),
        Paint::from(Theme::paper()?.legible(frame.color(), WHITE)).css(),
        Paint::from(blend(WHITE, frame.color(), 0.12)).css(),
    );
    Ok(html::page(board.words.language(), &escaped(&board.name), &style, &body.concat()))
}

fn frame(board: &Board, theme: &Theme) -> Paint {
    theme.own(board, Part::Frame, 0).unwrap_or(theme.bar).into()
}

/// For large letters, which need less contrast, and look best in white.
fn on(frame: Paint) -> Paint {
    if contrast(WHITE, frame.color()) >= 3.0 { WHITE.into() } else { Paint::INK }
}

/// Every phrase that the board shows or prints, in any form, each as it first comes out.
pub fn phrases(odds: &Odds) -> BTreeMap<Phrase, String> {
    let board = odds.board();
    let voice = board.voice();
    let theme = Theme::paper().unwrap_or_default();
    let signed = board.specials.keys().chain(board.effects.keys());
    for &square in signed.chain([&board.start, &board.goal]) {
        voice.on_square(square);
        voice.short_caption(square);
    }
    if Grid::of(board).is_calendar() {
        voice.weekdays();
    }
    let labelled = Vec::from_iter(board.labels.keys().copied());
    pages::rules(odds, &voice, &labelled);
    print::own_words(&voice, &labelled);
    pieces::page(&voice, &theme);
    pages::for_the_teacher(odds, &voice);
    if !board.questions.is_empty() {
        voice.say(Phrase::Question, &[&1]);
    }
    // The least change to the board, or to its paper, may need these.
    voice.list(1..=3, Phrase::Or);
    voice.list(1..=2, Phrase::And);
    voice.number("1.5");
    voice.word(Phrase::PosterHow);
    voice.said()
}

/// A warning, where a board in another language lacks some of the phrases that it needs.
pub fn still_english(odds: &Odds) -> Option<String> {
    let words = &odds.board().words;
    if words.is_english() {
        return None;
    }
    let missing = phrases(odds).into_keys().filter(|&it| words.lacks(it));
    let names = list(missing.map(|phrase| format!("`{}`", phrase.name())), "and");
    (!names.is_empty()).then(|| {
        format!("still in English: {names}; `ladders words` prints every phrase, to be translated")
    })
}

/// Words that run the way their own script does.
fn tag(name: &str, words: &str) -> String {
    if words.is_empty() {
        return String::new();
    }
    format!("<{name} dir=\"auto\">{}</{name}>", escaped(words))
}

/// A new sheet. It is laid out from right to left if the board's own phrases are written so.
fn section(voice: &Voice, class: &str, body: &str) -> String {
    let direction = if voice.board.words.runs_leftwards() { "rtl" } else { "ltr" };
    format!("<section class=\"{class}\" dir=\"{direction}\">\n{body}</section>\n")
}
