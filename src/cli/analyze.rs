use std::io::{self, Write};

use super::board_args::BoardArgs;
use super::output::{Answer, Output, Table};
use super::summary::{Solved, Summary, insert};
use crate::board::Square;
use crate::export::table::{Record, Rows, record, write_grid};
use crate::limits::require_players;
use crate::named::Named;
use crate::odds::fractions::ExactVisits;
use crate::text::{bar, decimal, percent};
use crate::{Odds, Result, Unit, Visits};

#[derive(clap::Args, Debug)]
#[command(after_help = "Example:\n  ladders analyze classic --players 3 --summary")]
pub struct Args {
    /// Start the marker here
    #[arg(long, value_name = "SQUARE")]
    from: Option<Square>,
    /// Add a race of this many players
    #[arg(long, value_name = "K")]
    players: Option<usize>,
    /// Add a race from these squares, in order of play
    #[arg(long, value_name = "SQUARES", value_parser = super::squares, conflicts_with = "players")]
    at: Option<super::Squares>,
    /// Add each square's visits, and the chance of resting on it
    #[arg(long, conflicts_with = "summary")]
    visits: bool,
    /// Leave out the table of squares
    #[arg(long)]
    summary: bool,
    /// Give one marker's figures as fractions too
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: Args) -> Result<()> {
    args.players.map_or(Ok(()), require_players)?;
    let odds = args.board.odds()?;
    let (board, mut answer) = (odds.board(), Answer::about(odds.board()));
    let from = answer.from(board, args.from)?;
    let solves = if args.visits { 2 * board.size() } else { 1 };
    let solved = args.exact.then(|| Solved::new(&odds, solves)).transpose()?;
    let visits = args.visits.then(|| odds.visits(from)).transpose()?;
    let exact_visits = solved
        .as_ref()
        .filter(|_| args.visits)
        .map(|solved| solved.exact.visits(odds.model().on(from)))
        .transpose()?;
    let racers = args.at.map(|at| at.0).or(args.players.map(|players| vec![from; players]));
    let summary = Summary::new(&odds, from, racers, solved.as_ref(), &mut answer)?;

    let squares = Squares { odds: &odds, solved, visits, exact_visits };
    let keys = &["square", "to", "end"];
    let table = (!args.summary).then(|| {
        Table("squares", &keys[..], Rows::new(board.size(), |offset| squares.record(offset)))
    });
    answer.print(args.output.format, table, |out| {
        summary.write(&odds, out)?;
        if args.summary { Ok(()) } else { squares.write(out) }
    })
}

/// The table of every square.
struct Squares<'a> {
    odds: &'a Odds,
    solved: Option<Solved<'a>>,
    visits: Option<Vec<Visits>>,
    exact_visits: Option<Vec<ExactVisits>>,
}

impl Squares<'_> {
    fn record(&self, offset: usize) -> Record {
        let (odds, board) = (self.odds, self.odds.board());
        let square = board.first + offset as Square;
        let state = odds.model().on(square);
        let mut record = record! { "square": square };
        record.extend(
            (!board.holds_marker(square)).then(|| ("to".into(), board.landing(square).into())),
        );
        record.extend(odds.model().end(state).map(|end| ("end".into(), end.name().into())));
        let figures = [
            ("mean_rolls", odds.means(Unit::Rolls)[state]),
            ("mean_turns", odds.means(Unit::Turns)[state]),
            ("win_probability", odds.win(state)),
        ];
        for (index, (key, figure)) in figures.into_iter().enumerate() {
            let fraction = self
                .solved
                .as_ref()
                .map(|solved| solved.means.get(index).unwrap_or(&solved.wins).get(state));
            insert(&mut record, key, figure, fraction.as_ref().map(Some));
        }
        if let Some(visits) = &self.visits {
            let fractions = self.exact_visits.as_ref().map(|visits| &visits[offset]);
            insert(
                &mut record,
                "visits",
                visits[offset].rolls,
                fractions.map(|visits| Some(&visits.rolls)),
            );
            insert(
                &mut record,
                "hit_probability",
                visits[offset].hit_probability,
                fractions.map(|visits| Some(&visits.hit_probability)),
            );
        }
        record
    }

    /// A column that would repeat another, or say 100% throughout, is left out.
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (odds, board) = (self.odds, self.odds.board());
        let shown = [
            true,
            true,
            true,
            odds.has_uneven_turns(),
            odds.model().has_outs(),
            self.visits.is_some(),
            self.visits.is_some(),
            true,
        ];
        let last = if self.solved.is_some() { "<rolls left, exactly" } else { "<" };
        let headings =
            ["square", "<", "rolls left", "turns left", "wins", "visits", "visited", last];
        let headings: Vec<_> = headings
            .into_iter()
            .zip(shown)
            .filter_map(|(heading, shown)| shown.then_some(heading))
            .collect();
        let longest = odds.longest(Unit::Rolls);
        let fractions: Option<Vec<_>> = self.solved.as_ref().map(|solved| {
            board
                .squares()
                .map(|square| solved.means[0].get(odds.model().on(square)).to_string())
                .collect()
        });
        writeln!(out)?;
        write_grid(out, &headings, board.size(), |offset| {
            let square = board.first + offset as Square;
            let (state, visits) = (
                odds.model().on(square),
                self.visits.as_ref().map(|visits| visits[offset]).unwrap_or_default(),
            );
            let end = odds.model().end(state);
            let mean = |unit| {
                end.map_or_else(|| decimal(odds.means(unit)[state], 4), |end| end.name().into())
            };
            let exact_visits = self.exact_visits.as_ref().map(|visits| &visits[offset]);
            let cells = [
                square.to_string(),
                board.mark(square),
                mean(Unit::Rolls),
                mean(Unit::Turns),
                percent(odds.win(state), 2),
                exact_visits
                    .map_or_else(|| decimal(visits.rolls, 4), |visits| visits.rolls.to_string()),
                exact_visits.map_or_else(
                    || percent(visits.hit_probability, 2),
                    |visits| visits.hit_probability.to_string(),
                ),
                match &fractions {
                    Some(fractions) if end.is_none() => fractions[offset].clone(),
                    _ => bar(odds.means(Unit::Rolls)[state] / longest, 24),
                },
            ];
            cells.into_iter().zip(shown).filter_map(|(cell, shown)| shown.then_some(cell)).collect()
        })
    }
}
