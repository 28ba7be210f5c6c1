//! Boards in the shapes that people have them in.

use proptest::prelude::*;

use super::*;
use crate::base::text::is_control;
use crate::board::arbitrary::{board, boards, seeded};
use crate::board::design::place::Picker;
use crate::board::{Board, Jump, JumpKind};

/// Each has a ladder from 3 to 11, and a snake from 17 to 6.
const SHAPES: &[&str] = &[
    "3 11\n17 6",
    "3,11,,\r\n\r\n,,\r\n17,6,,\r\n",
    "sep=;\nMy board\nStart;End\n3.0;11.0\n\"17\";\"6\"",
    "end\tstart\n11\t3\n6\t17",
    "id,type,from,to,name\n1,ladder,3,11,Hope\n2,snake,17,6,Greed",
    "Ladder bottom,Ladder top,Snake head,Snake tail\n3,11,,\n,,17,6",
    "| from | to |\n|---|---|\n| 3 | 11 |\n| 17 | 6 |",
    "Ladders:\n3 -> 11\nSnakes:\n17-6",
    "Ladders: 1\n3 11\nSnakes: 1\n17 6",
    "L 3 11\nS 17 6",
    "Ladders: 3 to 11\nSnakes: 17-6,",
    "from,to,note\n3,11,Did Mum's shopping\n17,6,Fell off a ladder",
    "snakes = {17: 6}\nladders = {3: 11}\nSNAKE_SIZE = (40, 20)\nladder = randint(5, 10)\nsnake_img = scale(snake_img, (40, 20))",
    "#define BOARD_SIZE 20\nstd::map<int,int> snakes{{17,6}};\nstd::map<int,int> ladders = {{3,11}};",
    "moves = [-1] * N\nmoves[3] = 11\nmoves[17] = 6",
    "Ladder from 3 to 11.\nSnake: 17 → 6",
    "ladders:\n  - from: 3\n    to: 11\nsnakes:\n  17: 6",
    "{\"3\": 11, \"17\": \"6\"}",
    "[{\"to\": 11, \"from\": 3, \"type\": \"ladder\"}, {\"type\": \"snake\", \"top\": 17, \"bottom\": 6}]",
    "{\"start\": 1, \"end\": 20, \"players\": [[1, 2], [3, 4]], \"ladders\": [[3, 11]], \"snakes\": [[17, 6]]}",
    "\"\"\"Made in 2024.\"\"\"\nimport random\nSCREEN = (800, 600)\nladders: dict[int, int] = {3: 11}  # 4: 12\nsnakes = dict([(17, 6)])",
    "board[3] = 11\nboard[17] = 6",
    "/* 1, 2 */ const ladders: Map<number, number> = new Map([[3, 11]]);\nexport const snakes =\n  [{ head: 17, tail: 6, colour: [9, 8] }];",
    "int ladders[1][2] = {{3, 11}};\nint[] cells = new int[21];\nsnakes.put(17, 6);",
    "JUMPS = [Ladder(start=3, end=11), Snake(17, 6)]",
    "LADDERS = { 3 => 11 }.freeze\nSNAKES = [{ :head => 17, :tail => 6 }]",
    "moves <- c(\"3\" = 11L, `17` = 6L)",
    "jumps <- data.frame(start = c(3, 17), end = c(11, 6))",
    "ladder.start <- c(3)\nsnake.start <- c(17)\nladder.end <- c(11)\nsnake.end <- c(6)",
    "tiles = 20\n[ladders]\n3 = 11\n[[snakes]]\nhead = 17\ntail = 6\n[rules]\nagain = [6]",
    "import random\nclass SnakesAndLadders:\n    def __init__(self):\n        self.snakes = {17: 6}\n        self.ladders = {3: 11}\n    def throw(self):\n        return random.randint(1, 6)",
    "snakes = {17: 6}\nladders = {3: 11}\nat = 0\nwhile at != 100:\n    step = randint(1, 6)\n    if at + step > 100:\n        continue\n    at = ladders.get(at + step, snakes.get(at, 0))",
    "def dot(pen, a, wide):\n    pen.spot((a + (wide // 3), (wide//3)), wide)\nsnakes = {17: 6}\nladders = {3: 11}",
    "snakes = {17: 6}\nladders = {3: 11}\ndef cheer(who):\n    print(f\'\'\'\n    {who} got home (1st\n    \'\'\')",
    "import pygame\nSNAKES = {17: 6}\nLADDERS = {3: 11}\nsnake_skin = pygame.Surface((40, 20))\nladder.goto(30, 50)\nsnake_head = randint(20, 99)\nsnake_tail = randint(1, 19)\nmoves = [(1, 2), (4, 5)]\nhead = SNAKES[i][0]",
    "function draw() {\n  ctx.moveTo(10, 20);\n  for (let i = 0; i < 10; i++) { drawLadder(i, 5); }\n}\nconst snakes = [{start: 17, end: 6}], ladders = [{start: 3, end: 11}];",
    "public class Game {\n  static Map<Integer, Integer> snake = new HashMap<>();\n  static { snake.put(17, 6); ladder.put(3, 11); }\n  public static void main(String[] a) {\n    int roll = r.nextInt(6) + 1;\n    if (at > 100) { at = 100; }\n  }\n}",
    "import os\nsize = 120\nsnakes = {}\nsnakes.update({17: 6})\nladders = {3: 11}\nladder_range = (2, 80)",
    "int snakes[101] = {0};\nsnakes[17] = 6;\nvar ladders = new() { [3] = 11 };",
    "Map<Integer, Integer> jumps = Map.of(3, 11, 17, 6);",
    "var jumps = new Dictionary<int, int>()\n{\n  { 3, 11 }, { 17, 6 }\n};\nif (x) { y = 1; }",
    "My board (new)\n3,11,for being kind\n17,6,if you fib",
];

