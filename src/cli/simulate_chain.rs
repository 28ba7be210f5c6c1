use std::sync::atomic::Ordering;

use serde::Serialize;

use super::output::{self, Answer, Format, say};
use super::progress::{Progress, interruptible};
use super::simulated::write_beside_exact;
use crate::base::limits::WALKED_STEPS;
use crate::base::text::{bar, counted, decimal};
use crate::board::simulate::Outcome;
use crate::chain::walk::Walker;
use crate::export::table::{Columns, Rows};
use crate::markov::StateId;
use crate::{MarkovChain, Result, Simulation};

/// The steps between two looks at Ctrl-C.
const STRETCH: u64 = 1 << 20;
/// The walks between two moves of the bar.
const WALKS_AT_ONCE: u64 = 256;

#[derive(Serialize)]
struct Walked<'a> {
    steps: u64,
    seed: u64,
    partial: bool,
    states: &'a Rows<'a>,
}

#[derive(Serialize)]
struct Share<'a> {
    state: &'a str,
    share: f64,
    long_run: f64,
}

pub fn one(chain: &MarkovChain, steps: u64, seed: u64, format: Format) -> Result<()> {
    WALKED_STEPS.check(steps as f64)?;
    let figures = chain.figures()?;
    let long_run = &figures.long_run;
    let effort = interruptible()?;
    let progress = Progress::new(steps, "steps");
    let mut walker = Walker::new(chain, seed);
    while walker.steps < steps && !effort.cancelled.load(Ordering::Relaxed) {
        let stretch = STRETCH.min(steps - walker.steps);
        walker.advance(stretch);
        progress.add(stretch);
    }
    drop(progress);

    let mut answer = Answer::about_chain(chain);
    answer.note_partial(walker.steps, steps, "steps");
    answer.note_if(
        figures.has_several_endings(),
        "One walk stays in one closed class, but the long run is the average over all walks.",
    );
    let share = |row| walker.share(StateId::new(row));
    let states = &Rows::new(chain.len(), |row| Share {
        state: &chain.names[row],
        share: share(row),
        long_run: long_run[row],
    });
    let walked = Walked { steps: walker.steps, seed, partial: walker.steps < steps, states };
    answer.print(format, walked, Some(states), |out| {
        let length = counted(walker.steps, "step");
        say(out, &format!("One walk of {length} from {}, seed {seed}", chain.start_in_words()))?;
        let most = (0..chain.len()).map(share).fold(0.0, f64::max);
        Columns::new(chain.len())
            .left("state", |row| &chain.names[row])
            .right("share of time", |row| decimal(share(row), 6))
            .right("long run", |row| decimal(long_run[row], 6))
            .left("", |row| bar(share(row) / most, 30))
            .write(out)
    })
}

/// The same walk, a state to a line.
pub fn path(chain: &MarkovChain, steps: u64, seed: u64) -> Result<()> {
    WALKED_STEPS.check(steps as f64)?;
    let mut walker = Walker::new(chain, seed);
    output::print(|out| {
        writeln!(out, "{}", chain.names[walker.at])?;
        while walker.steps < steps {
            walker.advance(1);
            writeln!(out, "{}", chain.names[walker.at])?;
        }
        Ok(())
    })
}

#[derive(Serialize)]
struct Walks<'a> {
    games: u64,
    seed: u64,
    partial: bool,
    mean: Option<f64>,
    standard_error: Option<f64>,
    expected_mean: f64,
    classes: Vec<Ending<'a>>,
}

#[derive(Serialize)]
struct Ending<'a> {
    states: Vec<&'a str>,
    share: f64,
    probability: f64,
}

/// Walks that each go on until a closed class.
pub fn many(chain: &MarkovChain, games: u64, seed: u64, format: Format) -> Result<()> {
    let figures = chain.figures()?;
    WALKED_STEPS.check(games as f64 * figures.mean.max(1.0))?;
    let effort = interruptible()?;
    let is_stopped = || effort.cancelled.load(Ordering::Relaxed);
    let progress = Progress::new(games, "walks");
    let mut played = Simulation::empty(chain.classes.all.len());
    let mut walker = Walker::new(chain, seed);
    while played.games() < games {
        let before = walker.steps;
        while chain.classes.is_transient(walker.at) && !is_stopped() {
            walker.advance(1);
        }
        if is_stopped() {
            break;
        }
        let (winner, steps) = (Some(chain.classes.places[walker.at]), walker.steps - before);
        played.record(Outcome { winner, rounds: steps, total_turns: steps });
        walker.begin_again();
        if played.games().is_multiple_of(WALKS_AT_ONCE) {
            progress.add(WALKS_AT_ONCE);
        }
    }
    drop(progress);

    let mut answer = Answer::about_chain(chain);
    answer.note_partial(played.games(), games, "walks");
    answer.note_if(
        chain.starts_closed(),
        "It starts in a closed class, so no walk takes a step. `--steps` takes one long walk.",
    );
    let (mut classes, mut shares) = (Vec::new(), Vec::new());
    for ((class, share), &probability) in
        chain.classes.all.iter().zip(played.win_shares()).zip(&figures.endings)
    {
        if class.is_closed {
            let states = class.states.iter().map(|&state| chain.names[state].as_str()).collect();
            classes.push(Ending { states, share, probability });
            let name = format!("ends in {}", chain.in_braces(&class.states));
            shares.push((name, share, Some(probability)));
        }
    }
    let walks = Walks {
        games: played.games(),
        seed,
        partial: played.games() < games,
        mean: played.mean(),
        standard_error: played.standard_error(),
        expected_mean: figures.mean,
        classes,
    };
    answer.print(format, walks, None, |out| {
        let count = counted(played.games(), "walk");
        say(out, &format!("{count} from {}, seed {seed}", chain.start_in_words()))?;
        write_beside_exact(out, &played, ("mean steps", Some(figures.mean)), shares)
    })
}
