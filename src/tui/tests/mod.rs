//! The screens, drawn into a buffer.

mod board;
mod keeping;

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use insta::assert_snapshot;
use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
use ratatui::style::Color;
use tempfile::TempDir;

use super::adapt::Depth;
use super::app::App;
use super::display::protocol::Protocol;
use super::display::{Display, Pixels};
use super::launch::{Launch, Tab};
use crate::board::arbitrary::{board, boards, seeded};
use crate::board::{Board, builtin};
use crate::game::{Game, Player};
use crate::lesson::{self, Lesson};
use crate::odds::check::Checked;
use crate::sitting::{Beginning, Seating};
use crate::source::Source;
use crate::store::boards::OpenBoard;
use crate::store::settings::Speed;
use crate::store::{Home, save};
use crate::theme::Theme;

const NAMES: [&str; 8] = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "日本語の名前です", "Hal\x1b[2J"];

struct Bench {
    app: App,
    size: (u16, u16),
    home: TempDir,
}

impl Bench {
    fn with(board: &Board, players: usize, faces: &[i32]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let open = OpenBoard::new(&Checked::new(board.draft()).unwrap(), None).unwrap();
        let players = (0..players).map(|seat| Player::new(seat, NAMES[seat], false)).collect();
        let mut game = Game::between(open.odds.model().clone(), players, 7);
        game.give(faces).unwrap();
        let (theme, settings) = (Theme::standard().unwrap(), Default::default());
        let launch = Launch {
            home: Home::at(home.path()),
            settings,
            theme,
            board: open,
            game,
            beginning: Beginning::Fresh,
            tab: Tab::Play,
            lesson: None,
            notice: None,
        };
        let mut app = App::new(launch, Arc::new(|| ()));
        app.context.speed = Speed::Instant;
        Self { app, size: (80, 24), home }
    }

    fn new(description: &str, players: usize, faces: &[i32]) -> Self {
        Self::with(&board(description), players, faces)
    }

    fn buffer(&mut self, depth: Depth) -> Buffer {
        for _ in 0..2 {
            assert!(self.app.context.worker.settle(Duration::from_secs(600)));
            self.app.tick(self.app.context.now);
        }
        self.app.draw(self.size.into(), depth, None).cells
    }

    fn screen(&mut self) -> String {
        let buffer = self.buffer(Depth::True);
        let line = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        crate::text::joined(buffer.content.chunks(usize::from(self.size.0).max(1)).map(line), "\n")
    }

    /// Presses each character; `\n`, `\t`, `\x1b` and the arrow signs stand for their keys.
    fn press(&mut self, keys: &str) -> String {
        for key in keys.chars() {
            self.buffer(Depth::True);
            self.app.handle(&Event::Key(code(key).into()));
        }
        self.screen()
    }

    fn wait(&mut self, millis: u64) -> Option<Duration> {
        self.app.tick(self.app.context.now + Duration::from_millis(millis))
    }
}

fn code(key: char) -> KeyCode {
    let special = [
        ('\n', KeyCode::Enter),
        ('\t', KeyCode::Tab),
        ('\x1b', KeyCode::Esc),
        ('←', KeyCode::Left),
        ('→', KeyCode::Right),
        ('↑', KeyCode::Up),
        ('↓', KeyCode::Down),
    ];
    special.into_iter().find(|&(sign, _)| sign == key).map_or(KeyCode::Char(key), |(_, code)| code)
}

fn click(column: u16, row: u16) -> Event {
    Event::Mouse(MouseEvent {
        kind: MouseEventKind::Down(MouseButton::Left),
        column,
        row,
        modifiers: KeyModifiers::NONE,
    })
}

#[track_caller]
fn assert_shows(screen: &str, text: &str) {
    assert!(screen.contains(text), "no `{text}` in:\n{screen}");
}

#[test]
fn the_play_screen() {
    let mut bench = Bench::new("classic", 3, &[]);
    assert_snapshot!("play", bench.press("       "));
    assert_snapshot!("inspector", bench.press("→↑"));
    bench.size = (120, 30);
    assert_snapshot!("play_wide", bench.press("\x1bg"));
    bench.size = (80, 24);
    assert_snapshot!("end", bench.press("f"));
    assert_snapshot!("calendar", Bench::new("long-game", 2, &[1, 1, 1]).press("   "));
    assert_snapshot!("set_up", Bench::new("classic", 2, &[]).press("nb"));
    assert_snapshot!("editor", Bench::new("classic", 2, &[]).press("e↑↑ ↑→"));
}

