use std::io::{self, Write};

use serde::Serialize;

use super::analyze_chain;
use super::output::{Answer, Output};
use super::subject::{Start, SubjectArgs, board_only};
use super::summary::{Solved, Summary};
use crate::base::limits::require_players;
use crate::base::named::Named;
use crate::base::text::{bar, decimal, percent};
use crate::board::Square;
use crate::board::odds::fractions::ExactVisits;
use crate::export::table::{Columns, Rows};
use crate::markov::StateId;
use crate::study::{Keyed, Subject};
use crate::{Odds, Result, Unit, Visits};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  ladders analyze classic --players 3 --summary\n  ladders analyze --matrix \"0.9 0.1; 0.5 0.5\" --exact"
)]
pub struct Args {
    #[command(flatten)]
    start: Start,
    /// Add a race of this many players
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    /// Add a race from these squares, in order of play
    #[arg(long, value_name = "SQUARES", value_parser = super::squares, conflicts_with = "players")]
    at: Option<super::Squares>,
    /// Add each square's visits, and the chance of resting on it
    #[arg(long, conflicts_with = "summary")]
    visits: bool,
    /// Leave out the table of squares or states
    #[arg(long)]
    summary: bool,
    /// Give one marker's figures as fractions too
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    subject: SubjectArgs,
}

pub fn run(args: Args) -> Result<()> {
    args.players.map_or(Ok(()), require_players)?;
    let subject = args.subject.solve()?;
    let races = [("--players", args.players.is_some()), ("--at", args.at.is_some())];
    board_only(&subject, &races, "there is one walker, whom `--from` places")?;
    board_only(&subject, &[("--visits", args.visits)], "`matrix --part N` gives the visits")?;
    let (odds, from) = match args.start.of(subject)? {
        Subject::Board(odds, from) => (odds, from),
        Subject::Chain(chain) => {
            return analyze_chain::run(&chain, args.summary, args.exact, args.output.format);
        }
    };
    let board = odds.board();
    let mut answer = Answer::about(&odds);
    let from = answer.from(from)?;
    let solves = if args.visits { 2 * board.size() } else { 1 };
    let solved = args.exact.then(|| Solved::new(&odds, solves)).transpose()?;
    let visits = args.visits.then(|| odds.visits(from)).transpose()?;
    let exact = solved.as_ref().filter(|_| args.visits).map(|solved| &solved.exact);
    let exact_visits = exact.map(|exact| exact.visits(odds.model().on(from))).transpose()?;
    let racers = args.at.or(args.players.map(|players| vec![from; players]));
    let summary = Summary::new(&odds, from, racers, solved.as_ref(), &mut answer)?;

    let table = SquareTable { odds: &odds, solved, visits, exact_visits };
    let first_columns =
        &["square", "to", "end", "die"][..3 + usize::from(board.has_several_dice())];
    let rows = Rows::new(board.size(), |offset| table.row(offset)).led_by(first_columns);
    let squares = (!args.summary).then_some(&rows);
    answer.print(args.output.format, Analysis { summary: &summary, squares }, squares, |out| {
        summary.write(&odds, from, out)?;
        if args.summary { Ok(()) } else { table.write(out) }
    })
}

#[derive(Serialize)]
struct Analysis<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    squares: Option<&'a Rows<'a>>,
}

#[derive(Serialize)]
struct SquareFigures {
    square: Square,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Square>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    die: Option<String>,
    #[serde(flatten)]
    mean_rolls: Keyed,
    #[serde(flatten)]
    mean_turns: Keyed,
    #[serde(flatten)]
    win_probability: Keyed,
    #[serde(flatten)]
    visits: Option<Keyed>,
    #[serde(flatten)]
    hit_probability: Option<Keyed>,
}

struct SquareTable<'a> {
    odds: &'a Odds,
    solved: Option<Solved<'a>>,
    visits: Option<Vec<Visits>>,
    exact_visits: Option<Vec<ExactVisits>>,
}

