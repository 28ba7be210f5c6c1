//! The words and signs on the squares, each where it hides least. None hides another, or a jump's end.

use std::borrow::Cow;

use textwrap::Options;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::obstacle::{BARRED, Obstacles};
use super::shape::{Drawing, Outline, Paint};
use super::{emblem, font};
use crate::draw::scene::{Area, Point, Role, Tile};

/// In pixels. Smaller words are left out, unless they are a square's number or its figure.
const SMALLEST: f64 = 8.5;
/// What a number shrinks to where that finds it a free place.
const SHRUNK: f64 = 0.8;
/// The same for names and signs, each with what it costs.
const SHRINKING: [(f64, f64); 5] =
    [(1.0, 0.0), (0.88, 2.0), (0.76, 4.5), (0.64, 8.0), (0.54, 13.0)];
/// What it costs a name to take one more line, to need a plate, and for each obstacle under that.
const LINE_COST: f64 = 0.8;
const PLATE_COST: f64 = 4.0;
const HIDING_COST: f64 = 0.3;
const MOST_LINES: usize = 4;
/// In the font's size: a plate's margin round words; and the height of one line and the step to the
/// next, in our own letters and in the scripts of the user's fonts, which reach higher and lower.
const PLATE: f64 = 0.2;
const OWN_LINES: (f64, f64) = (0.73, 1.08);
const TALL_LINES: (f64, f64) = (1.05, 1.35);
/// The opacity of a plate through which a jump can still be followed.
const VEIL: f64 = 0.75;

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
    (0.5, 0.54), (0.5, 0.42), (0.55, 0.28), (0.7, 0.14), (1.0, 0.0), (0.5, 0.8), (0.5, 1.0),
    (1.0, 0.55), (0.0, 0.55), (1.0, 1.0), (0.0, 1.0), (1.0, 0.42), (0.0, 0.42), (1.0, 0.25),
    (0.0, 0.25), (0.0, 0.0),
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
const FOOT: Anchors =
    &[(0.5, 0.97), (1.0, 0.97), (0.0, 0.97), (1.0, 0.02), (0.0, 0.02), (0.5, 0.6)];
const OVER_A_NAME: Anchors = &[(1.0, 0.02), (0.0, 0.02), (0.5, 0.35), (0.5, 0.6), (0.5, 0.97)];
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
    /// The number goes wherever there is room, and nothing shows behind it. Any script is written.
    Clear,
}

