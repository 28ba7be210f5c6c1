use serde::Serialize;

use super::board_args::BoardArgs;
use super::chance::Chance;
use super::output::{Answer, Output};
use super::position::SquareChance;
use crate::Result;
use crate::export::table::{Columns, Rows};
use crate::markov::Eigenvalue;
use crate::odds::spectrum::Spectrum;
use crate::text::{bar, decimal, percent};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders spectrum burkardt")]
pub struct Args {
    /// Give every square a state, even where no marker rests
    #[arg(long)]
    all_squares: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Serialize)]
struct SpectrumFigures<'a> {
    limit: Vec<SquareChance>,
    decay: f64,
    eigenvalues: &'a Rows<'a>,
}

#[derive(Serialize)]
struct Root {
    re: f64,
    im: f64,
    reliable: bool,
}

pub fn run(args: Args) -> Result<()> {
    let odds = args.board.odds()?;
    let Spectrum { eigenvalues, limit, decay } = Spectrum::of(&odds, args.all_squares)?;
    let mut answer = Answer::about(odds.board());
    answer.note_lone_marker();
    let doubtful = eigenvalues.iter().filter(|eigenvalue| !eigenvalue.is_reliable).count();
    let caveat = format!(
        "{doubtful} of the eigenvalues are unreliable: rounding moves them, perhaps far. The rest \
         are right to five decimals. The decay is found on its own, to 14."
    );
    answer.note_if(doubtful > 0, caveat);
    let rows = &Rows::new(eigenvalues.len(), |index| {
        let Eigenvalue { value, is_reliable } = eigenvalues[index];
        Root { re: value.re, im: value.im, reliable: is_reliable }
    });
    let end = |&(square, probability)| SquareChance {
        square,
        chance: Chance { probability, probability_exact: None },
    };
    let figures =
        SpectrumFigures { limit: limit.iter().map(end).collect(), decay, eigenvalues: rows };
    answer.print(args.output.format, figures, Some(rows), |out| {
        let share =
            if decay > 1.0 - 1e-9 { "more than 0.999999999".into() } else { decimal(decay, 9) };
        writeln!(
            out,
            "Decay: in the long run, {share} of the games still going survive each roll."
        )?;
        writeln!(out, "\nThe eigenvector of eigenvalue 1: where a marker from the start ends up")?;
        let ends = Columns::new(limit.len()).right("square", |row| limit[row].0);
        ends.right("chance", |row| percent(limit[row].1, 4)).write(out)?;
        writeln!(out, "\nThe {} eigenvalues of P", eigenvalues.len())?;
        let rounded = |part: f64| format!("{:.5}", (part * 1e5).round() / 1e5 + 0.0);
        let size = |one: Eigenvalue| {
            if one.is_reliable { bar(one.modulus(), 30) } else { "unreliable".into() }
        };
        Columns::new(eigenvalues.len())
            .right("real", |row| rounded(eigenvalues[row].value.re))
            .right("imaginary", |row| rounded(eigenvalues[row].value.im))
            .right("modulus", |row| rounded(eigenvalues[row].modulus()))
            .left("", |row| size(eigenvalues[row]))
            .write(out)
    })
}
