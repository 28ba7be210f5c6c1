use std::path::PathBuf;

use super::output;
use crate::export::worksheet;
use crate::game::dice::fresh_seed;
use crate::text::{counted, printable};
use crate::{Error, Result, store};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders worksheet -o sheets --students 24 --seed 1")]
pub struct Args {
    /// The folder to write into; no file in it is ever replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How many different problems
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    students: u32,
    /// Gives the same set again [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> Result<()> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let files = worksheet::files(args.students as usize, seed)?;
    let mut paths = files.iter().map(|(name, _)| args.output.join(name));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        let advice = "is already there, so nothing was written; choose another folder";
        return Err(Error::refused(format!("{} {advice}", taken.display())));
    }
    files.iter().try_for_each(|(name, text)| store::write(&args.output.join(name), text))?;
    let sheets = counted(args.students.into(), "worksheet");
    let folder = printable(&args.output.to_string_lossy());
    output::print(|out| {
        writeln!(out, "Wrote {sheets} and answer-key.html to {folder}, with seed {seed}.")
    })
}
