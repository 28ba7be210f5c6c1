use std::path::{Path, PathBuf};

use super::board_args::{self, Changes};
use super::output;
use super::subject::{ChainFlags, Opened};
use crate::base::source::Source;
use crate::base::text::{counted, decimal, printable};
use crate::board::file::is_lesson;
use crate::board::odds::check::Checked;
use crate::play::store::Home;
use crate::study::lesson::{Lesson, Venue};
use crate::{Error, Report, Result, Unit};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders check garden.toml")]
pub struct Args {
    /// Boards, chains or lessons: their files, their names, or - for standard input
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
    let source = args.flags.matrix.is_none().then(|| board_args::source(board)).transpose()?;
    let opened = match source {
        Some(source) if is_lesson(&source) => return lesson_verdict(&source, args),
        Some(source) => args.flags.read(source, &args.changes)?,
        None => args.flags.open(board, &args.changes)?,
    };
    match opened {
        Opened::Board(checked) => board_verdict(&checked),
        Opened::Chain(chain, warnings) => {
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

/// Every figure is worked out for this.
fn lesson_verdict(source: &Source, args: &Args) -> Result<String> {
    if args.flags.is_any() || args.changes.first().is_some() {
        return Err(Error::refused("a lesson takes no flags; each step changes its own board"));
    }
    let Lesson { steps, warnings, .. } = Lesson::load(source, &Home::find(), Venue::Screen)?;
    let questions = steps.iter().filter(|step| step.question.is_some()).count();
    let [steps, questions] = [(steps.len(), "step"), (questions, "question")]
        .map(|(count, noun)| counted(count as u64, noun));
    Ok(format!("{}; a lesson of {steps}, with {questions}", ok(Some(warnings))))
}
