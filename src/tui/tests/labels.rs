//! Named squares and their texts, squares beyond the goal, and missing several turns.

use super::*;

#[test]
fn a_persons_card_stays_while_a_bot_moves_and_goes_with_the_next_roll() {
    let players = vec![Player::new(0, "Ada", false), Player::new(1, "Bot", true)];
    let mut bench = Bench::between(&board("virtues"), players, &[3, 2, 1, 2]);
    bench.press(" ");
    assert_snapshot!("card", bench.later());
    assert_eq!(bench.game().squares(), [19, 2]);
    assert!(!bench.press(" ").contains("You carried"));
}

#[test]
fn names_are_on_the_board_where_they_fit_and_in_the_inspector() {
    let mut bench = Bench { size: (200, 55), ..Bench::new("virtues", 2, &[]) };
    for name in ["Kindness", "Wisdom", "Think again"] {
        assert_shows(&bench.screen(), name);
    }
    let screen = bench.press("i↑→→");
    for words in ["Square 3 (Kindness)", "You carried", "Leads to 19 (Friends)"] {
        assert_shows(&screen, words);
    }
}

#[test]
fn the_winner_comes_before_a_player_beyond_the_goal() {
    let screen = Bench::new("blank goal=4 last=6 add=6:1", 2, &[5, 4]).press("  ");
    assert_shows(&screen, "1st  B  Ben");
}

#[test]
fn each_missed_turn_is_missed() {
    let mut bench = Bench::new("blank miss_turn=2:3", 2, &[2, 1, 3, 1, 1]);
    assert_shows(&bench.press(" "), "Ada misses 3 turns");
    assert_shows(&bench.press("   "), "Ben, your turn");
    assert_shows(&bench.press(" "), "Ada, your turn");
}

#[test]
fn the_editor_names_a_square_and_sets_its_turns_and_keeps_the_comments() {
    let (mut bench, path) = keeping::playing("goal = 30\n[labels]\n# ours\n2 = \"Old\" # two\n");
    assert_shows(&bench.press("enHope\nwWhy?\n3"), "Square 1 (Hope): miss 3 turns");
    bench.press("→nNew\ns");
    let saved = "goal = 30\n[labels]\n# ours\n2 = \"New\" # two\n1 = { name = \"Hope\", text = \"Why?\" }\n\n[squares]\nmiss_turn = { 1 = 3 }\n";
    assert_eq!(std::fs::read_to_string(path).unwrap(), saved);
}

#[test]
fn a_card_leaves_its_square_and_the_goal_in_sight() {
    for square in (1..30).filter(|square| square % 4 == 1) {
        let text = format!(
            "goal = 30\nrules = {{ die = 30 }}\n[labels]\n{square} = {{ text = 'Well done' }}"
        );
        let mut bench = Bench::with(&text.parse().unwrap(), 1, &[square]);
        let screen = bench.press(" ");
        for shown in ["Well done", "30★", "▸A◂"] {
            let board: String = screen.lines().flat_map(|line| line.chars().take(52)).collect();
            assert_shows(&board, shown);
        }
    }
}
