//! The die or coin.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use crate::board::Face;
use crate::board::die::Die;
use crate::tui::paint::{Painter, centered};

pub const WIDTH: u16 = 11;
pub const HEIGHT: u16 = 5;

pub struct Throw<'a> {
    pub die: &'a Die,
    /// `None` before the first throw.
    pub face: Option<Face>,
    /// While it is in the air, a number that counts up.
    pub tumble: Option<usize>,
    pub color: Color,
}

impl Throw<'_> {
    /// The face on top. A tumble is a fixed pattern: it takes nothing from the game's dice.
    fn showing(&self) -> Option<Face> {
        let faces = &self.die.faces;
        let order =
            |tick: usize| if self.die.is_coin() { tick / 2 } else { tick * 7919 + tick / 3 };
        self.tumble.map(|tick| faces[order(tick) % faces.len()]).or(self.face)
    }

    fn is_edge_on(&self) -> bool {
        self.die.is_coin() && self.tumble.is_some_and(|tick| tick % 2 == 1)
    }

    /// For a panel's border.
    pub fn small(&self, painter: &Painter) -> Line<'static> {
        let face = self.showing().map_or("?".into(), |face| self.die.face_name(face));
        let (name, face) = match self.die.is_coin() {
            true => (" coin ", format!("({:^5})", if self.is_edge_on() { "│" } else { &face })),
            false => (" die ", format!("[ {face} ]")),
        };
        Line::from(vec![
            name.fg(painter.theme.muted),
            Span::styled(face, painter.chip(self.color)),
            " ".into(),
        ])
    }

    /// Three rows, or five where there is room for a rim.
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let (face, is_coin) = (self.showing(), self.die.is_coin());
        let name = face.map_or("?".into(), |face| self.die.face_name(face));
        let inside = match face {
            Some(face) if is_coin => [String::new(), name, format!("{face:+}")],
            Some(face @ 1..=6) => pips(face).map(|row| row.replace('o', "●")),
            _ => [String::new(), name, String::new()],
        };
        let (solid, has_rim) = (painter.chip(self.color), area.height >= HEIGHT && !painter.ascii);
        let line = |index: usize| match inside[index].as_str() {
            _ if self.is_edge_on() => Line::from("█".fg(self.color)),
            row if is_coin && index != 1 => {
                let corner = if index == 0 { "▄" } else { "▀" }.fg(self.color);
                vec![corner.clone(), Span::styled(format!("{row:^7}"), solid), corner].into()
            }
            row => Span::styled(format!("{row:^9}"), solid).into(),
        };
        let rim = |half: &str| {
            has_rim.then(|| {
                Line::from(
                    half.repeat(if self.is_edge_on() {
                        1
                    } else if is_coin {
                        5
                    } else {
                        7
                    })
                    .fg(self.color),
                )
            })
        };
        let lines: Vec<_> = rim("▄")
            .into_iter()
            .chain((0..3).map(line))
            .chain(rim("▀"))
            .map(Line::centered)
            .collect();
        let mut place = centered(area, WIDTH - 2, lines.len() as u16);
        if area.width >= WIDTH && !is_coin {
            place.x = place.x + self.tumble.map_or(1, |tick| [0, 1, 2, 1][tick % 4]) - 1;
        }
        painter.lines(place, lines);
    }
}

fn pips(face: Face) -> [&'static str; 3] {
    match face {
        1 => ["", "o", ""],
        2 => ["o    ", "", "    o"],
        3 => ["o    ", "o", "    o"],
        4 => ["o   o", "", "o   o"],
        5 => ["o   o", "o", "o   o"],
        _ => ["o   o"; 3],
    }
}
