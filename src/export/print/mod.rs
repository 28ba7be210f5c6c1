//! A page to play on, with all that its players need to know.

mod flow;
mod pdf;

use std::collections::BTreeSet;

use strum::{IntoStaticStr, VariantArray};

use crate::base::limits::DRAWN_SQUARES;
use crate::base::text::{decimal, joined, percent};
use crate::board::Board;
use crate::board::design::timed::{SECONDS_A_TURN, minutes};
use crate::board::effects::Card;
use crate::board::label::Label;
use crate::board::odds::race::Precision;
use crate::draw::art::font::Weight;
use crate::draw::art::{Anchor, Paint, Text};
use crate::draw::scene::{Area, Overlay, Point};
use crate::export::whole_board::WholeBoard;
use crate::markov::Effort;
use crate::{Error, Odds, Result, Unit};
use flow::{TextBlock, Type, balanced_height, pour};
use pdf::Page;

const MILLIMETRE: f64 = 72.0 / 25.4;
/// Printers reach to within about this of the edge.
const MARGIN: f64 = 12.0 * MILLIMETRE;
const GAP: f64 = 14.0;
const COLUMNS: usize = 3;
const SMALLEST_SQUARE: f64 = 7.0 * MILLIMETRE;
/// The board keeps this share of the page's height, and more text goes on to another page.
const BOARDS_SHARE: f64 = 0.56;
/// The board is drawn with squares this large, and then scaled.
const DRAWN_SIDE: f64 = 110.0;

/// The heading of what goes on a page of its own, which the players are not to see.
const ANSWERS: &str = "The answers";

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
    /// An A3 page is an A4 page, enlarged.
    fn size_and_zoom(self) -> (Point, f64) {
        let a4 = Point::new(210.0, 297.0) * MILLIMETRE;
        match self {
            Self::A4 => (a4, 1.0),
            Self::Letter => (Point::new(8.5, 11.0) * 72.0, 1.0),
            Self::A3 => (Point::new(297.0, 420.0) * MILLIMETRE, 297.0 / 210.0),
        }
    }
}

pub fn pdf(odds: &Odds, paper: Paper) -> Result<Vec<u8>> {
    let (board, (size, zoom)) = (odds.board(), paper.size_and_zoom());
    DRAWN_SQUARES.check(board.size() as f64 - 1.0)?;
    let room = Area { corner: Point::zeros(), size: size / zoom }.grown(-MARGIN);
    let head = TextBlock::default().and("", &board.name, TITLE, room.size.x).and(
        "",
        &board.description,
        SUBTITLE,
        room.size.x,
    );
    let width = (room.size.x - GAP * (COLUMNS - 1) as f64) / COLUMNS as f64;
    let plain = |words| (String::new(), words);
    let mut sections = vec![
        ("How to play".into(), odds.model().rules_explained().into_iter().map(plain).collect()),
        ("How long it takes".into(), vec![plain(lengths(odds).join(" "))]),
    ];
    sections.extend(own_words(board));
    let answers = sections.pop_if(|(heading, _)| heading == ANSWERS);
    let mut answers = blocks(answers.into_iter().collect(), width);
    let blocks = blocks(sections, width);
    let words_height = balanced_height(&blocks, COLUMNS);

    let top = room.corner.y + head.height + GAP;
    let free = room.at(0.0, 1.0).y - top - GAP / 2.0;
    let place = Area {
        corner: Point::new(room.corner.x, top),
        size: Point::new(
            room.size.x,
            (free - words_height).max(BOARDS_SHARE * room.size.y).min(free),
        ),
    };
    let (mut page, bottom) = board_page(board, place, zoom)?;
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
            return Ok(pdf::write(&board.name, size, zoom, &pages));
        }
        top = room.corner.y;
        height = room.size.y;
    }
}

