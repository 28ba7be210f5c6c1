//! The words and signs on the squares, each where it hides least. None hides another, or a jump's end.

use std::borrow::Cow;

use textwrap::Options;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::obstacle::{BARRED, Obstacles};
use super::shape::{Drawing, Outline, Paint, Words};
use super::{emblem, font};
use crate::draw::scene::{Area, Point, Role, Tile};

/// In pixels. Smaller words are left out, unless they are a square's number or its figure.
const SMALLEST: f64 = 8.5;
/// What a number shrinks to where that finds it a free place.
const SHRUNK: f64 = 0.8;
/// The same for names and signs, each with what it costs.
const SHRINKING: [(f64, f64); 4] = [(1.0, 0.0), (0.88, 2.0), (0.76, 5.0), (0.62, 10.0)];
/// What it costs a name to take one more line or the next place, to need a plate, and for each
/// obstacle under that.
const LINE_COST: f64 = 0.8;
const PLACE_COST: f64 = 0.1;
const PLATE_COST: f64 = 4.0;
const HIDING_COST: f64 = 0.3;
const MOST_LINES: usize = 4;
/// In the font's size: a plate's margin round words; and the height of one line and the step to the
/// next, in our own letters and in the scripts of the user's fonts, which reach higher and lower.
const PLATE: f64 = 0.2;
const OWN_LINES: (f64, f64) = (0.73, 1.08);
const TALL_LINES: (f64, f64) = (1.05, 1.35);

/// Places for words, as shares of the room that they leave across and down, the best first.
type Anchors = &'static [(f64, f64)];
#[rustfmt::skip]
const ANYWHERE: Anchors = &[
    (0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0),
    (0.5, 0.0), (0.0, 0.5), (1.0, 0.5), (0.5, 1.0),
    (0.25, 0.0), (0.75, 0.0), (0.0, 0.25), (1.0, 0.25),
    (0.0, 0.75), (1.0, 0.75), (0.25, 1.0), (0.75, 1.0), (0.5, 0.5),
];
#[rustfmt::skip]
const NAME: Anchors = &[
    (0.5, 0.95), (0.0, 0.95), (1.0, 0.95), (0.5, 0.3), (0.5, 0.38), (0.5, 0.46), (0.5, 0.6),
    (1.0, 0.02), (0.0, 0.02), (1.0, 0.3), (0.0, 0.3), (1.0, 0.6), (0.0, 0.6),
];
#[rustfmt::skip]
const SIGN: Anchors = &[
    (0.56, 0.56), (0.56, 0.42), (0.6, 0.28), (0.7, 0.14), (1.0, 0.0), (0.5, 0.8), (0.5, 1.0),
    (1.0, 0.5), (0.0, 0.5), (1.0, 1.0), (0.0, 1.0), (1.0, 0.25), (0.0, 0.35), (0.0, 0.0),
];
const CORNERS: Anchors = &[
    (1.0, 1.0),
    (1.0, 0.0),
    (0.0, 1.0),
    (1.0, 0.5),
    (0.0, 0.5),
    (0.0, 0.0),
    (0.5, 0.0),
    (0.5, 1.0),
];
const TOP: Anchors = &[(0.0, 0.0), (1.0, 0.0)];
const MIDDLE: Anchors = &[(0.5, 0.62)];
const LEFT: Anchors = &[(0.0, 0.5)];
const RIGHT: Anchors = &[(1.0, 0.5)];

/// Which matters more where a jump crosses the top of a square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lettering {
    /// The number stays at the top, where the eye looks for it, and the jump shows through. Words
    /// that the font cannot show are left out.
    Steady,
    /// The number goes wherever there is room, and nothing shows behind it.
    Clear,
}

