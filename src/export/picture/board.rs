//! The board as a picture: plain, or with a figure on every square.

use svg::node::element::{Circle, Group, Polygon};

use super::{FAINT, HEADING, INK, MARGIN, Picture, line, rectangle, text, tidy};
use crate::board::{Board, Jump, JumpKind, Named, Special, Square};
use crate::chain::End;
use crate::geometry::track::{Point, Track, perpendicular};
use crate::geometry::{Grid, WEEKDAYS};
use crate::limits::DRAWN_SQUARES;
use crate::text::{counted, joined, percent, within};
use crate::{Odds, Result, Unit};

const SNAKES: [&str; 5] = ["#2e9e55", "#d6457a", "#2288c4", "#8a5cd6", "#e0662e"];
const WOOD: &str = "#a9742a";

/// A square's colour and its figure.
type Shade<'a> = &'a dyn Fn(Square) -> (String, String);

struct Sheet<'a> {
    board: &'a Board,
    grid: Grid,
    cell: f64,
    corner: Point,
}

impl Sheet<'_> {
    fn corner_of(&self, square: Square) -> Point {
        let (column, row) = self.grid.cell(square);
        self.corner
            + Point::new(column.into(), row.into()) * self.cell
            + Point::new(0.0, if square == 0 { 8.0 } else { 0.0 })
    }

    fn track(&self, jump: Jump) -> Track {
        let middle = |square| self.corner_of(square) + Point::new(0.5, 0.58) * self.cell;
        Track::new(jump, middle(jump.from), middle(jump.to), self.cell)
    }

    fn ladder(&self, jump: Jump) -> Group {
        let (track, cell) = (self.track(jump), self.cell);
        let (half, rungs) =
            (track.across() * cell * 0.12, (track.length() / (cell * 0.24)).round().max(3.0));
        let rung = |index: u32| track.at((f64::from(index) + 0.5) / rungs);
        let group = (0..rungs as u32).map(rung).fold(Group::new(), |group, at| {
            group.add(line(at + half, at - half, WOOD, cell * 0.035))
        });
        [half, -half].into_iter().fold(group, |group, side| {
            group.add(line(track.from + side, track.to + side, WOOD, cell * 0.05))
        })
    }

    fn snake(&self, jump: Jump, color: &str) -> Group {
        let (track, cell) = (self.track(jump), self.cell);
        let steps = (track.length() / cell * 14.0).clamp(24.0, 600.0) as u32;
        let edge = |step: u32, side: f64| {
            let share = f64::from(step) / f64::from(steps);
            track.at(share)
                + perpendicular(track.heading(share)) * side * cell * 0.075 * Track::girth(share)
        };
        let outline = (0..=steps)
            .map(|step| edge(step, 1.0))
            .chain((0..=steps).rev().map(|step| edge(step, -1.0)));
        let body = Polygon::new().set(
            "points",
            joined(outline.map(|point| format!("{},{}", tidy(point.x), tidy(point.y))), " "),
        );
        let disc = |at: Point, radius: f64, fill: &str| {
            Circle::new()
                .set("cx", tidy(at.x))
                .set("cy", tidy(at.y))
                .set("r", tidy(radius * cell))
                .set("fill", fill)
        };
        let (head, ahead) = (track.from, -track.heading(0.0) * cell);
        let (side, fork) = (perpendicular(ahead), head + ahead * 0.24);
        let mut group = Group::new().add(
            body.set("fill", color).set("stroke", "white").set("stroke-width", tidy(cell * 0.012)),
        );
        for (from, to) in [
            (head, fork),
            (fork, fork + (ahead + side) * 0.04),
            (fork, fork + (ahead - side) * 0.04),
        ] {
            group = group.add(line(from, to, "#c8202f", cell * 0.018));
        }
        group = group.add(disc(head, 0.125, color)).add(disc(head + ahead * 0.07, 0.095, color));
        let eyes = [side, -side].map(|side| head + side * 0.06 + ahead * 0.03);
        eyes.into_iter().fold(group, |group, eye| {
            group.add(disc(eye, 0.038, "white")).add(disc(eye + ahead * 0.01, 0.02, INK))
        })
    }

    fn label(&self, picture: &mut Picture, square: Square, figure: Option<String>) {
        let (board, cell, corner) = (self.board, self.cell, self.corner_of(square));
        let name = board
            .jump_from(square)
            .map_or(square.to_string(), |_| format!("{square} {}", board.mark(square)));
        let fitted =
            |words: &str, most: f64| (cell * most).min(cell * 1.4 / words.chars().count() as f64);
        let haloed = |words: &str, at: Point, size: f64| {
            text(words, corner + at * cell, size)
                .set("stroke", "white")
                .set("stroke-opacity", 0.7)
                .set("stroke-width", tidy(size * 0.18))
                .set("paint-order", "stroke")
        };
        picture.add(haloed(
            &name,
            Point::new(0.06, 0.24),
            fitted(&name, if figure.is_some() { 0.17 } else { 0.21 }),
        ));
        let word = [(square == board.start, "start"), (square == board.goal, "goal")]
            .into_iter()
            .find(|&(is, _)| is)
            .map(|(_, word)| word);
        if let Some(word) = word.or(board.special(square).map(Special::words)) {
            picture.add(
                haloed(word, Point::new(0.5, 0.93), fitted(word, 0.17))
                    .set("text-anchor", "middle"),
            );
        }
        if let Some(figure) = figure.filter(|figure| !figure.is_empty()) {
            picture.add(
                haloed(&figure, Point::new(0.5, 0.67), fitted(&figure, 0.29))
                    .set("text-anchor", "middle"),
            );
        }
    }
}

