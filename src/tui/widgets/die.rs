//! The die or coin.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::base::text::clip;
use crate::board::Face;
use crate::draw::art::{self, Cast, Drawing, pips};
use crate::draw::scene::{Area, Point};
use crate::tui::paint::{Medium, Painter, centered, pixel_size, split_left};

pub const WIDTH: u16 = 11;
pub const HEIGHT: u16 = 5;
/// The rows of a die whose pips are blocks.
const LARGE: u16 = 7;
/// How often a die in cells turns over in one throw.
const TURNS: f64 = 7.0;

fn turns(cast: &Cast) -> Option<usize> {
    cast.flight.map(|share| (share * TURNS) as usize)
}

/// The face on top. A tumble is a fixed pattern: it takes nothing from the game's dice.
fn showing(cast: &Cast) -> Option<Face> {
    let faces = &cast.die.faces;
    let order = |turn: usize| if cast.die.is_coin() { turn / 2 } else { turn * 7919 + turn / 3 };
    turns(cast).map(|turn| faces[order(turn) % faces.len()]).or(cast.face)
}

fn name(cast: &Cast) -> String {
    showing(cast).map_or("?".into(), |face| cast.die.face_name(face))
}

fn is_edge_on(cast: &Cast) -> bool {
    cast.die.is_coin() && turns(cast).is_some_and(|turn| turn % 2 == 1)
}

/// For a panel's border.
pub fn small(painter: &Painter, casts: &[Cast]) -> Line<'static> {
    let face = |cast: &Cast| match cast.die.is_coin() {
        true if is_edge_on(cast) => "(  │  )".into(),
        true => format!("({:^5})", name(cast)),
        false => format!("[ {} ]", name(cast)),
    };
    let noun = casts.first().map_or("die".into(), |cast| match &cast.die.name {
        Some(name) => clip(name, 10),
        None if cast.die.is_coin() => "coin".into(),
        None => if casts.len() > 1 { "dice" } else { "die" }.into(),
    });
    let faces = casts
        .iter()
        .flat_map(|cast| [Span::styled(face(cast), painter.chip(cast.color)), " ".into()]);
    [format!(" {noun} ").fg(painter.theme.muted)].into_iter().chain(faces).collect()
}

/// Side by side.
pub fn draw_all(painter: &mut Painter, area: Rect, casts: &[Cast]) {
    let each = (area.width / casts.len().max(1) as u16).min(2 * area.height + 2);
    let mut rest = centered(area, each * casts.len() as u16, area.height);
    for cast in casts {
        let (place, after) = split_left(rest, each);
        draw(painter, if casts.len() > 1 { place } else { area }, cast);
        rest = after;
    }
}

fn draw(painter: &mut Painter, area: Rect, cast: &Cast) {
    if let Medium::Pixels(cell) = painter.medium {
        let mut drawing = Drawing::default();
        art::die(&mut drawing, cast, Area { corner: Point::zeros(), size: pixel_size(area, cell) });
        painter.picture(area, drawing);
    } else if area.height >= LARGE && area.width >= 2 * LARGE && !cast.die.is_coin() {
        draw_large(painter, area, cast);
    } else {
        draw_in_cells(painter, area, cast);
    }
}

/// A pip is two columns wide and a row high, or twice that where there is room.
fn draw_large(painter: &mut Painter, area: Rect, cast: &Cast) {
    let pip = if area.height > 10 && area.width >= 20 { 2 } else { 1 };
    let side = 3 * pip + 4;
    let mut body = centered(area, 2 * side, side);
    if area.width > body.width + 1 {
        body.x = body.x + sway(cast) - 1;
    }
    let solid = painter.chip(cast.color);
    painter.buffer.set_style(body, solid);
    let rim = Style::new().fg(cast.color).bg(painter.theme.background).not_reversed();
    for x in [body.x, body.right() - 1] {
        painter.put(x, body.y, "▄", rim);
        painter.put(x, body.bottom() - 1, "▀", rim);
    }
    let Some(pips) = showing(cast).and_then(pips) else {
        return painter.line(centered(body, body.width, 1), Line::from(name(cast)).centered());
    };
    for &(across, down) in pips {
        let [x, y] = [across, down].map(|step| 1 + (step + 1) as u16 * (pip + 1));
        let dot: &[&str] = if pip == 2 { &["▟██▙", "▜██▛"] } else { &["██"] };
        for (line, dot) in (body.y + y..).zip(dot) {
            painter.put(body.x + 2 * x, line, dot, solid);
        }
    }
}

/// From 0 to 2 columns, where 1 is at rest.
fn sway(cast: &Cast) -> u16 {
    turns(cast).map_or(1, |turn| [0, 1, 2, 1][turn % 4])
}

/// Three rows, or five where there is room for a rim.
fn draw_in_cells(painter: &mut Painter, area: Rect, cast: &Cast) {
    let is_coin = cast.die.is_coin();
    let inside = match showing(cast) {
        Some(face) if is_coin => [String::new(), name(cast), format!("{face:+}")],
        face => face.and_then(pip_rows).unwrap_or([String::new(), name(cast), String::new()]),
    };
    let solid = painter.chip(cast.color);
    let line = |index: usize| match inside[index].as_str() {
        _ if is_edge_on(cast) => Line::from("█".fg(cast.color)),
        row if is_coin && index != 1 => {
            let corner = if index == 0 { "▄" } else { "▀" }.fg(cast.color);
            vec![corner.clone(), Span::styled(format!("{row:^7}"), solid), corner].into()
        }
        row => Span::styled(format!("{row:^9}"), solid).into(),
    };
    let has_rim = area.height >= HEIGHT && !painter.ascii;
    let rim_width = match is_coin {
        true if is_edge_on(cast) => 1,
        true => 5,
        false => 7,
    };
    let rim = |half: &str| has_rim.then(|| Line::from(half.repeat(rim_width).fg(cast.color)));
    let lines = rim("▄").into_iter().chain((0..3).map(line)).chain(rim("▀"));
    let lines: Vec<_> = lines.map(Line::centered).collect();
    let mut place = centered(area, WIDTH - 2, lines.len() as u16);
    if area.width >= WIDTH && !is_coin {
        place.x = place.x + sway(cast) - 1;
    }
    painter.lines(place, lines);
}

fn pip_rows(face: Face) -> Option<[String; 3]> {
    let pips = pips(face)?;
    let sign = |across, down| if pips.contains(&(across, down)) { "●" } else { " " };
    Some([-1, 0, 1].map(|down| [-1, 0, 1].map(|across| sign(across, down)).join(" ")))
}
