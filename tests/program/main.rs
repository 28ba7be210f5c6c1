//! The real program, run as its users run it.

mod cases;
mod chains;
mod commands;
#[cfg(unix)]
#[path = "../common/console.rs"]
mod console;
mod data;
#[cfg(unix)]
mod flags;
#[cfg(unix)]
mod gallery;
mod homework;
mod importing;
mod layers;
mod lessons;
mod manual;
mod messages;
#[cfg(unix)]
#[path = "../common/phone.rs"]
mod phone;
#[cfg(unix)]
mod phones;
#[cfg(unix)]
mod pictures;
mod pinned;
mod printing;
#[cfg(unix)]
mod stored;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A folder to work in, which is also the program's home.
struct Place(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Arguments are split at spaces, except in double quotes.
fn words(arguments: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, part) in arguments.split('"').enumerate() {
        if index % 2 == 1 {
            words.push(part);
        } else {
            words.extend(part.split(' ').filter(|word| !word.is_empty()));
        }
    }
    words
}

impl Place {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// How many unfinished games of so many steps are on the disk. A save comes a moment after its frame.
    #[cfg(unix)]
    fn saves_of(&self, steps: usize) -> usize {
        let saves = std::fs::read_dir(self.path().join("unfinished")).into_iter().flatten();
        let paths = saves.map(|save| save.unwrap().path());
        // The others are files that are still being written.
        let whole = paths.filter(|path| path.extension().is_some_and(|ending| ending == "toml"));
        whole
            .flat_map(std::fs::read_to_string)
            .filter(|text| text.contains(&format!("steps = {steps}\n")))
            .count()
    }

    fn pipe(&self, input: &str, arguments: &str) -> Ran {
        let mut child = Command::new(env!("CARGO_BIN_EXE_ladders"))
            .args(words(arguments))
            .current_dir(self.path())
            .env("LADDERS_HOME", self.path())
            .env("NO_COLOR", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command that is refused, or reads nothing, may have ended already.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    #[track_caller]
    fn out(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 0, "{arguments}: {}", ran.err);
        ran.out
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.out(&format!("{arguments} --format json"))).unwrap()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, status: i32, reason: &str) {
        let ran = self.run(arguments);
        assert!(
            ran.status == status && ran.err.contains(reason),
            "{arguments} gave {}: {}",
            ran.status,
            ran.err
        );
    }
}

/// Stands for a key that must not be there.
const ABSENT: &str = "(absent)";

/// Everything in `expected` is in `ours`, numbers to eight digits. Squares are matched by number.
#[track_caller]
fn assert_contains(ours: &Value, expected: &Value, path: &str) {
    match expected {
        Value::Object(fields) => {
            for (key, value) in fields {
                match ours.get(key) {
                    Some(ours) => assert_contains(ours, value, &format!("{path}.{key}")),
                    None => assert!(ours.is_object() && value == ABSENT, "{path} has no `{key}`"),
                }
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                let same_square = item.get("square").and_then(|square| {
                    ours.as_array()?.iter().find(|ours| ours["square"] == *square)
                });
                assert_contains(
                    same_square
                        .or(ours.get(index))
                        .unwrap_or_else(|| panic!("{path} is too short")),
                    item,
                    &format!("{path}[{index}]"),
                );
            }
        }
        Value::Number(number) => {
            let number = number.as_f64().unwrap();
            assert!(
                ours.as_f64()
                    .is_some_and(|ours| (ours - number).abs() <= 1e-8 * number.abs().max(1.0)),
                "{path} is {ours}, not {number}"
            );
        }
        _ => assert_eq!(ours, expected, "{path}"),
    }
}

#[test]
fn a_dropped_key_or_an_unexpected_item_is_caught() {
    use serde_json::json;
    let cases = [
        (json!({}), json!({ "key": null })),
        (json!({ "key": null }), json!({ "key": ABSENT })),
        (json!([1]), json!([])),
        (json!([]), json!([null])),
    ];
    for (ours, expected) in cases {
        assert!(
            std::panic::catch_unwind(|| assert_contains(&ours, &expected, "")).is_err(),
            "{expected}"
        );
    }
}
