//! Board files as people write them, and as nobody would.

use std::ops::Range;
use std::path::Path;

use proptest::prelude::*;

use super::arbitrary::{board, boards, seeded};
use super::effects::Act;
use super::file::draft::Draft;
use super::file::key::Key;
use super::file::questions::QuestionSheet;
use super::{Board, Jump, Special, builtin};
use crate::base::named::Named;
use crate::base::reading;
use crate::base::source::Source;
use crate::base::text::is_control;
use crate::board::design::place::Picker;
use crate::board::odds::check::Checked;

const CLEAN: &str = "goal = 30\n[ladders]\n3 = 22\n5 = 8\n[snakes]\n27 = 1\n[rules]\nagain = [6]\nthird_again = \"forfeit\"\n";

const SPELLINGS: [&str; 6] = [
    "GOAL = \"30\"\n[Ladders]\n\"3\" = \"22\"\n05 = 8\n[Chutes]\n27 = 1\n[RULES]\nDie = \"D6\"\nagain = 6\nThird-Again = \"Forfeit\"",
    "goal = 30 # the end\n[jumps]\n# up\n3 = 22 # long\n27 = 1 # ouch\n5 = 8\n[rules]\ndie = \"1d6\"\nagain = \"6\"\nthird_again = \"forfeit\"\n",
    "goal = 30\nladders = [\n  [3, 22], # long\n  [5, 8],\n]\nsnakes = [[27, 1]]\nrules = { die = 6, again = [6], third_again = \"forfeit\" }\n",
    "goal = 30\n# up\n[[ladders]]\nfrom = 3\nto = 22\n[[ladders]]\nend = 8\nstart = 5\n[[snakes]]\nfrom = 27\nto = 1\n[rules]\nagain = 6\nthird_again = \"forfeit\"\n",
    "goal = 30.0\njumps = { 3 = 22, 5 = 8, 27 = 1 }\nrules.again = 6\nrules.third_again = \"forfeit\"\n",
    "goal = 30\r\n# up\r\n[ladders]\r\n3 = 22\r\n5 = 8\r\n[snakes]\r\n27 = 1\r\n[rules]\r\nagain = [6]\r\nthird_again = \"forfeit\"\r\n",
];

fn load(bytes: &[u8]) -> crate::Result<Board> {
    Draft::read(reading::read(Path::new("board"), bytes, crate::base::limits::FILE_BYTES)?)?.build()
}

#[test]
fn every_spelling_gives_the_clean_board() {
    for spelling in SPELLINGS {
        assert_eq!(spelling.parse::<Board>().unwrap(), CLEAN.parse().unwrap(), "{spelling}");
    }
}

#[test]
fn unicode_is_read_and_other_encodings_are_named() {
    let marked = format!("\u{feff}name = \"Café\"\n{CLEAN}");
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(load(&bytes).unwrap().name, "Café");
    }
    for bytes in [&b"name = \"Caf\xe9\"\ngoal = 9"[..], &utf16(u16::to_le_bytes)[2..]] {
        assert!(load(bytes).unwrap_err().to_string().contains("UTF-8"));
    }
}

#[test]
fn jumps_pasted_from_a_program_can_be_added() {
    for pasted in [
        "1:38,4:14",
        "{1: 38, 4: 14}",
        "{\"1\": 38, \"4\": 14,}",
        "[(1, 38), (4, 14)]",
        "1 -> 38; 4 -> 14",
    ] {
        assert_eq!(
            board("blank").edited(|draft| draft.add_listed(pasted)).unwrap(),
            board("blank add=1:38,4:14"),
            "{pasted}"
        );
    }
}

#[test]
fn the_built_in_boards_have_no_warnings() {
    for name in builtin::names() {
        let checked = Checked::read(builtin::source(name).unwrap()).unwrap();
        assert_eq!(checked.warnings(&checked.solve().unwrap()).len(), 0, "{name}");
    }
}

#[test]
fn saving_keeps_comments_order_and_spellings() {
    let old = "# Ada's\nGoal = 30 # short\n\n[Chutes]\n# the big one\n27 = 1 # ouch\n19 = 7\n\n[ladders]\n# going up\n3 = 22\n5 = 8 # tiny\n";
    let change = |draft: &mut Draft| {
        draft.change(Key::Goal, "36");
        for from in [27, 3] {
            draft.remove_jump(from);
        }
        draft.add_listed("29:1, 11:26");
        draft.change(Key::Bump, "on");
    };
    let saved =
        old.parse::<Board>().unwrap().edited(change).unwrap().patched(&Source::new("board", old));
    let expected = "# Ada's\nGoal = 36 # short\n\n[Chutes]\n# the big one\n29 = 1 # ouch\n19 = 7\n\n[ladders]\n# going up\n5 = 8 # tiny\n11 = 26\n\n[rules]\nbump = true\n";
    assert_eq!(saved.text, expected);
}

