//! Every flag of every command has its effect. The flags are read from the program's own help, so a
//! new one fails here until it has a case.

use std::collections::BTreeSet;
use std::fs;

use crate::console::Console;
use crate::{Place, repository};

const BOARD: &str = "name = 'B'\ngoal = 20\nfirst = 1\n[jumps]\n3 = 11\n11 = 14\n17 = 6\n\
    [rules]\nagain = [5]";
const CHAIN: &str = "[moves]\n1 = { 1 = 0.5, 4 = 0.3, 6 = 0.2 }\n4 = { 1 = 0.5, 6 = 0.5 }\n6 = '6'";
const SCREENS: [&str; 5] = ["play", "replay", "explore", "learn", "edit"];

/// How each command is run, unless a case says otherwise.
const USUAL: &[&str] = &[
    "play b.toml --names Ada,Ben",
    "replay save.toml",
    "explore b.toml",
    "learn 1",
    "edit b.toml",
    "show b.toml",
    "import b.toml",
    "fit path.txt",
    "check b.toml",
    "analyze b.toml",
    "advise b.toml --pick 2 --faces 1,2",
    "distribution b.toml",
    "position b.toml",
    "chance b.toml --reach 6",
    "simulate b.toml --seed 1",
    "compare b.toml",
    "matrix b.toml",
    "spectrum b.toml",
    "jumps b.toml",
    "words b.toml",
    "generate b.toml --mean 9 --tolerance 8 --seed 1",
];

/// What is in brackets is left out of one run, or stands in place of what follows `|`. Keys follow `>`.
/// One that begins with a flag is added to the usual run of any command that has no case of its own.
const CASES: &str = "
    [--format json]
    [--exact]
    [--from 4]
    [--players 3]
    [--theme light]
    [--ascii]
    [--graphics pixels]
    --listen 127.0.0.1:0 [--phones]
    [--listen 127.0.0.1:0]
    [--url https://example.org]
    [--all-squares]
    [--chain]
    [--loop]
    play b.toml [--names Zed,Yan]
    play b.toml --players 3 [--bots 1]
    play duel --bots 1 [--level expert] >n
    play duel [--coach always]
    play duel [--coach off] >c
    play b.toml --speed instant [--seed 1|--seed 2] >f
    play b.toml --speed instant --seed 1 [--rolls 6,6,6] >f
    play b.toml [--real-dice]
    play b.toml [--speed slow] >]
    play [--resume save.toml]
    learn 1 [--print]
    learn 1 [--step 3]
    learn 1 [--output out/a.html|--output out/b]
    boards [--format json]
    analyze b.toml [--at 4,6]
    analyze b.toml [--visits]
    analyze b.toml [--summary]
    advise duel [--at 26,33]
    advise b.toml --pick 2 [--faces 1,2|--faces 1,3]
    distribution b.toml [--unit rolls]
    distribution c.toml [--reach 4]
    distribution b.toml --reach 4 [--loop|--chain]
    distribution b.toml [--up-to 3]
    distribution b.toml --up-to 3 [--exact]
    position b.toml [--after 2]
    position c.toml [--until 0.01]
    chance c.toml --reach 6 [--all]
    chance c.toml [--path 4,6|--path 1,6]
    simulate c.toml --seed 1 --steps 10 [--print-path]
    fit path.txt [--letters]
    fit path.txt [--lines]
    fit path.txt [--by-line]
    fit moves.csv [--column from|--column to]
    fit moves.csv --column to [--by from]
    fit moves.csv [--counts|--by-line]
    fit moves.csv --counts [--both-ways]
    chance b.toml [--reach 6|--reach 4]
    chance b.toml --reach 6 [--avoid 4]
    chance b.toml --reach 6 [--within 2]
    simulate b.toml --seed 1 [--games 10]
    simulate c.toml --seed 1 [--steps 10]
    simulate c.toml --seed 1 [--from 6]
    simulate b.toml [--seed 1|--seed 2]
    simulate b.toml --seed 1 [--threads 0]
    compare b.toml [--vary die=4,8]
    matrix b.toml [--part N]
    matrix b.toml [--power 2]
    matrix b.toml [--transpose]
    generate b.toml --tolerance 0.5 --seed 1 [--mean 9|--mean 11]
    generate b.toml --mean 9 --tolerance 8 --seed 1 [--ladders 3]
    generate b.toml --mean 9 --tolerance 8 --seed 1 [--snakes 3]
    generate b.toml --mean 9 --seed 1 [--tolerance 8|--tolerance 0.1]
    generate b.toml --mean 9 --tolerance 8 [--seed 1|--seed 2]
    generate b.toml --mean 9 --tolerance 0.5 --seed 1 [--tries 1]
    draw board b.toml [--output out/a.svg|--output out/a.png]
    draw board b.toml -o out/a.pdf [--paper a3]
    draw board b.toml -o out/a.html [--paper a3]
    draw board b.toml -o out/a.html [--poster 2x2]
    words b.toml [--all]
    draw position b.toml -o out/a.svg [--after 2]
    draw diagram b.toml -o out/a.svg [--loop]
    draw board b.toml -o out/a.svg [--chain]
    worksheet --seed 1 --students 1 [--output out/a|--output out/b]
    worksheet --seed 1 -o out [--students 1|--students 2]
    worksheet --seed 1 -o out [--roster names.txt|--students 1]
    worksheet --seed 1 -o out --students 1 [--level easy]
    worksheet --seed 1 -o out --students 1 [--title Maths]
    worksheet --seed 1 -o out --students 1 [--date today]
    worksheet --seed 1 -o out --roster moves.csv [--name-column from|--name-column to]
    worksheet --seed 1 -o out --roster moves.csv --name-column from [--id-column to]
    worksheet -o out --students 1 [--seed 1|--seed 2]";
