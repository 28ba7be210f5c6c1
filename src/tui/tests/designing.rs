//! A teacher's way through the editor: minutes, words that move, colours, and a kit.

use ratatui::style::Modifier;

use super::*;
use crate::base::text::joined;
use crate::play::store;

const HANDS: &str = include_str!("../../../tests/languages/en.toml");

fn saved(bench: &mut Bench, path: &std::path::Path) -> Board {
    bench.press("s");
    Board::open(path).unwrap()
}

#[test]
fn it_shows_minutes_at_a_pace_and_plays_with_that_many() {
    let (mut bench, path) = keeping::playing("goal = 3 # short\n[rules]\ndie = [1]\n");
    // The first of two wins on the fifth turn, and of four on the ninth.
    assert_shows(&bench.press("e"), "minutes          0.8");
    assert_shows(&bench.press("++"), "minutes          1.5");
    assert_shows(&bench.press("d↓\n40\n\x1b"), "minutes          6.0");
    bench.press("sp");
    assert_eq!(bench.game().players.len(), 4);
    let pace = "goal = 3 # short\n[rules]\ndie = [1]\n\n[pace]\nplayers = 4\nturn_seconds = 40\n";
    assert_eq!(std::fs::read_to_string(path).unwrap(), pace);
}

#[test]
fn a_plan_is_shown_before_it_is_taken_and_can_be_undone() {
    let (mut bench, path) = keeping::playing(HANDS);
    assert_shows(&bench.press("efsoon\n"), "type a number of minutes");
    assert_shows(&bench.press("f15,5 min\n"), "It takes about that long already.");
    assert_snapshot!("fitting", bench.press("f12\n"));
    bench.press("\x1b");
    assert_eq!(saved(&mut bench, &path), HANDS.parse().unwrap());
    assert_shows(&bench.press("f12\n\n"), "minutes         1");
    bench.press("u");
    assert_eq!(std::fs::read_to_string(path).unwrap(), HANDS);
}

#[test]
fn words_go_with_their_jump_and_never_replace_others() {
    let text = "goal = 36\nladders = { 1 = 12, 6 = 36 }\n[labels]\n# ours\n1 = 'Up' # ask\n12 = 'Top'\n3 = 'Own'\n36 = 'Home'";
    let (mut bench, path) = keeping::playing(text);
    assert_shows(&bench.press("e →→ "), "square 3 has words of its own");
    bench.press("← ←↑ ↑ ↑↑↑ ↓ ");
    let board = saved(&mut bench, &path);
    let names = board.labels.iter().map(|(square, label)| format!("{square} {}", label.name));
    assert_eq!(Vec::from_iter(names), ["2 Up", "3 Own", "13 Top", "36 Home"]);
    assert_eq!(Vec::from_iter(board.jumps.iter().map(|jump| jump.to)), [13, 25]);
    assert_shows(&std::fs::read_to_string(&path).unwrap(), "\n# ours\n2 = 'Up' # ask\n");
    assert_shows(&bench.press("↓↓x"), "The words on 2 and 13 are still there");
    bench.press("x");
    assert_eq!(saved(&mut bench, &path).labels.len(), 3);
}

#[test]
fn at_80_by_24_each_square_with_words_is_underlined_and_every_key_is_in_sight() {
    for name in ["virtues", "goose"] {
        let mut bench = Bench::new(name, 2, &[]);
        let screen = bench.press("e");
        for keys in ["n w words", "e effect", "P print", "f fit minutes", "c cards", "b colours"] {
            assert_shows(&screen, keys);
        }
        let buffer = bench.buffer(Depth::True);
        let is_marked = |cell: &ratatui::buffer::Cell| cell.modifier.contains(Modifier::UNDERLINED);
        let marked: String = buffer
            .content
            .iter()
            .map(|cell| if is_marked(cell) { cell.symbol() } else { " " })
            .collect();
        let number = |word: &str| word.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok();
        let numbers: BTreeSet<u32> = marked.split(' ').filter_map(number).collect();
        assert_eq!(numbers, board(name).labels.into_keys().collect());
    }
}

#[test]
fn a_board_has_its_own_colours_and_words_on_screen() {
    let (mut bench, path) =
        keeping::playing("goal = 9\n[words]\ngoal = 'meta'\n[colors]\ngoal = 'red' # ours\n");
    let refused = bench.press("eb\nab c\n");
    assert!(refused.contains("is not one emoji") && refused.contains("> ab c"), "{refused}");
    let screen = bench.press("\x1b\n🧼\n↓\nLight Blue\n↓↓\n#123456\n\x1b→");
    assert!(screen.contains("meta") && screen.contains("🧼"), "{screen}");
    let has = |bench: &mut Bench, color| {
        bench.buffer(Depth::True).content.iter().any(|cell| cell.bg == color)
    };
    let [square, goal] = [Color::Rgb(173, 216, 230), Color::Rgb(0x12, 0x34, 0x56)];
    assert!(has(&mut bench, square) && has(&mut bench, goal));
    bench.app.context.theme.overrules_boards = true;
    assert!(has(&mut bench, square) && !has(&mut bench, goal));
    bench.press("s");
    assert_shows(&std::fs::read_to_string(path).unwrap(), "[colors]\ngoal = \"#123456\" # ours\n");
}

#[test]
fn the_pixel_board_says_what_shows_the_letters_that_it_lacks() {
    for (text, is_lacking) in [
        (include_str!("../../../tests/languages/hi.toml"), true),
        ("goal = 9\n[labels]\n2 = 'Ñu'", false),
    ] {
        let mut bench = Bench::with(&text.parse().unwrap(), 2, &[]);
        let cells = bench.app.draw(Size::new(80, 24), Depth::True, Some(Size::new(9, 18))).cells;
        let screen: String = cells.content.iter().map(|cell| cell.symbol()).collect();
        assert_eq!(screen.contains("`--graphics cells` shows"), is_lacking);
    }
}

#[test]
fn a_name_in_cells_leaves_every_eye_and_rail() {
    let count = |screen: String| screen.matches(['•', '├', '┤', '╱', '╲']).count();
    let bare = board("blank goal=30 add=3:15,6:19,16:4,27:10,29:21");
    let named = |name: &str| {
        let ends = bare.jumps.iter().flat_map(|jump| [jump.from, jump.to]);
        let lines = joined(ends.map(|square| format!("{square} = '{name}'")), "\n");
        format!("{bare}[labels]\n{lines}").parse::<Board>().unwrap()
    };
    for size in [(80, 24), (120, 36), (200, 55)] {
        // The first name fits nowhere, but the jumps make the same room for it.
        let [without, with] = [&"w".repeat(50), "No soap"]
            .map(|name| Bench { size, ..Bench::with(&named(name), 1, &[]) }.screen());
        assert!(size.0 < 200 || with.matches("soap").count() == 10, "{with}");
        assert_eq!(count(with), count(without), "{size:?}");
    }
}

#[test]
fn the_print_key_replaces_an_old_kit_but_no_other_file() {
    let (mut bench, path) = keeping::playing(HANDS);
    let kit =
        |ending: &str| path.with_file_name(format!("{}-kit{ending}.html", store::stem(&path)));
    assert_shows(&bench.press("eP"), "Open it");
    bench.press("nnSoap!\nP");
    assert!(std::fs::read_to_string(kit("")).unwrap().contains("Soap!") && !kit("-2").exists());
    std::fs::write(kit(""), "mine").unwrap();
    bench.press("nP");
    assert!(std::fs::read_to_string(kit("")).unwrap() == "mine" && kit("-2").exists());
}