fn imported(texts: &[(&str, &str)]) -> Import {
    let sources: Vec<_> = texts.iter().map(|&(name, text)| Source::new(name, text)).collect();
    let mut import = Import::read(&sources);
    import.settle_goal();
    import
}

fn built(text: &str) -> crate::Result<Board> {
    imported(&[("file", text)]).draft.build()
}

#[test]
fn every_shape_gives_the_same_jumps_to_import_and_to_add() {
    let jumps = board("blank add=3:11,17:6").jumps;
    for shape in SHAPES {
        assert_eq!(
            built(shape).map(|board| board.jumps).map_err(|error| error.to_string()),
            Ok(jumps.clone()),
            "{shape}"
        );
        assert_eq!(
            board("blank").edited(|draft| draft.add_listed(shape)).unwrap().jumps,
            jumps,
            "{shape}"
        );
    }
}

#[test]
fn a_flag_takes_a_run_of_numbers_two_at_a_time() {
    for run in ["3 11 17 6", "[3, 11, 17, 6]", "3,11; 17,6", "3:11 17:6", "(3 11) (17 6)"] {
        assert_eq!(
            board("blank").edited(|draft| draft.add_listed(run)).unwrap(),
            board("blank add=3:11,17:6"),
            "{run}"
        );
    }
}

#[test]
fn the_goal_is_found_under_its_usual_names() {
    for key in [
        "size",
        "\"boardSize\"",
        "const BOARD_SIZE",
        "tiles",
        "num_squares",
        "winningPosition",
        "cellCount",
    ] {
        assert_eq!(built(&format!("{key} = 20\n3 11")).unwrap().goal, 20, "{key}");
    }
}

#[test]
fn what_is_not_understood_is_refused_with_its_line() {
    let cases = [
        ("3 11\n17 6 9", "line 2: `17 6 9` is not a pair"),
        ("3 11\n17 6.5", "line 2: `17 6.5` is not understood"),
        ("3 11\n\nif x > 5", "line 3"),
        ("snakes = {\n17: 6,\n4: 9}", "line 3: the snake from 4 to 9 goes up"),
        ("100\n3 11\n17 6", "line 1: `100` stands alone"),
        ("2\n3 11", "does not count the 1 pair"),
        ("{3: 11, 17: }", "`17:` is not a jump"),
        ("[\"3-11\", \"17-6\"]", "is not understood"),
        ("[[3, 11], [17, 6, 2]]", "a group of 3 numbers"),
        ("from,to\n3,\n17,6", "line 2: `3` is only one end"),
        ("from,to\n#REF!,11\n17,6", "line 2: `#REF!` is not a square"),
        ("from,to\n3,eleven", "`eleven` is not a square"),
        ("from = [3, 17, 4]\nto = [11, 6]", "3 starts but 2 ends"),
        ("dict(zip([3, 17], [11, 6]))", "two lists"),
        ("[0, 0, 11, 0, 0, 0, 2, 0]", "a grid"),
        ("size = 10\n3 97", "this makes the goal 10"),
        ("3 140", "no goal is given"),
        ("{3: 11", "never closed"),
        ("{3: +8}", "is not a jump"),
        ("6 <- 17", "is not understood"),
        ("ladders <- cbind(c(3, 20), c(11, 38))", "two lists"),
        ("snakes and ladders", "no snakes or ladders were found"),
    ];
    for (text, reason) in cases {
        let said = built(text).err().map(|error| error.brief()).unwrap_or_default();
        assert!(said.contains(reason), "{text}: {said}");
    }
}

