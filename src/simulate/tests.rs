//! The simulator, and games played through the game's own code, against the exact figures.

use proptest::prelude::*;

use super::*;
use crate::Game;
use crate::board::arbitrary::{boards, odds, seeded};
use crate::chain::distribution::Until;
use crate::chain::tests::{assert_near, midgame};

/// Pearson's test, with rare cells pooled. It fails by chance about once in a million.
#[track_caller]
fn assert_fits(counts: &[u64], chances: &[f64], games: u64) {
    let mut cells = vec![(games as f64, games as f64)];
    for (index, chance) in chances.iter().enumerate() {
        let (seen, expected) =
            (counts.get(index).copied().unwrap_or(0) as f64, chance * games as f64);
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
    let (games, effort) = (played.games(), Effort::default());
    let (race, rounds) = (
        odds.best_race(lineup, &effort).unwrap(),
        odds.best_rounds(lineup, Until::Count(40), &effort).unwrap(),
    );
    assert_eq!((race.estimate, rounds.simulated_games), (None, None));
    assert_fits(&played.by_round[1..], &rounds.probabilities, games);
    let wins: Vec<_> =
        played.win_shares().iter().map(|share| (share * games as f64).round() as u64).collect();
    assert_fits(&wins, &race.wins, games);
    assert!(
        (played.mean().unwrap() - race.mean_rounds).abs()
            <= 6.0 * played.standard_error().unwrap() + 0.01
    );
    assert_near(played.race().mean_total_turns, race.mean_total_turns, 0.15);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_simulator_fits_the_chain(board in boards(), players in 1..=3_usize, seed in 0..99_u64, leaps: bool) {
        let (odds, effort) = (Odds::new(&board).unwrap(), Effort::default());
        let lineup = midgame(&odds, players, seed);
        let simulator = Simulator::new(&odds, &lineup, seed, if leaps { 1 << 30 } else { 1 }, &effort).unwrap();
        assert_agrees(&odds, &lineup, &simulator.run(0..20_000, &effort.cancelled, |_| {}).unwrap());
    }

    #[test]
    fn whole_games_fit_the_chain(board in boards(), players in 1..=3_usize) {
        let odds = Odds::new(&board).unwrap();
        let mut played = Simulation::empty(players);
        for seed in 0..3000 {
            let mut game = Game::new(&odds, players, seed).unwrap();
            game.seek(20_000);
            // Bumping can make a race endless, as where every game begins with the same ride.
            prop_assume!(game.is_over() || !board.rules.bump);
            let (winner, rounds) = (game.winner(), game.round());
            let turns = game.now.markers.iter().enumerate().map(|(seat, marker)| match marker.end {
                Some(_) => marker.last_round,
                None => rounds - u64::from(Some(seat) > winner),
            });
            played.record(player::Outcome { winner, rounds, total_turns: turns.sum() });
        }
        assert_agrees(&odds, &odds.opening(players).unwrap(), &played);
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
    let race = odds.best_race(&odds.opening(4).unwrap(), &Effort::default().scaled(0.01)).unwrap();
    assert!(
        race.estimate.is_some_and(|estimate| estimate.games > 1000 && estimate.win_error < 0.02)
    );
}
