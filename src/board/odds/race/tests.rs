//! Known races, and each method against the others and against the game itself.

use proptest::prelude::*;

use super::*;
use crate::board::arbitrary::{board, boards, odds, seeded};
use crate::board::file::key::Key;
use crate::board::simulate::Outcome;
use crate::markov::tests::{assert_near, moment};
use crate::{Game, Simulation};

fn best<'a>(odds: &'a Odds, lineup: &Lineup) -> Contest<'a> {
    odds.contest(lineup, Precision::Best, &Effort::default())
}

/// A position in the middle of a game, of those who are still in it.
fn midgame(odds: &Odds, players: usize, seed: u64) -> Lineup {
    let mut game = Game::new(odds, players, seed).unwrap();
    game.seek(seed % 7);
    if game.is_over() {
        game.seek(0);
    }
    game.now.lineup.of_those_playing()
}

#[test]
fn known_races() {
    let rounds =
        |name, players| odds(name).race(&vec![board(name).start; players]).unwrap().mean_rounds;
    assert_eq!(
        [2, 3, 4].map(|players| format!("{:.3}", rounds("classic", players))),
        ["26.331", "21.728", "19.267"]
    );
    assert_eq!(
        [2, 3].map(|players| format!("{:.4}", rounds("long-game", players))),
        ["548.2445", "418.4287"]
    );
    let bumping = odds("classic bump=true");
    assert_near(bumping.race(&[0, 0]).unwrap().wins[0], 0.5055716891, 1e-10);
    let three = bumping.race(&[0, 0, 0]).unwrap();
    assert_eq!(
        three.wins.iter().map(|win| format!("{win:.6}")).collect::<Vec<_>>(),
        ["0.339291", "0.333134", "0.327575"]
    );
    assert_eq!(three.estimate, None);
}

#[test]
fn a_player_far_behind_has_their_true_chance() {
    // The leader throws only 0s, until the other has thrown a 1 a hundred times.
    let odds = odds("blank goal=101 die=0,1");
    let exact: f64 = (100..2000)
        .map(|turns| {
            let ways: f64 =
                (1..100).map(|step| f64::from(turns - step) / f64::from(step)).product();
            ways * 0.25_f64.powi(turns)
        })
        .sum();
    assert_near(odds.race(&[100, 1]).unwrap().wins[1] / exact, 1.0, 1e-8);
}

#[test]
fn a_race_that_bumping_makes_endless_is_refused() {
    let endless = odds("blank goal=5 die=1, bump=true");
    let contest = endless.game_of(2, Precision::Best, &Effort::default().scaled(0.01)).unwrap();
    assert!(contest.race().unwrap_err().to_string().contains("never end"));
}

#[test]
fn a_race_from_a_square_that_no_game_comes_to_is_the_same_before_or_after_another() {
    let [first, second] = [(); 2].map(|()| odds("goose"));
    first.race(&[0, 0]).unwrap();
    let [one, other] = [first, second].map(|odds| odds.race(&[5, 1]).unwrap());
    assert_eq!((&one, one.estimate), (&other, None));
}

#[test]
fn a_missed_turn_and_the_order_of_play_count() {
    let odds = odds("blank goal=2 die=1,");
    let mut lineup = Lineup { mover: 1, ..odds.model.lineup(&[1, 0]).unwrap() };
    lineup.markers[0].misses = 1;
    let race = best(&odds, &lineup).race().unwrap();
    assert_eq!((race.wins, race.mean_rounds, race.mean_total_turns), (vec![0.0, 1.0], 2.0, 3.0));
}

#[test]
fn a_player_who_is_home_takes_no_part_in_the_race_for_places() {
    let odds = odds("quick bump=on");
    odds.race(&[0, 0, 0]).unwrap();
    let three =
        best(&odds, &odds.model.lineup(&[2, odds.board().goal, 0]).unwrap()).race().unwrap();
    let two = odds.race(&[2, 0]).unwrap();
    assert_eq!((three.wins, three.estimate), (vec![two.wins[0], 0.0, two.wins[1]], None));
}

/// Pearson's test, with rare cells pooled. It fails by chance about once in a million.
#[track_caller]
fn assert_fits(counts: &[u64], chances: &[f64], games: u64) {
    let mut cells = vec![(games as f64, games as f64)];
    for (index, chance) in chances.iter().enumerate() {
        let seen = counts.get(index).copied().unwrap_or(0) as f64;
        let expected = chance * games as f64;
        if expected >= 10.0 && cells[0].1 - expected >= 10.0 {
            cells[0] = (cells[0].0 - seen, cells[0].1 - expected);
            cells.push((seen, expected));
        }
    }
    let statistic: f64 =
        cells.iter().map(|(seen, expected)| (seen - expected).powi(2) / expected).sum();
    let freedom = (cells.len() - 1) as f64;
    assert!(
        statistic <= freedom + 5.0 * (2.0 * freedom).sqrt() + 18.0,
        "chi-square is {statistic} on {freedom} degrees of freedom"
    );
}

