//! Known answers, and two routes to one answer on seeded random chains.

use dashu_ratio::RBig;
use rand::RngExt;

use super::walk::Walker;
use super::*;
use crate::base::random::stream;
use crate::board::model::{Ending, Model};
use crate::markov::{Effort, Part, Until};
use crate::study::tests::{fractions_of, matrix_of};
use crate::study::{self, Spectrum, Subject};
use crate::{Board, Odds, Unit};

/// Of up to nine states. By the seed it is sparse and so mostly reducible, or periodic, or dense.
pub fn random(seed: u64) -> MarkovChain {
    let mut random = stream(seed, 0);
    let count = random.random_range(1..=9_usize);
    let period = if seed % 3 == 1 { random.random_range(1..=count.min(4)) } else { 1 };
    let most = if seed % 3 == 2 { count } else { 2 };
    let mut row = |from: usize, period: usize| {
        let onward: Vec<_> = (0..count).filter(|to| to % period == (from + 1) % period).collect();
        let moves = random.random_range(1..=most);
        let mut entry = |_| {
            (
                StateId::new(onward[random.random_range(0..onward.len())]),
                RBig::from(random.random_range(1..9)),
            )
        };
        Row::new((0..moves).map(&mut entry).collect::<Vec<_>>())
    };
    let rows = (0..count).map(|from| row(from, period)).collect();
    let start = row(0, 1);
    let chain = MarkovChain::new(
        "random".into(),
        (0..count).map(|state| format!("s{state}")).collect(),
        rows,
        start,
    );
    MarkovChain {
        rewards: Some(
            (0..count).map(|state| RBig::from(state as i64 - 3) / RBig::from(2)).collect(),
        ),
        ..chain
    }
}

#[track_caller]
pub fn assert_near(one: f64, other: f64, share: f64) {
    assert!((one - other).abs() <= share * other.abs().max(1.0), "{one} is not {other}");
}

fn sum(terms: impl Iterator<Item = RBig>) -> RBig {
    terms.fold(RBig::ZERO, |sum, term| sum + term)
}

fn walk_on_a_line(count: usize, up: impl Fn(usize) -> (usize, usize)) -> MarkovChain {
    let row = |state: usize| {
        let (up, down) = up(state);
        Row::new(
            [((state + 1).min(count - 1), up), (state.saturating_sub(1), down)]
                .map(|(to, weight)| (StateId::new(to), weight.into())),
        )
    };
    let names = (0..count).map(|state| state.to_string()).collect();
    MarkovChain::new(
        "line".into(),
        names,
        (0..count).map(row).collect(),
        Row::certain(StateId::new(0)),
    )
}

#[test]
fn the_stationary_law_is_stationary_and_gives_the_return_times() {
    let mut periodic = 0;
    let mut reducible = 0;
    for chain in (0..300).map(random) {
        let law = chain.exact_figures().unwrap().stationary;
        for state in chain.ids() {
            assert_eq!(
                sum(chain
                    .ids()
                    .map(|from| &law[from] * chain.transitions.row(from).fraction(state))),
                law[state]
            );
            let back = chain
                .started_in(state)
                .passage(&[state], &[])
                .unwrap()
                .exact_success(None)
                .unwrap();
            assert_eq!(back.chance.is_one(), !chain.classes.is_transient(state));
            assert!(!back.chance.is_one() || (back.mean_steps.unwrap() * &law[state]).is_one());
        }
        assert!(
            chain.classes.closed().all(|class| sum(class
                .states
                .iter()
                .map(|&state| law[state].clone()))
            .is_one())
        );
        periodic += usize::from(chain.classes.closed().any(|class| class.is_periodic()));
        reducible += usize::from(chain.classes.closed().count() > 1);
    }
    assert!(periodic > 30 && reducible > 15, "{periodic} {reducible}");
}

