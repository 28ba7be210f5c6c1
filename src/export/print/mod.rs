//! A page to play on, with all that its players need to know.

mod flow;
mod pdf;

use strum::{IntoStaticStr, VariantArray};

use super::leaflet::{self, Paragraph, Section};
use super::whole_board::{SMALLEST_SQUARE, WholeBoard, require_playable};
use crate::base::text::joined;
use crate::board::Square;
use crate::board::effects::{Card, PLAIN_DECK, QuizQuestion};
use crate::board::label::Label;
use crate::board::words::{Phrase, Voice};
use crate::draw::art::font::{self, Weight};
use crate::draw::art::{Drawing, Paint, Text};
use crate::draw::scene::{Area, Point};
use crate::draw::theme::Theme;
use crate::{Odds, Result};
use flow::{TextBlock, Type, balanced_height, pour};
use pdf::Page;

const MILLIMETRE: f64 = 72.0 / 25.4;
/// Printers reach to within about this of the edge.
const MARGIN: f64 = 12.0 * MILLIMETRE;
const GAP: f64 = 14.0;
const COLUMNS: usize = 3;
/// The board keeps this share of the page's height, or what its squares need, and more text goes on to another page.
const BOARDS_SHARE: f64 = 0.5;
/// The board is drawn with squares this large, and then scaled.
const DRAWN_SIDE: f64 = 110.0;
/// Square 0, in squares. It is low, to leave room for the words.
const BAY: Point = Point::new(1.0, 0.6);

const BODY: Type = Type { size: 8.5, weight: Weight::Regular, paint: Paint::INK, above: 0.3 };
const HEADING: Type = Type { size: 10.5, weight: Weight::Bold, above: 0.6, ..BODY };
const TITLE: Type = Type { size: 24.0, above: 0.0, ..HEADING };
const SUBTITLE: Type = Type { size: 10.0, paint: Paint::FAINT, above: 0.0, ..BODY };

#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Paper {
    #[default]
    A4,
    Letter,
    A3,
}

impl Paper {
    pub fn millimetres(self) -> Point {
        match self {
            Self::A4 => Point::new(210.0, 297.0),
            Self::Letter => Point::new(8.5, 11.0) * 25.4,
            Self::A3 => Point::new(297.0, 420.0),
        }
    }
}

/// With the words that its fonts leave blank, or partly so.
pub fn pdf(odds: &Odds, theme: &Theme, paper: Paper) -> Result<(Vec<u8>, Vec<String>)> {
    // An emoji that would be blank leaves its room to the words.
    let mut board = odds.board().clone();
    let emoji = board.labels.values_mut().map(|label| &mut label.emoji);
    let blank: Vec<_> = emoji.filter(|it| !font::can_show(it)).map(std::mem::take).collect();
    let board = &board;
    let voice = board.voice();
    let size = paper.millimetres() * MILLIMETRE;
    // An A3 page is an A4 page, enlarged.
    let zoom = if paper == Paper::A3 { 297.0 / 210.0 } else { 1.0 };
    let room = Area { corner: Point::zeros(), size: size / zoom }.grown(-MARGIN);
    // A long name shrinks, so as to take about two lines at most.
    let fitting = 1.8 * room.size.x / TITLE.weight.width(&board.name);
    let head = TextBlock::default()
        .and("", &board.name, Type { size: TITLE.size.min(fitting), ..TITLE }, room.size.x)
        .and("", leaflet::subtitle(board), SUBTITLE, room.size.x);
    let whole = WholeBoard::to_play_on(board, theme, BAY)?;
    let drawing = whole.draw(Point::repeat(DRAWN_SIDE));
    let width = (room.size.x - GAP * (COLUMNS - 1) as f64) / COLUMNS as f64;
    let mut sections =
        vec![leaflet::rules(odds, &voice), leaflet::length(odds, &leaflet::games(odds), &voice)];
    sections.extend(leaflet::about(&voice));
    sections.extend(own_words(&voice, &drawing.cramped));
    // They have a page of their own, which the players are not to see.
    let mut answers = blocks(leaflet::answers(&voice), width);
    let blocks = blocks(sections, width);
    let words_height = balanced_height(&blocks, COLUMNS);

    let top = room.corner.y + head.height + GAP;
    let free = room.at(0.0, 1.0).y - top - GAP / 2.0;
    let playable = (SMALLEST_SQUARE + 0.01) * MILLIMETRE / zoom * whole.size().y;
    let least = playable.max(BOARDS_SHARE * room.size.y);
    let place = Area {
        corner: Point::new(room.corner.x, top),
        size: Point::new(room.size.x, (free - words_height).max(least).min(free)),
    };
    let (mut page, bottom) = board_page(&whole, drawing, place, zoom)?;
    page.texts.extend(head.placed(room.corner));

    let mut blocks = blocks.into_iter().peekable();
    let mut pages = Vec::new();
    let mut top = bottom + GAP / 2.0;
    let mut height = words_height.min(room.at(0.0, 1.0).y - bottom - GAP / 2.0 + 0.01);
    loop {
        for column in (0..COLUMNS).filter(|_| height > 0.0) {
            let corner = Point::new(room.corner.x + column as f64 * (width + GAP), top);
            page.texts.extend(pour(&mut blocks, Area { corner, size: Point::new(width, height) }));
        }
        pages.push(std::mem::take(&mut page));
        if blocks.peek().is_none() {
            blocks = std::mem::take(&mut answers).into_iter().peekable();
        }
        if blocks.peek().is_none() {
            let lacking = pages.iter().flat_map(Page::lacking).chain(blank).collect();
            return Ok((pdf::write(&board.name, size, zoom, &pages), lacking));
        }
        top = room.corner.y;
        height = room.size.y;
    }
}

