//! What is said about a bad file.

use insta::assert_snapshot;

use crate::Place;

const BOARDS: [(&str, &str); 17] = [
    ("no_dice", "goal = 30\n[dice]\n[rules]\npick = 0\n"),
    (
        "dice_beside_die",
        "goal = 30\n[rules]\ndie = 4\nagain = [9]\n[dice]\nsmall = 3\nodd = { faces = [1, 5], weights = [1] }\n",
    ),
    (
        "ten_dice",
        "goal = 30\n[dice]\na = 1\nb = 2\nc = 3\nd = 4\ne = 5\nf = 6\ng = 7\nh = 8\ni = 9\nj = 10\n",
    ),
    (
        "bad_dice",
        "goal = 30\n[dice]\nsmall = \"three\"\nodd = { face = [1, 5] }\nnone = []\npick = 2\n",
    ),
    ("dice_as_a_rule", "goal = 30\n[rules]\ndice = 6\n"),
    (
        "squares",
        "goal = 30\nstart = 30\n[ladders]\n22 = 3\n5 = 5\n9 = 31\n[snakes]\n4 = 20\n30 = 2\n",
    ),
    ("twice", "goal = 30\nGoal = 31\n[ladders]\n3 = 22\n03 = 9\n5 = 9\n5 = 8\n[snakes]\n5 = 2\n"),
    ("misplaced", "goal = 30\ndie = 4\n[rules]\nbump = true\nstart = 1\n"),
    ("misspelt", "gaol = 30\n[laders]\n3 = 22\n[rules]\novershoot = \"bonce\"\n"),
    (
        "specials",
        "goal = 30\n[ladders]\n3 = 22\n[squares]\nmiss_turn = [3, 7]\nroll_again = [7, 30]\nlose = [0]\n",
    ),
    ("loop", "goal = 30\n[jumps]\n3 = 22\n22 = 9\n9 = 3\n"),
    ("die", "goal = 30\n[rules]\nweights = [1, 2]\nagain = 7\nenter = [0]\n"),
    ("unreachable", "goal = 9\n[snakes]\n4 = 1\n5 = 1\n[rules]\ndie = 2\n"),
    ("syntax", "name = My board\ngoal: 30\n[ladders]\n3 -> 22\n"),
    ("later_format", "format = 2\ngoal = 30\nportals = 4\n"),
    ("controls", "goal = 30 # \u{1b}[2J\n"),
    (
        "warnings",
        "goal = 41\n[ladders]\n0 = 2\n3 = 9\n[rules]\ndie = [-2, 2, 2, 13]\nweights = [200, 1, 1, 1]\novershoot = \"stay\"\n[snakes]\n40 = 1\n",
    ),
];

#[test]
fn every_fault_is_shown_with_its_line_and_its_fix() {
    let place = Place::new();
    for (name, text) in BOARDS {
        place.write("board.toml", text);
        let ran = place.run("check board.toml");
        assert_eq!(ran.status, i32::from(name != "warnings"), "{name}");
        assert_snapshot!(name, ran.err);
    }
}

#[test]
fn a_bad_board_is_refused_before_the_screen_opens() {
    let place = Place::new();
    place.write("board.toml", BOARDS[10].1);
    place.refuses("board.toml", 1, "3 → 22 → 9 → 3");
}

#[test]
fn a_damaged_or_later_stored_file_is_named_and_left_alone() {
    let place = Place::new();
    let save =
        std::fs::read_to_string(crate::repository("tests/stored/format-1/save.toml")).unwrap();
    let cases = [
        ("play --resume file.toml", save.replacen("format = 1", "format = 2", 1), "newer ladders"),
        (
            "play --resume file.toml",
            save.replace("steps = 9", "steps = 1"),
            "do not lead to its squares",
        ),
        ("replay file.toml", save[..save.len() / 2].into(), "not a sound saved game"),
        ("play --theme file.toml", "text = \"blu\"".into(), "is not a colour"),
        (
            "learn file.toml",
            "title = \"T\"\n[[steps]]\ntext = \"{maen}\"".into(),
            "did you mean `mean`?",
        ),
    ];
    for (arguments, text, reason) in cases {
        place.write("file.toml", &text);
        place.refuses(arguments, 1, reason);
        assert_eq!(place.read("file.toml"), text);
    }
}