/// `square` is the size of a square, and `ink` that of figures and names.
pub fn draw(
    drawing: &mut Drawing,
    tile: &Tile,
    square: Point,
    obstacles: &Obstacles,
    ink: Paint,
    lettering: Lettering,
) {
    let unit = square.min();
    let room = tile.room.scaled(square);
    let room = room.grown(-0.06 * unit.min(2.0 * room.size.y) - 0.8);
    let mut writer = Labeller { drawing, obstacles, tile, room, lettering, written: Vec::new() };
    // Numbers take more of a small square, to stay readable.
    let size = (0.16 * unit + 5.5).min(0.4 * unit);
    if tile.is_flat(square) {
        writer.write_in_line(size.max(12.0).min(room.size.y / font::extent("0").y), ink);
    } else {
        writer.write_around(size, unit, ink);
    }
}

/// Where words or a sign may go.
#[derive(Clone, Copy)]
struct Spot {
    area: Area,
    /// Of the font.
    size: f64,
    /// How much lies under it.
    hindrance: usize,
}

/// Writes on one square.
struct Labeller<'a> {
    drawing: &'a mut Drawing,
    obstacles: &'a Obstacles,
    tile: &'a Tile,
    room: Area,
    lettering: Lettering,
    written: Vec<Area>,
}