#[track_caller]
fn assert_agrees(odds: &Odds, lineup: &Lineup, played: &Simulation) {
    let games = played.games();
    let race = best(odds, lineup).race().unwrap();
    let rounds = best(odds, lineup).rounds(Until::Count(40)).unwrap();
    assert_eq!((race.estimate, rounds.simulated_games), (None, None));
    assert_fits(&played.by_round[1..], &rounds.probabilities, games);
    let wins: Vec<_> =
        played.win_shares().iter().map(|share| (share * games as f64).round() as u64).collect();
    assert_fits(&wins, &race.wins, games);
    assert!(
        (played.mean().unwrap() - race.mean_rounds).abs()
            <= 6.0 * played.standard_error().unwrap() + 0.01
    );
    assert_near(played.mean_total_turns(), race.mean_total_turns, 0.15);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_simulator_fits_the_chain(board in boards(), players in 1..=3_usize, seed in 0..99_u64, leaps: bool) {
        let odds = Odds::new(&board).unwrap();
        let lineup = midgame(&odds, players, seed);
        let contest = best(&odds, &lineup);
        let simulator = contest.simulator(if leaps { 1 << 30 } else { 1 }, seed);
        match simulator.and_then(|simulator| simulator.run(0..20_000, |_| {})) {
            Ok(played) => assert_agrees(&odds, &lineup, &played),
            // Where games go round for ever, the joint chain must give no figure either.
            Err(_) => prop_assert!(contest.joint_race().is_err()),
        }
    }

    #[test]
    fn without_bumping_the_joint_chain_agrees_with_the_product(board in boards(), players in 2..=3_usize, seed in 0..99_u64) {
        prop_assume!(!board.has_holds());
        let odds = Odds::new(&board.edited(|draft| draft.change(Key::Bump, "no")).unwrap()).unwrap();
        let lineup = midgame(&odds, players, seed);
        prop_assume!(lineup.markers.len() > 1);
        let apart = best(&odds, &lineup);
        let together = Contest { markers_meet: true, may_simulate: false, ..best(&odds, &lineup) };
        let [product, joint] = [&apart, &together].map(|contest| contest.race().unwrap());
        for (one, other) in product.wins.iter().zip(&joint.wins) {
            assert_near(*one, *other, 1e-9);
        }
        assert_near(product.mean_rounds, joint.mean_rounds, 1e-9);
        assert_near(product.mean_total_turns, joint.mean_total_turns, 1e-9);
        let rounds = apart.rounds(Until::Remaining(1e-16)).unwrap().probabilities;
        assert_near(moment(&rounds, 1), product.mean_rounds, 1e-9);
        for (one, other) in rounds.iter().zip(together.rounds(Until::Count(6)).unwrap().probabilities) {
            assert_near(*one, other, 1e-12);
        }
    }

    #[test]
    fn whole_games_fit_the_chain(board in boards(), players in 1..=3_usize) {
        let odds = Odds::new(&board).unwrap();
        let mut played = Simulation::empty(players);
        for seed in 0..3000 {
            let mut game = Game::new(&odds, players, seed).unwrap();
            game.seek(20_000);
            // Bumping can make a race endless, as where every game begins with the same ride.
            prop_assume!(game.is_over() || !board.markers_meet());
            let winner = game.winner();
            let rounds = game.round();
            let mut total_turns = 0;
            game.retrace(|made, after| {
                let missed = if after.places.is_empty() { made.skipped.len() } else { 0 };
                total_turns += u64::from(made.step.then.passes()) + missed as u64;
            });
            played.record(Outcome { winner, rounds, total_turns });
        }
        assert_agrees(&odds, &odds.model.opening(players), &played);
    }
}

#[test]
fn the_number_of_threads_makes_no_difference() {
    let odds = odds("party");
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| odds.simulate(3, 30_000, 5).unwrap())
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_large_race_with_bumping_is_labelled_an_estimate() {
    let odds = odds("classic bump=true");
    let race =
        odds.game_of(4, Precision::Best, &Effort::default().scaled(0.01)).unwrap().race().unwrap();
    assert!(
        race.estimate.is_some_and(|estimate| estimate.games > 1000 && estimate.win_error < 0.02)
    );
}

#[test]
fn an_estimate_is_the_same_whatever_was_asked_before() {
    let estimate = |odds: &Odds, squares: [u32; 4], share| {
        let lineup = odds.model().lineup(&squares).unwrap();
        let contest = odds.contest(&lineup, Precision::Best, &Effort::default().scaled(share));
        (contest.race().unwrap(), contest.rounds(Until::Count(9)).unwrap())
    };
    let used = odds("classic bump=true");
    for (squares, share) in [([0; 4], 1e-3), ([0, 0, 0, 90], 1e-3), ([0; 4], 2e-3), ([0; 4], 1e-3)]
    {
        let fresh = odds("classic bump=true");
        assert_eq!(estimate(&used, squares, share), estimate(&fresh, squares, share));
    }
}
