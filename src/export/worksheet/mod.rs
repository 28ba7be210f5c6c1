//! A different small problem for each student, and one answer key.

mod working;

use std::collections::BTreeSet;

use super::matrix::{Filled, Owner, Request};
use super::picture;
use crate::board::key::Key;
use crate::board::{Board, Jump, JumpKind};
use crate::design::generate::{fit_odds, with_jumps};
use crate::design::place::Picker;
use crate::limits::STUDENTS;
use crate::odds::fractions;
use crate::odds::matrix::{Matrix, Part};
use crate::text::joined;
use crate::{Error, Odds, Question, Result, Unit};
use working::Working;

/// What makes the boards alike: their size, their die and their number of unknowns.
const GOAL: u32 = 12;
const DIE: &str = "2";
const UNKNOWNS: usize = 7;
const MEANS: std::ops::RangeInclusive<f64> = 5.0..=24.0;
const TRIES: usize = 300_000;

const STYLE: &str = "body{font:12pt/1.45 Georgia,serif;max-width:44em;margin:1.5em auto;padding:0 1em}\
    svg{display:block;margin:auto;width:auto;height:11cm}li{margin-bottom:.9em}section{break-after:page}\
    table{border-collapse:collapse}td,th{border:1px solid #bbb;padding:.1em .6em;text-align:center}\
    section svg{float:right;height:6cm}h3{margin-bottom:.2em}p{margin:.4em 0}";

/// Each file's name and text.
pub fn files(students: usize, seed: u64) -> Result<Vec<(String, String)>> {
    STUDENTS.check(students as f64)?;
    let (mut files, mut answers) = (Vec::new(), String::new());
    for (index, board) in boards(students, seed)?.iter().enumerate() {
        let number = format!("{:0width$}", index + 1, width = students.to_string().len().max(2));
        let odds =
            Odds::new(&board.edited(|draft| draft.change(Key::Name, &format!("Board {number}")))?)?;
        files.push((format!("student-{number}.toml"), odds.board().to_string()));
        let sheet = page(&format!("Snakes and Ladders: board {number}"), &problem(&odds)?);
        files.push((format!("student-{number}.html"), sheet));
        answers += &solution(&odds)?;
    }
    files.push(("answer-key.html".into(), page(&format!("Answer key (seed {seed})"), &answers)));
    Ok(files)
}

/// Boards with two ladders and two snakes, no two with one mean.
fn boards(count: usize, seed: u64) -> Result<Vec<Board>> {
    let base: Board = format!("goal = {GOAL}\nfirst = 1\n[rules]\ndie = {DIE}").parse()?;
    let mut picker = Picker::new(seed);
    let mut means = BTreeSet::new();
    let mut boards = Vec::new();
    for attempt in (0..TRIES).take_while(|_| count > 0) {
        let mut jump = |ends: [usize; 2]| {
            let mut squares = [(); 2].map(|()| picker.pick(1..=GOAL - 1));
            squares.sort_unstable();
            Jump { from: squares[ends[0]], to: squares[ends[1]] }
        };
        let jumps = [[0, 1], [0, 1], [1, 0], [1, 0]].map(&mut jump);
        let is_plain = |jump: &Jump| {
            jump.from > 1
                && jump.from.abs_diff(jump.to) > 1
                && jumps.iter().all(|other| other.from != jump.to)
        };
        let fit = || fit_odds(&with_jumps(&base, &jumps).ok()?);
        let Some(odds) = jumps.iter().all(is_plain).then(fit).flatten() else { continue };
        let model = odds.model();
        let unknowns = Matrix::new(model, Part::Q, false)?.rows.len();
        if !MEANS.contains(&odds.game_mean(Unit::Rolls)) || unknowns != UNKNOWNS {
            continue;
        }
        // The smallest denominators go first; a large class needs larger ones too.
        let mean = fractions::ExactOdds::new(model, 1)?.means(Unit::Rolls)?.get(model.start());
        let is_tidy = *mean.denominator() <= (12 + attempt / 2000).into();
        if is_tidy && odds.chance(1, &no_snake(odds.board()))? > 0.0 && means.insert(mean) {
            boards.push(odds.board().clone());
        }
        if boards.len() == count {
            return Ok(boards);
        }
    }
    Err(Error::refused(format!(
        "only {} boards with different means were found; ask for fewer",
        boards.len()
    )))
}

fn no_snake(board: &Board) -> Question {
    Question {
        avoid: board.jumps_of(JumpKind::Snake).map(|snake| snake.from).collect(),
        ..Question::default()
    }
}

