//! Known answers, and two routes to each answer on random boards.

use std::sync::Arc;

use dashu_ratio::RBig;
use nalgebra::DMatrix;
use proptest::prelude::*;

use super::fractions::{self, ExactOdds};
use crate::board::arbitrary::{board, boards, odds, seeded};
use crate::board::file::key::Key;
use crate::board::rules::End;
use crate::board::{Jump, JumpKind};
use crate::markov::tests::{assert_near, assert_solvers_agree, float, moment};
use crate::markov::{Part, StateId};
use crate::study::tests::{fractions_of, matrix_of, spectrum_of};
use crate::study::{Subject, WhichMatrix};
use crate::{Odds, Question, Unit, Until};

const UNITS: [Unit; 2] = [Unit::Rolls, Unit::Turns];
const TAIL: Until = Until::Remaining(1e-16);

#[test]
fn published_fractions() {
    let du_sautoy = odds("du-sautoy");
    let means = [0, 1, 2, 3, 5, 6, 7]
        .map(|square| du_sautoy.exact_mean(square, Unit::Rolls).unwrap().to_string());
    assert_eq!(means, ["43/5", "42/5", "42/5", "36/5", "36/5", "36/5", "36/5"]);
    assert_eq!(
        odds("classic").exact_mean(0, Unit::Rolls).unwrap().to_string(),
        "225837582538403273407117496273279920181931269186581786048583/5757472998140039232950575874628786131130999406013041613400"
    );
    assert_eq!(odds("long-game").exact_mean(1, Unit::Rolls).unwrap().to_string(), "930");
    assert_eq!(
        fractions::distribution(odds("classic").model(), StateId::new(0), Unit::Rolls, 7).unwrap()
            [6]
        .to_string(),
        "47/31104"
    );
}

#[test]
fn published_means() {
    let cases = [
        ("classic", "39.2251"),
        ("classic add=79:81", "41.9"),
        ("classic add=29:27", "38.0451"),
        ("classic overshoot=win", "35.835"),
        ("classic overshoot=bounce", "43.325"),
        ("berry", "36.2"),
        ("orchard", "15.8"),
        ("du-sautoy remove=4", "8.6000"),
        ("long-game goal=101", "10100.000000"),
    ];
    for (description, mean) in cases {
        let places = mean.len() - mean.find('.').unwrap() - 1;
        assert_eq!(
            format!("{:.places$}", odds(description).game_mean(Unit::Rolls)),
            mean,
            "{description}"
        );
    }
    let classic = odds("classic").length(0, Unit::Rolls).unwrap();
    assert_eq!((classic.min, classic.mode, classic.median), (7, Some(22), Some(32)));
    assert_eq!(odds("berry").length(0, Unit::Rolls).unwrap().mode, Some(20));
}

#[test]
fn known_chances() {
    let ask = |reach: &[u32], avoid: &[u32], within| Question {
        reach: reach.into(),
        avoid: avoid.into(),
        within,
    };
    let norris = odds("norris");
    let classic = odds("classic");
    assert_eq!(norris.exact_chance(5, &ask(&[], &[1], None)).unwrap().to_string(), "2/7");
    assert_eq!(norris.exact_chance(1, &ask(&[], &[], Some(5))).unwrap().to_string(), "17/32");
    let heads: Vec<_> = classic.board().jumps_of(JumpKind::Snake).map(|jump| jump.from).collect();
    assert_near(classic.chance(0, &ask(&[], &heads, None)).unwrap(), 0.1065103849, 1e-10);
    assert_near(classic.chance(0, &ask(&[28], &[], None)).unwrap(), 0.4487750337, 1e-10);
    assert_near(spectrum_of(classic).rate.unwrap(), 0.95975, 5e-6);
}

#[test]
fn the_top_row_of_du_sautoys_fundamental_matrix() {
    let model = odds("du-sautoy").model;
    let rows = fractions_of(&matrix_of(&Subject::board(odds("du-sautoy")), Part::N.into()));
    assert_eq!(crate::base::text::joined(&rows[0], " "), "1 1/6 43/30 13/30 91/120 91/72 319/90");
    let playing = [0, 1, 2, 3].map(|rolls| {
        (RBig::ONE - &fractions::position(&model, model.start(), rolls).unwrap()[9]).to_string()
    });
    assert_eq!(playing, ["1", "1", "8/9", "83/108"]);
}

#[test]
fn a_walk_against_the_odds_keeps_its_digits_and_declines_the_rest() {
    let walk = odds("long-game goal=200 weights=3,2");
    let exact = walk.exact_mean(1, Unit::Rolls).unwrap().to_f64();
    let length = walk.length(1, Unit::Rolls).unwrap();
    assert_near(exact, 1.65e36, 0.005);
    assert_near(length.mean, exact, 1e-12);
    assert_near(length.variance, exact * exact, 1e-9);
    assert_eq!((length.min, length.median), (199, None));
    assert!(odds("long-game goal=200 weights=3,2 bump=on").race(&[1, 1]).is_err());
    assert!(walk.simulate(1, 1, 0).unwrap_err().to_string().contains("1,000,000,000,000"));
}

