//! The board as a picture: plain, or with a figure on every square.

use super::{HEADING, MARGIN, Picture};
use crate::base::limits::DRAWN_SQUARES;
use crate::base::named::Named;
use crate::base::text::{counted, percent, within};
use crate::board::rules::End;
use crate::board::{Board, Square};
use crate::draw::art::Anchor;
use crate::draw::scene::{Overlay, Point, Shade};
use crate::draw::theme::{Color, Theme, blend};
use crate::export::whole_board::WholeBoard;
use crate::{Odds, Result, Unit};

const NEAR_TO_FAR: [Color; 3] =
    [Color::Rgb(150, 220, 205), Color::Rgb(253, 246, 200), Color::Rgb(240, 160, 130)];
const RARE_TO_LIKELY: [Color; 3] =
    [Color::Rgb(243, 245, 249), Color::Rgb(185, 212, 248), Color::Rgb(105, 160, 235)];
const OUT: Color = Color::Rgb(213, 215, 222);

fn draw(board: &Board, theme: &Theme, subtitle: &str, shade: Option<Shade>) -> Result<Picture> {
    let overlay = Overlay { shade, bright: shade.map(|_| Vec::new()), ..Overlay::default() };
    let whole = WholeBoard::new(board, theme, &overlay)?;

    let squares_across = whole.size().max();
    let side = (860.0 / squares_across).clamp(48.0, 150.0).min(8000.0 / squares_across);
    let corner = Point::new(MARGIN, HEADING + if whole.weekdays.is_empty() { 0.0 } else { 28.0 });
    let size = (corner + whole.size() * side).add_scalar(MARGIN).sup(&Point::new(500.0, 0.0));
    let mut picture = Picture::new(size.map(f64::ceil), theme, &board.name, subtitle);
    for (middle, day) in &whole.weekdays {
        let foot = corner + Point::new(middle * side, -9.0);
        picture.label(day, foot, 18.0, Anchor::Middle, theme.muted.into());
    }
    Ok(picture.and(whole.draw(Point::repeat(side)), corner))
}

/// `share` of the way along a line of colours.
fn ramp([low, middle, high]: [Color; 3], share: f64) -> Color {
    if share < 0.5 {
        blend(low, middle, 2.0 * share)
    } else {
        blend(middle, high, 2.0 * share - 1.0)
    }
}

pub fn plain(board: &Board, theme: &Theme) -> Result<Picture> {
    // The rules in brief are in English only.
    let subtitle = if board.words.is_english() { &board.rules_text() } else { &board.description };
    draw(board, theme, subtitle, None)
}

/// With no heading, for a page that has its own.
pub fn bare(board: &Board) -> Result<Picture> {
    let theme = Theme::paper()?;
    let whole = WholeBoard::new(board, &theme, &Overlay::default())?;
    let side = 150.0;
    let picture = Picture::blank((whole.size() * side).add_scalar(MARGIN).map(f64::ceil), &theme);
    Ok(picture.and(whole.draw(Point::repeat(side)), Point::repeat(MARGIN / 2.0)))
}

pub fn heat(odds: &Odds, theme: &Theme) -> Result<Picture> {
    let longest = odds.longest(Unit::Rolls);
    let shade = |square| {
        let state = odds.model().on(square);
        let mean = odds.means(Unit::Rolls)[state];
        Some(match odds.model().end(state) {
            Some(end @ (End::Lose | End::Stuck)) => (OUT, end.name().into()),
            Some(end @ End::Win) => (NEAR_TO_FAR[0], end.name().into()),
            None => (ramp(NEAR_TO_FAR, mean / longest), within(mean, 1, 6)),
        })
    };
    let subtitle = format!("Expected rolls left for one marker; {}", odds.board().rules_text());
    draw(odds.board(), theme, &subtitle, Some(&shade))
}

pub fn position(odds: &Odds, theme: &Theme, rolls: u64) -> Result<Picture> {
    let board = odds.board();
    DRAWN_SQUARES.check(board.size() as f64 - 1.0)?;
    let chances = odds.position(board.start, rolls)?;
    let most = chances.iter().copied().fold(0.0, f64::max);
    let shade = |square: Square| {
        let chance = chances[board.offset(square)];
        let figure = if chance > 0.0 { percent(chance, 1) } else { String::new() };
        Some((ramp(RARE_TO_LIKELY, (chance / most).sqrt()), figure))
    };
    let after = counted(rolls, "roll");
    let subtitle = format!("Where one marker is after {after}; {}", board.rules_text());
    draw(board, theme, &subtitle, Some(&shade))
}