/// The cases whose effect is a refusal. A seed gives one result on any number of threads.
const REFUSED: [&str; 3] = ["--threads 0", "--tries 1", "board b.toml -o out/a.svg --chain"];

/// These follow the command's name, in place of its board.
const MATRICES: [&str; 3] = [
    "[--matrix \"0.5 0.5; 0 1\"|--matrix \"0 1 0; 0 0 1; 0 0 1\"]",
    "--matrix \"0.5 0.5; 0 1\" [--states dry,2|--states dry,dry]",
    "--matrix \"0.5 0; 0.5 1\" [--by-columns]",
];

const CHANGES: [&str; 26] = [
    "--name Other",
    "--goal 22",
    "--first 0",
    "--start 2",
    "--last 24",
    "--die 8",
    "--weights 1,2,3,4,5,6",
    "--pick 2",
    "--overshoot win",
    "--jumping once",
    "--enter 1,2",
    "--again 1,2",
    "--third-again restart",
    "--bump",
    "--no-bump",
    "--meet swap",
    "--quiz both",
    "--right 0.5",
    "--doubles",
    "--no-doubles",
    "--one-die-from 15",
    "--opening 1+2:9",
    "--questions q.csv",
    "--columns 7",
    "--remove 17",
    "--add 5:9",
];

fn place() -> Place {
    let place = Place::new();
    place.write("b.toml", BOARD);
    place.write("c.toml", CHAIN);
    place.write("names.txt", "Ada");
    place.write("path.txt", "a b a a\nb b a");
    place.write("moves.csv", "from,to\na,b\na,c\nb,a\na,b\nc,a");
    place.write("q.csv", "Why?,Because");
    place.write("save.toml", fs::read(repository("tests/stored/format-1/save.toml")).unwrap());
    place
}

/// The first words of the indented lines of a help that `begin` so.
fn listed(help: &str, begin: impl Fn(&str) -> bool) -> Vec<String> {
    let entries =
        help.lines().filter(|line| line.starts_with("  ") && !line.starts_with("       "));
    let words =
        entries.filter_map(|line| line.split_whitespace().find(|word| !word.ends_with(',')));
    words.filter(|word| begin(word)).map(Into::into).collect()
}

