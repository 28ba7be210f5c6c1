//! Each rule of a step with effects, and the files, sheets and typed words that they come from.

use super::*;
use crate::base::source::Source;
use crate::board::arbitrary::{board, odds};
use crate::board::file::draft::Draft;
use crate::board::file::key::Key;
use crate::board::file::questions::QuestionSheet;
use crate::board::rules::{self, State, Then};
use crate::markov::tests::assert_near;
use crate::{Odds, Question, Unit};

fn with(text: &str) -> Board {
    format!("goal = 30\n{text}").parse().unwrap()
}

/// Where each way of the face ends, and what follows.
fn ways(board: &Board, from: Square, face: Face) -> Vec<(Square, Then)> {
    let mut ways = Vec::new();
    let step = rules::step(board, State::on(from), face.into(), Ways::default());
    step.for_each_way(board, &mut |step| ways.push((step.to.square, step.then)));
    ways
}

#[test]
fn the_goose_has_its_published_chances() {
    let race = odds("goose").race(&[0, 0]).unwrap();
    let chances = [race.wins[0], race.wins[1], race.no_winner()];
    assert_eq!(
        chances.map(|chance| format!("{chance:.8}")),
        ["0.39362514", "0.37998531", "0.22638955"]
    );
}

#[test]
fn a_repeat_goes_on_and_turns_round_at_a_bounce() {
    let goose = board("goose");
    let rest = |from, face| ways(&goose, from, face)[0].0;
    assert_eq!([rest(2, 3), rest(1, 4), rest(57, 2)], [8, 13, 61]);
    // 60 bounces to 59, and goes back by 7. From 51, a hop of 8 bounces to its own square, then returns.
    assert_eq!([rest(60, 7), rest(51, 8)], [52, 51]);
    assert!(!rules::step(&goose, State::on(51), 8.into(), Ways::default()).moved);
}

#[test]
fn a_roll_has_a_quiz_and_then_one_action() {
    let board = with(
        "[jumps]\n2 = 10\n12 = 20\n[rules]\nquiz = 'both'\n[effects]\n\
         10 = { right = { by = 2, again = true }, wrong = { to = 5, miss = 2 } }\n20 = { by = 1 }",
    );
    let expected = [(20, Then::RollAgain), (5, Then::MissTurns(2)), (2, Then::EndTurn)];
    assert_eq!(ways(&board, 0, 2), expected);
}

#[test]
fn a_move_touches_the_end_of_each_leg() {
    let odds = Odds::new(&with(
        "[rules]\ndie = [3]\n[effects]\n3 = { repeat = true }\n6 = { to = 27, chance = '1/3' }",
    ))
    .unwrap();
    let chance = |square| {
        odds.chance(0, &Question { reach: vec![square], avoid: vec![9], within: Some(1) }).unwrap()
    };
    assert_eq!([3, 4, 6, 27].map(chance), [1.0, 0.0, 1.0, 1.0 / 3.0]);
}

#[test]
fn a_game_alone_is_never_held_but_the_last_one_left_is() {
    let odds = Odds::new(&with(
        "[rules]\ndie = [10]\n[effects]\n10 = { hold = true }\n[squares]\nlose = [5]",
    ))
    .unwrap();
    assert_eq!(odds.race(&[0]).unwrap().wins, [1.0]);
    assert_eq!(odds.race(&[0, 5]).unwrap().wins, [0.0, 0.0]);
    assert_eq!(odds.race(&[0, 0]).unwrap().wins, [1.0, 0.0]);
}

#[test]
fn right_is_read_exactly() {
    let text = |right| {
        format!("goal = 2\n[ladders]\n1 = 2\n[rules]\ndie = [1]\nquiz = 'ladders'\nright = {right}")
    };
    for right in ["0.1", "'1/10'", "'10%'"] {
        let odds = Odds::new(&text(right).parse().unwrap()).unwrap();
        assert_eq!(odds.exact_mean(0, Unit::Rolls).unwrap().to_string(), "19/10");
        assert_near(odds.mean(1, Unit::Rolls).unwrap(), 1.0, 1e-15);
    }
}

