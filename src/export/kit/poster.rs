//! The board's sheet; or its several sheets, with marks to cut and join them by.

use std::str::FromStr;

use super::table::Table;
use super::{UNITS, tag};
use crate::Result;
use crate::base::limits::POSTER_SIDE;
use crate::board::Square;
use crate::board::words::{Phrase, Voice};
use crate::draw::art::{Drawing, Outline, Paint};
use crate::draw::scene::{Area, Point};
use crate::draw::theme::Theme;
use crate::export::picture::Picture;

/// In millimetres: what a poster's sheet keeps free on its left and at its top, and the strip for glue.
const INSET: Point = Point::new(3.0, 9.0);
const STRIP: f64 = 9.0;
const GLUE: Paint = Paint::hex(0xe2e4ea);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheets {
    pub across: u32,
    pub down: u32,
}

/// "2x2".
impl FromStr for Sheets {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = |part: &str| part.trim().parse::<u32>().ok().filter(|&count| count > 0);
        let counts = text.split_once(['x', 'X', '×']).and_then(|(x, y)| count(x).zip(count(y)));
        let (across, down) = counts.ok_or("write the sheets across and down, as in 2x2")?;
        POSTER_SIDE.excess(across.max(down).into()).map_or(Ok(Self { across, down }), Err)
    }
}

/// How the board lies on its sheets. All is in millimetres, as the board's reader sees it.
struct Tiling {
    /// What the printer reaches of one sheet, and the part of that for the board.
    sheet: Point,
    piece: Area,
    table: Table,
    /// Those that the board reaches.
    used: Sheets,
}

impl Tiling {
    fn new(voice: &Voice, sheet: Point, asked: Sheets) -> Self {
        let piece = match asked {
            Sheets { across: 1, down: 1 } => Area { corner: Point::zeros(), size: sheet },
            _ => Area { corner: INSET, size: (sheet - INSET).add_scalar(-STRIP) },
        };
        let counts = Point::new(asked.across.into(), asked.down.into());
        let table = Table::within(voice.board, piece.size.component_mul(&counts));
        let used = table.size.component_div(&piece.size).map(|count| (count - 1e-6).ceil() as u32);
        Self { sheet, piece, table, used: Sheets { across: used.x, down: used.y } }
    }

    fn count(&self) -> u32 {
        self.used.across * self.used.down
    }

    /// The part of the board that one sheet shows. The board is in the middle of them all.
    fn window(&self, column: u32, row: u32) -> Area {
        let times = |x: u32, y: u32| self.piece.size.component_mul(&Point::new(x.into(), y.into()));
        let slack = times(self.used.across, self.used.down) - self.table.size;
        Area { corner: times(column, row) - slack / 2.0, size: self.piece.size }
    }

    /// A dashed line on each edge that is cut, and a strip on each that the next sheet is glued to.
    fn marks(&self, column: u32, row: u32) -> Picture {
        let piece = self.piece.scaled(Point::repeat(UNITS));
        let sheet = self.sheet * UNITS;
        let own = row * self.used.across + column + 1;
        let mut marks = Drawing::default();
        for (axis, place, count, step) in
            [(0, column, self.used.across, 1), (1, row, self.used.down, self.used.across)]
        {
            if place > 0 {
                let mut ends = [Point::zeros(), sheet];
                for end in &mut ends {
                    end[axis] = piece.corner[axis];
                }
                marks.stroke(Outline::default().dashed(&ends, 0.55, 3.0 * UNITS), Paint::INK, 1.0);
            }
            if place + 1 < count {
                let mut strip = piece;
                strip.corner[axis] += piece.size[axis];
                strip.size[axis] = STRIP * UNITS;
                marks.fill(Outline::default().polygon(strip.rim()), GLUE);
                for share in [0.1, 0.5, 0.9] {
                    let middle =
                        if axis == 0 { strip.at(0.5, share) } else { strip.at(share, 0.5) };
                    marks.write(&(own + step).to_string(), middle, 5.0 * UNITS, Paint::FAINT);
                }
            }
        }
        Picture::of(marks, sheet)
    }
}

/// `room` is what the printer reaches of an upright sheet. Also gives the squares that are too cramped
/// for their names.
pub fn sheets(
    voice: &Voice,
    theme: &Theme,
    room: Point,
    poster: Option<Sheets>,
) -> Result<(String, Vec<Square>)> {
    let asked = poster.unwrap_or(Sheets { across: 1, down: 1 });
    let [upright, turned] = [room, room.yx()].map(|sheet| Tiling::new(voice, sheet, asked));
    let is_turned = turned.table.square.product() > upright.table.square.product();
    let tiling = if is_turned { turned } else { upright };
    let picture = tiling.table.picture(voice.board, theme)?;

    // The board is written once, and each sheet shows its own part of it.
    let board = picture.svg();
    let mut html =
        format!("<svg class=\"unseen\"><defs><g id=\"board\">\n{board}</g></defs></svg>\n");
    let class = if is_turned { "sheet turned" } else { "sheet" };
    for index in 0..tiling.count() {
        let (column, row) = (index % tiling.used.across, index / tiling.used.across);
        let window = tiling.window(column, row).scaled(Point::repeat(UNITS));
        let Area { corner, size } = tiling.piece;
        html += &format!(
            "<section class=\"{class}\"><div>\n<svg viewBox=\"{:.2} {:.2} {:.2} {:.2}\" \
             style=\"left:{}mm;top:{}mm;width:{:.2}mm;height:{:.2}mm\"><use href=\"#board\"/></svg>\n",
            window.corner.x,
            window.corner.y,
            window.size.x,
            window.size.y,
            corner.x,
            corner.y,
            size.x,
            size.y,
        );
        if tiling.count() > 1 {
            html += &tiling.marks(column, row).svg();
            let how = tag("span", &voice.word(Phrase::PosterHow));
            html += &format!("<p><b>{}</b>{how}</p>\n", index + 1);
        }
        html += "</div></section>\n";
    }
    Ok((html, picture.cramped().into_iter().collect()))
}
