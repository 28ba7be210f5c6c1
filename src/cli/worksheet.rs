use std::path::PathBuf;

use annotate_snippets::Level;

use super::output;
use crate::base::limits::STUDENTS;
use crate::base::random::fresh_seed;
use crate::base::reading;
use crate::base::text::{clip, counted, printable};
use crate::export::worksheet::roster::{self, Headings};
use crate::export::worksheet::{self, Difficulty};
use crate::play::store;
use crate::{Error, Result};

/// With it, a sheet still fits its page.
const LONGEST_TITLE: usize = 120;

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  ladders worksheet -o sheets --students 24 --seed 1\n  ladders worksheet -o week-3 --roster class.csv --level long-run --title \"MATH 301\""
)]
pub struct Args {
    /// The folder to write into; no file in it is ever replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How many different problems
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    students: u32,
    /// A class list: a sheet with a header, or a name to a line; each gets a problem
    #[arg(long, value_name = "FILE", conflicts_with = "students")]
    roster: Option<PathBuf>,
    /// The heading of the roster's names, where that is unclear; repeat it to join several columns
    #[arg(long, value_name = "HEADING", requires = "roster", conflicts_with = "students")]
    name_column: Vec<String>,
    /// The heading of the roster's IDs, where that is unclear
    #[arg(long, value_name = "HEADING", requires = "roster", conflicts_with = "students")]
    id_column: Option<String>,
    /// The course's title, for the top of every page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A date to go beside it, as you write it
    #[arg(long, value_name = "TEXT")]
    date: Option<String>,
    /// easy: a tree diagram. absorbing: Q, the mean and two chances. long-run: the stationary law
    #[arg(long, value_parser = output::named::<Difficulty>(), default_value = "absorbing", ignore_case = true)]
    level: Difficulty,
    /// Gives the same set again [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> Result<()> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let students: Vec<_> = match &args.roster {
        Some(file) => {
            let headings = Headings { name: args.name_column, id: args.id_column };
            let roster = roster::read(&reading::open(file)?, &headings)?;
            roster.notes.iter().for_each(|note| output::tell(Level::NOTE, note));
            roster.students.into_iter().map(Some).collect()
        }
        None => {
            STUDENTS.check(args.students.into()).map(|()| vec![None; args.students as usize])?
        }
    };
    let sheets = counted(students.len() as u64, "worksheet");
    let course = args.title.iter().chain(&args.date);
    let course: Vec<_> = course.map(|words| clip(&printable(words), LONGEST_TITLE)).collect();
    let files = worksheet::files(students, &course, args.level, seed)?;
    let mut paths = files.iter().map(|(name, _)| args.output.join(name));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        let advice = "is already there, so nothing was written; choose another folder";
        return Err(Error::refused(format!("{} {advice}", taken.display())));
    }
    files.iter().try_for_each(|(name, text)| store::write(&args.output.join(name), text))?;

    let folder = printable(&args.output.to_string_lossy());
    output::print(|out| {
        writeln!(out, "Wrote {sheets} and answer-key.html to {folder}, with seed {seed}.")?;
        writeln!(
            out,
            "all.html prints them in one go, answers.csv has a row for each, and each has a solution to hand back."
        )
    })
}