impl Labeller<'_> {
    fn write_in_line(&mut self, size: f64, ink: Paint) {
        let tile = self.tile;
        let name = match (tile.role, tile.word()) {
            (_, Some(word)) if tile.is_bay && self.can_show(word) => format!("0 {word}"),
            (Role::Special(_), _) if self.can_show(&tile.short_word) => {
                format!("{} {}", tile.square, tile.short_word)
            }
            _ => tile.square.to_string(),
        };
        self.insist(&name, size, LEFT, tile.ink.into());
        let taken = self.written.first().map_or(0.0, |name| name.size.x + 0.4 * size);
        let size = size.min((self.room.size.x - taken) / font::extent(&tile.caption).x);
        // In a narrow square, a figure beside the number would be read as part of it.
        if size >= SMALLEST && (tile.is_bay || self.room.size.x > 3.0 * self.room.size.y) {
            self.insist(&tile.caption, size, RIGHT, ink);
        }
        self.drawing.cramped.extend(tile.name.as_ref().map(|_| tile.square));
    }

    /// What matters most comes first, and so has the choice of places.
    fn write_around(&mut self, size: f64, unit: f64, ink: Paint) {
        let tile = self.tile;
        // A jump's end has the middle of its square, so a figure there gives way.
        let starts_jump = matches!(tile.role, Role::Jump(_));
        if !starts_jump {
            self.insist(&tile.caption, 1.1 * size, MIDDLE, ink);
        }
        let small = if tile.caption.is_empty() { size } else { (0.75 * size).max(SMALLEST) };
        let stays_on_top = self.lettering == Lettering::Steady || tile.lettering().count() > 0;
        let places = if stays_on_top { TOP } else { ANYWHERE };
        self.insist(&tile.square.to_string(), small, places, tile.ink.into());
        if tile.is_underlined {
            self.underline();
        }
        if starts_jump {
            self.insist(&tile.caption, 0.9 * size, ANYWHERE, ink);
        }
        let has_name = tile.name.as_ref().is_none_or(|name| self.fit(name, 0.64 * size, NAME, ink));
        if tile.caption.is_empty() {
            self.draw_emblem(unit);
        }
        self.write_word(0.66 * small);
        let has_emoji = tile.emoji.as_ref().is_none_or(|emoji| self.write_emoji(emoji, unit, ink));
        if let Role::Jump(jump) = tile.role {
            let end = format!("{}{}", jump.arrow(), jump.to);
            self.offer(&end, 0.75 * small, ANYWHERE);
        }
        if !has_name || !has_emoji {
            self.drawing.cramped.push(tile.square);
        }
    }

    fn can_show(&self, text: &str) -> bool {
        self.lettering == Lettering::Clear || font::can_show(text)
    }

    fn draw_emblem(&mut self, unit: f64) {
        let (width, places) = match self.tile.role {
            Role::Goal if self.tile.emoji.as_ref().is_some_and(|it| self.can_show(it)) => return,
            Role::Goal | Role::Special(_) => (0.4, SIGN),
            Role::Jump(_) if self.tile.asks => (0.28, CORNERS),
            Role::Jump(_) | Role::Plain => return,
        };
        let best = cheapest(self.spots(Point::repeat(1.0), width * unit, places, 0.0));
        if let Some((_, spot)) = best {
            self.take(spot, 0.0);
            emblem::draw_own(self.drawing, self.tile, spot.area);
        }
    }

    /// What the square does. On paper there is no inspector to ask, so it is said in short if it must be.
    fn write_word(&mut self, size: f64) {
        let tile = self.tile;
        let is_written = tile.word().is_none_or(|word| self.offer(word, size, NAME));
        if !is_written && self.lettering == Lettering::Clear && tile.caption.is_empty() {
            self.offer(&tile.short_word, size, ANYWHERE);
        }
    }

    fn write_emoji(&mut self, emoji: &str, unit: f64, ink: Paint) -> bool {
        // An emoji is about a fifth wider than its font's size.
        let best = cheapest(self.spots(Point::repeat(1.2), 0.36 * unit, SIGN, SMALLEST));
        let Some((_, spot)) = best.filter(|_| self.can_show(emoji)) else { return false };
        self.take(spot, 0.0);
        let middle = spot.area.middle();
        self.drawing.write(Words { text: emoji.into(), middle, size: spot.size, paint: ink });
        true
    }

    /// The words that were written last.
    fn underline(&mut self) {
        if let Some(area) = self.written.last_mut() {
            let line = Outline::default().line([area.at(0.0, 1.25), area.at(1.0, 1.25)]);
            self.drawing.stroke(line, self.tile.ink.into(), 0.15 * area.size.y);
            area.size.y *= 1.25;
        }
    }

    /// As [`Self::fit`] in the square's own ink. On a screen, it takes only a free place.
    fn offer(&mut self, text: &str, size: f64, places: Anchors) -> bool {
        let most = if self.lettering == Lettering::Steady { 0 } else { BARRED };
        self.fit_within(text, size, places, self.tile.ink.into(), most)
    }

    /// On one line or several, as large as it can be while it hides little. Gives whether it found room.
    fn fit(&mut self, text: &str, size: f64, places: Anchors, ink: Paint) -> bool {
        self.fit_within(text, size.max(SMALLEST), places, ink, BARRED)
    }

    /// `most` is the greatest hindrance.
    fn fit_within(&mut self, text: &str, size: f64, at: Anchors, ink: Paint, most: usize) -> bool {
        if text.is_empty() || !self.can_show(text) {
            return false;
        }
        let mut best: Option<(f64, Spot, Vec<Cow<str>>)> = None;
        for lines in breakings(text) {
            let lines_cost = LINE_COST * lines.len() as f64;
            if best.as_ref().is_some_and(|(least, ..)| *least <= lines_cost) {
                break;
            }
            let spots = self.spots(extent(&lines), size, at, SMALLEST);
            if let Some((cost, spot)) = cheapest(spots.filter(|(_, it)| it.hindrance <= most))
                && best.as_ref().is_none_or(|(least, ..)| cost + lines_cost < *least)
            {
                best = Some((cost + lines_cost, spot, lines));
            }
        }
        best.map(|(_, spot, lines)| self.write(&lines, spot, ink)).is_some()
    }

    /// Each of `places` at each size down to `least`, with what it costs before its hindrance.
    fn spots(
        &self,
        extent: Point,
        size: f64,
        places: Anchors,
        least: f64,
    ) -> impl Iterator<Item = (f64, Spot)> {
        let largest = self.room.size.component_div(&extent).min();
        let sizes = SHRINKING.map(|(share, cost)| ((share * size).max(least.min(size)), cost));
        let sizes = sizes.into_iter().filter(move |&(size, _)| size >= least && size <= largest);
        sizes.flat_map(move |(size, cost)| {
            let costs = (0..).map(move |index| cost + PLACE_COST * f64::from(index));
            costs.zip(places.iter().map(move |&place| self.spot(extent, size, place)))
        })
    }

    /// A number or a figure is written even where no place is free.
    fn insist(&mut self, text: &str, size: f64, places: Anchors, ink: Paint) {
        if text.is_empty() {
            return;
        }
        let extent = font::extent(text);
        let size = size.min(self.room.size.x / extent.x);
        let this = &*self;
        let sized = |size| places.iter().map(move |&place| this.spot(extent, size, place));
        let mut spots = sized(size).chain(sized((SHRUNK * size).max(SMALLEST.min(size))));
        let free = spots.find(|spot| spot.hindrance == 0 && places.len() > 1);
        if let Some(spot) = free.or_else(|| sized(size).min_by_key(|spot| spot.hindrance)) {
            self.write(&[text.into()], spot, ink);
        }
    }

    fn spot(&self, extent: Point, size: f64, (across, down): (f64, f64)) -> Spot {
        let slack = Area { size: self.room.size - extent * size, ..self.room };
        let area = Area { corner: slack.at(across, down), size: extent * size };
        let margin = PLATE * size.min(0.2 * self.room.size.min());
        let words = self.written.iter().filter(|it| it.grown(1.25 * margin).overlaps(&area));
        let hindrance = self.obstacles.hindrance(area, margin) + BARRED * words.count();
        Spot { area, size, hindrance }
    }

    /// Where the place is not free, a plate lets the jumps pass behind it.
    fn take(&mut self, Spot { area, size, hindrance }: Spot, margin: f64) {
        if hindrance > 0 {
            let opacity = if self.lettering == Lettering::Steady { 0.75 } else { 1.0 };
            let plate = Outline::default().rounded(area.grown(margin * size), 0.4 * size);
            self.drawing.fill(plate, Paint::from(self.tile.color).faded(opacity));
        }
        self.written.push(area);
    }

    fn write(&mut self, lines: &[Cow<str>], spot: Spot, paint: Paint) {
        self.take(spot, PLATE);
        let step = Point::y() * spot.size * line_heights(lines).1;
        let first = spot.area.middle() - step * (lines.len() - 1) as f64 / 2.0;
        for (index, line) in lines.iter().enumerate() {
            let middle = first + step * index as f64;
            self.drawing.write(Words { text: line.to_string(), middle, size: spot.size, paint });
        }
    }
}