impl SquareTable<'_> {
    fn square(&self, offset: usize) -> Square {
        self.odds.board().first + offset as Square
    }

    fn state(&self, offset: usize) -> StateId {
        self.odds.model().on(self.square(offset))
    }

    /// The best plan's, where a marker rolls from the square.
    fn die(&self, offset: usize) -> Option<String> {
        let board = self.odds.board();
        let die = self.odds.model().planned_die(self.state(offset))?;
        board.holds_marker(self.square(offset)).then(|| board.dice[die].label())
    }

    fn row(&self, offset: usize) -> SquareFigures {
        let odds = self.odds;
        let board = self.odds.board();
        let square = self.square(offset);
        let state = self.state(offset);
        let solved = self.solved.as_ref();
        let mean = |key, unit| {
            Keyed::new(key, odds.means(unit)[state], solved.map(|all| all.means(unit).get(state)))
        };
        let exact_win = solved.map(|all| all.wins.get(state));
        let visits = self.visits.as_ref().map(|all| &all[offset]);
        let exact = self.exact_visits.as_ref().map(|all| &all[offset]);
        let (rolls, hit) = exact.map(|it| (it.rolls.clone(), it.hit_probability.clone())).unzip();
        SquareFigures {
            square,
            name: board.name_of(square).map(Into::into),
            to: (!board.holds_marker(square)).then(|| board.landing(square)),
            end: odds.model().end(state).map(Named::name),
            die: self.die(offset),
            mean_rolls: mean("mean_rolls", Unit::Rolls),
            mean_turns: mean("mean_turns", Unit::Turns),
            win_probability: Keyed::new("win_probability", odds.win(state), exact_win),
            visits: visits.map(|it| Keyed::new("visits", it.rolls, rolls)),
            hit_probability: visits
                .map(|it| Keyed::new("hit_probability", it.hit_probability, hit)),
        }
    }

    /// A column that would repeat another, or say 100% throughout, is left out.
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let odds = self.odds;
        let model = self.odds.model();
        let mean = |unit, row| match model.end(self.state(row)) {
            Some(end) => end.name().into(),
            None => decimal(odds.means(unit)[self.state(row)], 4),
        };
        let visits = self.visits.as_deref().unwrap_or_default();
        let visited = |row: usize| match &self.exact_visits {
            Some(exact) => [exact[row].rolls.to_string(), exact[row].hit_probability.to_string()],
            None => [decimal(visits[row].rolls, 4), percent(visits[row].hit_probability, 2)],
        };
        let mark = |square| {
            let name = odds.board().name_of(square).unwrap_or_default();
            format!("{} {name}", odds.board().mark(square)).trim().to_owned()
        };
        let longest = odds.longest(Unit::Rolls);
        let last = |row| match (&self.solved, self.state(row)) {
            (Some(solved), state) if model.end(state).is_none() => {
                solved.rolls.get(state).to_string()
            }
            (_, state) => bar(odds.means(Unit::Rolls)[state] / longest, 24),
        };
        writeln!(out)?;
        Columns::new(odds.board().size())
            .right("square", |row| self.square(row))
            .left("", |row| mark(self.square(row)))
            .right_if(odds.board().has_several_dice(), "best die", |row| {
                self.die(row).unwrap_or_default()
            })
            .right("rolls left", |row| mean(Unit::Rolls, row))
            .right_if(odds.has_uneven_turns(), "turns left", |row| mean(Unit::Turns, row))
            .right_if(model.has_outs(), "wins", |row| percent(odds.win(self.state(row)), 2))
            .right_if(!visits.is_empty(), "visits", |row| visited(row)[0].clone())
            .right_if(!visits.is_empty(), "visited", |row| visited(row)[1].clone())
            .left(if self.solved.is_some() { "rolls left, exactly" } else { "" }, last)
            .write(out)
    }
}
