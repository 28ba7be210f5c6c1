use std::path::{Path, PathBuf};

use super::board_args::Changes;
use super::output;
use super::subject::{ChainFlags, Opened};
use crate::base::text::{counted, decimal, printable};
use crate::board::odds::check::Checked;
use crate::{Error, Report, Result, Unit};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders check garden.toml")]
pub struct Args {
    /// Boards or chains: their files, their names, or - for standard input
    #[arg(id = "board", value_name = "BOARD|CHAIN", default_value = "classic")]
    boards: Vec<PathBuf>,
    #[command(flatten)]
    flags: ChainFlags,
    #[command(flatten)]
    changes: Changes,
}

pub fn run(args: Args) -> Result<()> {
    let mut refused = 0;
    for board in &args.boards {
        let name = if args.flags.matrix.is_some() {
            "the matrix".into()
        } else {
            printable(&board.to_string_lossy())
        };
        match verdict(board, &args) {
            Ok(verdict) => output::print(|out| writeln!(out, "{name}: {verdict}"))?,
            Err(error) => {
                output::error(&error);
                refused += 1;
            }
        }
    }
    let files = counted(args.boards.len() as u64, "file");
    let refusal = Error::refused(format!("{refused} of {files} cannot be used"));
    if refused == 0 { Ok(()) } else { Err(refusal) }
}

fn verdict(board: &Path, args: &Args) -> Result<String> {
    match args.flags.open(board, &args.changes)? {
        (Opened::Board(checked), _) => board_verdict(&checked),
        (Opened::Chain(chain), warnings) => {
            Ok(format!("{}; a chain of {}", ok(warnings), chain.contents()))
        }
    }
}

/// Prints the warnings, and counts them.
fn ok(warnings: Option<Report>) -> String {
    warnings.iter().for_each(output::report);
    match warnings.map_or(0, |warnings| warnings.len()) {
        0 => "ok".into(),
        count => format!("ok with {}", counted(count as u64, "warning")),
    }
}

fn board_verdict(checked: &Checked) -> Result<String> {
    let odds = checked.solve()?;
    let ok = ok(Some(checked.warnings(&odds)));
    let mean = decimal(odds.game_mean(Unit::Rolls), 2);
    let plan = odds.board().conditions();
    Ok(format!("{ok}; {}; {mean} rolls on average{plan}", odds.board().contents()))
}