/// Each command, with its flags.
fn commands() -> Vec<(String, Vec<String>)> {
    let place = Place::new();
    let is_command =
        |word: &str| word.starts_with(char::is_lowercase) && !["ladders", "help"].contains(&word);
    let names = listed(&place.out("-h"), is_command);
    assert!(names.len() > 20);
    let is_flag = |word: &str| word.starts_with("--") && word != "--help";
    let with_flags =
        |name: String| (name.clone(), listed(&place.out(&format!("{name} -h")), is_flag));
    names.into_iter().map(with_flags).collect()
}

/// All that a run prints, shows and writes; and whether it was refused.
fn outcome(place: &Place, run: &str) -> (Vec<u8>, bool) {
    let (arguments, keys) = run.split_once(" >").unwrap_or((run, ""));
    let lacks_by_columns = run.contains("0.5 0; 0.5 1") && !run.contains("--by-columns");
    let only_prints = ["--print", "--output", "dry,dry"].iter().any(|word| run.contains(word))
        || lacks_by_columns;
    if SCREENS.iter().any(|screen| run.starts_with(screen)) && !only_prints {
        return (screen(place, arguments, keys), false);
    }
    let ran = place.run(arguments);
    let mut all = ran.out.into_bytes();
    let mut folders = vec![place.path().join("out")];
    while let Some(path) = folders.pop() {
        all.extend(path.file_name().unwrap().as_encoded_bytes());
        all.extend(fs::read(&path).unwrap_or_default());
        let inside = fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path());
        folders.extend(BTreeSet::from_iter(inside));
    }
    (all, ran.status != 0)
}

/// The screen with its colours, once it has come to rest after `keys`.
fn screen(place: &Place, arguments: &str, keys: &str) -> Vec<u8> {
    let mut console = Console::start(place.path(), (100, 30), &crate::words(arguments));
    let is_at_rest = |console: &Console| {
        let screen = console.screen();
        console.is_quiet && screen.contains("quit") && !screen.contains("working")
    };
    console.wait_until(arguments, is_at_rest);
    if !keys.is_empty() {
        let before = console.screen();
        console.send(keys);
        console.wait_until(keys, |console| is_at_rest(console) && console.screen() != before);
    }
    if keys == "f" {
        console.expect("Game over");
    }
    console.terminal.screen().contents_formatted().into_bytes()
}

/// The run with the flag, and the one that it is set against.
fn runs(case: &str) -> [String; 2] {
    let (before, rest) = case.split_once('[').unwrap();
    let (flag, after) = rest.split_once(']').unwrap();
    let (with, without) = flag.split_once('|').unwrap_or((flag, ""));
    [with, without].map(|flag| format!("{before}{flag}{after}"))
}

fn usual(command: &str) -> String {
    let found = USUAL.iter().find(|run| run.starts_with(&format!("{command} ")));
    found.unwrap_or(&"draw board b.toml -o out/a.pdf").to_string()
}

fn cases_for(command: &str, flag: &str) -> Vec<String> {
    let is_its =
        |case: &&str| [" ", "]", "|"].iter().any(|end| case.contains(&format!("[{flag}{end}")));
    if let Some(matrix) = MATRICES.iter().copied().find(is_its) {
        let usual = usual(command).replace("board", "diagram").replace("pdf", "svg");
        return vec![usual.replace("--reach 6", "--reach 2").replace("b.toml", matrix)];
    }
    let cases = || CASES.lines().map(str::trim).filter(is_its);
    let own: Vec<_> = cases().filter(|case| case.starts_with(command)).map(Into::into).collect();
    let shared = cases().filter(|case| case.starts_with(['[', '-']));
    if own.is_empty() {
        shared.map(|case| format!("{} {case}", usual(command))).collect()
    } else {
        own
    }
}

fn is_a_change(flag: &str) -> bool {
    CHANGES.iter().any(|change| change.split(' ').next() == Some(flag))
}