#[test]
fn nothing_is_guessed_in_silence() {
    let cases = [
        ("1 2\n3 11\n17 6\n14 9", "could count the 3 pairs"),
        ("{\"size\": 20, \"dice\": 2, \"jumps\": {\"3\": 11}}", "`dice` was left unread"),
        ("3 11", "taken to be 100"),
        ("BOARD_SIZE = 600\n3 11", "far beyond every jump"),
        ("Snakes\n17,6\nMiss a turn\n27,13", "`Miss a turn` was left unread"),
        ("Nach,Von\n11,3", "`Nach,Von` was left unread"),
        ("top,bottom\n17,6", "taken for a ladder's"),
        ("EASY_SNAKES = {17: 6}\nHARD_SNAKES = {28: 2}", "a second list of snakes"),
        ("{\"font\": {\"size\": 48}, \"snakes\": {\"17\": 6}}", "`size` was left unread"),
        ("UP = {3: 11}\nscores = {4: 7}", "`UP` and `scores` were all read"),
        ("ladders = {3: 11}\nscores = {4: 7}", "`scores` was left unread"),
    ];
    for (text, doubt) in cases {
        let doubts = imported(&[("file", text)]).draft.doubts;
        assert!(doubts.iter().any(|fault| fault.message.contains(doubt)), "{text}: {doubts:?}");
    }
}

#[test]
fn what_cannot_be_told_gets_one_message_that_says_what_to_paste() {
    let cases = [
        ("switch (at) {\n case 9: return 33;\n case 47: return 12;\n}", "no snakes or ladders"),
        (
            "def jump(at):\n  if at == 9:\n    at = at + 24\n  return max(at, 0)",
            "no snakes or ladders",
        ),
        ("cell[9] = 24;\ncell[47] = -35;\ncell[83] = -43;", "-35 is a distance"),
        ("{\"goal\": 30, \"ladders\": [[[1, 3], [4, 5]]]}", "rows and columns"),
        ("ladders = [{from: [1, 3], to: [4, 5]}]", "rows and columns"),
        ("snake_map = {47: 12, 83: 40}\nclimb_map = {9: 33, 52: 77}", "ladders too"),
        ("snakes = {47: 12}\ndef ladder(at):\n  return 33 if at == 9 else at", "ladders too"),
        ("snakes = {47: 12}\nladders = [randint(1, 6)]", "given to a function"),
        ("random.randint(1, 6)", "given to a function"),
    ];
    for (text, reason) in cases {
        let faults = imported(&[("file", text)]).draft.faults;
        let is_it = |fault: &Fault| fault.message.contains(reason) && fault.help == PASTE;
        assert!(matches!(&faults[..], [only] if is_it(only)), "{text}: {faults:?}");
    }
    assert!(built("ladders = {(1, 3): (4, 5)}").is_err());
}

#[test]
fn the_size_beside_the_snakes_and_ladders_is_the_goal() {
    assert_eq!(built("LAWN = Layout(size=40, ladders={6: 19}, snakes={36: 17})").unwrap().goal, 40);
}

#[test]
fn a_line_can_list_several_pairs_after_their_kind() {
    assert_eq!(
        built("Ladders: 3-11, 20 to 38").unwrap().jumps,
        board("blank add=3:11,20:38").jumps
    );
}