/// The rolls that the question on finishing early allows.
fn few_rolls(odds: &Odds) -> u64 {
    odds.fewest_rolls() + 1
}

/// No text on these pages comes from a user, so none needs escaping.
fn page(title: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n{body}</html>\n"
    )
}

fn problem(odds: &Odds) -> Result<String> {
    let (board, rolls) = (odds.board(), few_rolls(odds));
    Ok(format!(
        "<p>Name: ______________________________</p>\n{}\
         <p>Start on square 1. Flip a fair coin: tails moves you one square, and heads two. If you land at the foot of a \
         ladder or on the head of a snake, you go to its other end in the same move. A flip that would pass {GOAL} leaves \
         you where you are. The game ends on {GOAL}.</p>\n<ol>\n\
         <li>On which squares can a move end? Write down Q, the matrix of moves among those other than {GOAL}.</li>\n\
         <li>Write the first-step equations, and find the expected number of flips from square 1, as a fraction.</li>\n\
         <li>Find the chance that the game is over within {rolls} flips.</li>\n\
         <li>Find the chance of finishing without ever meeting a snake.</li>\n</ol>\n",
        picture::board::plain(board)?.svg()
    ))
}

/// Each row is a label and its cells.
fn table(header: &[String], rows: impl Iterator<Item = (String, String)>) -> String {
    let rows = rows.map(|(label, cells)| format!("<tr><th>{label}<td>{cells}\n"));
    format!("<table>\n<tr><th><th>{}\n{}</table>\n", header.join("<th>"), joined(rows, ""))
}

fn solution(odds: &Odds) -> Result<String> {
    let (board, model) = (odds.board(), odds.model());
    let rolls = few_rolls(odds);
    let q = Filled::new(
        Owner::Board { model, all_squares: false },
        Request { part: Part::Q, power: 1, exact: true, transposed: false },
    )?;
    let [labels, _] = q.labels();
    let entries = |row| joined((0..UNKNOWNS).map(|column| q.entry(row, column)), "<td>");
    let matrix = table(&labels, labels.iter().cloned().zip((0..UNKNOWNS).map(entries)));
    let states = Matrix::new(model, Part::P, false)?.rows;
    let after = |rolls: u64| {
        let chances = fractions::position(model, model.start(), rolls)?;
        let cells = states.iter().map(|&state| &chances[model.square(state) as usize - 1]);
        Ok((format!("after {rolls}"), joined(cells, "<td>")))
    };
    let positions: Vec<_> = (1..=rolls).map(after).collect::<Result<_>>()?;
    let positions = table(&[&labels[..], &[GOAL.to_string()]].concat(), positions.into_iter());
    let (mean, clear) = (odds.exact_mean(1, Unit::Rolls)?, odds.exact_chance(1, &no_snake(board))?);
    let early = odds.exact_chance(1, &Question { within: Some(rolls), ..Question::default() })?;
    Ok(format!(
        "<section>\n<h2>{}</h2>\n{}<h3>1. The states are {} and {GOAL}</h3>\n{matrix}\
         <h3>2. The mean is {mean} flips, about {:.3}</h3>\n<p>m(s) is the expected number of flips from s.</p>\n{}\
         <h3>3. Within {rolls} flips: {early}</h3>\n<p>Each row is the one above it times P.</p>\n{positions}\
         <h3>4. With no snake: {clear}</h3>\n<p>h(s) is the chance from s. Reaching {GOAL} counts 1, and a snake's head 0.</p>\n{}</section>\n",
        board.name,
        picture::board::plain(board)?.svg(),
        labels.join(", "),
        mean.to_f64(),
        Working::for_mean(model).html(),
        Working::for_chance(model, &no_snake(board).trial(model)?).html(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_class_gets_different_means_and_working_that_reaches_them() {
        let boards = boards(STUDENTS.most as usize, 1).unwrap();
        let mut means = BTreeSet::new();
        for odds in boards.iter().map(|board| Odds::new(board).unwrap()) {
            let mean = odds.exact_mean(1, Unit::Rolls).unwrap();
            let question = no_snake(odds.board());
            assert!(
                Working::for_mean(odds.model())
                    .html()
                    .contains(&format!("back up: m(1) = {mean},"))
            );
            let worked =
                Working::for_chance(odds.model(), &question.trial(odds.model()).unwrap()).html();
            assert!(worked.contains(&format!(
                "back up: h(1) = {},",
                odds.exact_chance(1, &question).unwrap()
            )));
            assert!(means.insert(mean.to_string()));
        }
    }
}
