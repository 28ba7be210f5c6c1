use std::path::{Path, PathBuf};

use super::board_args::Changes;
use super::output;
use crate::odds::check::Checked;
use crate::text::{counted, decimal, printable};
use crate::{Error, Result, Unit};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders check garden.toml")]
pub struct Args {
    /// Board files or names, or - for standard input
    #[arg(value_name = "BOARD", default_value = "classic")]
    boards: Vec<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

pub fn run(args: Args) -> Result<()> {
    let mut refused = 0;
    for board in &args.boards {
        match verdict(board, &args.changes) {
            Ok(verdict) => output::print(|out| {
                writeln!(out, "{}: {verdict}", printable(&board.to_string_lossy()))
            })?,
            Err(error) => {
                output::error(&error);
                refused += 1;
            }
        }
    }
    let boards = counted(args.boards.len() as u64, "board");
    let refusal = Error::refused(format!("{refused} of {boards} cannot be played"));
    if refused == 0 { Ok(()) } else { Err(refusal) }
}

fn verdict(board: &Path, changes: &Changes) -> Result<String> {
    let checked = Checked::new(changes.draft(board)?)?;
    let odds = checked.solve()?;
    let warnings = checked.warnings(&odds);
    output::report(&warnings);
    let caveat = match warnings.len() {
        0 => String::new(),
        count => format!(" with {}", counted(count as u64, "warning")),
    };
    let mean = decimal(odds.game_mean(Unit::Rolls), 2);
    let plan = if odds.board().has_choices() { ", by the best plan" } else { "" };
    Ok(format!("ok{caveat}; {}; {mean} rolls on average{plan}", odds.board().contents()))
}
