use super::board_args::BoardArgs;
use super::output::{Answer, Output, Table};
use super::summary::insert;
use crate::Result;
use crate::board::Square;
use crate::export::table::{Rows, record, write_grid};
use crate::named::Named;
use crate::odds::fractions;
use crate::text::{bar, counted, decimal};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders position classic --after 9")]
pub struct Args {
    /// The number of rolls
    #[arg(long, value_name = "N", default_value_t = 1)]
    after: u64,
    /// Start here
    #[arg(long, value_name = "SQUARE")]
    from: Option<Square>,
    /// Give the chances as fractions too
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: Args) -> Result<()> {
    let odds = args.board.odds()?;
    let (board, model, mut answer) = (odds.board(), odds.model(), Answer::about(odds.board()));
    let from = answer.from(board, args.from)?;
    let fractions =
        args.exact.then(|| fractions::position(model, model.on(from), args.after)).transpose()?;
    let chances = odds.position(from, args.after)?;
    let square = |offset: usize| board.first + offset as Square;
    let row = |offset: usize| {
        let mut record = record! { "square": square(offset) };
        insert(
            &mut record,
            "probability",
            chances[offset],
            fractions.as_ref().map(|fractions| Some(&fractions[offset])),
        );
        record
    };
    answer.note_lone_marker(board);
    answer.fields.extend(record! { "after": args.after });
    let table = Some(Table("squares", &[], Rows::new(chances.len(), row)));
    answer.print(args.output.format, table, |out| {
        writeln!(
            out,
            "One marker from square {from}: where it is after {}",
            counted(args.after, "roll")
        )?;
        let possible: Vec<_> = (0..chances.len()).filter(|&offset| chances[offset] > 0.0).collect();
        let most = chances.iter().copied().fold(0.0, f64::max);
        write_grid(
            out,
            &["square", "<", "chance", if args.exact { "<exactly" } else { "<" }],
            possible.len(),
            |line| {
                let offset = possible[line];
                let end = model.end(model.on(square(offset))).map_or("", Named::name);
                let extra = fractions.as_ref().map_or_else(
                    || bar(chances[offset] / most, 40),
                    |fractions| fractions[offset].to_string(),
                );
                vec![square(offset).to_string(), end.into(), decimal(chances[offset], 6), extra]
            },
        )
    })
}