#[test]
fn a_mean_past_the_range_of_a_float_is_infinite() {
    let walk = odds("long-game goal=3000 weights=3,2");
    assert_eq!(walk.mean(2999, Unit::Rolls).unwrap(), f64::INFINITY);
    assert_eq!(walk.fate(1).unwrap().win, 1.0);
}

#[test]
fn a_biased_walk_has_its_real_eigenvalues() {
    for (weights, top) in [("9,1", 0.6), ("1,9", 0.6), ("999999,1", 2.0 * 999_999_f64.sqrt() / 1e6)]
    {
        let spectrum = spectrum_of(odds(&format!("gamblers-ruin goal=100 weights={weights}")));
        let mut ours = spectrum.eigenvalues[2..].to_vec();
        ours.sort_by(|one, other| other.value.re.total_cmp(&one.value.re));
        for (k, ours) in (1..100).zip(ours) {
            let truth = top * (f64::from(k) * std::f64::consts::PI / 100.0).cos();
            assert!(
                ours.is_reliable && (ours.value - truth).norm_sqr() < 1e-20,
                "{ours:?} for {truth}"
            );
        }
    }
}

#[test]
fn eigenvalues_settle_where_the_plain_iteration_cycles() {
    let spectrum = spectrum_of(odds("blank goal=30 die=-1,1 add=1:11,25:5,20:26"));
    assert_near(spectrum.eigenvalues[1].modulus(), spectrum.rate.unwrap(), 1e-12);
}

#[test]
fn eigenvalues_that_rounding_scatters_are_marked() {
    // By the roots of the exact characteristic polynomial, 0.0076716 is one and -0.0015383 is not.
    let spectrum = spectrum_of(odds("blank goal=71 die=2d6 add=57:0,20:35,49:55,10:38,27:23"));
    let reliable = spectrum.eigenvalues.into_iter().filter(|value| value.is_reliable);
    let has = |re: f64| reliable.clone().any(|ours| (ours.value - re).norm_sqr() < 1e-12);
    assert!(has(0.0076716) && !has(-0.0015383));
}

#[test]
fn the_median_and_mode_of_a_very_long_game_are_right_or_not_given() {
    let length =
        |board: &str| odds(&format!("blank die=0,1 {board}")).length(0, Unit::Rolls).unwrap();
    // The least n with (1 - p)^n ≤ 1/2; and 1/p, which ties with the next.
    assert_eq!(length("goal=1 weights=70000000,1").median, Some(48_520_303));
    assert_eq!(length("goal=2 weights=1000000,1").mode, Some(1_000_001));
    assert_eq!(length("goal=1 weights=1000000000000,1").median, None);
    assert!([None, Some(10_000_001)].contains(&length("goal=2 weights=10000000,1").mode));
}

#[test]
fn a_chain_of_ladders_is_touched_all_along() {
    let ladders = crate::base::text::joined(
        (2..3000).step_by(2).map(|from| format!("{from}:{}", from + 2)),
        ",",
    );
    let chained = odds(&format!("blank goal=3001 die=2 add={ladders}"));
    let question = crate::Question { reach: vec![2000], avoid: vec![5], within: None };
    // Only the rolls 1, 2, 2 keep to the odd squares as far as 5.
    assert_near(chained.chance(0, &question).unwrap(), 7.0 / 8.0, 1e-14);
}

