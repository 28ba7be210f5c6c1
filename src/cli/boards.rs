use super::output::{Answer, Output, Table};
use crate::export::table::{Rows, record, write_grid};
use crate::odds::check::Checked;
use crate::store::Home;
use crate::text::{clip, decimal, printable};
use crate::{Odds, Result, Unit};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders boards --format csv")]
pub struct Args {
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<()> {
    let home = Home::find();
    let listed = home.list_boards();
    let (mut records, mut lines) = (Vec::new(), Vec::new());
    for entry in &listed {
        let mut record = record! { "name": entry.name, "path": entry.path.as_ref().map(|path| printable(&path.to_string_lossy())) };
        let solved: Result<Odds> = entry.source().and_then(|source| Checked::read(source)?.solve());
        lines.push(match solved {
            Ok(odds) => {
                let (board, mean) = (odds.board(), odds.game_mean(Unit::Rolls));
                let win = odds.game_win();
                record.extend(record! {
                    "board": board.name, "description": board.description, "first": board.first, "goal": board.goal,
                    "jumps": board.jumps.len(), "rules_text": board.rules_text(),
                    "mean_rolls": mean, "mean_turns": odds.game_mean(Unit::Turns), "win_probability": win,
                });
                let wins = if win < 1.0 { format!("; {} won", crate::text::percent(win, 0)) } else { String::new() };
                vec![entry.name.clone(), format!("{}–{}", board.first, board.goal), decimal(mean, 1), board.rules_text() + &wins, board.description.clone()]
            }
            Err(error) => {
                record.extend(record! { "error": error.brief() });
                vec![entry.name.clone(), "–".into(), "–".into(), "broken: `ladders check` says more".into(), error.brief()]
            }
        });
        records.push(record);
    }
    let table = Some(Table("boards", &[], Rows::of(records)));
    Answer::default().print(args.output.format, table, |out| {
        write_grid(out, &["<board", "squares", "mean rolls", "<rules"], lines.len(), |index| {
            lines[index][..4].to_vec()
        })?;
        writeln!(out)?;
        write_grid(out, &["<board", "<about"], lines.len(), |index| {
            vec![lines[index][0].clone(), clip(&lines[index][4], 200)]
        })?;
        writeln!(out, "\nYour own boards go in {}", printable(&home.boards().to_string_lossy()))
    })
}
