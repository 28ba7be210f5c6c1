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

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let face = self.showing();
        let name = face.map_or("?".into(), |face| self.die.face_name(face));
        let rows: Vec<String> = if self.is_edge_on() {
            vec!["│".into(); 5]
        } else if self.die.is_coin() {
            let worth = face.map(|face| format!("{face:+}")).unwrap_or_default();
            vec![
                "╭─────╮".into(),
                "╭╯     ╰╮".into(),
                format!("│{name:^7}│"),
                format!("╰╮{worth:^5}╭╯"),
                "╰─────╯".into(),
            ]
        } else {
            let inside = match face {
                Some(face @ 1..=6) => pips(face).map(|row| row.replace('o', "●")),
                _ => [String::new(), name, String::new()],
            };
            ["╭───────╮".into()]
                .into_iter()
                .chain(inside.map(|row| format!("│{row:^7}│")))
                .chain(["╰───────╯".into()])
                .collect()
        };
        let mut place = centered(area, WIDTH - 2, HEIGHT);
        if area.width >= WIDTH && !self.die.is_coin() {
            place.x = place.x + self.tumble.map_or(1, |tick| [0, 1, 2, 1][tick % 4]) - 1;
        }
        painter.lines(
            place,
            rows.into_iter().map(|row| Line::from(row).fg(self.color).bold().centered()),
        );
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
