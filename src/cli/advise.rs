use serde::Serialize;

use super::board_args::BoardArgs;
use super::output::{Answer, Output, say};
use super::race::method;
use crate::base::limits::THROWS;
use crate::base::text::{decimal, joined, list, percent};
use crate::board::model::Offer;
use crate::board::odds::advice::Measure;
use crate::board::{Board, Face, Square};
use crate::export::table::{Columns, Rows};
use crate::markov::Effort;
use crate::play::game::coach::{Coach, option_name};
use crate::{Error, Result};

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  ladders advise duel --at 26,33\n  ladders advise classic \
                        --pick 2 --at 25,53 --faces 3,6")]
pub struct Args {
    /// The players' squares in order of play; the first is about to roll [default: one marker on the start]
    #[arg(long, value_name = "SQUARES", value_parser = super::squares)]
    at: Option<super::Squares>,
    /// Choose among these faces, in place of the dice
    #[arg(long, value_name = "FACES", value_delimiter = ',', allow_hyphen_values = true)]
    faces: Vec<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Serialize)]
struct Advised<'a> {
    at: &'a [Square],
    options: &'a Rows<'a>,
    method: &'static str,
}

#[derive(Serialize)]
struct OptionFigures {
    #[serde(skip_serializing_if = "Option::is_none")]
    die: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    face: Option<Face>,
    win_probability: Option<f64>,
    mean_turns: f64,
    best: bool,
}

pub fn run(args: Args) -> Result<()> {
    let odds = args.board.odds()?;
    let model = &**odds.model();
    let board = odds.board();
    let mut answer = Answer::about(&odds);
    let squares = args.at.unwrap_or(vec![board.start]);
    let at: Vec<_> =
        squares.into_iter().map(|square| answer.resolve(square)).collect::<Result<_>>()?;
    let offer = offer(board, &args.faces)?;
    let lineup = model.lineup(&at)?;
    model.require_choice(&lineup)?;
    let advice = odds.advice(&lineup, &offer, &Effort::default())?;
    let is_exact = advice.measure == Measure::Chance || at.len() == 1;
    answer.note_if(
        !is_exact,
        "This race cannot be solved exactly, so the options are ranked as the best plan ranks \
         them.",
    );
    let figures = |option: usize| OptionFigures {
        die: (offer == Offer::Dice).then(|| board.dice[option].label()),
        face: if let Offer::Faces(faces) = &offer { Some(faces[option]) } else { None },
        win_probability: match advice.measure {
            Measure::Chance => Some(advice.worth(option)),
            Measure::Turns => is_exact.then_some(advice.options[option].home),
        },
        mean_turns: advice.options[option].mean_turns,
        best: option == advice.best,
    };
    let options = &Rows::new(advice.options.len(), figures);
    let advised = Advised { at: &at, options, method: method(!is_exact) };
    answer.print(args.output.format, advised, Some(options), |out| {
        match &at[1..] {
            [] => writeln!(out, "One marker on {}", at[0])?,
            rivals => writeln!(out, "The player on {}, against {}", at[0], list(rivals, "and"))?,
        }
        let wins = |option| percent(figures(option).win_probability.unwrap_or_default(), 2);
        Columns::new(advice.options.len())
            .left(if offer == Offer::Dice { "die" } else { "face" }, |option| {
                option_name(board, &offer, option)
            })
            .right_if(is_exact && (at.len() > 1 || model.has_outs()), "wins", wins)
            .right("turns left", |option| decimal(figures(option).mean_turns, 4))
            .left("", |option| if figures(option).best { "best" } else { "" })
            .write(out)?;
        let coach = Coach { model, lineup: &lineup, offer: &offer, advice: &advice };
        say(out, &coach.hint())
    })
}

fn offer(board: &Board, words: &[String]) -> Result<Offer> {
    let faces = board.faces_named(words)?;
    THROWS.check(faces.len() as f64)?;
    let shows_all = board.dice.iter().any(|die| faces.iter().all(|&face| die.has(face)));
    Err(Error::refused(match (&faces[..], board.rules.pick) {
        _ if !board.has_choices() => {
            "this board has no choices; try `duel`, `--pick 2` or `--die 3 --die 6`".into()
        }
        ([], _) if board.has_several_dice() => return Ok(Offer::Dice),
        ([], _) => {
            "this board has one die, so name the faces that were thrown, as in `--faces 3,5`".into()
        }
        (_, 1) => "a die is thrown once on this board, so no face is chosen; leave out `--faces`, \
                   or add `--pick 2`"
            .into(),
        _ if !shows_all => format!("no one die has all of the faces {}", joined(&faces, ", ")),
        _ => return Ok(Offer::Faces(faces)),
    }))
}
