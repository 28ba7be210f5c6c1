use super::board_args::BoardArgs;
use super::output::{Answer, Output, Table};
use crate::design::effects::{Effect, effects, surprise};
use crate::export::table::{Rows, record, write_grid};
use crate::named::Named;
use crate::text::{decimal, percent, signed};
use crate::{Result, Unit};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders jumps classic --add 79:81")]
pub struct Args {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: Args) -> Result<()> {
    let odds = args.board.odds()?;
    let (effects, mut answer) = (effects(&odds)?, Answer::about(odds.board()));
    answer.note_lone_marker(odds.board());
    answer.notes.extend(odds.model().has_outs().then(|| {
        "Some games are not won, so a jump can also shorten the game by putting markers out.".into()
    }));
    let row = |index: usize| {
        let Effect { jump, rides, probability, effect } = effects[index];
        record! { "from": jump.from, "to": jump.to, "rides": rides, "probability": probability, "effect": effect }
    };
    let table = Some(Table(
        "jumps",
        &["from", "to", "rides", "probability", "effect"],
        Rows::new(effects.len(), row),
    ));
    answer.print(args.output.format, table, |out| {
        let mean = decimal(odds.game_mean(Unit::Rolls), 4);
        if effects.is_empty() {
            return writeln!(out, "The board has no snakes or ladders. Its mean is {mean} rolls.");
        }
        writeln!(
            out,
            "The mean is {mean} rolls. A jump's effect is that, less the mean without it."
        )?;
        write_grid(
            out,
            &["<", "from", "to", "rides a game", "ridden", "effect", "<"],
            effects.len(),
            |index| {
                let Effect { jump, rides, probability, effect } = effects[index];
                let remark = effect
                    .map_or(Some("the board needs it"), |effect| surprise(&odds, jump, effect));
                let figures = [
                    decimal(rides, 4),
                    percent(probability, 2),
                    effect.map_or("–".into(), |effect| signed(effect, 4)),
                ];
                [[jump.kind().name().into(), jump.from.to_string(), jump.to.to_string()], figures]
                    .concat()
                    .into_iter()
                    .chain(remark.map(Into::into))
                    .collect()
            },
        )
    })
}