/// With the board at the top of `place`. Gives where it ends too.
fn board_page(board: &Board, place: Area, zoom: f64) -> Result<(Page, f64)> {
    let whole = WholeBoard::new(board, &Overlay { shows_way: true, ..Overlay::default() })?;
    let side = place.size.component_div(&whole.size()).min();
    if side * zoom < SMALLEST_SQUARE {
        let across = decimal(side * zoom / MILLIMETRE, 1);
        return Err(Error::refused(format!(
            "its squares would be {across} mm across, too small to play on; try larger `--paper`, other `--columns`, or an SVG"
        )));
    }
    let corner = place.corner + Point::x() * (place.size.x - side * whole.size().x) / 2.0;
    let weekday = |(middle, day): (f64, &str)| {
        let at = corner + Point::new(middle * side, -3.0);
        Text {
            anchor: Anchor::Middle,
            weight: Weight::Bold,
            paint: Paint::FAINT,
            ..Text::new(day, at, BODY.size)
        }
    };
    let texts = whole.weekdays().map(weekday).collect();
    let drawing = whole.draw(DRAWN_SIDE);
    Ok((
        Page { drawing: Some((drawing, corner, side / DRAWN_SIDE)), texts },
        corner.y + side * whole.size().y,
    ))
}

/// A paragraph's first words, which are bold, and the rest.
type Paragraph = (String, String);

/// Those that follow the figures: all that the board's author wrote, by heading.
pub fn own_words(board: &Board) -> Vec<(String, Vec<Paragraph>)> {
    let square =
        |(square, label): (_, &Label)| (format!("{square} {}", label.name), label.text.clone());
    let has_more_to_say =
        |(_, label): &(_, &Label)| !label.text.is_empty() || label.name.chars().count() > 24;
    let mut sections = vec![(
        "The squares".into(),
        board.labels.iter().filter(has_more_to_say).map(square).collect(),
    )];
    for (name, cards) in &board.decks {
        let card = |card: &Card| (format!("{} ×", card.copies), card.words());
        sections.push((format!("The cards: {name}"), cards.iter().map(card).collect()));
    }
    let mut questions = Vec::new();
    let mut answers = Vec::new();
    for (number, question) in (1..).zip(&board.questions) {
        // From the shortest, which puts numbers in order, the right one does not stand out.
        let choices = question.others.iter().chain([&question.answer]);
        let choices = BTreeSet::from_iter(choices.map(|choice| (choice.len(), choice)));
        let choices = if choices.len() > 1 {
            format!(" ({})", joined(choices.iter().map(|(_, choice)| choice), " / "))
        } else {
            String::new()
        };
        questions.push((format!("{number})"), format!("{}{choices}", question.ask)));
        answers.push((format!("{number})"), question.answer.clone()));
    }
    sections.extend([("The questions".into(), questions), (ANSWERS.into(), answers)]);
    sections
}

/// A heading stays with its first paragraph.
fn blocks(sections: Vec<(String, Vec<Paragraph>)>, width: f64) -> Vec<TextBlock> {
    let mut blocks = Vec::new();
    for (heading, paragraphs) in sections {
        let mut heading = Some(TextBlock::default().and("", &heading, HEADING, width));
        blocks.extend(
            paragraphs.iter().map(|(lead, words)| {
                heading.take().unwrap_or_default().and(lead, words, BODY, width)
            }),
        );
    }
    blocks
}

fn lengths(odds: &Odds) -> Vec<String> {
    let length = |(players, word)| {
        let race = odds.game_of(players, Precision::Quick, &Effort::default()).ok()?.race().ok()?;
        let nobody = match race.no_winner() {
            0.0 => String::new(),
            chance => format!(", and nobody wins {} of games", percent(chance, 0)),
        };
        Some(format!(
            "{word} players: about {} rounds, or {} minutes{nobody}.",
            decimal(race.mean_rounds, 0),
            minutes(&race)
        ))
    };
    let mut lengths: Vec<_> = [(2, "Two"), (4, "Four")].into_iter().filter_map(length).collect();
    lengths.push(if lengths.is_empty() {
        format!(
            "A player alone needs {} rolls on average.",
            decimal(odds.game_mean(Unit::Rolls), 0)
        )
    } else {
        format!("That is on average, at {SECONDS_A_TURN} seconds a turn.")
    });
    lengths
}
