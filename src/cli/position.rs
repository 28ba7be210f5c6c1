use serde::Serialize;

use super::board_args::solve;
use super::chain;
use super::chance::Chance;
use super::output::{Answer, Output};
use super::subject::{Start, Subject, SubjectArgs};
use crate::Result;
use crate::base::named::Named;
use crate::base::text::{bar, counted, decimal};
use crate::board::Square;
use crate::board::odds::fractions;
use crate::export::table::{Columns, Rows};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders position classic --after 9")]
pub struct Args {
    /// The number of rolls, or of a chain's steps
    #[arg(long, value_name = "N", default_value_t = 1)]
    after: u64,
    #[command(flatten)]
    start: Start,
    /// Give the chances as fractions too
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    subject: SubjectArgs,
}

#[derive(Serialize)]
struct Position<'a> {
    after: u64,
    squares: &'a Rows<'a>,
}

#[derive(Serialize)]
pub struct SquareChance {
    pub square: Square,
    #[serde(flatten)]
    pub chance: Chance,
}

pub fn run(Args { after, start, exact, output, subject }: Args) -> Result<()> {
    let odds = match subject.open()? {
        Subject::Board(checked) => solve(&checked)?,
        Subject::Chain(chain) => {
            return chain::position::run(&start.of(*chain)?, after, exact, output.format);
        }
    };
    let model = odds.model();
    let mut answer = Answer::about(&odds);
    let from = answer.from(start.square())?;
    let fractions = exact.then(|| fractions::position(model, model.on(from), after)).transpose()?;
    let chances = odds.position(from, after)?;
    let square = |offset: usize| odds.board().first + offset as Square;
    let fraction =
        |offset: usize| fractions.as_ref().map(|fractions| fractions[offset].to_string());
    let squares = &Rows::new(chances.len(), |offset| SquareChance {
        square: square(offset),
        chance: Chance { probability: chances[offset], probability_exact: fraction(offset) },
    });
    answer.note_lone_marker();
    answer.print(output.format, Position { after, squares }, Some(squares), |out| {
        writeln!(
            out,
            "One marker from square {from}: where it is after {}",
            counted(after, "roll")
        )?;
        let possible: Vec<_> = (0..chances.len()).filter(|&offset| chances[offset] > 0.0).collect();
        let most = chances.iter().copied().fold(0.0, f64::max);
        let last = |offset| fraction(offset).unwrap_or_else(|| bar(chances[offset] / most, 40));
        Columns::new(possible.len())
            .right("square", |row| square(possible[row]))
            .left("", |row| model.end(model.on(square(possible[row]))).map_or("", Named::name))
            .right("chance", |row| decimal(chances[possible[row]], 6))
            .left(if exact { "exactly" } else { "" }, |row| last(possible[row]))
            .write(out)
    })
}