#[test]
fn floats_agree_with_fractions_and_with_a_high_power() {
    for chain in (0..300).map(random) {
        let (floats, fractions) = (chain.figures().unwrap(), chain.exact_figures().unwrap());
        let reward = floats.reward.unwrap();
        let exact_reward = fractions.reward.unwrap();
        let ours = [
            floats.endings,
            floats.long_run.clone(),
            floats.mean_steps,
            vec![floats.mean, floats.variance, reward.per_step, reward.until_closed],
        ];
        let exact = [
            fractions.endings,
            fractions.long_run,
            fractions.mean_steps,
            vec![
                fractions.mean,
                fractions.variance,
                exact_reward.per_step,
                exact_reward.until_closed,
            ],
        ];
        for (ours, exact) in ours.concat().into_iter().zip(exact.concat()) {
            assert_near(ours, number::float(&exact), 1e-12);
        }

        let cycle: usize = chain.classes.closed().filter_map(|class| class.period).product();
        let late: Vec<_> =
            (0..cycle as u64).map(|step| chain.position(10_000_000 + step).unwrap()).collect();
        for state in chain.ids() {
            assert_near(
                late.iter().map(|chances| chances[state]).sum::<f64>() / cycle as f64,
                floats.long_run[state],
                1e-11,
            );
        }
    }
}

#[test]
fn classes_and_periods_are_those_of_the_powers() {
    for chain in (0..200).map(random) {
        let powers: Vec<_> =
            (1..=27).map(|steps| chain.transitions.power(steps).unwrap()).collect();
        let lengths = |from: StateId, to: StateId| {
            (1..)
                .zip(&powers)
                .filter(move |(_, power)| power[(from.index(), to.index())] > 0.0)
                .map(|(length, _)| length)
        };
        let reaches = |from, to| from == to || lengths(from, to).next().is_some();
        for from in chain.ids() {
            let class = chain.classes.of_state(from);
            assert_eq!(
                class.states,
                Vec::from_iter(chain.ids().filter(|&to| reaches(from, to) && reaches(to, from)))
            );
            assert_eq!(
                class.is_closed,
                chain.ids().all(|to| !reaches(from, to) || reaches(to, from))
            );
            assert_eq!(
                class.period,
                lengths(from, from).reduce(|one: usize, other| dashu_base::Gcd::gcd(one, other))
            );
        }
    }
}

#[test]
fn a_passage_agrees_with_its_distribution_and_its_equations() {
    for chain in (0..150).map(random).filter(|chain| chain.len() > 2) {
        let [reach, avoid] = [1, 2].map(StateId::new);
        let passage = chain.passage(&[reach], &[avoid]).unwrap();
        let chances = passage.distribution(Until::Count(12), &Effort::default()).unwrap();
        let exact = passage.exact_distribution(12).unwrap();
        for (&ours, exact) in chances.probabilities.iter().zip(&exact) {
            assert_near(ours, number::float(exact), 1e-13);
        }
        assert_near(chances.remaining, 1.0 - number::float(&sum(exact.into_iter())), 1e-13);
        let ever = passage.success(None, &Effort::default()).unwrap();
        let soon = passage.success(Some(1_000_000), &Effort::default()).unwrap();
        assert_near(soon.chance, ever.chance, 1e-10);
        assert_near(soon.mean_steps.unwrap_or(-1.0), ever.mean_steps.unwrap_or(-1.0), 1e-8);
        let hitting = passage.exact_chances().unwrap();
        let first = chain.transitions.after(&chain.start);
        assert_eq!(
            sum(first.fractions().map(|(state, chance)| chance * hitting.get(state))),
            passage.exact_success(None).unwrap().chance
        );
    }
}

#[test]
fn n_adds_up_to_the_means_and_nr_to_one() {
    for chain in (0..150).map(random).filter(|chain| chain.classes.transient().count() > 0) {
        let means = chain.exact_figures().unwrap().mean_steps;
        for part in [Part::N, Part::NR] {
            let matrix = matrix_of(&Subject::Chain(chain.clone().into()), part.into());
            for (row, fractions) in fractions_of(&matrix).into_iter().enumerate() {
                let total =
                    if part == Part::N { means[matrix.rows[row]].clone() } else { RBig::ONE };
                assert_near(matrix.values.row(row).sum(), number::float(&total), 1e-12);
                assert_eq!(sum(fractions.into_iter()), total);
            }
        }
    }
}

