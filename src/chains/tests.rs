//! Known answers, and two routes to one answer on seeded random chains.

use std::ops::Range;

use dashu_ratio::RBig;
use rand::RngExt;

use super::walk::Walker;
use super::*;

use crate::game::dice::stream;
use crate::markov::Until;
use crate::model::Model;
use crate::odds::matrix::Part;
use crate::text::{is_control, joined};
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
    let (rows, start) = ((0..count).map(|from| row(from, period)).collect(), row(0, 1));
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
fn assert_near(one: f64, other: f64, share: f64) {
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
    let (mut periodic, mut reducible) = (0, 0);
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
        let (reward, exact_reward) = (floats.reward.unwrap(), fractions.reward.unwrap());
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
        ours.concat()
            .into_iter()
            .zip(exact.concat())
            .for_each(|(ours, exact)| assert_near(ours, number::float(&exact), 1e-12));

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
        let (chances, exact) = (
            passage.distribution(Until::Count(12)).unwrap(),
            passage.exact_distribution(12).unwrap(),
        );
        chances
            .probabilities
            .iter()
            .zip(&exact)
            .for_each(|(&ours, exact)| assert_near(ours, number::float(exact), 1e-13));
        assert_near(chances.remaining, 1.0 - number::float(&sum(exact.into_iter())), 1e-13);
        let (ever, soon) =
            (passage.success(None).unwrap(), passage.success(Some(1_000_000)).unwrap());
        assert_near(soon.chance, ever.chance, 1e-10);
        assert_near(soon.mean_steps.unwrap_or(-1.0), ever.mean_steps.unwrap_or(-1.0), 1e-8);
        let hitting =
            chain.hitting(&[reach], Some(avoid), true).unwrap().chances.fractions.unwrap();
        let first = chain.transitions.after(&chain.start);
        assert_eq!(
            sum(first.fractions().map(|(state, chance)| chance * &hitting[state])),
            passage.exact_success(None).unwrap().chance
        );
    }
}

