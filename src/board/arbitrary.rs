//! Boards for tests: described in a line, or made at random with every rule.

use dashu_ratio::RBig;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::colours::Part;
use super::effects::{Act, Card, Effect, QuizQuestion};
use super::file::draft::Draft;
use super::file::key::Key;
use super::file::value::Value;
use super::label::LabelPart;
use super::{Board, Jump, Special};
use crate::Odds;
use crate::base::named::Named;
use crate::base::word::At;

/// A built-in board with changes, as in `classic overshoot=bounce add=2:15 dice=3|6`.
pub fn board(description: &str) -> Board {
    let mut words = description.split_whitespace();
    let base = Board::built_in(words.next().unwrap()).unwrap();
    let edited = base.edited(|draft| {
        for (name, value) in words.filter_map(|word| word.split_once('=')) {
            match name {
                "add" => draft.add_listed(value),
                "remove" => draft.remove_listed(value),
                "dice" => draft.change(Key::Dice, &value.replace('|', " or ")),
                _ => draft.change(Key::named(name).unwrap(), value),
            }
        }
    });
    edited.unwrap()
}

pub fn odds(description: &str) -> Odds {
    Odds::new(&board(description)).unwrap()
}

/// The same `cases` cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn is_short(board: &Board) -> bool {
    Odds::new(board).is_ok_and(|odds| odds.longest(crate::Unit::Rolls) < 300.0)
}

/// Small boards that can be won in a few hundred rolls, and mix all the rules.
pub fn boards() -> impl Strategy<Value = Board> {
    prop_oneof![plain_boards(), boards_with_effects()]
}

/// Those of them that have effects, cards, questions and the rules that go with them.
pub fn boards_with_effects() -> impl Strategy<Value = Board> {
    let rules = (
        select(&["share", "bump", "swap", "return"][..]),
        select(&["none", "ladders", "snakes", "both"][..]),
        select(&["0.75", "1/3"][..]),
        any::<[bool; 5]>(),
    );
    let act = || {
        let typed =
            ["on 2", "back 3", "to 0", "to 5", "on 9, again", "back 1, miss 2", "miss 1", "again"];
        select(typed.map(|text| Act::typed(text).unwrap()).to_vec())
    };
    let effects = prop::collection::vec((0..25_u32, 0..8_u8, act(), act()), 1..7);
    (plain_boards(), rules, effects).prop_filter_map(
        "a board with effects",
        |(board, rules, effects)| {
            let (meet, quiz, right, [is_sum, doubles, one_die, opens, has_questions]) = rules;
            let mut changes: Vec<(Key, String)> = vec![
                (Key::Meet, meet.into()),
                (Key::Quiz, quiz.into()),
                (Key::Right, right.into()),
            ];
            if is_sum {
                changes.extend([
                    (Key::Enter, "any".into()),
                    (Key::Again, "none".into()),
                    (Key::Die, "2d3".into()),
                ]);
                changes.extend(doubles.then(|| (Key::Doubles, "on".into())));
                changes.extend(one_die.then(|| (Key::OneDieFrom, (board.goal - 2).to_string())));
                changes.extend(
                    opens.then(|| (Key::Opening, format!("1+3:{0},1+1:{0}", board.goal - 1))),
                );
            }
            // A change that this board cannot take is left out.
            let edited =
                |board: Board, edit: &dyn Fn(&mut Draft)| board.edited(edit).unwrap_or(board);
            let mut board = board;
            for (key, text) in changes {
                board = edited(board, &|draft| draft.change(key, &text));
            }
            for (place, kind, one, other) in effects {
                let square = board.first + place % board.size() as u32;
                let effect = match kind {
                    0 => Effect::Act { act: one, chance: RBig::ONE },
                    1 => Effect::Act { act: one, chance: RBig::from(2) / RBig::from(7) },
                    2 => Effect::Draw("a deck".into()),
                    3 => Effect::Ask { right: one, wrong: other },
                    4 | 5 => Effect::Repeat,
                    6 => Effect::Needs(vec![*board.die_on(square, 0).faces.last().unwrap()]),
                    _ => Effect::Holds,
                };
                let card = |(act, copies)| {
                    At::nowhere(Card { text: "A \"card\" <&>".into(), act, copies })
                };
                board = edited(board, &|draft| {
                    if kind == 2 {
                        draft.decks.insert(
                            "a deck".into(),
                            [(one, 1), (other, 3), (Act::default(), 2)].map(card).into(),
                        );
                    }
                    draft.set_effect(square, Some(effect.clone()));
                });
            }
            let question = |number: usize| QuizQuestion {
                ask: format!("Is '{number}' # one?"),
                answer: "Yes".into(),
                others: Vec::from_iter((0..number).map(|other| other.to_string())),
            };
            board = edited(board, &|draft| {
                draft.questions = (0..3).filter(|_| has_questions).map(question).collect()
            });
            is_short(&board).then_some(board)
        },
    )
}

