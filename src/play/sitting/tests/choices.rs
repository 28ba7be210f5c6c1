//! Games with choices, played without a screen.

use proptest::prelude::*;

use super::*;
use crate::Unit;
use crate::base::source::Source;
use crate::board::Meet;
use crate::board::arbitrary::{board, boards_with_choices, seeded};
use crate::board::model::Offer;
use crate::board::odds::advice::{Adviser, Measure};
use crate::board::odds::check::Checked;
use crate::board::{Board, Face};
use crate::markov::Effort;
use crate::markov::tests::assert_near;
use crate::play::game::bot::Level;
use crate::play::game::verdict::Verdict;
use crate::play::store::save;

fn open(board: &Board) -> OpenBoard {
    OpenBoard::new(&Checked::new(board.draft()).unwrap(), None).unwrap()
}

/// `None` is a person. Nothing is kept, so its home is never made.
fn sitting(board: &OpenBoard, levels: &[Option<Level>], seed: u64) -> Sitting {
    let player = |(seat, level): (usize, &Option<Level>)| Player {
        level: level.unwrap_or_default(),
        ..Player::new(seat, "", level.is_some())
    };
    let game = board.game(levels.iter().enumerate().map(player).collect(), seed);
    Sitting::new(Home::at(Path::new("unused")), board.clone(), game, Beginning::Fresh)
}

fn played(board: &OpenBoard, levels: &[Option<Level>], seed: u64) -> Game {
    let mut sitting = sitting(board, levels, seed);
    sitting.skip(300);
    sitting.game
}

fn reloaded(game: &Game) -> Game {
    save::load(&Source::new("save", save::text(game).unwrap())).unwrap().1
}

#[test]
fn on_duel_an_expert_beats_a_normal_bot_and_that_beats_an_easy_one() {
    let duel = open(&board("duel"));
    for (better, worse) in [(Level::Expert, Level::Normal), (Level::Normal, Level::Easy)] {
        let wins = |&seed: &u64| {
            let seat = seed as usize % 2;
            let levels = [0, 1].map(|other| Some(if other == seat { better } else { worse }));
            played(&duel, &levels, seed).winner() == Some(seat)
        };
        let won = (0..1000).filter(wins).count();
        println!("{better:?} beats {worse:?} in {won} of 1000");
        assert!(won >= 600, "{better:?} won {won}");
    }
}

#[test]
fn a_person_chooses_a_die_and_then_a_face_and_can_take_either_back() {
    let mut sitting = sitting(&open(&board("blank dice=3|6 pick=2")), &[None], 1);
    sitting.game.give(&[2, 5]).unwrap();
    assert_eq!((sitting.roll(), sitting.asking()), (None, Some(Offer::Dice)));
    assert!(sitting.choose(2).is_err() && sitting.choose(1).is_ok());
    assert_eq!((sitting.roll(), sitting.asking()), (None, Some(Offer::Faces(vec![2, 5]))));
    assert!(reloaded(&sitting.game).is_thrown && reloaded(&sitting.game).die_in_hand() == Some(1));
    sitting.choose(1).unwrap();
    let made = sitting.roll().unwrap();
    assert_eq!(sitting.game.tell(&made), "Player 1 rolled 2 and 5 on d6, took 5: 0 → 5");
    sitting.undo();
    assert_eq!(sitting.asking(), Some(Offer::Faces(vec![2, 5])));
    sitting.undo();
    assert_eq!(sitting.asking(), Some(Offer::Dice));
    sitting.redo();
    assert_eq!(sitting.game.squares(), [5]);
    for _ in 0..2 {
        sitting.undo();
    }
    sitting.choose(0).unwrap();
    sitting.redo();
    assert_eq!(sitting.game.now.steps, 0, "another choice ends the redos");
}

#[test]
fn commands_give_events_and_one_that_is_refused_changes_nothing() {
    let mut sitting = sitting(&open(&board("blank dice=3|6")), &[None], 1);
    sitting.game.real_dice = RealDice::ForEveryone;
    let mut told = |command| {
        let before = save::text(&sitting.game).unwrap();
        let Ok(events) = sitting.apply(command) else {
            assert_eq!(save::text(&sitting.game).unwrap(), before);
            return "refused".into();
        };
        let name = |event| format!("{event:?}").split(' ').next().unwrap().to_owned();
        Vec::from_iter(events.into_iter().map(name)).join(" ")
    };
    let evening = [
        (Command::Throw([2].map(Into::into).into()), "refused"),
        (Command::Choose(2), "refused"),
        (Command::Roll, "StoppedShort"),
        (Command::Choose(0), "Chose StoppedShort"),
        (Command::Choose(0), "refused"),
        (Command::Throw([6].map(Into::into).into()), "refused"),
        (Command::Throw([1, 2].map(Into::into).into()), "refused"),
        (Command::Throw([2].map(Into::into).into()), "Moved"),
        (Command::PlayOn, "refused"),
        (Command::Undo, "Jumped"),
        (Command::Rematch, "Began"),
    ];
    for (index, (command, events)) in evening.into_iter().enumerate() {
        assert_eq!(told(command), events, "{index}");
    }
}