#[test]
fn every_flag_changes_what_its_command_does() {
    let mut idle = Vec::new();
    for (command, flags) in commands() {
        for flag in flags.iter().filter(|flag| !is_a_change(flag)) {
            let cases = cases_for(&command, flag);
            assert!(!cases.is_empty(), "`{command} {flag}` has no case");
            for runs @ [with, _] in cases.iter().map(|case| runs(case)).collect::<Vec<_>>().iter() {
                let [one, other] = runs.each_ref().map(|run| outcome(&place(), run));
                let is_refused = REFUSED.iter().any(|refused| with.contains(refused));
                if one == other || one.1 != is_refused {
                    idle.push(with.clone());
                }
            }
        }
    }
    assert!(idle.is_empty(), "{idle:#?}");
}

#[test]
fn on_a_chain_every_flag_has_its_effect_or_is_refused() {
    let mut idle = Vec::new();
    let commands = commands().into_iter().filter(|(command, _)| !SCREENS.contains(&&**command));
    for (command, flags) in commands.filter(|(_, flags)| flags.contains(&"--matrix".into())) {
        let changes = CHANGES.map(|change| format!("{} [{change}]", usual(&command)));
        // `--chain` asks for what a chain is already.
        let own = flags.iter().filter(|flag| !is_a_change(flag) && *flag != "--chain");
        for case in own.flat_map(|flag| cases_for(&command, flag)).chain(changes) {
            let on_a_chain =
                case.replace("board b.toml -o out/a.pdf", "diagram b.toml -o out/a.svg");
            let [with, without] = runs(&on_a_chain.replace("b.toml", "c.toml"));
            let one = outcome(&place(), &with);
            if case.contains("b.toml") && !one.1 && one == outcome(&place(), &without) {
                idle.push(with);
            }
        }
    }
    assert!(idle.is_empty(), "{idle:#?}");
}

/// No figure depends on `--columns`, for one. So a command must do what it does on a file that has
/// the change in it, and a screen, which shows the whole board, must differ.
#[test]
fn every_change_to_a_board_reaches_every_command() {
    let commands = commands();
    let mut idle = Vec::new();
    for change in CHANGES {
        let flag = change.split(' ').next().unwrap();
        let [flagged, filed] = [place(), place()];
        let needed = match flag {
            "--no-bump" => "bump = true",
            "--right" => "quiz = 'both'",
            "--no-doubles" => "die = '2d3'\ndoubles = true",
            "--doubles" | "--one-die-from" | "--opening" => "die = '2d3'",
            _ => "",
        };
        flagged.write("b.toml", format!("{BOARD}\n{needed}"));
        filed.write("b.toml", flagged.out(&format!("show b.toml {change}")));
        assert_ne!(filed.read("b.toml"), flagged.out("show b.toml"), "{change}");
        for (command, _) in commands.iter().filter(|(_, flags)| flags.iter().any(|own| own == flag))
        {
            let run = usual(command);
            // The rules for sums are refused where there is a choice, which is all that this is for.
            if command == "advise" && needed.contains("2d3") {
                continue;
            }
            let with = if run.contains(flag) { run.clone() } else { format!("{run} {change}") };
            let has_effect = if SCREENS.contains(&command.as_str()) {
                let keys = if command == "edit" || flag == "--name" { "" } else { " >?" };
                [with, run]
                    .map(|run| outcome(&flagged, &(run + keys)))
                    .windows(2)
                    .all(|two| two[0] != two[1])
            } else if command == "generate"
                && ["--name", "--last", "--remove", "--add"].contains(&flag)
            {
                // It takes neither name nor jumps from its board.
                outcome(&flagged, &with) != outcome(&flagged, &run)
            } else {
                let one = outcome(&flagged, &with);
                !one.1 && one == outcome(&filed, &run.replace(change, ""))
            };
            idle.extend((!has_effect).then(|| format!("{command} {change}")));
        }
    }
    assert!(idle.is_empty(), "{idle:#?}");
}
