//! A framed panel of a screen, as SVG: its letters as text, and its bars, dots and lines as shapes.

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Modifier};
use ratatui::symbols::braille::BRAILLE;
use svg::node::element::{Group, Text};

use super::shapes;
use crate::draw::art::{Drawing, Outline, Paint, Shape};
use crate::draw::scene::{Area, Point};
use crate::draw::theme::WHITE;

/// In pixels.
pub const CELL: Point = Point::new(10.0, 20.0);
/// The letters of most fonts for code are 0.6 of their size wide, and so fill a cell.
const FONT_SIZE: f64 = 16.6;
const BASELINE: f64 = 0.77;
const FONTS: &str = "ui-monospace, Menlo, 'DejaVu Sans Mono', Consolas, monospace";

/// The signs whose line runs from their middle to the left, the right, the top and the bottom.
const ARMS: [(&str, [f64; 2]); 4] = [
    ("─━┼┬┴┤╮╯┐┘", [0.0, 0.5]),
    ("─━┼┬┴├╭╰┌└", [1.0, 0.5]),
    ("│┃┼┴├┤╰╯└┘", [0.5, 0.0]),
    ("│┃┼┬├┤╭╮┌┐", [0.5, 1.0]),
];
/// The blocks that fill one eighth of a cell, two, and so on.
const FROM_BELOW: &str = "▁▂▃▄▅▆▇█";
const FROM_THE_LEFT: &str = "▏▎▍▌▋▊▉";

pub struct Panel {
    /// What its frame says. The title is first.
    pub words: Vec<String>,
    /// `None` if there is nothing in it.
    pub svg: Option<String>,
}

/// Outlines that are gathered by their paint and the width of their line, if they are lines. Bars
/// then have no seams, and the file is small.
#[derive(Default)]
struct Marks(Vec<((Color, Option<f64>), Outline)>);

impl Marks {
    fn add(&mut self, color: Color, width: Option<f64>, add: impl FnOnce(Outline) -> Outline) {
        let place = self.0.iter().position(|(key, _)| *key == (color, width));
        let place = place.unwrap_or_else(|| {
            self.0.push(((color, width), Outline::default()));
            self.0.len() - 1
        });
        self.0[place].1 = add(std::mem::take(&mut self.0[place].1));
    }

    fn fill(&mut self, color: Color, area: Area) {
        self.add(color, None, |outline| outline.polygon(area.rim()));
    }

    /// Draws a sign that fonts draw badly, and gives whether it is one.
    fn sign(&mut self, sign: char, color: Color, cell: Area) -> bool {
        let eighths =
            |blocks: &str| Some((1 + blocks.chars().position(|it| it == sign)?) as f64 / 8.0);
        let between = |from: Point, to: Point| Area { corner: from, size: to - from };
        let mut arms = ARMS.iter().filter(|(signs, _)| signs.contains(sign)).peekable();
        if let Some(share) = eighths(FROM_BELOW) {
            self.fill(color, between(cell.at(0.0, 1.0 - share), cell.at(1.0, 1.0)));
        } else if let Some(share) = eighths(FROM_THE_LEFT) {
            self.fill(color, between(cell.corner, cell.at(share, 1.0)));
        } else if let Some(dots) = BRAILLE.iter().position(|&pattern| pattern == sign) {
            // There a pattern's place has a bit for each dot, in reading order.
            for dot in (0..8_u8).filter(|dot| dots >> dot & 1 == 1) {
                let at = cell.at(f64::from(dot % 2) / 2.0 + 0.25, f64::from(dot / 2) / 4.0 + 0.125);
                self.add(color, Some(4.0), |outline| outline.line([at, at + 0.1 * Point::x()]));
            }
        } else if arms.peek().is_some() {
            let width = if "━┃".contains(sign) { 3.0 } else { 1.2 };
            for &(_, [across, down]) in arms {
                let arm = [cell.at(0.5, 0.5), cell.at(across, down)];
                self.add(color, Some(width), |outline| outline.line(arm));
            }
        } else {
            return false;
        }
        true
    }

    fn group(self) -> Group {
        let mut drawing = Drawing::default();
        for ((color, width), outline) in self.0 {
            match width {
                Some(width) => drawing.stroke(outline, color.into(), width),
                None => drawing.fill(outline, color.into()),
            }
        }
        shapes::group(&drawing, Point::zeros())
    }
}

/// Letters of one look that follow each other, with at most one space between.
struct Run {
    letters: String,
    /// In cells.
    place: Rect,
    look: (Color, bool),
}

impl Run {
    fn text(&self) -> Text {
        let (area, (ink, is_bold)) = (in_pixels(self.place), self.look);
        let text = Text::new(&self.letters)
            .set("x", area.corner.x)
            .set("y", area.at(0.0, BASELINE).y.round())
            .set("textLength", area.size.x)
            .set("fill", Paint::from(ink).css());
        if is_bold { text.set("font-weight", "bold") } else { text }
    }
}

