use serde::Serialize;

use super::board_args::BoardArgs;
use super::output::{Answer, Output};
use crate::base::named::Named;
use crate::base::text::{decimal, percent, signed};
use crate::board::Square;
use crate::board::design::effects::{JumpEffect, effects, surprise};
use crate::export::table::{Columns, Rows};
use crate::{Result, Unit};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders jumps classic --add 79:81")]
pub struct Args {
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Serialize)]
struct Jumps<'a> {
    jumps: &'a Rows<'a>,
}

#[derive(Serialize)]
struct JumpFigures {
    from: Square,
    to: Square,
    rides: f64,
    probability: f64,
    effect: Option<f64>,
}

pub fn run(args: Args) -> Result<()> {
    let odds = args.board.odds()?;
    let effects = effects(&odds)?;
    let mut answer = Answer::about(&odds);
    answer.note_lone_marker();
    let caveat =
        "Some games are not won, so a jump can also shorten the game by putting markers out.";
    answer.note_if(odds.model().has_outs(), caveat);
    let row = |index: usize| {
        let JumpEffect { jump, rides, probability, effect } = effects[index];
        JumpFigures { from: jump.from, to: jump.to, rides, probability, effect }
    };
    let jumps =
        &Rows::new(effects.len(), row).led_by(&["from", "to", "rides", "probability", "effect"]);
    answer.print(args.output.format, Jumps { jumps }, Some(jumps), |out| {
        let mean = decimal(odds.game_mean(Unit::Rolls), 4);
        if effects.is_empty() {
            return writeln!(out, "The board has no snakes or ladders. Its mean is {mean} rolls.");
        }
        writeln!(
            out,
            "The mean is {mean} rolls. A jump's effect is that, less the mean without it."
        )?;
        let remark = |JumpEffect { jump, effect, .. }| {
            effect
                .map_or("the board needs it", |effect| surprise(&odds, jump, effect).unwrap_or(""))
        };
        Columns::new(effects.len())
            .left("", |row| effects[row].jump.kind().name())
            .right("from", |row| effects[row].jump.from)
            .right("to", |row| effects[row].jump.to)
            .right("rides a game", |row| decimal(effects[row].rides, 4))
            .right("ridden", |row| percent(effects[row].probability, 2))
            .right("effect", |row| {
                effects[row].effect.map_or("–".into(), |effect| signed(effect, 4))
            })
            .left("", |row| remark(effects[row]))
            .write(out)
    })
}
