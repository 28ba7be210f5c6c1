//! The words on the squares, each where no snake, ladder or piece lies.

use std::borrow::Cow;

use super::shape::{Drawing, Outline, Paint, Words};
use super::{emblem, font};
use crate::draw::scene::{Area, Point, Role, Tile};

/// In pixels. Smaller words are left out, unless they are a square's number or its figure.
const SMALLEST: f64 = 8.5;
/// What words shrink to where that finds them a free place.
const SHRUNK: f64 = 0.8;
/// From one line of words to the next, in the font's size.
const LINE: f64 = 1.05;
const MOST_LINES: usize = 3;
/// The hindrance of lying on other words.
const ON_WORDS: usize = 1000;

/// Places for words, as shares of the room that they leave across and down, the best first.
type Anchors = &'static [(f64, f64)];
#[rustfmt::skip]
const ANYWHERE: Anchors = &[
    (0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0),
    (0.5, 0.0), (0.0, 0.5), (1.0, 0.5), (0.5, 1.0),
    (0.25, 0.0), (0.75, 0.0), (0.0, 0.25), (1.0, 0.25),
    (0.0, 0.75), (1.0, 0.75), (0.25, 1.0), (0.75, 1.0), (0.5, 0.5),
];
const TOP: Anchors = &[(0.0, 0.0), (1.0, 0.0)];
const FOOT: Anchors = &[(0.5, 1.0), (1.0, 1.0), (0.0, 1.0), (1.0, 0.0), (0.0, 0.0)];
const NAME: Anchors = &[(0.5, 0.95), (0.0, 0.95), (1.0, 0.95), (1.0, 0.0), (0.0, 0.0)];
const MIDDLE: Anchors = &[(0.5, 0.62)];
const LEFT: Anchors = &[(0.0, 0.5)];
const RIGHT: Anchors = &[(1.0, 0.5)];

/// Which matters more where a jump crosses the top of a square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lettering {
    /// The number stays at the top, where the eye looks for it, and the jump shows through.
    Steady,
    /// The number goes wherever there is room, and nothing shows behind it.
    Clear,
}

/// A disc that words keep off.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    pub at: Point,
    pub radius: f64,
}

impl Obstacle {
    fn touches(&self, area: Area) -> bool {
        area.distance_to(self.at) < self.radius
    }
}

/// Obstacles by the squares that they touch.
pub struct Obstacles {
    square: Point,
    /// The columns and rows of squares.
    counts: [usize; 2],
    by_square: Vec<Vec<Obstacle>>,
}

impl Obstacles {
    /// For a scene of `size` squares, each of the size `square`.
    pub fn new(size: Point, square: Point) -> Self {
        let counts: [usize; 2] = size.map(|squares| squares as usize + 1).into();
        Self { square, counts, by_square: vec![Vec::new(); counts[0] * counts[1]] }
    }

    /// The column and row at a point, or else the nearest.
    fn square_at(&self, point: Point) -> [usize; 2] {
        [0, 1].map(|axis| ((point[axis] / self.square[axis]) as usize).min(self.counts[axis] - 1))
    }

    pub fn extend(&mut self, obstacles: impl IntoIterator<Item = Obstacle>) {
        for obstacle in obstacles {
            let [left, top] = self.square_at(obstacle.at.add_scalar(-obstacle.radius));
            let [right, bottom] = self.square_at(obstacle.at.add_scalar(obstacle.radius));
            for row in top..=bottom {
                for near in &mut self.by_square[row * self.counts[0]..][left..=right] {
                    near.push(obstacle);
                }
            }
        }
    }

    /// How many lie in `area`, which is within one square.
    fn count_in(&self, area: Area) -> usize {
        let [column, row] = self.square_at(area.middle());
        let near = self.by_square[row * self.counts[0] + column].iter();
        near.filter(|obstacle| obstacle.touches(area)).count()
    }
}

/// `square` is the size of a square, and `ink` that of figures.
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
    let sign = emblem::quiz_sign(tile, square);
    let mut writer =
        Labeller { drawing, obstacles, sign, tile, room, lettering, written: Vec::new() };
    // Numbers take more of a small square, to stay readable.
    let size = (0.16 * unit + 5.5).min(0.4 * unit);
    if tile.is_flat(square) {
        writer.write_in_line(size.max(12.0).min(room.size.y / font::extent("0").y), ink);
    } else {
        writer.write_around(size, ink);
    }
}