fn in_pixels(cells: Rect) -> Area {
    let [corner, size] = [[cells.x, cells.y], [cells.width, cells.height]]
        .map(|[across, down]| Point::new(across.into(), down.into()));
    Area { corner, size }.scaled(CELL)
}

/// Its ink, and its paper unless that is the page's.
fn colors(cell: &Cell) -> (Color, Option<Color>) {
    let is_reversed = cell.modifier.contains(Modifier::REVERSED);
    let (ink, paper) = if is_reversed { (cell.bg, cell.fg) } else { (cell.fg, cell.bg) };
    (ink, Some(paper).filter(|paper| ![Color::Reset, WHITE].contains(paper)))
}

fn is_blank(cell: &Cell) -> bool {
    cell.symbol().trim().is_empty() && colors(cell).1.is_none()
}

impl Panel {
    /// Each of `drawings` stands in for the cells of its place.
    pub fn of(cells: &Buffer, drawings: Vec<(Rect, Drawing)>) -> Self {
        let is_drawn = |at: Position| drawings.iter().any(|(place, _)| place.contains(at));
        let said = |row: Rect| {
            let shown = row.positions().filter(|&at| !is_drawn(at));
            let signs: String = shown.map(|at| cells[at].symbol()).collect();
            let parts = signs.split(['─', '╭', '╮', '╰', '╯']).map(str::trim);
            Vec::from_iter(parts.filter(|part| !part.is_empty()).map(String::from))
        };
        let frame = [cells.area.rows().next(), cells.area.rows().next_back()];
        let words = frame.into_iter().flatten().flat_map(said).collect();

        let (mut papers, mut marks) = (Marks::default(), Marks::default());
        let mut runs = Vec::<Run>::new();
        let mut used: Vec<_> = drawings.iter().filter_map(|(at, it)| covered(*at, it)).collect();
        let (mut y, mut gap) = (0, 0);
        for row in cells.area.inner(Margin::new(1, 1)).rows() {
            // Paper is not spent on more than one empty row, though a drawing stays where it is.
            gap = if row.positions().all(|at| is_blank(&cells[at])) { gap + 1 } else { 0 };
            y += u16::from(gap < 2 || !drawings.is_empty());
            for at in row.positions().filter(|&at| !is_drawn(at) && !is_blank(&cells[at])) {
                let cell = &cells[at];
                let place = Rect::new(at.x, y, cell.cell_width().max(1), 1);
                let (ink, paper) = colors(cell);
                used.push(place);
                if let Some(paper) = paper {
                    papers.fill(paper, in_pixels(place));
                }
                let sign = cell.symbol().chars().next().unwrap_or(' ');
                if sign != ' ' && !marks.sign(sign, ink, in_pixels(place)) {
                    let look = (ink, cell.modifier.contains(Modifier::BOLD));
                    write(&mut runs, Run { letters: cell.symbol().into(), place, look });
                }
            }
        }
        let svg = used.into_iter().reduce(Rect::union).map(|used| {
            let letters = Group::new().set("font-family", FONTS).set("font-size", FONT_SIZE);
            let letters = runs.iter().fold(letters, |group, run| group.add(run.text()));
            let mut sheet = shapes::sheet(in_pixels(used).grown(2.0)).add(papers.group());
            for (place, drawing) in &drawings {
                // A board that scrolls is drawn beyond its place.
                let area = in_pixels(*place);
                let window = shapes::sheet(area).set("x", area.corner.x).set("y", area.corner.y);
                sheet = sheet.add(window.add(shapes::group(drawing, area.corner)));
            }
            sheet.add(marks.group()).add(letters).to_string()
        });
        Self { words, svg }
    }
}

/// The cells of `place` that a drawing there reaches.
fn covered(place: Rect, drawing: &Drawing) -> Option<Rect> {
    let cells = |shape: &Shape| {
        let area = shape.bounds().scaled(CELL.map(f64::recip));
        let from = area.corner.map(|part| part as u16);
        let size = area.at(1.0, 1.0).map(|part| part.ceil() as u16) - from;
        Rect::new(place.x.saturating_add(from.x), place.y.saturating_add(from.y), size.x, size.y)
    };
    Some(drawing.shapes.iter().map(cells).reduce(Rect::union)?.intersection(place))
}

fn write(runs: &mut Vec<Run>, next: Run) {
    let goes_on = |last: &&mut Run| {
        (last.look, last.place.y) == (next.look, next.place.y)
            && next.place.x <= last.place.right() + 1
    };
    match runs.last_mut().filter(goes_on) {
        Some(last) => {
            last.letters += if next.place.x > last.place.right() { " " } else { "" };
            last.letters += &next.letters;
            last.place = last.place.union(next.place);
        }
        None => runs.push(next),
    }
}