#[test]
fn each_view_of_the_chain() {
    let mut bench = Bench::new("du-sautoy", 1, &[]);
    for (name, keys) in [
        ("flow", "\t  "),
        ("series", "2   "),
        ("matrix", "3ppp"),
        ("equations", "4↑"),
        ("spectrum", "5"),
        ("simulate", "6+"),
        ("lengths", "7"),
    ] {
        assert_snapshot!(name, bench.press(keys));
    }
    assert_shows(&bench.press("r↓↓→"), "mean rolls 8.600 → 3.");
}

#[test]
fn every_built_in_board_shows_all_its_numbers_and_the_three_panels() {
    for name in builtin::names() {
        for size in [(80, 24), (120, 30), (200, 55)] {
            let mut bench = Bench { size, ..Bench::new(name, 8, &[]) };
            let screen = bench.press("   ");
            let numbers: Vec<_> = screen.split(|c: char| !c.is_ascii_digit()).collect();
            assert!(
                board(name).squares().all(|square| numbers.contains(&square.to_string().as_str())),
                "{screen}"
            );
            ["Round 1", "Expected rolls left", "Finishing turn", "median"]
                .into_iter()
                .for_each(|panel| assert_shows(&screen, panel));
        }
    }
}

#[test]
fn a_marker_stays_where_its_ladder_took_it() {
    let mut bench = Bench::new("classic", 2, &[1, 2]);
    bench.press("  ");
    // Square 38 is the third in the seventh row.
    let buffer = bench.buffer(Depth::True);
    assert_shows(&(11..16).map(|x| buffer[(x, 13)].symbol()).collect::<String>(), "38");
    assert_eq!(buffer[(13, 14)].symbol(), "1");
    bench.app.handle(&click(13, 14));
    assert_shows(&bench.screen(), "Square 38");
}

#[test]
fn a_move_is_not_told_before_it_is_seen_and_a_key_finishes_it() {
    let mut bench = Bench::new("classic", 2, &[1]);
    bench.app.context.speed = Speed::Normal;
    let start = bench.press(" ");
    assert!(bench.wait(1200).is_some());
    let climbing = bench.screen();
    assert!(climbing != start && !climbing.contains("ladder up"));
    assert_shows(&bench.press("x"), "Ada rolled 1: 0 → 1, ladder up to 38");
    assert_eq!(bench.wait(1), None);
}

#[test]
fn each_house_rule_is_told_when_it_acts() {
    let cases: [(&str, &[i32], &str); 8] = [
        ("blank goal=4 overshoot=bounce", &[6], "0 → 4, bounces to 2"),
        ("blank bump=on", &[3, 3], "bumps Ada to the start"),
        ("blank miss_turn=2", &[2, 1], "Ada misses a turn"),
        ("blank again=6 third_again=restart", &[6, 6, 6], "third in a row, back to the start"),
        ("blank enter=6", &[2], "needs 6 to start"),
        ("blank lose=2", &[2], "out of the game"),
        ("blank goal=7 die=2d6", &[6], "stuck: no roll can ever finish"),
        ("burkardt", &[1, 2], "Ben rolled 2"),
    ];
    for (description, faces, story) in cases {
        assert_shows(&Bench::new(description, 2, faces).press(&" ".repeat(faces.len())), story);
    }
}

#[test]
fn a_game_in_which_all_are_stuck_ends_and_says_why() {
    let trap: Board = include_str!("../../../tests/cases/trap.toml").parse().unwrap();
    let screen = Bench::with(&trap, 1, &[3]).press(" ");
    assert_shows(&screen, "Nobody wins");
    assert_shows(&screen, "Stuck, with no way to the goal: Ada on 3.");
}

#[test]
fn undo_and_redo_bring_the_same_rolls() {
    let mut bench = Bench::new("party", 2, &[]);
    let later = bench.press("      ");
    assert_eq!(bench.press("uuu   "), later);
    assert_eq!(bench.press("uuuuUUUUU"), later);
}

