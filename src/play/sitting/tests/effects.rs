//! Questions, cards and rivals, played through the sitting's commands.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::base::source::Source;
use crate::board::Board;
use crate::board::arbitrary::{boards_with_effects, seeded};
use crate::board::die::Rolled;
use crate::board::odds::race::Precision;
use crate::markov::Effort;
use crate::play::game::quiz::Score;
use crate::play::game::verdict::Verdict;
use crate::play::store::save;

const QUIZ: &str = "goal = 90\n[ladders]\n1 = 5\n[rules]\ndie = [1]\nquiz = 'ladders'\n[effects]\n\
    5 = { right = { by = 1 } }\n\
    [[questions]]\nask = 'A?'\nanswer = 'a'\nothers = ['x', 'y']\n[[questions]]\nask = 'B?'\nanswer = 'b'\n\
    [[questions]]\nask = 'C?'\nanswer = 'c'";

/// Nobody is a bot.
fn people_on(board: &Board, players: usize, seed: u64) -> (Sitting, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let board = OpenBoard::new(&Checked::new(board.draft()).unwrap(), None).unwrap();
    let game = board.game((0..players).map(|seat| Player::new(seat, "", false)).collect(), seed);
    (Sitting::new(Home::at(folder.path()), board, game, Beginning::Fresh), folder)
}

fn asked(sitting: &Sitting) -> String {
    sitting.question().unwrap().question.unwrap().ask.clone()
}

fn reloaded(game: &Game) -> Game {
    save::load(&Source::new("save", save::text(game).unwrap())).unwrap().1
}

#[test]
fn a_question_stops_the_piece_and_comes_back_after_an_undo_or_a_save() {
    let (mut sitting, _folder) = people_on(&QUIZ.parse().unwrap(), 1, 3);
    assert!(sitting.apply(Command::Answer(0)).is_err());
    sitting.apply(Command::Roll).unwrap();
    let first = asked(&sitting);
    assert!(sitting.apply(Command::Answer(3)).is_err());
    sitting.apply(Command::Roll).unwrap();
    assert_eq!((sitting.game.now.steps, asked(&sitting)), (0, first.clone()));
    sitting.apply(Command::Answer(0)).unwrap();
    let second = asked(&sitting);
    let open = reloaded(&sitting.game);
    assert_eq!(
        open.asked().map(|asked| (asked.made.step.to.square, &asked.question.unwrap().ask)),
        Some((5, &second))
    );
    sitting.apply(Command::Answer(1)).unwrap();
    let marks = sitting.game.marks();
    assert_eq!((marks.scores[0], &marks.missed[0].0.ask), (Score { right: 1, asked: 2 }, &second));
    sitting.apply(Command::Undo).unwrap();
    assert_eq!(sitting.game.marks().scores[0], Score::default());
    sitting.apply(Command::Roll).unwrap();
    assert_eq!(asked(&sitting), first);
}

#[test]
fn no_question_comes_twice_until_all_have_been_asked() {
    let (sitting, _folder) = people_on(&board("tables"), 1, 3);
    let count = sitting.game.board().questions.len() as u64;
    let round = |round| {
        Vec::from_iter(
            (0..count).map(|number| &sitting.game.question(round * count + number).unwrap().ask),
        )
    };
    assert_eq!(BTreeSet::from_iter(round(1)).len() as u64, count);
    assert_ne!(round(0), round(1));
}

#[test]
fn a_seed_gives_the_same_cards_answers_and_dice_in_every_release() {
    let told = |name| {
        let mut game = Game::new(&crate::board::arbitrary::odds(name), 2, 7).unwrap();
        Vec::from_iter(std::iter::from_fn(|| game.roll()).take(14)).join("\n")
    };
    insta::assert_snapshot!(["treasure", "tables", "goose doubles=on"].map(told).join("\n\n"));
}

#[test]
fn real_dice_are_asked_for_one_by_one_where_a_rule_needs_them() {
    let (mut sitting, _folder) = people_on(&board("goose"), 1, 3);
    sitting.game.real_dice = RealDice::ForEveryone;
    assert_eq!(sitting.game.real_dice_asked().1, 2);
    assert!(sitting.apply(Command::Throw(vec![9.into()])).is_err());
    sitting.apply(Command::Throw(vec![Rolled::of_dice(vec![6, 3])])).unwrap();
    assert_eq!((sitting.game.squares(), sitting.game.real_dice_asked().1), (vec![26], 2));
    sitting.apply(Command::Throw(vec![7.into()])).unwrap();
    assert_eq!(reloaded(&sitting.game).squares(), [33]);
}

