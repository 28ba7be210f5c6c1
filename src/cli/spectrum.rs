use std::io::{self, Write};

use serde::Serialize;

use super::board_args::solve;
use super::chain;
use super::chance::Chance;
use super::output::{Answer, Output};
use super::position::SquareChance;
use super::subject::{Subject, SubjectArgs, board_only};
use crate::Result;
use crate::base::text::{bar, counted, decimal, percent};
use crate::board::odds::spectrum::Spectrum;
use crate::export::table::{Columns, Rows};
use crate::markov::Eigenvalue;

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders spectrum burkardt")]
pub struct Args {
    /// Give every square a state, even where no marker rests
    #[arg(long)]
    all_squares: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    subject: SubjectArgs,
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
    let odds = match args.subject.open()? {
        Subject::Board(checked) => solve(&checked)?,
        Subject::Chain(chain) => {
            board_only(&[("--all-squares", args.all_squares)], "every state is there already")?;
            return chain::spectrum::run(&chain, args.output.format);
        }
    };
    let Spectrum { eigenvalues, limit, decay } = Spectrum::of(&odds, args.all_squares)?;
    let mut answer = Answer::about(&odds);
    answer.note_lone_marker();
    answer.notes.extend(
        caveat(&eigenvalues).map(|caveat| caveat + " The decay is found on its own, to 14."),
    );
    let rows = &roots(&eigenvalues);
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
        writeln!(
            out,
            "\nWhere a marker from the start ends up: a left eigenvector of eigenvalue 1"
        )?;
        let ends = Columns::new(limit.len()).right("square", |row| limit[row].0);
        ends.right("chance", |row| percent(limit[row].1, 4)).write(out)?;
        write_roots(&eigenvalues, out)
    })
}

pub fn caveat(eigenvalues: &[Eigenvalue]) -> Option<String> {
    let doubtful = eigenvalues.iter().filter(|eigenvalue| !eigenvalue.is_reliable).count();
    (doubtful > 0).then(|| format!(
"{doubtful} of the eigenvalues are unreliable: rounding moves them, perhaps far. The rest \
             are right to five decimals."
))
}

pub fn roots(eigenvalues: &[Eigenvalue]) -> Rows<'_> {
    Rows::new(eigenvalues.len(), |index| {
        let Eigenvalue { value, is_reliable } = eigenvalues[index];
        Root { re: value.re, im: value.im, reliable: is_reliable }
    })
}

/// All that is right of a reliable eigenvalue.
pub fn five_places(part: f64) -> String {
    decimal((part * 1e5).round() / 1e5, 5)
}

pub fn write_roots(eigenvalues: &[Eigenvalue], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nThe {} of P", counted(eigenvalues.len() as u64, "eigenvalue"))?;
    let size = |one: Eigenvalue| {
        if one.is_reliable { bar(one.modulus(), 30) } else { "unreliable".into() }
    };
    Columns::new(eigenvalues.len())
        .right("real", |row| five_places(eigenvalues[row].value.re))
        .right("imaginary", |row| five_places(eigenvalues[row].value.im))
        .right("modulus", |row| five_places(eigenvalues[row].modulus()))
        .left("", |row| size(eigenvalues[row]))
        .write(out)
}