#[test]
fn a_boards_chain_has_its_means_and_its_loop_returns_in_the_mean() {
    let built_in = ["du-sautoy", "norris", "party", "duel", "orchard", "gamblers-ruin"]
        .map(|name| Board::built_in(name).unwrap());
    for board in built_in.into_iter().chain(["goal = 9\nrules = { die = [2, 3] }".parse().unwrap()])
    {
        let odds = Odds::new(&board).unwrap();
        let chain = MarkovChain::of_board(odds.model(), Ending::Absorbs).unwrap();
        for (name, mean) in chain.states().iter().zip(chain.mean_steps().unwrap()) {
            if let Ok(square) = name.parse() {
                assert_near(mean, odds.mean(square, Unit::Rolls).unwrap(), 1e-11)
            }
        }
    }
    let looped = MarkovChain::of_board(
        &Model::new(Board::built_in("du-sautoy").unwrap()).unwrap(),
        Ending::Loops,
    )
    .unwrap();
    assert_eq!(looped.exact_long_run().unwrap()[0].to_string(), "5/43");
}

#[test]
fn an_urn_of_1100_balls_has_every_share_that_a_float_can_hold() {
    let urn = walk_on_a_line(1101, |left| (1100 - left, left));
    let (floats, fractions) = (urn.long_run().unwrap(), urn.exact_long_run().unwrap());
    for (ours, exact) in floats.iter().zip(fractions.iter().map(Fraction::to_f64)) {
        assert!((ours - exact).abs() <= 1e-12 * exact + 1e-320, "{ours} is not {exact}");
    }
    assert!(floats[0] == 0.0 && floats[10] > 0.0);
    assert_near(floats[550], 0.024051_f64, 1e-5);
}

#[test]
fn a_walk_against_a_strong_drift_keeps_its_digits() {
    let line = walk_on_a_line(300, |_| (1, 9));
    let [low, high] = [0, 299].map(StateId::new);
    let passage = line.started_in(StateId::new(1)).passage(&[high], &[low]).unwrap();
    let ours = passage.success(None, &Effort::default()).unwrap();
    let exact = passage.exact_success(None).unwrap();
    assert_near(ours.chance / number::float(&exact.chance), 1.0, 1e-12);
    assert_near(ours.mean_steps.unwrap(), number::float(&exact.mean_steps.unwrap()), 1e-11);
}

fn spectrum(chain: MarkovChain) -> Spectrum {
    study::spectrum(&Subject::Chain(chain.into()), false, &Effort::default()).unwrap()
}

#[test]
fn the_second_modulus_is_known_for_the_built_in_chains() {
    for (name, second) in
        [("weather", 0.25), ("ehrenfest", 1.0), ("coupons", 5.0 / 6.0), ("tennis", 1.0)]
    {
        let spectrum = spectrum(MarkovChain::built_in(name).unwrap());
        assert_near(spectrum.rate.unwrap(), second, 1e-12);
        assert_near(spectrum.eigenvalues[0].value.re, 1.0, 1e-12);
    }
}

#[test]
fn a_long_walk_comes_near_the_long_run() {
    let chain = MarkovChain::built_in("web").unwrap();
    let mut walker = Walker::new(&chain, 1);
    walker.advance(400_000);
    for (state, share) in chain.ids().zip(chain.long_run().unwrap()) {
        assert_near(walker.share(state), share, 0.004);
    }
}

