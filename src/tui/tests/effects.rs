//! Questions, cards and dice on screen, and their forms in set-up and the editor.

use super::*;
use crate::board::effects::Effect;
use crate::play::game::dice::RealDice;
use crate::play::sitting::{Command, Seating};

fn parsed(text: &str) -> Board {
    text.parse().unwrap()
}

/// Where `text` begins.
fn place_of(screen: &str, text: &str) -> Position {
    let (row, line) = screen.lines().enumerate().find(|(_, line)| line.contains(text)).unwrap();
    Position::new(line[..line.find(text).unwrap()].chars().count() as u16, row as u16)
}

#[test]
fn a_choice_is_picked_by_number_or_mouse_and_the_end_has_the_score() {
    let board = parsed(
        "goal = 9\n[ladders]\n1 = 5\n2 = 9\n[rules]\nquiz = 'ladders'\n\
         [[questions]]\nask = 'What is 7 × 8?'\nanswer = 'fifty-six'\nothers = ['sixty']",
    );
    let mut bench = Bench::with(&board, 1, &[1, 1]);
    let screen = bench.press(" ");
    assert_snapshot!("question", screen);
    let key = if screen.contains("[1] sixty") { "1" } else { "2" };
    assert_shows(&bench.press(key), "Not sixty. The answer is: fifty-six");
    let screen = bench.press(" ");
    assert_shows(&bench.click(place_of(&screen, "] fifty-six")), "Right answers: Ada 1 of 2.");
    assert_shows(&bench.press(" "), "fifty-six (missed by Ada)");
    assert_shows(&bench.press(" "), "their own, against 75% right.");
}

#[test]
fn an_open_question_shows_its_answer_on_a_key_and_the_players_judge() {
    let rules = "goal = 30\n[snakes]\n4 = 1\n[rules]\nquiz = 'snakes'\n";
    let mut bench = Bench::with(
        &parsed(&format!("{rules}[[questions]]\nask = 'Why?'\nanswer = 'Because'")),
        1,
        &[4],
    );
    let screen = bench.press(" ");
    assert!(screen.contains("to escape the snake") && !screen.contains("Because"), "{screen}");
    assert_shows(&bench.press(" "), "The answer: Because");
    bench.press("n");
    assert_eq!(bench.game().squares(), [1]);
    let mut bench = Bench::with(&parsed(rules), 1, &[4]);
    assert_shows(&bench.press(" "), "a question of your own");
    bench.press("y");
    assert_eq!(bench.game().squares(), [4]);
}

#[test]
fn every_choice_of_a_long_question_can_be_seen() {
    let long = |start: &str| format!("'{start}{}'", " word".repeat(18));
    let others = Vec::from_iter((1..9).map(|number| long(&format!("No{number}")))).join(",");
    let board = format!(
        "goal = 30\n[ladders]\n1 = 9\n[rules]\nquiz = 'ladders'\n[[questions]]\nask = '{}'\nanswer = {}\nothers = [{others}]",
        "Why ".repeat(70),
        long("Yes")
    );
    let mut bench = Bench::with(&parsed(&board), 1, &[1]);
    bench.press(" ");
    bench.size = (60, 18);
    assert_shows(&bench.screen(), "arrows show more");
    for key in 1..=9 {
        assert_shows(&bench.press("↓"), &format!("[{key}] "));
    }
}

#[test]
fn a_card_is_turned_over_while_the_piece_waits() {
    let board = parsed(
        "goal = 30\n[effects]\n1 = { draw = 'fate' }\n[[decks.fate]]\ntext = 'A tailwind.'\nby = 3",
    );
    let mut bench = Bench::with(&board, 1, &[1]);
    bench.app.context.speed = Speed::Normal;
    bench.press(" ");
    bench.wait(900);
    let screen = bench.screen();
    assert!(screen.contains("▒▒▒") && !screen.contains("tailwind"), "{screen}");
    bench.wait(800);
    let screen = bench.screen();
    assert!(screen.contains("A tailwind. Go forward 3.") && screen.contains("on 0"), "{screen}");
    bench.wait(9000);
    assert_shows(&bench.screen(), "on 4");
}

#[test]
fn the_inspector_gives_each_way_its_chance() {
    let mut bench = Bench::new("treasure", 1, &[]);
    bench.size = (120, 36);
    assert_shows(&bench.press("→"), "0 → 2, a card");
    let screen = bench.press("↑→");
    for words in
        ["you take a card", " 1 in 7 Go forward 5. A dolphin", "1 in 14 Go forward 4. A shark"]
    {
        assert_shows(&screen, words);
    }
}

fn with_real_dice(description: &str) -> Bench {
    let mut bench = Bench::new(description, 1, &[]);
    let play = &mut bench.app.screens.play;
    let seating = Seating { real_dice: RealDice::ForEveryone, ..play.sitting.seating() };
    play.order(Command::Begin(play.sitting.board().clone(), seating), &mut bench.app.context);
    bench
}

#[test]
fn a_real_sum_is_typed_as_its_total_or_its_dice() {
    let mut bench = with_real_dice("goose");
    assert_shows(&bench.press("6"), "2nd die");
    for (keys, square) in [("+3", 26), ("34", 33)] {
        bench.press(keys);
        assert_eq!(bench.game().squares(), [square], "{keys}");
    }
    let mut bench = with_real_dice("blank die=2d6");
    for (keys, square) in [("7", 7), ("1+1", 9), ("2\n", 11), ("10", 21)] {
        bench.press(keys);
        assert_eq!(bench.game().squares(), [square], "{keys}");
    }
    assert_shows(&bench.press("23"), "Type the total, or each die with + between.");
}

#[test]
fn set_up_makes_a_quiz_from_a_sheet_and_says_when_nobody_may_win() {
    let mut bench = Bench::new("goose", 2, &[]);
    let sheet = bench.home.path().join("q.csv");
    std::fs::write(&sheet, "Why?,Because").unwrap();
    assert_shows(&bench.press("n"), "Nobody wins 23% of games.");
    bench.size = (80, 40);
    let row = place_of(&bench.screen(), "questions");
    bench.click(row);
    bench.click(row);
    assert_shows(&bench.press(&format!("{}\n", sheet.display())), "If 75% of answers are right.");
    bench.press("\n");
    assert_eq!((bench.game().board().questions.len(), bench.game().board().asks()), (1, true));
    let kept = bench.app.context.home.load_settings().unwrap().setup.unwrap().questions;
    assert_eq!(kept, Some(sheet));
}

#[test]
fn the_editor_makes_every_effect_a_card_and_a_question() {
    let mut bench = Bench::new("blank", 2, &[]);
    let keys = [
        "ee→↓ to 9, again\n↓ 1/3\n\x1b",
        "→e→→\x1bc Oops\n back 2\n 3\n Idle\n\n\x1b",
        "→e→→→↓↓ miss 2\nz Why?\nBecause\nNo; Never\n\x1b",
        "→e←←↓ 1,2\n\x1b→e←←←\x1b↑e←\x1b",
    ];
    bench.press(&keys.concat());
    assert_shows(&bench.press("s"), "Saved");
    let saved = Board::open(bench.home.path().join("boards/my-blank.toml")).unwrap();
    assert_snapshot!("edited_effects", saved.to_string());
    assert!(saved.effects.values().any(|effect| *effect == Effect::Holds));
    assert!(!bench.press("x").contains("held"));
}
