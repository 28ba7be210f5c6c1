use std::fs::File;
use std::path::{Path, PathBuf};

use annotate_snippets::Level;
use clap::{ArgGroup, ValueEnum};
use serde::Serialize;

use super::output;
use crate::base::text::{counted, printable};
use crate::chain::fit::{Layout, Tally, Token};
use crate::export::table::Rows;
use crate::markov::Verdict;
use crate::play::store;
use crate::{Error, Result};

#[derive(clap::Args, Debug)]
#[command(
    group(ArgGroup::new("layout").args(["letters", "lines", "column", "counts"])),
    after_help = "With no flag, states are divided by spaces, commas or line ends, and each file is one sequence.\n\n\
    Examples:\n  ladders fit days.csv --column weather > weather.toml\n  ladders fit poem.txt --letters | ladders explore -"
)]
pub struct Args {
    /// Files of data, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Each character is a state, and a run of white space is one, named `space`
    #[arg(long)]
    letters: bool,
    /// Each whole line is a state
    #[arg(long)]
    lines: bool,
    /// Each line is a sequence of its own
    #[arg(long, conflicts_with_all = ["lines", "column", "counts"])]
    by_line: bool,
    /// The states are in this column of a sheet; an empty cell or NA breaks the sequence
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Make a sequence for each value of this other column
    #[arg(long, value_name = "NAME", requires = "column", conflicts_with_all = ["letters", "lines", "counts", "by_line"])]
    by: Option<String>,
    /// The data is a square sheet of counts, or rows of from,to with or without a count
    #[arg(long)]
    counts: bool,
    /// Count each move in both directions, as for a walk on a graph
    #[arg(long, requires = "counts", conflicts_with_all = ["letters", "lines", "column", "by_line"])]
    both_ways: bool,
    /// text is a chain's file; json has the counts, their errors and the tests
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: FitFormat,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum FitFormat {
    Text,
    Json,
}

#[derive(Serialize)]
struct Fitted<'a> {
    states: &'a [String],
    counts: Rows<'a>,
    matrix: Rows<'a>,
    standard_errors: Rows<'a>,
    moves: u64,
    independence: Option<Verdict>,
    markov: Option<Verdict>,
}

impl Args {
    fn layout(&self) -> Layout {
        let by_line = self.by_line;
        match &self.column {
            Some(name) => Layout::Column { name: name.clone(), by: self.by.clone() },
            None if self.counts => Layout::Counts { both_ways: self.both_ways },
            None if self.letters => Layout::Sequence { token: Token::Letter, by_line },
            None if self.lines => Layout::Sequence { token: Token::Line, by_line },
            None => Layout::Sequence { token: Token::Word, by_line },
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let layout = args.layout();
    let mut tally = Tally::default();
    for path in &args.files {
        if path == Path::new("-") {
            tally.read("stdin", std::io::stdin().lock(), &layout)?;
        } else {
            let file = File::open(path).map_err(Error::in_file(path))?;
            tally.read(&path.to_string_lossy(), file, &layout)?;
        }
    }
    let estimate = tally.estimate()?;
    let count = estimate.names.len();
    let name = match &args.files[0] {
        first if first == Path::new("-") => args.column.clone().unwrap_or("data".into()),
        first => store::stem(first),
    };
    let file = match args.format {
        FitFormat::Text => Some(estimate.file(&printable(&name))?),
        FitFormat::Json => None,
    };

    let (sequences, length) = tally.sequences_and_length();
    let mut read =
        format!("{} among {}", counted(estimate.moves(), "move"), counted(count as u64, "state"));
    if sequences > 0 {
        let observations = counted(length, "observation");
        read += &format!(", from {observations} in {}", counted(sequences, "sequence"));
    }
    for note in tally.notes.iter().chain([&read]).chain(&estimate.findings(sequences > 0)) {
        output::tell(Level::NOTE, note);
    }
    let doubled = "each move is counted twice, so the test and the standard errors claim too much";
    for warning in estimate.warnings().into_iter().chain(args.both_ways.then(|| doubled.into())) {
        output::tell(Level::WARNING, &warning);
    }
    if let Some(file) = file {
        return output::print(|out| out.write_all(file.as_bytes()));
    }
    let fitted = Fitted {
        states: &estimate.names,
        counts: Rows::new(count, |from| estimate.counts(from)),
        matrix: Rows::new(count, |from| estimate.chances(from)),
        standard_errors: Rows::new(count, |from| estimate.standard_errors(from)),
        moves: estimate.moves(),
        independence: estimate.independence,
        markov: estimate.markov,
    };
    output::print(|out| output::write_json(out, &fitted))
}
