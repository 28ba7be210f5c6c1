use super::board_args::solve;
use super::chain;
use super::counts::Counts;
use super::output::{Answer, Output};
use super::subject::{Start, Subject, SubjectArgs, board_only, chain_only};
use crate::base::limits::require_players;
use crate::base::text::{counted, decimal, grouped, percent};
use crate::board::odds::fractions;
use crate::{Distribution, Error, Result, Unit, Until};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders distribution classic --unit rolls --up-to 50")]
pub struct Args {
    /// What to count [default: turns]
    #[arg(long, value_parser = ["turns", "rolls"], ignore_case = true, conflicts_with = "players")]
    unit: Option<String>,
    #[command(flatten)]
    start: Start,
    /// Count the rounds of a race of this many players
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    /// On a chain: count the steps to one of these states [default: to a closed class]
    #[arg(long, value_name = "STATES", allow_negative_numbers = true)]
    reach: Vec<String>,
    /// The last count [default: when 99.9% have ended]
    #[arg(long, value_name = "N")]
    up_to: Option<u64>,
    /// Give the chances as fractions too
    #[arg(long, requires = "up_to", conflicts_with = "players")]
    exact: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    subject: SubjectArgs,
}

pub fn run(args: Args) -> Result<()> {
    args.players.map_or(Ok(()), require_players)?;
    let odds = match args.subject.open()? {
        Subject::Board(checked) => solve(&checked)?,
        Subject::Chain(chain) => {
            let flags = [("--unit", args.unit.is_some()), ("--players", args.players.is_some())];
            board_only(
                &flags,
                "the count is of one walk's steps, to a closed class or to `--reach`",
            )?;
            let chain = args.start.of(*chain)?;
            return chain::distribution::run(
                &chain,
                &args.reach,
                args.up_to,
                args.exact,
                args.output.format,
            );
        }
    };
    chain_only("--reach", !args.reach.is_empty())?;
    let mut answer = Answer::about(&odds);
    let from = answer.from(args.start.square())?;
    let state = odds.model().on(from);
    if odds.model().end(state).is_some() {
        return Err(Error::refused(format!(
            "the game is already over on square {from}, so its length is 0"
        )));
    }
    let is_rolls = args.unit.is_some_and(|unit| unit.eq_ignore_ascii_case("rolls"));
    let unit = if is_rolls { Unit::Rolls } else { Unit::Turns };
    let until = args.up_to.map_or(Until::Remaining(0.001), Until::Count);
    let exactly = |counts| fractions::distribution(odds.model(), state, unit, counts);
    let fractions = args.up_to.filter(|_| args.exact).map(exactly).transpose()?;
    let (noun, found) = match args.players {
        Some(players) => ("round", odds.rounds(&vec![from; players], until)),
        None => (unit.noun(), odds.distribution(from, unit, until)),
    };
    let mean = decimal(odds.means(unit)[state], 1);
    let explain = |error| {
        Error::refused(format!(
            "{error} (one marker's mean is {mean} {}s); `--up-to N` gives the first N counts",
            unit.noun()
        ))
    };
    let distribution = found.map_err(explain)?;
    match distribution.simulated_games {
        Some(games) => answer.notes.push(format!(
            "Simulated, from {}: a chance's standard error is at most {}.",
            counted(games, "game"),
            decimal(0.5 / (games as f64).sqrt(), 4)
        )),
        None if args.players.is_none() => answer.note_lone_marker(),
        None => {}
    }
    let win = odds.win(state);
    let caveat = format!(
        "A game also ends by going out: a lone marker wins {} of the time.",
        percent(win, 2)
    );
    answer.note_if(win < 1.0, caveat);

    let race = |players| format!("A race of {}", counted(players as u64, "player"));
    let who = args.players.map_or("One marker".into(), race);
    let counts = Counts {
        title: format!(
            "{who} from square {from}: the chance that the game ends at, and by, each {noun}"
        ),
        noun,
        first: 1,
        is_cut: args.up_to.is_some(),
        closing: closing_words(&distribution, noun),
        distribution,
        fractions,
    };
    counts.print(answer.reply(), args.output.format)
}

fn closing_words(distribution: &Distribution, noun: &str) -> String {
    let reached = |(share, words): (f64, &str)| {
        Some(format!("{words} are over by {noun} {}.\n", grouped(distribution.quantile(share)?)))
    };
    let shares = [(0.5, "Half the games"), (0.9, "Nine in ten"), (0.99, "99 in 100")];
    let last = grouped(distribution.probabilities.len() as u64);
    shares.into_iter().filter_map(reached).collect::<String>()
        + &format!("{} go on past {noun} {last}.", percent(distribution.remaining, 3))
}
