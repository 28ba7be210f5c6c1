use std::io::{self, Write};

use serde::Serialize;

use super::output::{Answer, Format, Output, say};
use super::position::SiteChance;
use super::subject::{SubjectArgs, board_only};
use crate::Result;
use crate::base::text::{bar, counted, decimal, percent};
use crate::board::Square;
use crate::chain::words::NO_SECOND;
use crate::export::table::{Columns, Rows};
use crate::markov::{Effort, Eigenvalue};
use crate::study::{self, Spectrum, Subject};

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
#[serde(untagged)]
enum SpectrumFigures<'a> {
    Board { limit: Vec<SiteChance<'a>>, decay: Option<f64>, eigenvalues: &'a Rows<'a> },
    Chain { second_modulus: Option<f64>, eigenvalues: &'a Rows<'a> },
}

#[derive(Serialize)]
struct Root {
    re: f64,
    im: f64,
    reliable: bool,
}

pub fn run(Args { all_squares, output, subject }: Args) -> Result<()> {
    let subject = &subject.solve()?;
    board_only(subject, &[("--all-squares", all_squares)], "every state is there already")?;
    let spectrum = study::spectrum(subject, all_squares, &Effort::default())?;
    let Spectrum { ref eigenvalues, rate, ref limit } = spectrum;
    let mut answer = Answer::of(subject);
    answer.note_lone_marker();
    let caveat = format!(
        "{} of the eigenvalues are unreliable: rounding moves them, perhaps far. The rest are right \
         to five decimals.{}",
        spectrum.unreliable(),
        subject.either(" The decay is found on its own, to 14.", "")
    );
    answer.note_if(spectrum.unreliable() > 0, caveat);
    let lacks_second = rate.is_none() && eigenvalues.len() > 1;
    answer.note_if(lacks_second && output.format != Format::Text, NO_SECOND);
    let rows = &Rows::new(eigenvalues.len(), |index| {
        let Eigenvalue { value, is_reliable } = eigenvalues[index];
        Root { re: value.re, im: value.im, reliable: is_reliable }
    });
    let ends =
        limit.iter().map(|&(square, chance)| SiteChance::new(subject, square, chance.into()));
    let figures = subject.either(
        SpectrumFigures::Board { limit: ends.collect(), decay: rate, eigenvalues: rows },
        SpectrumFigures::Chain { second_modulus: rate, eigenvalues: rows },
    );
    answer.print(output.format, figures, Some(rows), |out| {
        if let Subject::Chain(chain) = subject {
            let second =
                rate.map(|rate| format!("The second largest modulus is {}. ", five_places(rate)));
            say(out, &(second.unwrap_or_default() + chain.forgetting_in_words(rate)))?;
        } else if let Some(decay) = rate {
            write_tail(decay, limit, out)?;
        }
        write_roots(eigenvalues, out)
    })
}

fn write_tail(decay: f64, limit: &[(Square, f64)], out: &mut dyn Write) -> io::Result<()> {
    let share = if decay > 1.0 - 1e-9 { "more than 0.999999999".into() } else { decimal(decay, 9) };
    writeln!(out, "Decay: in the long run, {share} of the games still going survive each roll.")?;
    writeln!(out, "\nWhere a marker from the start ends up: a left eigenvector of eigenvalue 1")?;
    let ends = Columns::new(limit.len()).right("square", |row| limit[row].0);
    ends.right("chance", |row| percent(limit[row].1, 4)).write(out)
}

/// All that is right of a reliable eigenvalue.
fn five_places(part: f64) -> String {
    decimal((part * 1e5).round() / 1e5, 5)
}

fn write_roots(eigenvalues: &[Eigenvalue], out: &mut dyn Write) -> io::Result<()> {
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