/// Five failures in a row, each with a chance of 1 in 10,000, before it is retired.
const RARE_TARGET: &str = "[moves]
    ok = { ok = 0.8999, retired = 0.1, one = 0.0001 }
    one = { ok = 0.8999, retired = 0.1, two = 0.0001 }
    two = { ok = 0.8999, retired = 0.1, three = 0.0001 }
    three = { ok = 0.8999, retired = 0.1, four = 0.0001 }
    four = { ok = 0.8999, retired = 0.1, lost = 0.0001 }
    lost = 'lost'
    retired = 'retired'";

#[track_caller]
fn assert_every_step_is_right(chain: &MarkovChain, target: &str, steps: u64) {
    let passage = chain.passage(&[chain.state(target).unwrap()], &[]).unwrap();
    let ours = passage.distribution(Until::Count(steps), &Effort::default()).unwrap().probabilities;
    for (ours, exact) in ours.into_iter().zip(passage.exact_distribution(steps).unwrap()) {
        let exact = number::float(&exact);
        assert!((ours - exact).abs() <= 1e-8 * exact + 1e-290, "{ours} is not {exact} in\n{chain}");
    }
}

#[test]
fn a_rare_target_keeps_its_digits() {
    let chain: MarkovChain = RARE_TARGET.parse().unwrap();
    let passage = chain.passage(&[chain.state("lost").unwrap()], &[]).unwrap();
    assert_eq!(
        format!("{:.3e}", passage.success(Some(1000), &Effort::default()).unwrap().chance),
        "9.999e-20"
    );
    assert_eq!(passage.success(Some(4), &Effort::default()).unwrap().chance, 0.0);
    assert_every_step_is_right(&chain, "lost", 60);
}

#[test]
fn a_speck_in_a_slower_corner_comes_to_rule_the_tail() {
    let text = "[moves]\nfast = { fast = 0.5, end = 0.5, slow = 1e-30 }\n\
        slow = { slow = 0.9, end = 0.1 }\nend = 'end'";
    assert_every_step_is_right(&text.parse().unwrap(), "end", 200);
}

#[test]
fn every_step_is_right_however_far_apart_the_chances_lie() {
    for seed in 0..150 {
        let mut chain = random(seed);
        let mut dice = stream(seed, 3);
        let mut skew = |row: &Row| {
            let rarer = |(to, chance): (_, RBig)| {
                (to, chance / RBig::from(10_u64.pow(6 * dice.random_range(0..3))))
            };
            Row::new(row.fractions().map(rarer).collect::<Vec<_>>())
        };
        chain.transitions =
            StochasticMatrix::new(chain.transitions.rows().iter().map(&mut skew).collect());
        assert_every_step_is_right(&chain, "s0", 40);
    }
}

#[test]
fn a_chance_below_a_floats_reach_is_not_given_as_none() {
    let line = walk_on_a_line(400, |_| (1, 9)).started_in(StateId::new(1));
    let passage = line.passage(&[StateId::new(399)], &[StateId::new(0)]).unwrap();
    let told = |within| {
        crate::base::text::decimal(passage.success(within, &Effort::default()).unwrap().chance, 1)
    };
    assert_eq!([None, Some(398), Some(397)].map(told), ["<1e-300", "<1e-300", "0.0"]);
}

#[test]
fn no_second_modulus_is_given_from_an_unreliable_eigenvalue() {
    let line =
        |state: usize| format!("s{state} = {{ s0 = 0.5, s{} = 0.5 }}\n", (state + 1).min(19));
    let streak: MarkovChain =
        format!("[moves]\n{}", String::from_iter((0..20).map(line))).parse().unwrap();
    assert_eq!(spectrum(streak.clone()).rate, None);
    assert!(streak.forgetting_in_words(None).contains("unreliable"));
}

#[test]
fn each_class_has_its_own_braces() {
    let two_cycles: MarkovChain =
        "0 1 0 0 0; 1 0 0 0 0; 0 .5 0 .5 0; 0 0 0 0 1; 0 0 0 1 0".parse().unwrap();
    assert!(two_cycles.classes_in_words().contains("Recurrent: {1, 2} and {4, 5}."));
}