/// Of those that are not barred, with all that it costs. They come in the order of their first cost.
fn cheapest(spots: impl Iterator<Item = (f64, Spot)>) -> Option<(f64, Spot)> {
    let mut best: Option<(f64, Spot)> = None;
    for (cost, spot) in spots.filter(|(_, spot)| spot.hindrance < BARRED) {
        let hiding = match spot.hindrance {
            0 => 0.0,
            hidden => PLATE_COST + HIDING_COST * hidden as f64,
        };
        if best.is_none_or(|(least, _)| cost + hiding < least) {
            best = Some((cost + hiding, spot));
        }
        if spot.hindrance == 0 {
            break;
        }
    }
    best
}

/// `text` on one line, and then on ever more. Chinese and Japanese have no spaces, and break anywhere.
fn breakings(text: &str) -> impl Iterator<Item = Vec<Cow<'_, str>>> {
    let is_wide = text.chars().any(|letter| letter.is_alphabetic() && letter.width() == Some(2));
    (1..=MOST_LINES).filter_map(move |count| {
        let broken = |width| textwrap::wrap(text, Options::new(width).break_words(is_wide));
        // The narrowest that needs no more lines is the most even.
        let mut widths =
            text.width().div_ceil(count).saturating_sub(1).max(2)..=text.width().max(2);
        let lines = widths.find_map(|width| Some(broken(width)).filter(|it| it.len() <= count))?;
        (lines.len() == count).then_some(lines)
    })
}

fn line_heights(lines: &[Cow<str>]) -> (f64, f64) {
    if lines.iter().all(|line| font::can_show(line)) { OWN_LINES } else { TALL_LINES }
}

/// In a font of size 1.
fn extent(lines: &[Cow<str>]) -> Point {
    let (height, step) = line_heights(lines);
    let widest = lines.iter().map(|line| font::extent(line).x).fold(0.0, f64::max);
    Point::new(widest, height + step * (lines.len() - 1) as f64)
}