#[test]
fn rivals_are_swapped_turned_back_held_and_freed() {
    let cases: [(&str, &[i32], &str, [u32; 2]); 4] = [
        ("blank meet=swap", &[5, 2, 1, 4], "swaps Player 1 to 2", [2, 6]),
        ("blank meet=return", &[5, 2, 1, 4], "a rival is there, so back to 2", [6, 2]),
        ("goose opening=none start=20", &[11, 4, 7], "frees Player 1, is held", [31, 31]),
        ("goose opening=none start=28", &[3, 12, 12], "is held", [31, 52]),
    ];
    for (description, faces, told, squares) in cases {
        let (mut sitting, _folder) = people_on(&board(description), 2, 3);
        sitting.game.give(faces).unwrap();
        sitting.apply(Command::Skip(faces.len() as u64)).unwrap();
        let game = &sitting.game;
        let story = game.tell(&game.history(0).last().unwrap());
        assert!(story.contains(told) && game.squares() == squares, "{story}");
        assert_eq!(game.is_over(), squares[1] == 52);
        assert!(
            !game.is_over()
                || (game.winner().is_none() && game.now.standings() == [(1, 0), (1, 1)])
        );
    }
}

/// People answer by their own throws of chance, as often right as the figures assume.
fn play_out(sitting: &mut Sitting, seed: u64) {
    let right = sitting.game.board().rules.right.to_f64().value();
    let mut next = crate::base::random::words(seed, 99, 0);
    while !sitting.game.is_over() && sitting.game.now.steps < 5000 {
        let is_wrong = next() as f64 >= right * u64::MAX as f64;
        let command = if sitting.question().is_some() {
            Command::Answer(is_wrong.into())
        } else {
            Command::Roll
        };
        sitting.apply(command).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn games_through_the_sitting_agree_with_the_chain_and_the_joint_chain(board in boards_with_effects(), players in 1..=3_usize) {
        let (mut sitting, _folder) = people_on(&board, players, 0);
        let odds = sitting.board.odds.clone();
        let race = odds.game_of(players, Precision::Exact, &Effort::default()).unwrap().race();
        prop_assume!(race.as_ref().is_ok_and(|race| race.mean_rounds < 100.0));
        let race = race.unwrap();
        let mut played = crate::Simulation::empty(players);
        for seed in 0..1500 {
            sitting.game = sitting.board.game(sitting.game.players.clone(), seed);
            play_out(&mut sitting, seed);
            let (winner, rounds) = (sitting.game.winner(), sitting.game.round());
            played.record(crate::board::simulate::Outcome { winner, rounds, total_turns: 0 });
        }
        for (share, chance) in played.win_shares().into_iter().zip(race.wins) {
            prop_assert!((share - chance).abs() <= 5.0 * played.error_of(chance) + 0.002, "{share} {chance}");
        }
        let error = played.standard_error().unwrap();
        prop_assert!((played.mean().unwrap() - race.mean_rounds).abs() <= 5.0 * error + 0.01);

        prop_assert_eq!(&reloaded(&sitting.game).now, &sitting.game.now);
        // Luck, answers and rivals add up to the game's result.
        let verdict = Verdict::of(&odds, &sitting.game, &Effort::default()).unwrap();
        for (seat, account) in verdict.accounts.iter().enumerate().filter(|_| players > 1) {
            let end = account.start + account.luck + account.answers + account.rivals;
            prop_assert!((end - f64::from(sitting.game.winner() == Some(seat))).abs() < 1e-6);
        }
    }
}

#[test]
fn an_answer_counts_for_what_it_saved_against_the_assumed_chance() {
    let text = "goal = 9\n[ladders]\n1 = 9\n[rules]\ndie = [1]\nquiz = 'ladders'";
    let (mut sitting, _folder) = people_on(&text.parse().unwrap(), 1, 0);
    sitting.apply(Command::Roll).unwrap();
    sitting.apply(Command::Answer(0)).unwrap();
    let verdict = Verdict::of(&sitting.board.odds, &sitting.game, &Effort::default()).unwrap();
    // A wrong answer costs 8 turns, and was expected a quarter of the time.
    assert_eq!((verdict.accounts[0].answers, verdict.accounts[0].luck), (2.0, 0.0));
}
