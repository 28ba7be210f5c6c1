//! Where a board's jumps run, so that they keep off each other and off the squares' numbers.
//!
//! Each jump in turn takes the least crowded of a few tracks, given where the others lie.

use std::collections::BTreeSet;

use super::{Point, Track};
use crate::base::limits::DRAWN_SQUARES;
use crate::board::grid::Grid;
use crate::board::{Board, Jump, JumpKind, Square};

/// Where markers stand and jumps end in a square: a little low, which leaves room for its number.
pub const ANCHOR: Point = Point::new(0.54, 0.59);
/// The bay may be shallow, so a tail ends near its top.
const BAY_ANCHOR: Point = Point::new(0.5, 0.22);

/// Where a jump ends in a square that has more to show: towards the side by which it leaves.
const HIGH_ANCHOR: Point = Point::new(0.56, 0.4);
const LOW_ANCHOR: Point = Point::new(0.54, 0.77);

/// Where the jumps are longer than this many squares in all, no care can part them.
const MOST_LENGTH: f64 = 600.0;
/// Crowding is counted in plots, this many to a square's side.
const PLOTS: f64 = 6.0;
const ROUNDS: usize = 2;
/// The snakes' colours in a built-in theme.
const SKINS: usize = 6;

/// What a step costs where another jump lies, where one ends, under a number, through a name
/// or a sign, and off the board.
const BODY_COST: f32 = 1.0;
const END_COST: f32 = 6.0;
const NUMBER_COST: f32 = 0.7;
const BUSY_COST: f32 = 1.5;
const OUTSIDE_COST: f32 = 12.0;

pub struct Map {
    pub grid: Grid,
    jumps: Vec<Jump>,
    /// For each jump, how many of its kind start below it.
    ranks: Vec<usize>,
    /// The squares in which the jumps make room for a name or a sign, ascending.
    busy: Vec<Square>,
    /// These two have an entry for each jump, or none where there are too many jumps to care.
    tracks: Vec<Track>,
    skins: Vec<usize>,
}

impl Map {
    /// `makes_room` is for a painter whose squares can hold a name beside the end of a jump.
    pub fn of(board: &Board, makes_room: bool) -> Self {
        let mut counts = [0, 0];
        let mut rank = |jump: &Jump| {
            counts[jump.kind() as usize] += 1;
            counts[jump.kind() as usize] - 1
        };
        let mut map = Self {
            grid: Grid::of(board),
            jumps: board.jumps.clone(),
            ranks: board.jumps.iter().map(&mut rank).collect(),
            busy: busy_squares(board, makes_room),
            tracks: Vec::new(),
            skins: Vec::new(),
        };
        let plain: Vec<_> = board.jumps.iter().map(|&jump| map.plain_track(jump)).collect();
        let length: f64 = plain.iter().map(Track::length).sum();
        if length <= MOST_LENGTH && board.size() as u64 <= DRAWN_SQUARES.most {
            map.tracks = map.spread(&plain);
            map.skins = map.choose_skins();
        }
        map
    }

    pub fn is_of(&self, board: &Board, makes_room: bool) -> bool {
        self.grid == Grid::of(board)
            && self.jumps == board.jumps
            && self.busy == busy_squares(board, makes_room)
    }

    pub fn track(&self, jump: Jump) -> Track {
        let chosen = self.jumps.binary_search(&jump).ok().and_then(|index| self.tracks.get(index));
        chosen.copied().unwrap_or_else(|| self.plain_track(jump))
    }

    /// How many jumps start below `jump`.
    pub fn rank(&self, jump: Jump) -> usize {
        self.jumps.partition_point(|other| other.from < jump.from)
    }

    pub fn rank_in_kind(&self, jump: Jump) -> usize {
        self.ranks.get(self.rank(jump)).copied().unwrap_or(0)
    }

    /// Which of a theme's snake colours it has.
    pub fn skin(&self, snake: Jump) -> usize {
        let rank = self.rank(snake);
        self.skins.get(rank).copied().unwrap_or(rank)
    }

    /// Themes list cool and warm colours by turns. Snakes that meet get one of each if they can.
    fn choose_skins(&self) -> Vec<usize> {
        let mut skins = vec![0; self.jumps.len()];
        let mut earlier: Vec<(usize, Vec<Point>)> = Vec::new();
        for index in (0..skins.len()).filter(|&index| self.jumps[index].kind() == JumpKind::Snake) {
            let own: Vec<_> = steps(&self.tracks[index]).step_by(3).collect();
            let is_near = |point: &Point| own.iter().any(|own| (own - point).norm_squared() < 0.6);
            let mut clashes = [0; SKINS];
            for (taken, points) in &earlier {
                clashes[*taken] += 1;
                if points.iter().any(is_near) {
                    clashes[*taken] += 100;
                    for alike in (taken % 2..SKINS).step_by(2) {
                        clashes[alike] += 10;
                    }
                }
            }
            skins[index] = (0..SKINS).min_by_key(|&skin| clashes[skin]).unwrap_or(0);
            earlier.push((skins[index], own));
        }
        skins
    }

    /// Where a jump ends in `square`, if its other end is in `other`.
    fn end(&self, square: Square, other: Square) -> Point {
        let corner = self.grid.corner(square);
        let anchor = if self.grid.is_bay(square) {
            BAY_ANCHOR
        } else if self.busy.binary_search(&square).is_err() {
            ANCHOR
        } else if self.grid.corner(other).y > corner.y {
            LOW_ANCHOR
        } else {
            HIGH_ANCHOR
        };
        corner + anchor
    }