#[test]
fn nobody_is_asked_where_the_options_do_the_same() {
    let cases: [(&str, &[Face]); 3] = [
        ("blank pick=2", &[4, 4]),
        ("blank goal=3 pick=2", &[5, 6]),
        ("blank goal=2 overshoot=win dice=2,3|4,5", &[]),
    ];
    for (description, faces) in cases {
        let mut sitting = sitting(&open(&board(description)), &[None], 1);
        sitting.game.give(faces).unwrap();
        assert!(sitting.roll().is_some(), "{description}");
    }
}

#[test]
fn with_real_dice_the_die_is_chosen_before_its_face_is_typed() {
    let mut sitting = sitting(&open(&board("blank dice=3|6")), &[None, Some(Level::Normal)], 1);
    sitting.game.real_dice = RealDice::ForEveryone;
    assert!(!sitting.takes_faces() && sitting.choose(1).is_ok() && sitting.takes_faces());
    sitting.game.give(&[6]).unwrap();
    sitting.roll().unwrap();
    assert!(sitting.is_bots_turn() && sitting.roll().is_none() && sitting.takes_faces());
    sitting.undo();
    sitting.undo();
    sitting.choose(0).unwrap();
    assert!(sitting.game.needs_face(), "a d3 cannot show the 6 again");
}

#[test]
fn a_normal_bot_goes_furthest_and_shuns_going_out() {
    let cases: [(&str, &[Face], u32); 3] = [
        ("blank pick=2 add=2:9", &[2, 6], 9),
        ("blank pick=2 lose=6", &[6, 1], 1),
        ("blank pick=2 add=5:1 jumping=next-turn", &[5, 3], 3),
    ];
    for (description, faces, square) in cases {
        let mut sitting = sitting(&open(&board(description)), &[Some(Level::Normal)], 1);
        sitting.game.give(faces).unwrap();
        assert_eq!(sitting.roll().unwrap().step.to.square, square);
    }
}

#[test]
fn a_save_with_a_choice_too_many_or_unknown_is_damaged() {
    let game = played(&open(&board("duel")), &[Some(Level::Easy)], 1);
    let text = save::text(&game).unwrap();
    for extra in ["4", "1111"] {
        let damaged = text.replace("choices = \"", &format!("choices = \"{extra}"));
        assert!(
            save::load(&Source::new("save", damaged))
                .is_err_and(|error| error.to_string().contains("damaged"))
        );
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn games_played_by_the_plan_agree_with_the_chain(board in boards_with_choices()) {
        let open = open(&board);
        let length = open.odds.length(board.start, Unit::Rolls).unwrap();
        let rolls = |seed| {
            let mut sitting = sitting(&open, &[None], seed);
            sitting.skip(u64::MAX);
            sitting.game.now.steps as f64
        };
        let mean = (0..500).map(rolls).sum::<f64>() / 500.0;
        prop_assert!((mean - length.mean).abs() <= 4.5 * (length.variance / 500.0).sqrt() + 0.01);
    }

    #[test]
    fn luck_and_skill_add_up_and_a_save_replays_every_choice(board in boards_with_choices(), players in 1..=4_usize, seed in 0..99_u64) {
        let open = open(&board);
        let levels = [Level::Easy, Level::Expert, Level::Normal, Level::Easy].map(Some);
        let game = played(&open, &levels[..players], seed);
        prop_assert_eq!(&reloaded(&game).now, &game.now);
        let verdict = Verdict::of(&open.odds, &game, &Effort::default()).unwrap();
        let mut turns = vec![0.0; players];
        game.retrace(|made, _| turns[made.seat] += f64::from(made.step.then.turns()));
        for (seat, account) in verdict.accounts.iter().enumerate().filter(|_| game.is_over()) {
            let state = game.model.id(game.now.lineup.markers[seat].state);
            let to_come = open.odds.means(Unit::Turns)[state] + 1000.0 * (1.0 - open.odds.win(state));
            let result = match verdict.measure {
                Measure::Chance => f64::from(game.winner() == Some(seat)),
                Measure::Turns => -(turns[seat] + to_come),
            };
            assert_near(account.start + account.luck + account.skill + account.answers + account.rivals, result, 1e-5);
        }
        let expert = verdict.accounts.get(1).filter(|_| verdict.measure == Measure::Chance);
        prop_assert!(expert.is_none_or(|expert| expert.best == expert.choices && expert.skill > -1e-7));
    }

    #[test]
    fn the_plans_die_is_worth_the_chance_before_it_in_any_position(board in boards_with_choices(), seed in 0..99_u64) {
        let open = open(&board);
        let mut sitting = sitting(&open, &[Some(Level::Easy); 2], seed);
        for _ in 0..20 {
            if sitting.game.is_over() { break; }
            let lineup = &sitting.game.now.lineup;
            let adviser = Adviser::new(&open.odds, lineup, &Effort::default().scaled(0.01));
            // The plan's turns are those of a marker that is never held or turned back.
            if adviser.measure == Measure::Turns && (board.has_holds() || board.rules.meet == Meet::Return) { break; }
            let advice = adviser.advise(lineup, &Offer::Dice).unwrap();
            assert_near(advice.worth(advice.planned), adviser.standings(lineup).unwrap()[lineup.mover], 1e-6);
            sitting.roll();
        }
    }
}