#[test]
fn of_two_files_each_has_the_kind_that_its_name_says() {
    assert_eq!(
        imported(&[("ladders.txt", "3 11"), ("snakes.txt", "17 6")])
            .draft
            .build()
            .unwrap()
            .jumps
            .len(),
        2
    );
    assert!(imported(&[("ladders.txt", "3 11"), ("snakes.txt", "6 17")]).draft.build().is_err());
    assert!(imported(&[("ladders.txt", "3 11\n17 6")]).draft.build().is_ok());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_board_written_in_each_shape_imports_as_itself(board in boards()) {
        // A list of one kind, with `N` for its length and `*` for its items; an item; what is between two.
        let shapes = [
            ("*\n", "F T", "\n"),
            ("N\n*\n", "F,T", "\r\n"),
            ("KIND\nto;from\n*\n", "T;F", "\n"),
            ("KIND = {*}\n", "F: T", ", "),
            ("const KIND = [\n*\n];\n", "  { start: F, end: T }", ", // one\n"),
            ("{\"KIND\": [*]}\n", "[F, T]", ","),
            ("KIND = { * }\n", "F => T", ", "),
            ("KIND <- list(*)\n", "c(FL, TL)", ", "),
        ];
        for (list, item, between) in shapes {
            let written = |kind: JumpKind, name| {
                let item = |Jump { from, to }| item.replace('F', &from.to_string()).replace('T', &to.to_string());
                let count = board.jumps_of(kind).count().to_string();
                list.replace("KIND", name).replace('N', &count).replace('*', &joined(board.jumps_of(kind).map(item), between))
            };
            let text = format!("size = {}\n{}{}", board.last, written(JumpKind::Ladder, "ladders"), written(JumpKind::Snake, "snakes"));
            let mut import = imported(&[("file", &text)]);
            import.draft.change(Key::Jumping, "once");
            let read = import.draft.build().unwrap();
            prop_assert_eq!((&read.jumps, read.goal), (&board.jumps, board.last), "{}", text);
        }
    }
}

const SCRAPS: &str = "[|]|(|)|{|}|=|,|;|:|.|\"|'|`|\\|\"\"\"|/*|//|#|<|>|\n|\r|\t| |-|−|->|0|1|2|7|-1|1.5|9223372036854775807|\
    -9223372036854775808|99999999999999999999|from|to|head|top|snakes|ladder|size|name|new|é|日|٣|\u{1b}[2J|\u{202e}";

/// Whatever comes of a changed shape must not panic, and must be safe to print.
fn fuzz(seeds: std::ops::Range<u64>) {
    let scraps: Vec<_> = SCRAPS.split('|').collect();
    for seed in seeds {
        let mut picker = Picker::new(seed);
        let mut below = |count: usize| picker.pick(0..=count as u32 - 1) as usize;
        let mut text = SHAPES[below(SHAPES.len())].to_owned();
        for _ in 0..below(6) {
            let start = text.floor_char_boundary(below(text.len() + 1));
            let end = text.floor_char_boundary(start + below(3) * below(4));
            text.replace_range(start..end, scraps[below(scraps.len())]);
        }
        let attempt = || {
            let sources = [Source::new("one", "1 2"), Source::new("two", text.as_str())];
            let mut import = Import::read(&sources[seed as usize % 2..]);
            import.settle_goal();
            let mut said = look(&sources[1]).map(|fault| fault.message).unwrap_or_default();
            match import.draft.build() {
                Ok(board) => assert_eq!(board.to_string().parse::<Board>().unwrap(), board),
                Err(crate::Error::Invalid(report)) => {
                    said += &joined(report.split(&sources[seed as usize % 2..]), "")
                }
                Err(other) => said += &other.to_string(),
            }
            Draft::default().add_listed(&text);
            said
        };
        let said = std::panic::catch_unwind(attempt);
        assert!(
            said.is_ok_and(|said| !said.contains(|sign| sign != '\n' && is_control(sign))),
            "seed {seed}: {text:?}"
        );
    }
}

#[test]
fn no_text_makes_the_reader_panic() {
    fuzz(0..5000);
}

#[test]
#[ignore = "runs until it finds a fault or is stopped"]
fn fuzz_imports_without_end() {
    for batch in 1.. {
        fuzz(batch * 100_000..(batch + 1) * 100_000);
        println!("{} texts", batch * 100_000);
    }
}