/// `square` is the size of a square.
pub fn draw(
    drawing: &mut Drawing,
    tile: &Tile,
    square: Point,
    obstacles: &Obstacles,
    lettering: Lettering,
) {
    let ink = tile.text.into();
    let unit = square.min();
    let room = tile.room.scaled(square);
    let margin = if tile.rim().is_some() { 0.085 } else { 0.06 };
    let room = room.grown(-margin * unit.min(2.0 * room.size.y) - 0.8);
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

/// How large words or a sign would like to be, and where.
#[derive(Clone, Copy)]
struct Wish {
    size: f64,
    least: f64,
    places: Anchors,
    /// What it costs to go from one of those places to the next.
    loyalty: f64,
    /// The greatest hindrance that it accepts.
    most: usize,
}

impl Wish {
    fn for_words(size: f64, places: Anchors) -> Self {
        Self { size, least: SMALLEST, places, loyalty: 0.1, most: BARRED - 1 }
    }

    /// A sign would rather shrink than leave the middle.
    fn for_sign(size: f64, places: Anchors) -> Self {
        Self { least: 0.0, loyalty: 0.9, ..Self::for_words(size, places) }
    }

    /// With `is_shy`, it takes only a free place.
    fn shy(self, is_shy: bool) -> Self {
        if is_shy { Self { most: 0, ..self } } else { self }
    }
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
        let wish = Wish::for_words((0.64 * size).max(SMALLEST), NAME);
        let has_name = tile.name.as_ref().is_none_or(|name| self.fit(name, wish, ink));
        self.write_word(if tile.is_bay { size } else { 0.66 * small });
        if tile.caption.is_empty() {
            self.draw_emblem(unit);
        }
        let has_emoji = tile.emoji.as_ref().is_none_or(|emoji| self.write_emoji(emoji, unit, ink));
        if let Role::Jump(jump) = tile.role {
            // The jump itself shows where it leads, so on a full square this takes only a free place.
            let is_shy = tile.name.is_some() || self.lettering == Lettering::Steady;
            let wish = Wish::for_words(0.75 * small, ANYWHERE).shy(is_shy);
            self.fit(&format!("{}{}", jump.arrow(), jump.to), wish, tile.ink.into());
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
        let best = self.cheapest(Point::repeat(1.0), Wish::for_sign(width * unit, places));
        if let Some((_, spot)) = best {
            let disc = || Outline::default().disc(spot.area.middle(), 0.56 * spot.area.size.x);
            self.take(spot, disc, VEIL);
            emblem::draw_own(self.drawing, self.tile, spot.area);
        }
    }

    /// What the square does. On paper there is no inspector to ask, so it is said in short if it must be.
    fn write_word(&mut self, size: f64) {
        let tile = self.tile;
        let is_on_paper = self.lettering == Lettering::Clear;
        let places = if tile.name.is_some() { OVER_A_NAME } else { FOOT };
        // It leaves the middle to the emblem if it can.
        let wish = Wish { loyalty: 1.5, ..Wish::for_words(size, places).shy(!is_on_paper) };
        let is_written = tile.word().is_none_or(|word| self.fit(word, wish, tile.ink.into()));
        if !is_written && is_on_paper && tile.caption.is_empty() {
            self.fit(&tile.short_word, Wish::for_words(size, ANYWHERE), tile.ink.into());
        }
    }

    fn write_emoji(&mut self, emoji: &str, unit: f64, ink: Paint) -> bool {
        // An emoji is about a fifth wider than its font's size.
        let best = self.cheapest(Point::repeat(1.2), Wish::for_sign(0.36 * unit, SIGN));
        let Some((_, spot)) = best.filter(|_| self.can_show(emoji)) else { return false };
        self.written.push(spot.area);
        self.drawing.write(emoji, spot.area.middle(), spot.size, ink);
        true
    }

    /// The words that were written last.
    fn underline(&mut self) {
        if let Some(area) = self.written.last_mut() {
            let ends = [area.at(0.0, 1.25), area.at(1.0, 1.25)];
            self.drawing.line(ends, self.tile.ink.into(), 0.15 * area.size.y);
            area.size.y *= 1.25;
        }
    }

    /// On one line or several, as large as it can be while it hides little. Gives whether it found room.
    fn fit(&mut self, text: &str, wish: Wish, ink: Paint) -> bool {
        if text.is_empty() || wish.size < wish.least || !self.can_show(text) {
            return false;
        }
        let mut best: Option<(f64, Spot, Vec<Cow<str>>)> = None;
        for lines in breakings(text) {
            let lines_cost = LINE_COST * lines.len() as f64;
            if best.as_ref().is_some_and(|(least, ..)| *least <= lines_cost) {
                break;
            }
            if let Some((cost, spot)) = self.cheapest(extent(&lines), wish)
                && best.as_ref().is_none_or(|(least, ..)| cost + lines_cost < *least)
            {
                best = Some((cost + lines_cost, spot, lines));
            }
        }
        best.map(|(_, spot, lines)| self.write(&lines, spot, ink, VEIL)).is_some()
    }

    /// The best of `wish`'s places and sizes, with what it costs. `extent` is that at size 1.
    fn cheapest(&self, extent: Point, wish: Wish) -> Option<(f64, Spot)> {
        let largest = self.room.size.component_div(&extent).min();
        let mut best: Option<(f64, Spot)> = None;
        for (share, shrinking) in SHRINKING {
            let size = (share * wish.size).max(wish.least);
            for (index, &place) in (0..).zip(wish.places).filter(|_| size <= largest) {
                let is_better = |cost| best.is_none_or(|(least, _)| cost < least);
                let cost = shrinking + wish.loyalty * f64::from(index);
                if !is_better(cost) {
                    break;
                }
                let spot = self.spot(extent, size, place);
                let plate = if spot.hindrance > 0 { PLATE_COST } else { 0.0 };
                let cost = cost + plate + HIDING_COST * spot.hindrance as f64;
                if spot.hindrance <= wish.most && is_better(cost) {
                    best = Some((cost, spot));
                }
            }
        }
        best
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
            let opacity = if self.lettering == Lettering::Steady { VEIL } else { 1.0 };
            self.write(&[text.into()], spot, ink, opacity);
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
    fn take(&mut self, spot: Spot, plate: impl Fn() -> Outline, opacity: f64) {
        if spot.hindrance > 0 {
            self.drawing.fill(plate(), Paint::from(self.tile.color).faded(opacity));
        }
        self.written.push(spot.area);
    }

    /// `opacity` is that of their plate.
    fn write(&mut self, lines: &[Cow<str>], spot: Spot, paint: Paint, opacity: f64) {
        let Spot { area, size, .. } = spot;
        let plate = || Outline::default().rounded(area.grown(PLATE * size), 0.4 * size);
        self.take(spot, plate, opacity);
        let step = Point::y() * size * line_heights(lines).1;
        let first = area.middle() - step * (lines.len() - 1) as f64 / 2.0;
        for (index, line) in lines.iter().enumerate() {
            self.drawing.write(line, first + step * index as f64, size, paint);
        }
    }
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