#[test]
fn hiding_leaves_no_figure() {
    let screen = Bench { size: (120, 30), ..Bench::new("classic", 2, &[]) }.press("m→");
    assert!(
        !screen.contains('%') && !screen.contains("39.") && !screen.contains("22583"),
        "{screen}"
    );
}

#[test]
fn real_dice_wait_for_a_second_digit_only_where_one_could_follow() {
    let mut bench = Bench::new("blank die=12", 1, &[]);
    let play = &mut bench.app.screens.play;
    let seating = Seating { real_dice: true, ..play.sitting.seating() };
    play.begin(play.sitting.board().clone(), Some(seating), &mut bench.app.context);
    let squares = ["5", "1", "2", "1\n", "→→\n", "u7", "-\n3"]
        .map(|keys| (bench.press(keys), bench.app.screens.play.sitting.game().squares()[0]).1);
    assert_eq!(squares, [5, 5, 17, 18, 20, 25, 28]);
}

#[test]
fn the_others_can_play_on_and_wins_are_tallied() {
    let mut bench = Bench::new("blank goal=2 die=2", 3, &[2, 1, 2]);
    assert_shows(&bench.press(" "), "Ada wins!");
    assert_shows(&bench.press("p  "), "Home in order: Ada and Cy.");
    assert_shows(&bench.press("a"), "Ada ★1");
}

#[test]
fn saving_asks_before_it_overwrites() {
    let mut bench = Bench::new("classic", 2, &[]);
    let path = bench.home.path().join("saves/mine.toml");
    let saved = (bench.press(" smine\n"), std::fs::read(&path).unwrap()).1;
    assert_shows(&bench.press(" sMine\n"), "Overwrite");
    assert_eq!((bench.press("n"), std::fs::read(&path).unwrap()).1, saved);
    assert_ne!((bench.press("smine\ny"), std::fs::read(&path).unwrap()).1, saved);
}

#[test]
fn a_folder_that_cannot_be_written_is_said_once() {
    let mut bench = Bench::new("classic", 2, &[]);
    std::fs::write(bench.home.path().join("unfinished"), "in the way").unwrap();
    assert_shows(&bench.press(" "), "could not be saved");
    assert!(
        !bench.press(" ").contains("could not be saved")
            && bench.app.screens.play.sitting.game().now.steps == 2
    );
}

#[test]
fn the_set_up_is_remembered_and_makes_a_board_to_order() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert_shows(&bench.press("n↓↓ Zoe\n↓↓↓↓→g5\n"), "kept as `5-minutes`");
    bench.press("\n");
    let setup = bench.app.context.home.load_settings().unwrap().setup.unwrap();
    assert!(setup.board.ends_with("5-minutes.toml") && setup.players[0].name == "Zoe");
    let odds = &bench.app.screens.play.sitting.board().odds;
    assert_shows(&odds.board().rules_text(), "pass to win");
    assert!((odds.race(&[0, 0]).unwrap().mean_total_turns / 6.0 - 5.0).abs() < 0.2);
}

#[test]
fn the_editor_shows_exact_effects_and_refuses_a_fault() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert_shows(
        &bench.press("e↑↑↑↑↑↑↑→ ↑←"),
        "With the ladder from 79 to 81, the mean is 41.949 (+2.724).",
    );
    assert_shows(&bench.press(" "), "a ladder that hurts");
    assert_shows(
        &bench.press("↓t"),
        "Refused: the `miss_turn` square 80 is also the start of a jump",
    );
    assert_shows(&bench.press("q"), "unsaved changes");
    assert!(bench.press("ns").contains("my-classic.toml") && !bench.app.is_done);
    assert_eq!(
        Board::open(bench.home.path().join("boards/my-classic.toml")).unwrap(),
        board("classic add=79:81")
    );
}

#[test]
fn every_lesson_steps_to_its_end_with_room_for_its_view() {
    for (index, source) in lesson::built_in().enumerate() {
        let mut bench = Bench::new("classic", 1, &[]);
        let lesson = Lesson::load(&source, &bench.app.context.home).unwrap();
        let mut screen = bench.press(&format!("\t\t{}", index + 1));
        for step in &lesson.steps {
            if let Some(question) = &step.question {
                screen = bench.press(&format!("\n{}\n", question.answer.text.replace(',', "")));
                assert_shows(&screen, "Right:");
            }
            assert!(screen.lines().position(|line| line.starts_with('╰')) < Some(10), "{screen}");
            assert!(
                !["Not shown", "working", "{"].iter().any(|sign| screen.contains(sign)),
                "{screen}"
            );
            screen = bench.press(" ");
        }
        assert_shows(&screen, "That is the end");
    }
}