/// With the board at the top of `place`. Gives where it ends too.
fn board_page(whole: &WholeBoard, drawing: Drawing, place: Area, zoom: f64) -> Result<(Page, f64)> {
    let side = place.size.component_div(&whole.size()).min();
    require_playable(side * zoom / MILLIMETRE)?;
    let corner = place.corner + Point::x() * (place.size.x - side * whole.size().x) / 2.0;
    let weekday = |(middle, day): &(f64, String)| {
        Text::centred_bold(day, corner + Point::new(middle * side, -3.0), BODY.size, Paint::FAINT)
    };
    let texts = whole.weekdays.iter().map(weekday).collect();
    let page = Page { drawing: Some((drawing, corner, side / DRAWN_SIDE)), texts };
    Ok((page, corner.y + side * whole.size().y))
}

/// The squares' texts, the cards and the questions, as lists.
pub(super) fn own_words(voice: &Voice, cramped: &[Square]) -> Vec<Section> {
    let board = voice.board;
    let square = |square| {
        let Label { name, text, emoji, .. } = &board.labels[&square];
        Paragraph { lead: format!("{square} {emoji} {name}"), words: text.clone() }
    };
    let card =
        |card: &Card| Paragraph { lead: format!("{} ×", card.copies), words: voice.card(card) };
    let question = |(number, question): (u32, &QuizQuestion)| {
        let words = match &leaflet::choices(question)[..] {
            [] => question.ask.clone(),
            choices => format!("{} ({})", question.ask, joined(choices, " / ")),
        };
        Paragraph { lead: format!("{number})"), words }
    };
    let mut sections = Vec::new();
    let squares = leaflet::listed_squares(board, cramped);
    if !squares.is_empty() {
        let paragraphs = squares.into_iter().map(square).collect();
        sections.push(Section { heading: voice.word(Phrase::TheSquares), paragraphs });
    }
    for (deck, cards) in &board.decks {
        let name = if deck == PLAIN_DECK { String::new() } else { format!(": {deck}") };
        let heading = voice.word(Phrase::TheCards) + &name;
        sections.push(Section { heading, paragraphs: cards.iter().map(card).collect() });
    }
    if !board.questions.is_empty() {
        let paragraphs = (1..).zip(&board.questions).map(question).collect();
        sections.push(Section { heading: voice.word(Phrase::TheQuestions), paragraphs });
    }
    sections
}

/// A heading stays with its first paragraph.
fn blocks(sections: impl IntoIterator<Item = Section>, width: f64) -> Vec<TextBlock> {
    let mut blocks = Vec::new();
    for Section { heading, paragraphs } in sections {
        let mut heading = Some(TextBlock::default().and("", &heading, HEADING, width));
        for Paragraph { lead, words } in paragraphs {
            blocks.push(heading.take().unwrap_or_default().and(&lead, &words, BODY, width));
        }
    }
    blocks
}