/// Words with a place.
struct PlacedLabel {
    lines: Vec<String>,
    size: f64,
    area: Area,
    /// How much lies under it.
    hindrance: usize,
}

/// Writes on one square.
struct Labeller<'a> {
    drawing: &'a mut Drawing,
    obstacles: &'a Obstacles,
    /// The question mark of a jump that asks, which counts as words.
    sign: Option<Obstacle>,
    tile: &'a Tile,
    room: Area,
    lettering: Lettering,
    written: Vec<Area>,
}

impl Labeller<'_> {
    fn write_in_line(&mut self, size: f64, ink: Paint) {
        let tile = self.tile;
        let name = match (tile.role, tile.word()) {
            (_, Some(word)) if tile.is_bay => format!("0 {word}"),
            (Role::Special(_), _) => format!("{} {}", tile.square, tile.short_word),
            _ => tile.square.to_string(),
        };
        self.insist(&name, size, LEFT, tile.ink.into());
        let taken = self.written.first().map_or(0.0, |name| name.size.x + 0.4 * size);
        let size = size.min((self.room.size.x - taken) / font::extent(&tile.caption).x);
        // In a narrow square, a figure beside the number would be read as part of it.
        if size >= SMALLEST && (tile.is_bay || self.room.size.x > 3.0 * self.room.size.y) {
            self.insist(&tile.caption, size, RIGHT, ink);
        }
    }

    fn write_around(&mut self, size: f64, ink: Paint) {
        let tile = self.tile;
        // A jump's end has the middle of its square, so a figure there gives way.
        let starts_jump = matches!(tile.role, Role::Jump(_));
        if !starts_jump {
            self.insist(&tile.caption, 1.1 * size, MIDDLE, ink);
        }
        let small = if tile.caption.is_empty() { size } else { (0.75 * size).max(SMALLEST) };
        let stays_on_top = self.lettering == Lettering::Steady || tile.name.is_some();
        self.insist(
            &tile.square.to_string(),
            small,
            if stays_on_top { TOP } else { ANYWHERE },
            tile.ink.into(),
        );
        if tile.is_in_reach {
            self.underline();
        }
        if let Some(name) = &tile.name {
            self.write_name(name, 0.62 * size, ink);
        }
        if starts_jump {
            self.insist(&tile.caption, 0.9 * size, ANYWHERE, ink);
        }

        if let Role::Jump(jump) = tile.role {
            let end = format!("{}{}", jump.arrow(), jump.to);
            let size = 0.75 * small;
            match self.lettering {
                Lettering::Steady => self.offer(&end, size, ANYWHERE),
                Lettering::Clear => self.insist(&end, size, ANYWHERE, tile.ink.into()),
            }
        }
        let written = self.written.len();
        if let Some(word) = tile.word() {
            self.offer(word, 0.66 * small, FOOT);
        }
        // On paper there is no inspector to ask what a square does.
        if self.written.len() == written
            && self.lettering == Lettering::Clear
            && tile.caption.is_empty()
        {
            self.insist(&tile.short_word, 0.66 * small, ANYWHERE, tile.ink.into());
        }
    }

    /// On as few lines as keep it readable. On a screen, one that the font cannot show is left out.
    fn write_name(&mut self, name: &str, size: f64, ink: Paint) {
        let letters = name.chars().count();
        let broken = |lines: usize| {
            textwrap::wrap(
                name,
                textwrap::Options::new(letters.div_ceil(lines) + 2).break_words(false),
            )
        };
        let fits = |lines: &Vec<Cow<str>>| {
            lines.iter().all(|line| SHRUNK * size * font::extent(line).x <= self.room.size.x)
        };
        let lines = (1..=MOST_LINES).map(broken).find(fits).unwrap_or_else(|| broken(MOST_LINES));
        let lines: Vec<_> = lines.iter().map(|line| &**line).collect();
        let is_readable = |label: &PlacedLabel| {
            label.size >= SMALLEST && label.area.size.y < 0.6 * self.room.size.y
        };
        let labels =
            self.labels(lines, size.max(SMALLEST), NAME).take(NAME.len()).filter(is_readable);
        let best =
            labels.min_by_key(|label| label.hindrance).filter(|label| label.hindrance < ON_WORDS);
        if let Some(label) =
            best.filter(|_| self.lettering == Lettering::Clear || font::can_show(name))
        {
            self.write_on_plate(label, ink);
        }
    }

    /// The words that were written last.
    fn underline(&mut self) {
        if let Some(area) = self.written.last() {
            let line = Outline::default().line([area.at(0.0, 1.25), area.at(1.0, 1.25)]);
            self.drawing.stroke(line, self.tile.ink.into(), 0.15 * area.size.y);
        }
    }

    /// Writes `text` only where it is readable and nothing lies under it.
    fn offer(&mut self, text: &str, size: f64, places: Anchors) {
        let halves = text.rsplit_once(' ').map(|(first, last)| vec![first, last]);
        let layouts = [Some(vec![text]), halves].into_iter().flatten();
        let mut labels = layouts.flat_map(|lines| self.labels(lines, size, places));
        let free = labels.find(|label| label.hindrance == 0 && label.size >= SMALLEST);
        drop(labels);
        if let Some(label) = free {
            self.write(label, self.tile.ink.into());
        }
    }

    /// Where no place is free, a plate lets the jumps pass behind the words.
    fn insist(&mut self, text: &str, size: f64, places: Anchors, ink: Paint) {
        if text.is_empty() {
            return;
        }
        let labels = || self.labels(vec![text], size, places);
        let free = labels().find(|label| label.hindrance == 0 && places.len() > 1);
        let least_hindered = || labels().take(places.len()).min_by_key(|label| label.hindrance);
        if let Some(label) = free.or_else(least_hindered) {
            self.write_on_plate(label, ink);
        }
    }

    fn write_on_plate(&mut self, label: PlacedLabel, ink: Paint) {
        if label.hindrance > 0 {
            let opacity = if self.lettering == Lettering::Steady { 0.75 } else { 1.0 };
            let plate = Paint::from(self.tile.color).faded(opacity);
            let area = label.area.grown(0.2 * label.size);
            self.drawing.fill(Outline::default().rounded(area, 0.4 * label.size), plate);
        }
        self.write(label, ink);
    }

    /// In each of `places`, and then in each again, smaller.
    fn labels(
        &self,
        lines: Vec<&str>,
        size: f64,
        places: Anchors,
    ) -> impl Iterator<Item = PlacedLabel> {
        let widest =
            lines.iter().fold(Point::zeros(), |widest, line| widest.sup(&font::extent(line)));
        let extent = widest + Point::y() * LINE * (lines.len() - 1) as f64;
        let size = size.min(self.room.size.x / extent.x);
        let sizes = [size, (SHRUNK * size).max(SMALLEST.min(size))].into_iter();
        let options = sizes.flat_map(move |size| places.iter().map(move |&place| (size, place)));
        options.map(move |(size, (across, down))| {
            let slack = Area { size: self.room.size - extent * size, ..self.room };
            let area = Area { corner: slack.at(across, down), size: extent * size };
            let lines = lines.iter().map(|&line| line.into()).collect();
            PlacedLabel { lines, size, area, hindrance: self.hindrance(area, size) }
        })
    }

    /// Other words are far worse to lie on than a jump is.
    fn hindrance(&self, area: Area, size: f64) -> usize {
        let words =
            self.written.iter().filter(|written| written.grown(0.25 * size).overlaps(&area));
        let signs = self.sign.iter().filter(|sign| sign.touches(area));
        self.obstacles.count_in(area) + ON_WORDS * (words.count() + signs.count())
    }

    fn write(&mut self, PlacedLabel { lines, size, area, .. }: PlacedLabel, paint: Paint) {
        let first = area.middle() - Point::y() * size * LINE * (lines.len() - 1) as f64 / 2.0;
        for (index, text) in lines.into_iter().enumerate() {
            let middle = first + Point::y() * size * LINE * index as f64;
            self.drawing.write(Words { text, middle, size, paint });
        }
        self.written.push(area);
    }
}