#[test]
fn a_hopeless_game_declines_its_figures_and_any_key_stops_it() {
    let mut bench = Bench::new("long-game goal=170 weights=3,2", 2, &[]);
    assert_shows(&bench.screen(), "Not shown");
    bench.app.handle(&Event::Key(code('f').into()));
    assert!(bench.wait(10).is_some());
    bench.app.handle(&Event::Key(code(' ').into()));
    assert_eq!(bench.wait(10), None);
}

#[test]
fn a_view_gives_the_true_peak_and_no_rounding_for_nothing() {
    let mut bench = Bench::new("classic", 1, &[]);
    let peak = |screen: String| screen.split("peak ").nth(1).unwrap()[..4].to_owned();
    for keys in ["\t.", ".", ".", ".", ".", "."] {
        assert_shows(&bench.press(keys), "ended          0%");
    }
    assert_eq!(peak(bench.screen()), peak(bench.press("7")));
}

#[test]
fn a_game_that_was_left_by_mistake_comes_back() {
    let mut bench = Bench::new("classic", 2, &[]);
    let before = bench.press("    ");
    assert_shows(&bench.press("a"), "r goes back");
    assert_eq!(bench.press("r"), before);
}

#[test]
fn a_released_key_does_nothing() {
    let mut bench = Bench::new("classic", 2, &[]);
    assert!(!bench.app.handle(&Event::Key(KeyEvent::new_with_kind(
        code(' '),
        KeyModifiers::NONE,
        KeyEventKind::Release
    ))));
    assert_eq!(bench.app.screens.play.sitting.game().now.steps, 0);
}

#[test]
fn plain_terminals_get_plain_frames() {
    let mut bench = Bench { size: (200, 55), ..Bench::new("party", 6, &[]) };
    bench.app.context.ascii = true;
    for keys in ["   ", "n", "\x1b\t", "2", "3", "4", "5", "\t", "2", "\t"] {
        let screen = bench.press(keys);
        assert!(
            screen.is_ascii() && !screen.replace("? help", "").replace("? ", "").contains("??"),
            "{screen}"
        );
        assert!(
            bench
                .buffer(Depth::None)
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
        let is_named = |color| !matches!(color, Color::Rgb(..) | Color::Indexed(_));
        assert!(
            bench
                .buffer(Depth::Sixteen)
                .content
                .iter()
                .all(|cell| is_named(cell.fg) && is_named(cell.bg))
        );
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_keys_clicks_or_sizes_panic_and_the_game_saves_whole(
        board in boards(),
        players in 1..=8_usize,
        inputs in prop::collection::vec((0..72_usize, 0..130_u16, 0..45_u16), 150),
    ) {
        let keys: Vec<_> = "      \n\n\t\t\t\t\x1b\x1b←←→→↑↑↓↓uUanmgz[]s?prebtxvy+-.,01234567".chars().collect();
        let mut bench = Bench::with(&board, players, &[]);
        let mut display = Display::default();
        for (choice, x, y) in inputs {
            match keys.get(choice) {
                Some(&key) => drop(bench.app.handle(&Event::Key(code(key).into()))),
                None if choice % 2 == 0 => bench.size = (x, y),
                None => drop(bench.app.handle(&click(x, y))),
            }
            bench.wait(u64::from(x) * 5);
            bench.app.context.worker.settle(Duration::from_millis(5));
            let pixels = (x % 4 == 0).then_some(Pixels { protocol: Protocol::Sixel { colors: 16 }, cell: Size::new(2, 3) });
            let frame = bench.app.draw(bench.size.into(), Depth::Indexed, pixels.map(|pixels| pixels.cell));
            display.update(frame, pixels).unwrap();
        }
        let game = bench.app.screens.play.sitting.game();
        let (_, loaded) = save::load(&Source::new("save", save::text(game).unwrap())).unwrap();
        prop_assert_eq!((&loaded.now, &loaded.players, &loaded.given, loaded.board()), (&game.now, &game.players, &game.given, game.board()));
    }
}