#[test]
fn iteration_agrees_with_elimination_on_far_jumps() {
    let far = board("blank goal=60000 again=6").edited(|draft| {
        for from in (7..60000).step_by(10) {
            draft.add_jump(Jump { from, to: from * 7919 % 5987 * 10 + from % 3 });
        }
        draft.change(Key::Lose, "9004");
    });
    let odds = Odds::new(&far.unwrap()).unwrap();
    assert!(odds.is_iterated());
    assert_solvers_agree(odds.model.chain());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn iteration_agrees_with_elimination_under_every_rule(board in boards()) {
        assert_solvers_agree(Odds::new(&board).unwrap().model.chain());
    }

    #[test]
    fn the_inverse_the_series_and_the_equations_agree(board in boards(), all_squares: bool) {
        let odds = Arc::new(Odds::new(&board).unwrap());
        let subject = Subject::board(odds.clone());
        let model = odds.model();
        let means = odds.means(Unit::Rolls);
        let [p, q, n] = [Part::P, Part::Q, Part::N].map(|part| matrix_of(&subject, WhichMatrix { all_squares, ..part.into() }));
        for &sum in p.values.column_sum().iter() {
            assert_near(sum, 1.0, 1e-12);
        }
        let moves = q.values.clone();
        let identity = DMatrix::identity(q.rows.len(), q.rows.len());
        let inverse = (&identity - &moves).lu().try_inverse().unwrap();
        let series = (0..16).fold((identity, moves), |(sum, power), _| (&sum + &power * &sum, &power * &power)).0;
        let fractions = fractions_of(&n);
        let fractions = DMatrix::from_fn(n.rows.len(), n.rows.len(), |row, column| float(&fractions[row][column]));
        for other in [series, n.values, fractions] {
            prop_assert!((other - &inverse).amax() < 1e-8);
        }
        for (row, &state) in q.rows.iter().enumerate().filter(|&(_, &state)| model.chain().is_live(state)) {
            assert_near(means[state], inverse.row(row).sum(), 1e-9);
            assert_near(means[state], 1.0 + model.transitions(state).map(|one| one.chance * means[one.to]).sum::<f64>(), 1e-12);
        }
    }

    #[test]
    fn lengths_agree_with_the_distribution_and_with_fractions(board in boards()) {
        let odds = Odds::new(&board).unwrap();
        let from = odds.model().start();
        let exact = ExactOdds::new(odds.model(), 1).unwrap();
        let fate = odds.fate(board.start).unwrap();
        assert_near(fate.win + fate.lose + fate.stuck, 1.0, 1e-12);
        for (end, chance) in [(End::Win, fate.win), (End::Lose, fate.lose), (End::Stuck, fate.stuck)] {
            assert_near(chance, float(&exact.chances(end).unwrap().get(from)), 1e-12);
        }
        for unit in UNITS {
            let length = odds.length(board.start, unit).unwrap();
            let distribution = odds.distribution(board.start, unit, TAIL).unwrap();
            let chances = &distribution.probabilities;
            assert_near(moment(chances, 0), 1.0, 1e-10);
            assert_near(moment(chances, 1), length.mean, 1e-9);
            assert_near(moment(chances, 2), length.variance + length.mean.powi(2), 1e-9);
            prop_assert_eq!((length.mode, length.median), (distribution.mode(), distribution.quantile(0.5)));
            prop_assert_eq!(length.min as usize, 1 + chances.iter().position(|&chance| chance > 0.0).unwrap());

            let means = exact.means(unit).unwrap();
            for (index, &mean) in odds.means(unit).iter().enumerate() {
                assert_near(mean, float(&means.get(StateId::new(index))), 1e-12);
            }
            let moments = exact.moments(from, unit, &means, &exact.chances(End::Win).unwrap()).unwrap();
            assert_near(length.variance, float(&moments.variance), 1e-11);
            assert_near(length.mean_if_won.unwrap(), float(&moments.mean_if_won.unwrap()), 1e-11);
            for (chance, fraction) in chances.iter().zip(fractions::distribution(odds.model(), from, unit, 8).unwrap()) {
                assert_near(*chance, float(&fraction), 1e-12);
            }
        }
    }

    #[test]
    fn visits_positions_and_chances_add_up(board in boards(), rolls in 0..12_u64, offset in 0..5_u32) {
        let odds = Odds::new(&board).unwrap();
        let from = odds.model().start();
        let visits = odds.visits(board.start).unwrap();
        assert_near(visits.iter().map(|visits| visits.rolls).sum(), odds.game_mean(Unit::Rolls), 1e-11);
        for (visits, exact) in visits.iter().zip(ExactOdds::new(odds.model(), 1).unwrap().visits(from).unwrap()) {
            assert_near(visits.rolls, float(&exact.rolls), 1e-11);
            assert_near(visits.hit_probability, float(&exact.hit_probability), 1e-11);
        }
        let position = odds.position(board.start, rolls).unwrap();
        assert_near(position.iter().sum(), 1.0, 1e-12);
        for (chance, fraction) in position.iter().zip(fractions::position(odds.model(), from, rolls).unwrap()) {
            assert_near(*chance, float(&fraction), 1e-12);
        }
        let within = Question { within: Some(rolls), ..Question::default() };
        assert_near(odds.chance(board.start, &within).unwrap(), position[board.offset(board.goal)], 1e-12);
        for within in [None, Some(rolls)] {
            let question = Question { avoid: vec![board.first + offset], within, ..Question::default() };
            assert_near(odds.chance(board.start, &question).unwrap(), odds.exact_chance(board.start, &question).unwrap().to_f64(), 1e-12);
        }
    }

    #[test]
    fn the_largest_eigenvalue_below_one_is_the_decay(board in boards()) {
        let spectrum = spectrum_of(Odds::new(&board).unwrap());
        assert_near(spectrum.limit.iter().map(|&(_, chance)| chance).sum(), 1.0, 1e-12);
        let mut moduli = spectrum.eigenvalues.iter().map(|value| value.modulus());
        assert_near(moduli.find(|&modulus| modulus < 1.0).unwrap(), spectrum.rate.unwrap(), 1e-7);
    }
}