#[test]
fn each_fault_has_its_line_and_its_cause() {
    let cases = [
        ("[effects]\n30 = { by = 1 }", "is also the goal"),
        ("[jumps]\n3 = 9\n[effects]\n3 = { by = 1 }", "the start of a jump"),
        ("[squares]\nlose = [3]\n[effects]\n3 = { by = 1 }", "a `lose` square"),
        ("[effects]\n0 = { hold = true }", "cannot `hold`"),
        ("[effects]\n0 = { hold = [6] }", "cannot `hold`"),
        ("[effects]\n3 = { by = 1, repeat = true }", "different kinds"),
        ("[effects]\n3 = { to = 31 }", "off the board"),
        ("[effects]\n3 = { wrong = { to = -1 } }", "off the board"),
        ("[effects]\n3 = { to = 3 }", "this very square"),
        ("[effects]\n3 = { by = 0 }", "goes nowhere"),
        ("[effects]\n3 = { to = 5, by = 1 }", "both `to` and `by`"),
        ("[effects]\n3 = { miss = 1, again = true }", "both `again` and `miss`"),
        ("[effects]\n3 = { miss = 10 }", "from 1 to 9"),
        ("[effects]\n3 = {}", "does nothing"),
        ("[effects]\n3 = { right = { by = 1, chance = 0.5 } }", "no place in this action"),
        ("[effects]\n3 = { draw = 'fate' }", "no deck `fate`"),
        ("[decks]\nfate = []", "is empty"),
        ("[[decks.fate]]\ncopies = 0", "copies of a card"),
        ("[effects]\n3 = { by = 1, chance = 1.5 }", "not a chance"),
        ("[rules]\nright = 1", "above 0 and below 1"),
        ("[rules]\njumping = 'next-turn'\nquiz = 'both'", "a jump takes a turn"),
        ("[rules]\nmeet = 'swap'\nbump = true", "disagree"),
        ("[rules]\ndoubles = true", "one die that is a sum"),
        ("[rules]\ndie = '2d6'\npick = 2\none_die_from = 9", "no `pick`"),
        ("[rules]\ndie = '2d4'\nopening = { '3+6' = 9 }", "2d4 cannot make"),
        ("[rules]\ndie = '2d6'\none_die_from = 0\nopening = { '3+6' = 9 }", "one die is thrown"),
        (
            "[rules]\ndie = '2d6'\none_die_from = 9\n[effects]\n9 = { hold = [7] }",
            "cannot come up on 9",
        ),
        ("[[questions]]\nask = 'Why?'", "has no answer"),
    ];
    for (text, cause) in cases {
        let text = format!("goal = 30\n{text}");
        let said = text.parse::<Board>().unwrap_err().brief();
        assert!(said.contains(cause) && said.starts_with("line "), "{text}: {said}");
    }
}

#[test]
fn a_flag_replaces_both_keys_for_rivals_and_drops_the_rules_for_sums() {
    let mut draft =
        Draft::read(Source::new("b", "goal = 9\n[rules]\nmeet = 'swap'\nbump = true")).unwrap();
    draft.change(Key::Meet, "return");
    assert_eq!(draft.build().unwrap().rules.meet, crate::board::Meet::Return);
    let mut draft = board("goose doubles=on").draft();
    draft.change(Key::Die, "2d4");
    let rules = draft.build().unwrap().rules;
    assert!(rules.doubles && rules.opening.is_empty() && draft.doubts.len() == 1);
}

#[test]
fn a_die_may_still_have_the_name_of_a_later_rule() {
    assert_eq!(with("[dice]\nleft = 3\nright = 6\ndoubles = '2d6'").dice.len(), 3);
}

#[test]
fn an_action_reads_back_from_its_own_words_and_from_shorter_ones() {
    let board = with("");
    let english = board.english();
    for typed in ["to 9", "+3, again", "-2 miss 2", "Go back to 0.", "miss a turn", "stay"] {
        let act = Act::typed(typed).unwrap();
        assert_eq!(Act::typed(&english.act_or_stay(act)).unwrap(), act, "{typed}");
    }
    assert_eq!(english.act(Act::typed("back 2, miss").unwrap()), "go back 2 and miss a turn");
    assert!(["3", "on 1, back 2", "fly"].iter().all(|typed| Act::typed(typed).is_err()));
}