fn plain_boards() -> impl Strategy<Value = Board> {
    let dice = select(
        &[
            ("6", "none", "6"),
            ("4", "1,2,3,0.5", "1,4"),
            ("2d3", "none", "6"),
            ("-1,2,0,3,3", "none", "0,3"),
            ("-1,1", "1/3,2/3", "1"),
            ("2,4,5", "none", "2"),
        ][..],
    );
    let choices = (
        select(&["stay", "win", "bounce"][..]),
        select(&["chain", "once", "next-turn"][..]),
        select(&["play", "forfeit", "restart"][..]),
    );
    let jumps = prop::collection::btree_map(0..24_u32, 0..25_u32, 0..7);
    let specials = prop::collection::vec(
        (0..24_u32, select(&[Special::MissTurn, Special::RollAgain, Special::Lose][..])),
        0..4,
    );
    let beyond = (select(&[0, 0, 1, 3][..]), select(&[1, 1, 2, 9][..]));
    let parts = (
        (0..3_u32, 0..3_u32, 5..25_u32),
        dice,
        choices,
        any::<[bool; 3]>(),
        jumps,
        specials,
        beyond,
    );
    parts.prop_filter_map(
        "a board that can be won",
        |(
            (first, start, steps),
            (die, weights, lucky),
            (overshoot, jumping, third),
            [again, enter, bump],
            jumps,
            specials,
            (beyond, misses),
        )| {
            let built = board("blank").edited(|draft| {
                let numbers = [
                    (Key::First, first),
                    (Key::Start, first + start),
                    (Key::Goal, first + steps - beyond),
                    (Key::Last, first + steps),
                ];
                for (key, number) in numbers {
                    draft.change(key, &number.to_string());
                }
                let words = [
                    (Key::Die, die),
                    (Key::Weights, weights),
                    (Key::Overshoot, overshoot),
                    (Key::Jumping, jumping),
                    (Key::ThirdAgain, third),
                    (Key::Again, if again { lucky } else { "none" }),
                    (Key::Enter, if enter { lucky } else { "any" }),
                    (Key::Bump, if bump { "yes" } else { "no" }),
                ];
                for (key, word) in words {
                    draft.change(key, word);
                }
                for (&from, &to) in
                    jumps.iter().filter(|&(&from, &to)| from < steps && from != to % (steps + 1))
                {
                    draft.add_jump(Jump { from: first + from, to: first + to % (steps + 1) });
                }
                for (square, special) in specials
                    .into_iter()
                    .filter(|(square, _)| *square < steps && !jumps.contains_key(square))
                {
                    match special {
                        Special::MissTurn => draft.set_misses(first + square, misses),
                        _ => draft.set_special(first + square, Some(special)),
                    }
                    let parts = ["A \"name\" <&>", "Its text, with # and é.", "🧼", "light blue"];
                    for (part, words) in LabelPart::all().zip(parts).take(misses.into()) {
                        draft.set_label(first + square, part, words).unwrap();
                    }
                }
                if misses > 1 {
                    let [start, salida] = ["start", "«salida»"].map(|it| At::nowhere(it.into()));
                    draft.words.set(&start, &salida).unwrap();
                    draft
                        .colours
                        .set(Part::Snakes, &Value::of_flag("snakes", "red, #0a0"))
                        .unwrap();
                    draft.change(Key::TurnSeconds, &misses.to_string());
                }
            });
            built.ok().filter(is_short)
        },
    )
}

/// The same, with a choice of dice or of faces, or both.
pub fn boards_with_choices() -> impl Strategy<Value = Board> {
    let others =
        select(vec![vec![], vec!["3"], vec!["0,5"], vec!["2d2", "-1,4"], vec!["0,", "1,"]]);
    (boards(), others, 1..=3_usize).prop_filter_map(
        "a board with choices",
        |(board, others, pick)| {
            let board = board.edited(|draft| {
                let mut dice = draft.written_dice();
                dice[0].name = Some(At::nowhere("Own".into()));
                draft.change(Key::Dice, &others.join(" or "));
                dice.extend(draft.dice.iter().flat_map(|others| others.value.clone()));
                if dice.len() > 1 {
                    draft.dice = Some(At::nowhere(dice));
                }
                draft.change(Key::Pick, &pick.to_string());
            });
            board.ok().filter(|board| board.has_choices() && is_short(board))
        },
    )
}