fn draw(board: &Board, subtitle: &str, shade: Option<Shade>) -> Result<Picture> {
    let grid = Grid::of(board);
    DRAWN_SQUARES.check(board.size() as f64 - 1.0)?;
    let (columns, rows) = (f64::from(grid.columns), f64::from(grid.rows + u32::from(grid.has_bay)));
    let cell = (860.0 / columns.max(rows)).clamp(48.0, 150.0).min(8000.0 / columns.max(rows));
    let corner = Point::new(MARGIN, HEADING + if grid.is_calendar() { 28.0 } else { 0.0 });
    let size =
        (corner + Point::new(columns, rows) * cell).add_scalar(MARGIN).sup(&Point::new(500.0, 0.0));
    let (sheet, mut picture) = (
        Sheet { board, grid, cell, corner },
        Picture::new(size.map(f64::ceil), &board.name, subtitle),
    );
    for (column, day) in (0..).zip(WEEKDAYS).filter(|_| grid.is_calendar()) {
        picture.add(
            text(day, corner + Point::new((f64::from(column) + 0.5) * cell, -9.0), 18.0)
                .set("text-anchor", "middle")
                .set("fill", FAINT),
        );
    }
    for square in board.squares() {
        let (column, row) = grid.cell(square);
        let plain = match board.special(square) {
            _ if square == board.goal => "#f9d86e",
            Some(special) => ["#cfe0fa", "#cdeed6", "#f8cdd2"][special as usize],
            None => ["#fbf6e8", "#efe6cb"][(column + row) as usize % 2],
        };
        let color = shade.map_or(plain.into(), |shade| shade(square).0);
        picture.add(
            rectangle(sheet.corner_of(square), Point::new(cell, cell), &color)
                .set("stroke", "#b9b4a4")
                .set("stroke-width", tidy(cell / 90.0)),
        );
    }
    let ladders = board.jumps_of(JumpKind::Ladder).map(|jump| sheet.ladder(jump));
    let snakes = board
        .jumps_of(JumpKind::Snake)
        .zip(SNAKES.iter().cycle())
        .map(|(jump, color)| sheet.snake(jump, color));
    picture.add(
        ladders
            .chain(snakes)
            .fold(Group::new(), Group::add)
            .set("opacity", if shade.is_some() { 0.28 } else { 1.0 }),
    );
    board
        .squares()
        .for_each(|square| sheet.label(&mut picture, square, shade.map(|shade| shade(square).1)));
    Ok(picture)
}

/// `share` of the way along a line of colours.
fn ramp(colors: [[f64; 3]; 3], share: f64) -> String {
    let place = if share.is_nan() { 2.0 } else { 2.0 * share.clamp(0.0, 1.0) };
    let (index, rest) = if place < 1.0 { (0, place) } else { (1, place - 1.0) };
    let part = |part: usize| {
        format!(
            "{:02x}",
            (colors[index][part] + rest * (colors[index + 1][part] - colors[index][part])) as u8
        )
    };
    format!("#{}", joined((0..3).map(part), ""))
}

pub fn plain(board: &Board) -> Result<Picture> {
    draw(board, &board.rules_text(), None)
}

pub fn heat(odds: &Odds) -> Result<Picture> {
    let longest = odds.longest(Unit::Rolls);
    let shade = |square| {
        let state = odds.chain.on(square);
        let mean = odds.means(Unit::Rolls)[state];
        if let Some(end @ (End::Lose | End::Stuck)) = odds.chain.end(state) {
            return ("#d5d7de".into(), end.name().into());
        }
        let figure =
            odds.chain.end(state).map_or_else(|| within(mean, 1, 6), |end| end.name().into());
        (
            ramp(
                [[150.0, 220.0, 205.0], [253.0, 246.0, 200.0], [240.0, 160.0, 130.0]],
                mean / longest,
            ),
            figure,
        )
    };
    draw(
        odds.board(),
        &format!("Expected rolls left for one marker; {}", odds.board().rules_text()),
        Some(&shade),
    )
}

pub fn position(odds: &Odds, rolls: u64) -> Result<Picture> {
    let board = odds.board();
    DRAWN_SQUARES.check(board.size() as f64 - 1.0)?;
    let chances = odds.position(board.start, rolls)?;
    let most = chances.iter().copied().fold(0.0, f64::max);
    let shade = |square: Square| {
        let chance = chances[(square - board.first) as usize];
        let figure = if chance > 0.0 { percent(chance, 1) } else { String::new() };
        (
            ramp(
                [[255.0; 3], [185.0, 212.0, 248.0], [105.0, 160.0, 235.0]],
                (chance / most).sqrt(),
            ),
            figure,
        )
    };
    draw(
        board,
        &format!("Where one marker is after {}; {}", counted(rolls, "roll"), board.rules_text()),
        Some(&shade),
    )
}