#[test]
fn each_comment_stays_with_what_it_is_about() {
    let move_a_ladder: fn(&mut Draft) = |draft| {
        draft.remove_jump(3);
        draft.add_listed("9:12");
    };
    let move_a_nap: fn(&mut Draft) = |draft| {
        draft.set_special(4, None);
        draft.set_special(9, Some(Special::MissTurn));
    };
    type Change = fn(&mut Draft);
    let cases: [(&str, Change, &str); 15] = [
        (
            "ladders = [\n  [3, 22], # a\n  [5, 8], # b\n]",
            |draft| draft.remove_jump(3),
            "ladders = [\n  [5, 8], # b\n]",
        ),
        (
            "[ladders]\n2 = 9 # a\n3 = 22 # b",
            |draft| {
                draft.remove_listed("2,3");
                draft.add_listed("3:9, 4:22");
            },
            "[ladders]\n3 = 9 # a\n4 = 22 # b",
        ),
        ("[[ladders]]\n# why\nfrom = 3\nto = 22", |draft| draft.remove_jump(3), "# why"),
        (
            "ladders = [ # all\n  [3, 22], # a\n  [5, 8], # b\n]",
            move_a_ladder,
            "ladders = [ # all\n  [5, 8], # b\n  [9, 12],\n]\n# [3, 22], # a",
        ),
        (
            "ladders = [\n [5, 8], # b\n # up\n [3, 22] # a\n]",
            move_a_ladder,
            "ladders = [\n [5, 8], # b\n [9, 12],\n # up\n]\n# [3, 22] # a",
        ),
        ("ladders = [[3, 22], [5, 8]] # all", move_a_ladder, "ladders = [[5, 8], [9, 12]] # all"),
        (
            "ladders = {\n  3 = 22, # a\n  5 = 8, # b\n}",
            move_a_ladder,
            "ladders = {\n  5 = 8, # b\n  9 = 12,\n}\n# 3 = 22, # a",
        ),
        (
            "[ladders]\n5 = 8\n# up\n3 = 22\n[rules]",
            |draft| draft.remove_jump(3),
            "[ladders]\n5 = 8\n# up\n[rules]",
        ),
        (
            "[squares]\nmiss_turn = [\n  4, # a\n  7, # b\n]",
            move_a_nap,
            "[squares]\nmiss_turn = [\n  7, # b\n  9,\n]",
        ),
        (
            "[rules]\ndie = 4",
            |draft| draft.change(Key::Dice, "3 or 6"),
            "[rules]\n\n[dice]\nd3 = 3\nd6 = 6",
        ),
        (
            "[dice]\nsafe = 3 # slow\nwild = [0, 9]",
            |draft| draft.add_listed("3:9"),
            "[dice]\nsafe = 3 # slow\nwild = [0, 9]\n\n[ladders]\n3 = 9",
        ),
        (
            "[dice]\nsafe = 3 # slow\nwild = [0, 9]",
            |draft| draft.change(Key::Die, "4"),
            "\n[rules]\ndie = 4\n# safe = 3 # slow",
        ),
        (
            "[rules]\ndie = 2\n# loaded\nweights = [1, 2]",
            |draft| draft.change(Key::Die, "3"),
            "[rules]\ndie = 3\n# loaded\nweights = \"none\"",
        ),
        (
            "[rules]\ndie = [\n  1, # low\n  2,\n]",
            |draft| draft.change(Key::Die, "3"),
            "[rules]\n# low\ndie = 3",
        ),
        (
            "[rules]\ndie = [\n  1, # low\n  2,\n]",
            |draft| draft.change(Key::Die, "1,3"),
            "[rules]\ndie = [\n  1, # low\n  3,\n]",
        ),
    ];
    for (old, change, expected) in cases {
        let old = format!("goal = 30\n{old}\n");
        let changed = old.parse::<Board>().unwrap().edited(change).unwrap();
        assert_eq!(
            changed.patched(&Source::new("board", old)).text,
            format!("goal = 30\n{expected}\n")
        );
    }
}

#[test]
fn every_spelling_is_patched_in_place() {
    let change = |draft: &mut Draft| {
        for from in [5, 27] {
            draft.remove_jump(from);
        }
        for (from, to) in [(27, 4), (12, 2), (14, 20)] {
            draft.add_jump(Jump { from, to });
        }
        draft.set_special(9, Some(Special::Lose));
        draft.change(Key::Again, "1");
    };
    let changed = CLEAN.parse::<Board>().unwrap().edited(change).unwrap();
    for spelling in SPELLINGS {
        let saved = changed.patched(&Source::new("board", spelling)).text;
        assert_eq!(saved.parse::<Board>().unwrap(), changed);
        assert_eq!(saved.matches('#').count(), spelling.matches('#').count(), "{saved}");
        assert!(
            !saved.contains("format") && saved.contains('\r') == spelling.contains('\r'),
            "{saved}"
        );
    }
}

