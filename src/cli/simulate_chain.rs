use std::sync::atomic::Ordering;

use serde::Serialize;

use super::output::{Answer, Format, say};
use super::progress::interruptible;
use crate::base::limits::WALKED_STEPS;
use crate::base::text::{bar, counted, decimal, grouped};
use crate::chain::walk::Walker;
use crate::cli::progress::Progress;
use crate::export::table::{Columns, Rows};
use crate::markov::StateId;
use crate::{MarkovChain, Result};

/// The steps between two looks at Ctrl-C.
const STRETCH: u64 = 1 << 20;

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

pub fn run(chain: &MarkovChain, steps: u64, seed: u64, format: Format) -> Result<()> {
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
    let partial = walker.steps < steps;
    answer.notes.extend(partial.then(|| {
        format!("Partial: stopped after {} of {} steps.", grouped(walker.steps), grouped(steps))
    }));
    if figures.has_several_endings() {
        answer.notes.push(
            "One walk stays in one closed class, but the long run is the average over all walks."
                .into(),
        );
    }
    let share = |row| walker.share(StateId::new(row));
    let states = &Rows::new(chain.len(), |row| Share {
        state: &chain.names[row],
        share: share(row),
        long_run: long_run[row],
    });
    answer.print(
        format,
        Walked { steps: walker.steps, seed, partial, states },
        Some(states),
        |out| {
            let length = counted(walker.steps, "step");
            say(
                out,
                &format!("One walk of {length} from {}, seed {seed}", chain.start_in_words()),
            )?;
            let most = (0..chain.len()).map(share).fold(0.0, f64::max);
            Columns::new(chain.len())
                .left("state", |row| &chain.names[row])
                .right("share of time", |row| decimal(share(row), 6))
                .right("long run", |row| decimal(long_run[row], 6))
                .left("", |row| bar(share(row) / most, 30))
                .write(out)
        },
    )
}
