use super::chance::named;
use crate::base::text::{grouped, percent};
use crate::cli::counts::Counts;
use crate::cli::output::{Format, Reply};
use crate::{Distribution, Error, MarkovChain, Result, Until};

pub fn run(
    chain: &MarkovChain,
    reach: &[String],
    up_to: Option<u64>,
    exact: bool,
    format: Format,
) -> Result<()> {
    let reach = named(chain, reach)?;
    if reach.is_empty() && chain.starts_closed() {
        return Err(Error::refused(
            "this chain starts in a closed class, so it takes 0 steps to enter one; `--reach \
             STATE` counts the steps to a state",
        ));
    }
    // Only a start that may lie in a closed class has a count of 0.
    let counts_zero = reach.is_empty()
        && chain.start.states().iter().any(|&state| !chain.classes.is_transient(state));
    let (targets, goal) = if reach.is_empty() {
        (chain.recurrent(), "enters a closed class".into())
    } else {
        (reach.clone(), format!("first steps to {}", chain.named(&reach, "or")))
    };
    let passage = if counts_zero { chain.entry() } else { chain.passage(&targets, &[]) }?;
    let rows = up_to.map(|last| last.saturating_add(counts_zero.into()));
    let fractions =
        rows.filter(|_| exact).map(|rows| passage.exact_distribution(rows)).transpose()?;
    let explain = |error| Error::refused(format!("{error}; `--up-to N` gives the first N counts"));
    let distribution = passage
        .distribution(rows.map_or(Until::Remaining(0.001), Until::Count))
        .map_err(explain)?;

    let mut reply = Reply::about(chain);
    let success = passage.success(None)?.chance;
    if success < 1.0 {
        let never = share_left(1.0 - success, success > 0.0);
        reply.notes.push(format!("{never} of the walks never get there."));
    }
    let title =
        format!("From {}: the chance that it {goal} at, and by, each step", chain.start_in_words());
    let first = usize::from(!counts_zero);
    let counts = Counts {
        title: textwrap::fill(&title, 80),
        noun: "step",
        first,
        is_cut: up_to.is_some(),
        closing: closing_words(&distribution, first as u64),
        distribution,
        fractions,
    };
    counts.print(reply, format)
}

fn closing_words(distribution: &Distribution, first: u64) -> String {
    let step = |row: u64| grouped((row + first).saturating_sub(1));
    let reached = |(share, words): (f64, &str)| {
        Some(format!("{words} have got there by step {}.\n", step(distribution.quantile(share)?)))
    };
    let shares = [(0.5, "Half the walks"), (0.9, "Nine in ten"), (0.99, "99 in 100")];
    let last = step(distribution.probabilities.len() as u64);
    let some_have = distribution.probabilities.iter().any(|&chance| chance > 0.0);
    shares.into_iter().filter_map(reached).collect::<String>()
        + &format!("{} have not by step {last}.", share_left(distribution.remaining, some_have))
}

/// It is not all of them if some get there, though a float cannot tell a rare few from none.
fn share_left(share: f64, some_get_there: bool) -> String {
    percent(if some_get_there { share.min(1.0 - 1e-9) } else { share }, 3)
}
