use super::board_args::BoardArgs;
use super::output::{Answer, Output, Table};
use crate::Result;
use crate::export::table::{Rows, record, write_grid};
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

pub fn run(args: Args) -> Result<()> {
    let odds = args.board.odds()?;
    let Spectrum { eigenvalues, limit, decay } = Spectrum::of(&odds, args.all_squares)?;
    let mut answer = Answer::about(odds.board());
    let ends: Vec<_> = limit
        .iter()
        .map(|(square, chance)| record! { "square": square, "probability": chance })
        .collect();
    answer.fields.extend(record! { "limit": ends, "decay": decay });
    answer.note_lone_marker(odds.board());
    let doubtful = eigenvalues.iter().filter(|eigenvalue| !eigenvalue.is_reliable).count();
    answer.notes.extend((doubtful > 0).then(|| {
        format!(
            "{doubtful} of the eigenvalues are unreliable: rounding moves them, perhaps far. The rest \
             are right to five decimals. The decay is found on its own, to 14."
        )
    }));
    let row = |index: usize| {
        let Eigenvalue { value, is_reliable } = eigenvalues[index];
        record! { "re": value.re, "im": value.im, "reliable": is_reliable }
    };
    let table = Some(Table("eigenvalues", &[], Rows::new(eigenvalues.len(), row)));
    answer.print(args.output.format, table, |out| {
        let survivors =
            if decay > 1.0 - 1e-9 { "more than 0.999999999".into() } else { decimal(decay, 9) };
        writeln!(
            out,
            "Decay: in the long run, {survivors} of the games still going survive each roll."
        )?;
        writeln!(out, "\nThe eigenvector of eigenvalue 1: where a marker from the start ends up")?;
        write_grid(out, &["square", "chance"], limit.len(), |index| {
            vec![limit[index].0.to_string(), percent(limit[index].1, 4)]
        })?;
        writeln!(out, "\nThe {} eigenvalues of P", eigenvalues.len())?;
        write_grid(out, &["real", "imaginary", "modulus", "<"], eigenvalues.len(), |index| {
            let eigenvalue @ Eigenvalue { value, is_reliable } = eigenvalues[index];
            let rounded = |part: f64| format!("{:.5}", (part * 1e5).round() / 1e5 + 0.0);
            vec![
                rounded(value.re),
                rounded(value.im),
                rounded(eigenvalue.modulus()),
                if is_reliable { bar(eigenvalue.modulus(), 30) } else { "unreliable".into() },
            ]
        })
    })
}
