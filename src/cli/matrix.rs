use clap::ValueEnum;
use serde::Serialize;
use serde_json::Value;

use super::output::{self, Answer, named};
use super::subject::{SubjectArgs, board_only};
use crate::Result;
use crate::base::named::Named;
use crate::export::latex::Document;
use crate::export::matrix::{Filled, Printing};
use crate::export::script::{Language, Program};
use crate::export::sympy;
use crate::export::table::{Columns, Rows, write_lines};
use crate::markov::{Class, Part};
use crate::study::{Exactness, Subject, WhichMatrix};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  ladders matrix du-sautoy --part N --exact\n  ladders matrix weather --power 8\n  ladders matrix burkardt --all-squares --format numpy > chain.py"
)]
pub struct Args {
    /// P: every move. Q: between live states. R: into the ends. N: (I − Q)⁻¹. NR: where a game ends.
    /// limit: of Pⁿ, on average. reversed: with time running backwards
    #[arg(long, value_parser = named::<Part>(), default_value = "P", ignore_case = true)]
    part: Part,
    /// Give P or Q to this power
    #[arg(long, value_name = "N")]
    power: Option<u64>,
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
    format: MatrixFormat,
    #[command(flatten)]
    subject: SubjectArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MatrixFormat {
    Text,
    Json,
    Csv,
    Latex,
    Numpy,
    Sympy,
    R,
    Matlab,
    Dot,
}

pub fn run(args: Args) -> Result<()> {
    // A graph has no rows or columns, and its arrows go the way the marker does.
    let transposed = args.transpose && !matches!(args.format, MatrixFormat::Dot);
    let subject = &args.subject.solve()?;
    board_only(subject, &[("--all-squares", args.all_squares)], "every state has its row already")?;
    let which = WhichMatrix {
        part: args.part,
        power: args.power.unwrap_or(1),
        all_squares: args.all_squares,
    };
    let exactness =
        Exactness::fractions_if(args.exact || matches!(args.format, MatrixFormat::Sympy));
    let filled = &Filled::new(subject, Printing { which, exactness, transposed })?;
    let mut answer = Answer::of(subject);
    answer.note_lone_marker();
    if let (Subject::Chain(chain), Part::Limit) = (subject, args.part) {
        answer.note_if(
            chain.classes.closed().any(Class::is_periodic),
            "The powers of P keep cycling, so this is the limit of their average.",
        );
    }
    let [rows, columns] = &filled.labels();
    let script = |language| {
        let script = Program::new(filled, language)?;
        output::print(|out| script.write(out))
    };
    let line = |row, is_exact| -> Vec<Value> {
        let entry = |column| {
            if is_exact {
                filled.entry(row, column).into()
            } else {
                filled.get(row, column).value.into()
            }
        };
        (0..columns.len()).map(entry).collect()
    };
    match args.format {
        MatrixFormat::Numpy => script(Language::Numpy),
        MatrixFormat::Sympy => {
            let script = sympy::script(filled)?;
            output::print(|out| out.write_all(script.as_bytes()))
        }
        MatrixFormat::R => script(Language::R),
        MatrixFormat::Matlab => script(Language::Matlab),
        MatrixFormat::Latex => {
            let document = Document::of(filled)?;
            output::print(|out| document.write(out))
        }
        MatrixFormat::Dot => output::print(|out| filled.write_dot(out)),
        MatrixFormat::Json => {
            let matrix = Rows::new(rows.len(), |row| line(row, false));
            let matrix_exact = args.exact.then(|| Rows::new(rows.len(), |row| line(row, true)));
            let figures = MatrixFigures {
                part: args.part.name(),
                power: args.power,
                rows,
                columns,
                matrix,
                matrix_exact,
            };
            output::print(|out| output::write_json(out, &answer.json(figures)))
        }
        MatrixFormat::Csv => output::print(|out| {
            let labelled = |label: &str, cells| [vec![label.into()], cells].concat();
            let corner = if args.transpose { "to" } else { "from" };
            let header = labelled(corner, columns.iter().cloned().map(Value::from).collect());
            let lines = (0..rows.len()).map(|row| labelled(&rows[row], line(row, args.exact)));
            write_lines(out, [header].into_iter().chain(lines))
        }),
        MatrixFormat::Text => answer.print(output::Format::Text, (), None, |out| {
            let sources = if args.transpose { "columns" } else { "rows" };
            writeln!(out, "{}: {sources} are \"from\"; a dot is 0", filled.symbol())?;
            let entry = |row, column| Some(filled.entry(row, column)).filter(|entry| entry != "0");
            let mut table = Columns::new(rows.len()).right("", |row| &rows[row]);
            for (column, label) in columns.iter().enumerate() {
                table = table.right(label, move |row| entry(row, column).unwrap_or("·".into()));
            }
            table.write(out)
        }),
    }
}

#[derive(Serialize)]
struct MatrixFigures<'a> {
    part: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    power: Option<u64>,
    rows: &'a [String],
    columns: &'a [String],
    matrix: Rows<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matrix_exact: Option<Rows<'a>>,
}