    fn plain_track(&self, jump: Jump) -> Track {
        let straight = Track {
            from: self.end(jump.from, jump.to),
            to: self.end(jump.to, jump.from),
            bow: 0.0,
            swing: 0.0,
        };
        let side = if jump.from.is_multiple_of(2) { 1.0 } else { -1.0 };
        match jump.kind() {
            JumpKind::Ladder => straight,
            JumpKind::Snake => {
                Track { swing: side * (0.12 * straight.length()).min(0.22), ..straight }
            }
        }
    }

    fn spread(&self, plain: &[Track]) -> Vec<Track> {
        let mut crowd = Crowd::new(&self.grid);
        for &square in &self.busy {
            crowd.heap(self.grid.corner(square) + ANCHOR, BUSY_COST);
        }
        let mut tracks = plain.to_vec();
        for track in &tracks {
            crowd.add(track, 1.0);
        }
        for _ in 0..ROUNDS {
            for (track, plain) in tracks.iter_mut().zip(plain) {
                crowd.add(track, -1.0);
                *track = crowd.improved(*track, plain);
                crowd.add(track, 1.0);
            }
        }
        tracks
    }
}

fn busy_squares(board: &Board, makes_room: bool) -> Vec<Square> {
    if !makes_room || board.size() as u64 > DRAWN_SQUARES.most {
        return Vec::new();
    }
    let labelled = |&at: &Square| board.name_of(at).or(board.emoji_of(at)).is_some();
    let signed = board.specials.keys().chain(board.effects.keys()).copied();
    let all: BTreeSet<_> = board.labels.keys().copied().filter(labelled).chain(signed).collect();
    all.into_iter().collect()
}

/// What it costs to pass through each plot of the board.
struct Crowd {
    costs: Vec<f32>,
    width: usize,
}

impl Crowd {
    fn new(grid: &Grid) -> Self {
        let side = PLOTS as usize;
        let width = grid.columns as usize * side;
        let height = (grid.rows + u32::from(grid.has_bay)) as usize * side;
        let cost = |index: usize| {
            let (x, y) = (index % width, index / width);
            match (x % side, y % side) {
                _ if x == 0 || y == 0 || x + 1 == width || y + 1 == height => OUTSIDE_COST,
                (..3, ..2) => NUMBER_COST,
                _ => 0.0,
            }
        };
        Self { costs: (0..width * height).map(cost).collect(), width }
    }

    fn plot(&self, point: Point) -> Option<usize> {
        let (x, y) = ((point.x * PLOTS) as usize, (point.y * PLOTS) as usize);
        let index = y * self.width + x;
        (point.min() >= 0.0 && x < self.width && index < self.costs.len()).then_some(index)
    }

    fn cost_at(&self, point: Point) -> f32 {
        self.plot(point).map_or(OUTSIDE_COST, |plot| self.costs[plot])
    }

    /// Raises the cost round a point, most at the point itself.
    fn heap(&mut self, point: Point, cost: f32) {
        let [x, y] = [point.x, point.y].map(|part| (part * PLOTS).floor() as i32);
        let around =
            |middle: i32, count: usize| (middle - 2).max(0)..(middle + 3).min(count as i32);
        for row in around(y, self.costs.len() / self.width) {
            for column in around(x, self.width) {
                let nearness = (6 - (column - x).pow(2) - (row - y).pow(2)).max(0);
                self.costs[row as usize * self.width + column as usize] +=
                    cost / 6.0 * nearness as f32;
            }
        }
    }

    /// A `sign` of -1 takes the track away again.
    fn add(&mut self, track: &Track, sign: f32) {
        for point in steps(track) {
            self.heap(point, sign * BODY_COST);
        }
        self.heap(track.from, sign * END_COST);
        self.heap(track.to, sign * END_COST);
    }

    /// What a track costs for its ends, and for straying from the `plain` one.
    fn shape_cost(&self, track: &Track, plain: &Track) -> f32 {
        let ends = END_COST * (self.cost_at(track.from) + self.cost_at(track.to));
        // A ladder bends only where nothing else will do.
        let stiffness = if plain.swing == 0.0 { 40.0 * plain.length() } else { 6.0 };
        let shift = (track.from - plain.from).norm() + (track.to - plain.to).norm();
        ends + (stiffness * track.bow.abs() + 4.0 * shift) as f32
    }

    fn cheapest(&self, tracks: &[Track], plain: &Track) -> Track {
        let (mut best, mut least) = (*plain, f32::INFINITY);
        for track in tracks {
            let mut cost = self.shape_cost(track, plain);
            for point in steps(track) {
                if cost >= least {
                    break;
                }
                cost += self.cost_at(point);
            }
            if cost < least {
                (best, least) = (*track, cost);
            }
        }
        best
    }

    /// Chooses one thing after another, since trying every mix would hold up the first frame.
    fn improved(&self, track: Track, plain: &Track) -> Track {
        let bows = [0.0, 0.1, -0.1, 0.2, -0.2].map(|share| share * plain.length().min(3.0));
        let mut bent: Vec<_> = bows.map(|bow| Track { bow, ..track }).into();
        if track.swing != 0.0 {
            bent.extend(bows.map(|bow| Track { bow, swing: -track.swing, ..track }));
        }
        let track = self.cheapest(&bent, plain);
        let shifts = [0.0, 0.2, -0.24].map(|across| Point::new(across, 0.0));
        let shifted = shifts.map(|start| {
            shifts.map(|end| Track { from: plain.from + start, to: plain.to + end, ..track })
        });
        self.cheapest(shifted.as_flattened(), plain)
    }
}

/// Points along a track, about a plot apart.
fn steps(track: &Track) -> impl Iterator<Item = Point> {
    let count = (track.length() * PLOTS).ceil().max(1.0);
    (0..=count as u32).map(move |step| track.at(f64::from(step) / count))
}
