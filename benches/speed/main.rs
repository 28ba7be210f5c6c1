//! Times this program beside its peers, and its frames against their budgets.
//!
//! `cargo bench` runs it all; `cargo bench -- frames` runs the parts whose names hold that word.

mod boards;
mod chains;
#[path = "../../tests/common/console.rs"]
#[allow(dead_code)]
mod console;
mod frames;
mod peers;
#[path = "../../tests/common/phone.rs"]
#[allow(dead_code)]
mod phone;
mod phones;

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted =
        |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word.as_str()));
    if wanted("frames") {
        frames::run();
    }
    if wanted("phones") {
        phones::run();
    }
    if words != ["frames"] && words != ["phones"] {
        peers::run(&wanted);
    }
}
