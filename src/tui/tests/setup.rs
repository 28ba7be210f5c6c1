//! Setting up a game.

use super::*;
use crate::play::game::player::Hue;

fn names(bench: &Bench) -> Vec<&str> {
    bench.game().players.iter().map(|player| player.name.as_str()).collect()
}

#[test]
fn a_board_made_to_order_does_not_replace_a_later_choice() {
    let mut bench = Bench::new("classic", 2, &[]);
    bench.press("ng5");
    bench.app.handle(&Event::Key(KeyCode::Enter.into()));
    assert_shows(&bench.hit(KeyCode::Right), "quick");
    assert!(!bench.app.context.home.boards().exists());
}

#[test]
fn the_set_up_is_remembered_and_makes_a_board_to_order() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert_shows(&bench.press("n↓ Zoe\n↓↓↓↓↓↓→g5\n"), "kept as `5-minutes`");
    bench.press("\n");
    let setup = bench.app.context.home.load_settings().unwrap().setup.unwrap();
    assert!(setup.board.ends_with("5-minutes.toml") && setup.players[0].name == "Zoe");
    let odds = &bench.app.screens.play.sitting.board().odds;
    assert_shows(&odds.board().rules_text(), "pass to win");
    assert!((odds.race(&[0, 0]).unwrap().mean_total_turns / 6.0 - 5.0).abs() < 0.2);
}

#[test]
fn a_new_players_name_is_typed_at_once_and_fires_no_keys() {
    let mut bench = Bench::new("classic", 2, &[]);
    bench.press("n+Jacques\n");
    assert_shows(&bench.press("+Ada\n"), "Ada is playing already");
    bench.press("\n");
    assert_eq!(names(&bench), ["Ada", "Ben", "Jacques"]);
}

#[test]
fn a_player_keeps_a_chosen_colour_in_another_seat() {
    let mut bench = Bench::new("classic", 2, &[]);
    bench.press("n↓↓c[\n");
    assert_eq!(names(&bench), ["Ben", "Ada"]);
    let players = &bench.game().players;
    assert_eq!([players[0].hue, players[1].hue], [2, 0].map(Hue::of_seat));
    assert_eq!(&bench.app.context.home.load_settings().unwrap().setup.unwrap().players, players);
}

#[test]
fn a_board_is_chosen_from_a_list_with_lengths() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert_snapshot!("boards", bench.press("n ↓"));
    bench.press("\n\n");
    assert_eq!(*bench.game().board(), board(builtin::names()[1]));
}

#[test]
fn a_capital_begins_a_name_and_leaving_asks_before_it_is_lost() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert_shows(&bench.press("n↓Abby\n\x1b"), "lose the changes");
    bench.press("n\n");
    assert_eq!(names(&bench), ["Abby", "Ben"]);
}

#[test]
fn a_name_typed_over_a_bot_is_a_persons() {
    let mut bench = Bench::new("classic", 1, &[]);
    assert_shows(&bench.press("nbMum\n"), "Mum plays in place of the bot");
    bench.press("\n");
    assert!(names(&bench) == ["Ada", "Mum"] && !bench.game().players[1].bot);
}

#[test]
fn a_house_rule_that_strands_markers_is_warned_of() {
    assert_shows(&Bench::new("classic die=2d6", 2, &[]).press("n"), "stuck in 36.1%");
    assert!(!Bench::new("classic", 2, &[]).press("n").contains("Warning"));
}