#[test]
fn every_key_is_in_the_manual_and_reads_back_each_choice_of_its_form() {
    let manual = include_str!("../../docs/boards.md");
    let party = Board::built_in("party").unwrap();
    for key in Key::all() {
        assert!(manual.contains(key.name()), "{key:?}");
    }
    for key in Key::house_rules() {
        assert!(key.declaration().flag.is_some() || key == Key::Dice, "{key:?}");
        for choice in key.of(&party).choices {
            let base =
                super::arbitrary::board(if key.is_for_sums() { "blank die=2d6" } else { "blank" });
            let changed = base.edited(|draft| draft.change(key, &choice));
            let written: Board = changed.unwrap().to_string().parse().unwrap();
            assert_eq!(key.of(&written).typed, choice);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_board_loads_from_its_own_text(board in boards(), name in "\\PC{0,12}") {
        let board = board.edited(|draft| draft.change(Key::Name, &name)).unwrap();
        prop_assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
    }

    #[test]
    fn any_board_can_be_patched_into_any_other(old in boards(), new in boards()) {
        let saved = new.patched(&Source::new("board", format!("{old}# the end\n"))).text;
        prop_assert!(saved.ends_with("# the end\n"), "{}", saved);
        prop_assert_eq!(saved.parse::<Board>().unwrap(), new);
    }
}

const SCRAPS: &str = "[|]|[[|]]|{|}|=|,|:|.|\"|'|\"\"\"|#|\n|\r|\t| |-|+|/|d|e|0|1|2|7|99|-1|0x1f|1e9|1e-40|nan|inf|4294967296|\
    9223372036854775807|-9223372036854775808|99999999999999999999|1979-05-27|true|none|any|\"1/0\"|\"20d9\"|é|日|\u{1b}[2J|\u{202e}|\\u001b|\u{feff}";

/// Mutates sound files and flags. Whatever comes of it must not panic, must be safe to print,
/// and if it is a board, must load from its own text.
fn fuzz(seeds: Range<u64>) {
    let scraps: Vec<_> = SCRAPS
        .split('|')
        .chain(Key::names())
        .chain(["to", "by", "miss", "hold", "chance", ";"])
        .collect();
    let files: Vec<_> = builtin::names()
        .into_iter()
        .filter_map(builtin::source)
        .map(|source| source.text)
        .chain(SPELLINGS.map(Into::into))
        .chain([include_str!("../../tests/stored/format-1/board-effects.toml").into()])
        .collect();
    for seed in seeds {
        let mut picker = Picker::new(seed);
        let mut below = |count: usize| picker.pick(0..=count as u32 - 1) as usize;
        let mut text = files[below(files.len())].clone();
        for _ in 0..below(4) {
            let start = text.floor_char_boundary(below(text.len() + 1));
            let end = text.floor_char_boundary(start + below(3) * below(4));
            text.replace_range(start..end, scraps[below(scraps.len())]);
        }
        let flag: String = (0..below(5)).map(|_| scraps[below(scraps.len())]).collect();
        let key = Key::all().nth(below(2 * Key::all().count()));
        let list = below(8);
        let attempt = || {
            if seed % 16 == 0 {
                let sheet = format!("{flag}\nQuestion,A,B,Correct\n{flag},1,2,B\n{text}");
                let from = sheet.floor_char_boundary(list * flag.len() / 4);
                let said = [
                    QuestionSheet::read(Source::new("sheet", &sheet[from..]))
                        .err()
                        .map(|error| error.to_string()),
                    Act::typed(&flag).err().map(|fault| fault.message),
                ];
                return Ok(said.into_iter().flatten().collect());
            }
            let mut draft = Draft::read(Source::new("board", text.as_str()))?;
            if let Some(key) = key {
                draft.change(key, &flag);
            }
            if let Some(change) = [Draft::add_listed, Draft::remove_listed].get(list) {
                change(&mut draft, &flag);
            }
            let board = draft.build()?;
            assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
            let checked = Checked::new(if board.size() * board.faces.len() < 5000 {
                draft
            } else {
                return Ok(board.name);
            })?;
            Ok(checked.warnings(&checked.solve()?).to_string())
        };
        let said = std::panic::catch_unwind(|| {
            attempt().unwrap_or_else(|error: crate::Error| error.to_string())
        });
        assert!(
            said.is_ok_and(|said| !said.contains(|c| c != '\n' && is_control(c))),
            "seed {seed}: {key:?} {flag:?} on {text:?}"
        );
    }
}

#[test]
fn no_text_makes_the_loader_panic() {
    fuzz(0..5000);
}

#[test]
#[ignore = "runs until it finds a fault or is stopped"]
fn fuzz_without_end() {
    for batch in 0.. {
        fuzz(batch * 100_000..(batch + 1) * 100_000);
        println!("{} inputs", (batch + 1) * 100_000);
    }
}
