use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::Odds;
use crate::base::text::joined;
use crate::board::arbitrary::{board, boards, boards_with_choices, seeded};
use crate::board::die::Die;
use crate::board::effects::QuizQuestion;
use crate::export::kit;

fn with(words: &str) -> crate::Result<Board> {
    format!("goal = 20\n[squares]\nmiss_turn = [3, 5, 7]\n[words]\n{words}").parse()
}

#[test]
fn a_phrase_takes_its_gaps_in_any_order_or_leaves_one_out() {
    let words = "land_on = '{action}: {squares}!'\nmiss_a_turn = 'espera'\nor = '{one} o {last}'\n\
        race = '¡Al ｛goal｝!'\nroll_a_die = ''\nPass-Stay = 'Justo.'";
    let board = with(words).unwrap();
    assert_eq!(board.voice().rules(&[]), ["¡Al 20!", "Justo.", "espera: 3, 5 o 7!"]);
    assert_eq!(board.english().caption(3).unwrap(), "miss a turn");
}

#[test]
fn what_fills_a_gap_is_not_read_for_gaps() {
    let board = board("blank");
    assert_eq!(board.voice().say(Phrase::Or, &[&"{last}", &"{"]), "{last} or {");
}

#[test]
fn a_line_that_would_print_wrongly_is_refused_with_its_cause() {
    for (line, cause) in [
        ("race = 'Hasta {meta}'", "leave `{start}` and `{goal}` in English"),
        ("race = 'Hasta {goal'", "no gap called `goal`"),
        ("start = '{salida}'", "remove the braces"),
        ("miss_turn = 'espera'", "did you mean `miss_turns`?"),
        ("salida = 'salida'", "translate only what is in quotes"),
        ("3 = 'Jabón'", "belong under `[labels]`"),
        ("language = 'Spanish'", "is not a language's code"),
        ("language = 'es-\"x'", "is not a language's code"),
        ("goal = 'meta'\nGOAL = 'fin'", "is given twice"),
    ] {
        let message = with(line).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_long_list_is_counted_as_the_programs_own_are() {
    let board = board("blank");
    for count in 0..20 {
        assert_eq!(board.english().list(0..count, Phrase::Or), list(0..count, "or"));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// With the phrases that are listed for it all replaced, a kit has no English left.
    #[test]
    fn every_printed_word_can_be_replaced(board in prop_oneof![boards(), boards_with_choices()]) {
        let mut board = board;
        board.name = "1".into();
        board.description = "2 ".repeat(board.goal as usize * 9);
        for label in board.labels.values_mut() {
            label.name = "3".into();
            label.text = "4".into();
        }
        for card in board.decks.values_mut().flatten().filter(|card| !card.text.is_empty()) {
            card.text = "5".into();
        }
        board.questions.fill(QuizQuestion { ask: "6".into(), answer: "7".into(), others: Vec::new() });
        board.words = Phrasebook::default();
        let odds = Odds::new(&board).unwrap();
        for phrase in kit::phrases(&odds).into_keys() {
            let gaps: String = phrase.gaps().map(|gap| format!(" {{{gap}}}")).collect();
            board.words.phrases.insert(phrase, format!("§{gaps}"));
        }
        let shown = kit::tests::shown(&kit::tests::kit_of(&board, Some("2x1")));
        // What is left is the names of its decks and dice, and the Zs of a snore.
        let names = board.decks.keys().cloned().chain(board.dice.iter().map(Die::label));
        let letters = |text: &str| {
            let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
            BTreeSet::from_iter(words.map(str::to_lowercase))
        };
        let own = letters(&format!("{} Z ", joined(names, " ")));
        prop_assert!(letters(&shown).is_subset(&own), "{}", shown);
    }
}
