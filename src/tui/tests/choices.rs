//! Choosing a die or a face, the coach, and the views of the best plan.

use super::*;
use crate::play::game::bot::Level;
use crate::play::game::dice::RealDice;
use crate::play::sitting::Seating;
use crate::play::store::settings::CoachMode;

fn dice_taken(bench: &Bench) -> Vec<usize> {
    bench.game().history(0).map(|made| made.die()).collect()
}

/// Where `text` begins on the screen.
fn place_of(bench: &mut Bench, text: &str) -> Position {
    let screen = bench.screen();
    let mut lines = (0..).zip(screen.lines());
    let found =
        lines.find_map(|(y, line)| Some((line[..line.find(text)?].chars().count() as u16, y)));
    found.unwrap().into()
}

#[test]
fn the_screens_of_a_game_of_skill() {
    let mut bench = Bench::new("duel", 2, &[4, 3, 2]);
    bench.app.context.coach = CoachMode::Always;
    assert_snapshot!("dice", bench.press("31↓"));
    assert_snapshot!("hint", bench.press("c"));
    assert_snapshot!("inspector", bench.press("i"));
    assert_snapshot!("plan", bench.press("\t8"));
    assert_snapshot!("sweep", bench.press("....."));
    assert_snapshot!("faces", Bench::new("classic pick=2", 2, &[1, 5]).press("m "));
}

#[test]
fn a_die_is_chosen_by_number_by_arrows_or_by_the_mouse() {
    let mut bench = Bench::new("duel", 2, &[]);
    bench.press("3↓ ");
    let careful = place_of(&mut bench, "[1] careful");
    bench.click(careful);
    assert_eq!(dice_taken(&bench), [2, 1], "the first click only looks");
    bench.click(careful);
    assert_eq!(dice_taken(&bench), [2, 1, 0]);
}

#[test]
fn space_takes_the_players_last_die_and_no_face() {
    let mut bench = Bench::new("duel", 2, &[]);
    bench.press(" 3  ");
    assert_eq!(dice_taken(&bench), [0, 2, 0, 2]);
    let mut bench = Bench::new("classic pick=2", 2, &[1, 5]);
    assert_shows(&bench.press("  "), "Choose one");
    assert_shows(&bench.press("5"), "Ada rolled 1 and 5, took 5");
}

#[test]
fn a_click_on_its_square_takes_a_face() {
    let mut bench = Bench::new("classic pick=2", 2, &[1, 5]);
    bench.press(" ");
    bench.click((1, 19).into());
    assert_eq!(bench.game().squares(), [38, 0]);
}

#[test]
fn nothing_gives_the_answer_away_until_the_coach_is_asked() {
    for (description, keys) in [("duel", "i"), ("classic pick=2", " i")] {
        let mut bench = Bench { size: (120, 36), ..Bench::new(description, 2, &[1, 3]) };
        let screen = bench.press(keys);
        assert_shows(&screen, "hidden until you choose");
        assert!(
            !["The best plan", "saves", "is best", "★ "]
                .iter()
                .any(|sign| screen.replace("0★", "").contains(sign)),
            "{screen}"
        );
        assert_shows(&bench.press("c"), "The best plan");
    }
    let screen = Bench::new("classic pick=2", 2, &[1, 3]).press(" ");
    assert_shows(&screen, "hidden while you choose");
}

#[test]
fn a_hint_that_was_prepared_is_for_the_position_on_screen() {
    let hint = |keys| {
        let screen = Bench { size: (200, 55), ..Bench::new("duel", 2, &[]) }.press(keys);
        screen.lines().skip_while(|line| !line.contains("Coach")).nth(1).unwrap().to_owned()
    };
    assert_eq!(hint("11uuc"), hint("c"));
    assert_ne!(hint("11c"), hint("c"));
}

#[test]
fn the_coach_is_off_or_names_what_was_better_and_why() {
    let mut bench = Bench { size: (200, 55), ..Bench::new("classic pick=2", 2, &[1, 3]) };
    bench.app.context.coach = CoachMode::Off;
    assert_shows(&bench.press(" c"), "The coach is off");
    bench.app.context.coach = CoachMode::Always;
    let screen = bench.press("3");
    for words in ["The 1 was better: ", "for the ladder on 1."] {
        assert_shows(&screen, words);
    }
}

#[test]
fn a_small_screen_and_a_zoomed_one_still_offer_the_dice() {
    for (size, keys) in [((50, 16), ""), ((80, 24), "z"), ((80, 24), "zzz")] {
        let screen = Bench { size, ..Bench::new("duel", 2, &[]) }.press(keys);
        assert_shows(&screen, "[1] careful [2] steady [3] wild");
    }
}

#[test]
fn real_throws_are_typed_one_by_one_and_then_picked() {
    let mut bench = Bench::new("blank dice=3|6 pick=2", 1, &[]);
    let play = &mut bench.app.screens.play;
    let seating = Seating { real_dice: RealDice::ForEveryone, ..play.sitting.seating() };
    play.begin(play.sitting.board().clone(), seating, &mut bench.app.context);
    assert_shows(&bench.press("15"), "The die has no 5");
    assert_shows(&bench.press("3"), "Ada's 2nd throw of d3");
    assert_shows(&bench.press("22"), "Ada rolled 3 and 2 on d3, took 2");
}

#[test]
fn the_end_tells_luck_from_skill_and_opens_the_worst_slip() {
    let mut bench = Bench::new("duel", 2, &[]);
    bench.press("1111f");
    for _ in 0..3 {
        drop(bench.later());
    }
    assert_snapshot!("skill", bench.press(" "));
    let screen = bench.press("w");
    for words in ["Replay: roll ", "chose the", "careful"] {
        assert_shows(&screen, words);
    }
    assert_shows(&bench.press("\x1b"), "Game over");
}

#[test]
fn set_up_gives_any_board_choices_and_remembers_them() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert_shows(&bench.press("n↓↓↓↓→↓→"), "two, use one");
    assert_shows(&bench.press("↑↑↑←"), "expert");
    bench.press("\n");
    assert_eq!(*bench.game().board(), board("classic dice=3|6 pick=2"));
    let setup = bench.app.context.home.load_settings().unwrap().setup.unwrap();
    assert_eq!(
        (&*setup.rules["dice"], &*setup.rules["pick"], setup.players[1].level),
        ("d3 or d6", "2", Level::Expert)
    );
}

#[test]
fn the_first_screen_leads_to_duel() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert_shows(&bench.screen(), "d game of skill");
    assert_shows(&bench.press("d"), "Choose your die");
}

#[test]
fn value_iteration_runs_until_the_colours_have_settled() {
    let mut bench = Bench::new("duel", 2, &[]);
    bench.press("\t8f");
    while bench.wait(1000).is_some() {
        bench.screen();
    }
    assert_shows(&bench.screen(), "The colours are those");
    assert_shows(&Bench::new("classic", 2, &[]).press("\t8"), "this board has no");
}

#[test]
fn a_boards_own_dice_come_back_after_others_are_tried() {
    let mut bench = Bench::new("duel", 2, &[]);
    bench.press("n↓↓↓↓→→←←\n");
    assert_eq!(*bench.game().board(), board("duel"));
}
