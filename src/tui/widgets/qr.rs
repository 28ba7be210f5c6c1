//! A QR code. It is black on white in every theme, since that is what all cameras read.

use qrcode::{EcLevel, QrCode};
use ratatui::layout::{Rect, Size};

use crate::draw::art::{Drawing, Outline};
use crate::draw::scene::{Area, Point};
use crate::draw::theme::{BLACK, WHITE};
use crate::tui::paint::{Medium, Painter, centered, pixel_size};

/// The light modules around it. The standard asks for four, and cameras manage with two.
const LEAST_MARGIN: u16 = 2;
const MARGIN: u16 = 4;

pub struct Qr(QrCode);

impl Qr {
    /// A screen is never torn or dirty, so the fewest and largest modules are best.
    pub fn of(text: &str) -> Option<Self> {
        QrCode::with_error_correction_level(text, EcLevel::L).ok().map(Self)
    }

    fn modules(&self) -> u16 {
        self.0.width() as u16
    }

    fn is_dark(&self, x: u16, y: u16) -> bool {
        x.max(y) < self.modules() && self.0[(x.into(), y.into())] == qrcode::Color::Dark
    }

    /// A module is this many columns wide, and as many half rows high.
    fn scale(&self, room: Size) -> u16 {
        room.width.min(2 * room.height) / (self.modules() + 2 * LEAST_MARGIN)
    }

    /// The cells that it takes of `room`; `None` where it cannot be shown.
    pub fn size(&self, painter: &Painter, room: Size) -> Option<Size> {
        let side = match (painter.medium, self.scale(room)) {
            (Medium::Pixels(_), 1..) => u16::MAX,
            (_, scale @ 1..) if !painter.ascii => scale * (self.modules() + 2 * MARGIN),
            _ => return None,
        };
        let side = side.min(room.width).min(2 * room.height);
        Some(Size::new(side, side.div_ceil(2)))
    }

    pub fn draw(&self, painter: &mut Painter, room: Rect) {
        let Some(size) = self.size(painter, room.as_size()) else { return };
        let place = centered(room, size.width, size.height);
        if let Medium::Pixels(cell) = painter.medium {
            return painter.picture(place, self.drawing(pixel_size(place, cell)));
        }
        let scale = self.scale(room.as_size());
        let margin = (size.width - scale * self.modules()) / 2;
        let module = |dot: u16| dot.checked_sub(margin).map_or(u16::MAX, |dot| dot / scale);
        for at in place.positions() {
            let (x, y) = (at.x - place.x, 2 * (at.y - place.y));
            // A block's glyph may not fill its cell, so a dark cell has dark paper too.
            let (symbol, paper) = match [y, y + 1].map(|y| self.is_dark(module(x), module(y))) {
                [true, true] => ("█", BLACK),
                [true, false] => ("▀", WHITE),
                [false, true] => ("▄", WHITE),
                [false, false] => (" ", WHITE),
            };
            painter.put(at.x, at.y, symbol, (BLACK, paper));
        }
    }

    /// `whole` is its size in pixels.
    fn drawing(&self, whole: Point) -> Drawing {
        let side = (whole.min() / f64::from(self.modules() + 2 * MARGIN)).floor();
        let corner = (whole.add_scalar(-side * f64::from(self.modules())) / 2.0).map(f64::floor);
        let block = |corner, size| Outline::default().polygon(Area { corner, size }.rim());
        let mut drawing = Drawing::default();
        drawing.fill(block(Point::zeros(), whole), WHITE.into());
        for y in 0..self.modules() {
            for x in (0..self.modules()).filter(|&x| self.is_dark(x, y)) {
                let at = corner + side * Point::new(x.into(), y.into());
                drawing.fill(block(at, Point::repeat(side)), BLACK.into());
            }
        }
        drawing
    }
}