#[test]
fn n_adds_up_to_the_means_and_nr_to_one() {
    for chain in (0..150).map(random).filter(|chain| chain.classes.transient().count() > 0) {
        let means = chain.exact_figures().unwrap().mean_steps;
        for part in [Part::N, Part::NR] {
            let matrix = chain.matrix(part).unwrap();
            let entries = chain.entries(&matrix, 1, true).unwrap();
            for (row, fractions) in entries.fractions.unwrap().into_iter().enumerate() {
                let total =
                    if part == Part::N { means[matrix.rows[row]].clone() } else { RBig::ONE };
                assert_near(entries.values.row(row).sum(), number::float(&total), 1e-12);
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
            name.parse().into_iter().for_each(|square| {
                assert_near(mean, odds.mean(square, Unit::Rolls).unwrap(), 1e-11)
            });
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
    let (ours, exact) = (passage.success(None).unwrap(), passage.exact_success(None).unwrap());
    assert_near(ours.chance / number::float(&exact.chance), 1.0, 1e-12);
    assert_near(ours.mean_steps.unwrap(), number::float(&exact.mean_steps.unwrap()), 1e-11);
}

#[test]
fn the_second_modulus_is_known_for_the_built_in_chains() {
    for (name, second) in
        [("weather", 0.25), ("ehrenfest", 1.0), ("coupons", 5.0 / 6.0), ("tennis", 1.0)]
    {
        let spectrum = MarkovChain::built_in(name).unwrap().spectrum().unwrap();
        assert_near(spectrum.second_modulus.unwrap(), second, 1e-12);
        assert_near(spectrum.eigenvalues[0].value.re, 1.0, 1e-12);
    }
}

#[test]
fn a_long_walk_comes_near_the_long_run() {
    let chain = MarkovChain::built_in("web").unwrap();
    let mut walker = Walker::new(&chain, 1);
    walker.advance(400_000);
    chain
        .ids()
        .zip(chain.long_run().unwrap())
        .for_each(|(state, share)| assert_near(walker.share(state), share, 0.004));
}

fn read(name: &str, text: &str) -> Result<MarkovChain> {
    let source = Source::new(name, text);
    assert!(read::is_chain(&source), "{text}");
    MarkovChain::read(source)
}

const FORMS: [(&str, &str, &str); 17] = [
    ("a.toml", "[moves]\nb = { b = 0.9, c = '10%' }\nc = { b = '1/2', c = '0,5' }", "b c"),
    ("a.toml", "states = ['b', 'c']\nmatrix = [\n[0.9, 0.1],\n[0.5, 0.5]]", "b c"),
    ("a.toml", "matrix = [[0.9, 0.1], ['½', '½']]", "1 2"),
    ("a.toml", "[moves.b]\nb = 0.9\nc = 0.1\n[moves.c]\nb = 0.5\nc = 0.5", "b c"),
    ("a.csv", "0.9,0.1\r\n0.5,0.5\r\n", "1 2"),
    ("a.csv", "sep=;\nMy chain;;\n;;\n;b;c\nb;0,9;0,1\n;;\nc;0,5;0,5", "b c"),
    ("a.csv", "from,b,c\nc,50%,50%\nb,90%,10%", "b c"),
    ("a.csv", "b,c\n\"0,9\",\"0,1\"\n1/2,1/2", "b c"),
    ("a.csv", "b,0.9,0.1\nc,0.5,0.5", "b c"),
    ("a.csv", ",0,1\n0,0.9,0.1\n1,0.5,0.5", "0 1"),
    ("a.csv", "0,1\n0.9,0.1\n0.5,0.5", "0 1"),
    ("a.csv", "\"\",\"V1\",\"V2\"\n\"1\",0.9,0.1\n\"2\",0.5,0.5", "V1 V2"),
    ("a.csv", ",0,1\nb,0.9,0.1\nc,0.5,0.5", "b c"),
    ("a.csv", "to,'=b,'-1\n'=b,0.9,0.5\n'-1,0.1,0.5", "=b -1"),
    ("a.csv", ",,,\n,,b,c\n,b,0.9,0.1\n,c,0.5,0.5", "b c"),
    ("a.tsv", "b\tc\nb\t9e-1\t1e-1\nc\t.5\t.5", "b c"),
    ("stdin", "9.000000000000000000e-01 0.1\n0.5   0.5", "1 2"),
];

#[test]
fn every_form_gives_the_same_chain() {
    let plain = Draft::of_flags("0.9 0.1; 0.5 0.5", None).unwrap().build().unwrap().0;
    for (name, text, states) in FORMS {
        let chain = read(name, text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(
            (&chain.transitions, chain.names.join(" ").as_str()),
            (&plain.transitions, states),
            "{text}"
        );
    }
    for flag in
        ["[[0.9, 0.1], [0.5, 0.5]]", "[0.9 0.1;0.5 0.5]", "0.9,0.1; 0.5,0.5", "0,9 0,1; 1/2 1/2;"]
    {
        assert_eq!(Draft::of_flags(flag, None).unwrap().build().unwrap().0, plain, "{flag}");
    }
}

#[test]
fn empty_cells_are_zeros_and_a_symmetric_matrix_has_no_names() {
    let cases = [
        (",1,\n,,1\n,0.5,0.5", 3),
        ("0,0.25,0.75\n0.25,0.75,0\n0.75,0,0.25", 3),
        (",1\n1,", 2),
        ("1", 1),
        ("0,1,0\n1,0,0\n0,0,1", 3),
    ];
    for (text, count) in cases {
        assert_eq!(
            read("a.csv", text).unwrap().names,
            Vec::from_iter((1..=count).map(|state| state.to_string())),
            "{text}"
        );
    }
}

#[test]
fn each_fault_is_named_with_its_fix() {
    let cases = [
        ("a.toml", "[moves]\na = { a = 0.5, b = 0.3 }\nb = 'b'", "0.2 is missing"),
        ("a.toml", "[moves]\na = { a = 1.5, b = -0.5 }\nb = 'b'", "`-0.5` is a negative chance"),
        ("a.toml", "[moves]\na = { A = 1 }", "did you mean `a`?"),
        ("a.toml", "[moves]\n1 = { 1 = 1 }\n1 = { 1 = 1 }", "`1` is given twice"),
        ("a.toml", "[moves]\na = { a = 1/1 }", "in quotes"),
        ("a.toml", "[moves]\na = { a = 0,5, b = 0,5 }", "with a point"),
        ("a.toml", "[moves]\ndry day = { a = 1 }", "a name in quotes"),
        ("a.toml", "[moves]\na = { a = 1 }\nstart = 'a'", "move it to the top"),
        ("a.toml", "strat = 'a'\n[moves]\na = 'a'", "did you mean `start`?"),
        ("a.toml", "start = { a = 0.5 }\n[moves]\na = 'a'", "`start` add up to 0.5"),
        ("a.toml", "[moves]", "no moves"),
        ("a.toml", "format = 2\n[moves]\na = 'a'", "a newer ladders"),
        ("a.toml", "matrix = [[1, 0], [1]]", "not square"),
        ("a.toml", "states = ['a', 'a']\nmatrix = [[1, 0], [1, 0]]", "named twice"),
        ("a.toml", "matrix = [[90, 10], [50, 50]]", "write each with %"),
        ("a.toml", "matrix = [[1e-305, 1], [0, 1]]", "too small"),
        ("a.csv", "0.9,0.5\n0.1,0.5", "`--by-columns`"),
        ("a.csv", "0.9,0.1\n0.5,0.5\n0.5,0.5", "not square"),
        ("a.csv", "0.9,0.1,0\n0.5,0.5,0", "not square"),
        ("a.csv", "0.8,0.1\n0.1,0.9", "from `1` add up to 0.9"),
        ("a.csv", "0.3,1-0.3\n0.5,0.5", "`1-0.3` is not a chance"),
        ("a.csv", "2-Jan,0.5\n0.5,0.5", "is a date"),
        ("a.csv", ",a,b\na,0.5,0.5\na,0.5,0.5", "two rows"),
    ];
    for (name, text, expected) in cases {
        let message = read(name, text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
    assert!(!read::is_chain(&Source::new("a.toml", "goal = 9\n[dice]\nmatrix = 3\nmoves = 6")));
    assert!(!read::is_chain(&Source::new(
        "a.toml",
        "description = '''\nMoves: two\n'''\ngoal = 9"
    )));
    assert!(!read::is_chain(&Source::new("a.csv", "goal = 9\n[rules]\nweights = [\n0.5,\n0.5]")));
    assert_eq!(
        read("stdin", ",X = 0,X = 1\nX = 0,0.5,0.5\nX = 1,1,0").unwrap().names,
        ["X = 0", "X = 1"]
    );
    assert!(!read::is_chain(&Source::new("a.csv", "from,to\n3,11\n17,6")));
}

#[test]
fn a_rounded_row_is_scaled_with_a_warning() {
    let build = |third: &str| {
        Draft::of_flags(&format!("{third} {third} {third}; 1 0 0; 1 0 0"), None).unwrap().build()
    };
    for (third, warnings) in [("0.33", 1), ("0.3333333333333333", 0)] {
        let (chain, report) = build(third).unwrap();
        assert_eq!(
            (chain.exact_long_run().unwrap()[1].to_string(), report.len()),
            ("1/5".into(), warnings)
        );
    }
    assert!(build("0.329").is_err());
    assert_eq!(build("0.33").unwrap().0, build("1/3").unwrap().0);
}

const SCRAPS: &str = "|0|1|-1|0.5|1/3|1e-300|1e399|50%|,|;|\t| |\n|\r|\"|'|=|{|}|[|]|a|b|é|日|\u{1b}|start = |[rewards]\n|\n,|to|'=|1/0|nan";

/// Mutates sound files. Whatever comes of it must not panic, must be safe to print, and if it is
/// a chain, must load from its own text and have a long run.
fn fuzz(seeds: Range<u64>) {
    let scraps: Vec<_> = SCRAPS.split('|').collect();
    let built_in = builtin::names()
        .into_iter()
        .filter_map(builtin::source)
        .map(|source| ("a.toml", source.text));
    let files: Vec<_> = built_in.chain(FORMS.map(|(name, text, _)| (name, text.into()))).collect();
    for seed in seeds {
        let mut random = stream(seed, 1);
        let mut below = |count: usize| random.random_range(0..count);
        let (name, mut text) = files[below(files.len())].clone();
        for _ in 0..below(5) {
            let start = text.floor_char_boundary(below(text.len() + 1));
            let end = text.floor_char_boundary(start + below(3) * below(4));
            text.replace_range(start..end, scraps[below(scraps.len())]);
        }
        let source = Source::new(name, text.as_str());
        let draft = if read::is_chain(&source) && below(8) > 0 {
            Draft::read(source)
        } else {
            Draft::of_flags(&text, None)
        };
        let draft =
            draft.and_then(|draft| if below(8) == 0 { draft.by_columns() } else { Ok(draft) });
        let printed = match draft.and_then(Draft::build) {
            Ok((chain, warnings)) => {
                assert_eq!(chain.to_string().parse::<MarkovChain>().unwrap(), chain, "{text}");
                assert_near(chain.long_run().unwrap().iter().sum(), 1.0, 1e-9);
                joined([chain.to_string(), warnings.to_string()], "\n")
            }
            Err(error) => error.to_string(),
        };
        assert!(!printed.contains(|letter| letter != '\n' && is_control(letter)), "{text:?}");
    }
}

#[test]
fn mangled_chains_never_panic() {
    fuzz(0..4000);
}

#[test]
#[ignore = "runs until it finds a fault or is stopped"]
fn fuzz_chains_without_end() {
    for batch in 0.. {
        fuzz(batch * 100_000..(batch + 1) * 100_000);
        println!("{} inputs", (batch + 1) * 100_000);
    }
}
