use clap::ValueEnum;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::board_args::BoardArgs;
use super::output::{self, Answer, named};
use crate::Result;
use crate::export::latex::Document;
use crate::export::matrix::{Filled, Language};
use crate::export::table::{Record, record, write_grid, write_lines};
use crate::odds::matrix::Part;

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  ladders matrix du-sautoy --part N --exact\n  ladders matrix burkardt --all-squares --format numpy > chain.py"
)]
pub struct Args {
    /// P: every move. Q: between live states. R: into the ends. N: (I − Q)⁻¹. NR: where a game ends
    #[arg(long, value_parser = named::<Part>(), default_value = "P", ignore_case = true)]
    part: Part,
    /// Make the columns "from"
    #[arg(long)]
    transpose: bool,
    /// Give every square a row, even where no marker rests
    #[arg(long)]
    all_squares: bool,
    /// Give the entries as fractions
    #[arg(long)]
    exact: bool,
    /// How to print the matrix
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Latex,
    Numpy,
    R,
    Matlab,
    Dot,
}

pub fn run(args: Args) -> Result<()> {
    let odds = args.board.odds()?;
    // A graph has no rows or columns, and its arrows go the way the marker does.
    let transposed = args.transpose && !matches!(args.format, Format::Dot);
    let filled = Filled::new(odds.model(), args.part, args.all_squares, args.exact, transposed)?;
    let ([rows, columns], mut answer) = (filled.labels(), Answer::about(odds.board()));
    answer.note_lone_marker(odds.board());
    let script = |language| {
        let q = filled.companion()?;
        output::print(|out| filled.write_script(language, q.as_ref(), out))
    };
    let size = (rows.len(), columns.len());
    let values = Entries(size, &|row, column| filled.value(row, column).into());
    let fractions = Entries(size, &|row, column| filled.entry(row, column).into());
    let fractions = args.exact.then_some(fractions);
    match args.format {
        Format::Numpy => script(Language::Numpy),
        Format::R => script(Language::R),
        Format::Matlab => script(Language::Matlab),
        Format::Latex => {
            let document = Document::of(&filled)?;
            output::print(|out| document.write(out))
        }
        Format::Dot => output::print(|out| filled.write_dot(out)),
        Format::Json => {
            answer
                .fields
                .extend(record! { "part": filled.letter(), "rows": rows, "columns": columns });
            output::print(|out| {
                output::write_json(
                    out,
                    &Json { fields: answer.into_record(), matrix: values, matrix_exact: fractions },
                )
            })
        }
        Format::Csv => output::print(|out| {
            let entry = fractions.unwrap_or(values).1;
            let header = [if args.transpose { "to" } else { "from" }]
                .into_iter()
                .chain(columns.iter().map(String::as_str))
                .map(Value::from)
                .collect();
            let lines = (0..size.0).map(|row| {
                [rows[row].as_str().into()]
                    .into_iter()
                    .chain((0..size.1).map(|column| entry(row, column)))
                    .collect()
            });
            write_lines(out, [header].into_iter().chain(lines))
        }),
        Format::Text => answer.print(output::Format::Text, None, |out| {
            writeln!(
                out,
                "{}: {} are \"from\"; a dot is 0",
                filled.letter(),
                if args.transpose { "columns" } else { "rows" }
            )?;
            let entry = |row, column| {
                Some(filled.entry(row, column)).filter(|entry| entry != "0").unwrap_or("·".into())
            };
            let line = |row: usize| {
                [rows[row].clone()]
                    .into_iter()
                    .chain((0..size.1).map(|column| entry(row, column)))
                    .collect()
            };
            write_grid(out, &[&[String::new()], &columns[..]].concat(), size.0, line)
        }),
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    fields: Record,
    matrix: Entries<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matrix_exact: Option<Entries<'a>>,
}

/// A list of rows, made one at a time.
struct Entries<'a>((usize, usize), &'a dyn Fn(usize, usize) -> Value);

impl Serialize for Entries<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self((rows, columns), entry) = *self;
        serializer.collect_seq(
            (0..rows).map(|row| (0..columns).map(|column| entry(row, column)).collect::<Vec<_>>()),
        )
    }
}