#[test]
fn a_sheet_gives_the_same_questions_however_it_was_saved() {
    let sheets = [
        "\"1,5 + 1?\",\"2,5\",3,4\nWhy?,Because",
        "Question,Answer,Wrong 1,Wrong 2\r\n\"1,5 + 1?\",\"2,5\",3,4\r\nWhy?,Because,,\r\n,,,\r\n",
        "sep=;\nFrage;Antwort;Falsch;Falsch\n1,5 + 1?;2,5;3;4\nWhy?;Because;;",
        "1,5 + 1?\t2,5\t3\t4\nWhy?\tBecause",
        "No.;Question;Right answer;Wrong answer;Wrong answer;Notes\n1;\"1,5 +\n1?\";2,5;3;4;hard\n2;Why?;Because",
        "Question;A;B;C;Correct\n1,5 + 1?;3;2,5;4;B\nWhy?;Because;;;A",
        "Quiz 3;;\nQuestion;Answer 1;Answer 2;Answer 3;Time;Correct answer\n1,5 + 1?;3;2,5;4;20;2\nWhy?;Because;;;20;1",
        "1;1,5 + 1?;2,5;3;4\n2;Why?;Because",
        "Q;A\n1,5 + 1?;2,5;3;2,5;4\nWhy?;Because",
    ];
    let question = |ask: &str, answer: &str, others: &[&str]| QuizQuestion {
        ask: ask.into(),
        answer: answer.into(),
        others: others.iter().map(|&other| other.into()).collect(),
    };
    let clean = [question("1,5 + 1?", "2,5", &["3", "4"]), question("Why?", "Because", &[])];
    let read =
        |sheet: &str| QuestionSheet::read(Source::new("q.csv", sheet)).map(|sheet| sheet.questions);
    for sheet in sheets {
        assert_eq!(read(sheet).unwrap(), clean, "{sheet}");
    }
    assert_eq!(read("Question 1: why?,Right angles\nHow?,So").unwrap().len(), 2);
    assert_eq!(
        read("a,b\nWhy?\n").unwrap_err().brief(),
        "line 2: the question `Why?` has no answer"
    );
    assert!(read("Question,Answer\n").unwrap_err().brief().contains("no questions"));
    assert!(read(&"a,b\n".repeat(2001)).unwrap_err().brief().contains("limit is 2,000"));
}

#[test]
fn a_sheet_that_may_be_misread_says_so() {
    let read = |sheet: &str| QuestionSheet::read(Source::new("q.csv", sheet));
    let doubts = [
        ("Question,Answer,Trick 1\nWhy?,So,No", "`Trick 1` is left out"),
        ("Kysymys,Vastaus\nMiksi?,Siksi", "`Kysymys` is taken for a question"),
        ("1,Why?,So", "only counts the rows"),
    ];
    for (sheet, doubt) in doubts {
        assert!(read(sheet).unwrap().doubt.unwrap().contains(doubt), "{sheet}");
    }
    let refusals = [
        ("Question,A,B,Correct\nWhy?,So,No,D", "`D` is not one of the choices"),
        (
            "Question,Option 1,Option 2,Correct\n1+1?,2,3,2",
            "the answer itself, or the number of its column",
        ),
    ];
    for (sheet, cause) in refusals {
        assert!(read(sheet).unwrap_err().brief().contains(cause), "{sheet}");
    }
    let sums = read("Question,Option 1,Option 2,Correct\n1+1?,2,3,2\n2+2?,4,5,4").unwrap();
    assert_eq!(sums.questions[0].answer, "2");
    assert_eq!(
        read("Question,Answer,Wrong 1,Wrong 2\n1+1?,2,5,7").unwrap().questions[0].answer,
        "2"
    );
}

#[test]
fn every_answer_of_the_times_tables_is_right_and_no_other_is() {
    for QuizQuestion { ask, answer, others } in board("tables").questions {
        let factors =
            ask.trim_end_matches('?').split(' ').filter_map(|word| word.parse::<u32>().ok());
        assert_eq!(factors.product::<u32>().to_string(), answer);
        assert_eq!(others.len(), 2, "{ask}");
    }
}

#[test]
fn a_change_to_one_card_keeps_the_comments_of_the_rest() {
    let old = "goal = 9\n\n[effects]\n3 = { draw = 'fate' } # here\n\n# good\n[[decks.fate]]\nby = 1 # one\n\n\
               # bad\n[[decks.fate]]\nby = -1\n\n# first\n[[questions]]\nask = 'A?'\nanswer = 1\n";
    let old = Source::new("b", old);
    let changed = Draft::read(old.clone()).unwrap().build().unwrap().edited(|draft| {
        draft.decks.get_mut("fate").unwrap()[1].value.copies = 2;
        draft.set_effect(5, Some(Effect::Repeat));
    });
    let new = changed.unwrap().patched(&old).text;
    for kept in [
        "'fate' } # here\n5 = { repeat = true }",
        "# good\n[[decks.fate]]\nby = 1 # one",
        "# bad",
        "# first\n[[q",
    ] {
        assert!(new.contains(kept), "{new}");
    }
}
