//! That each module imports only those above it in the architecture's table.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// A module or an item, as in `board/rules/step`.
type ModulePath = PathBuf;

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The code of every module under `module`, without its tests and its comments.
fn sources(module: &Path) -> BTreeMap<ModulePath, String> {
    let mut found = BTreeMap::new();
    let folder = Path::new("src").join(module);
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(&folder)).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if ["tests", "arbitrary", "lib", "main"].contains(&name) {
            continue;
        } else if path.is_dir() {
            found.extend(sources(&module.join(name)));
            continue;
        }
        let text = read(&path).replace('\r', "");
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
        found.insert(if name == "mod" { module.into() } else { module.join(name) }, code.join(" "));
    }
    found
}

/// The paths that begin with `start` in `code`, with each list in braces spelt out.
fn paths(code: &str, start: &str) -> Vec<String> {
    let mut found = Vec::new();
    for (at, _) in code.match_indices(start) {
        let text = &code[at..];
        let end = text.find(|next: char| !next.is_alphanumeric() && !"_:".contains(next));
        let (path, rest) = text.split_at(end.unwrap_or(text.len()));
        let list = rest.strip_prefix('{').filter(|_| path.ends_with("::"));
        let items = list.map_or("", |list| list.split('}').next().unwrap());
        found.extend(items.split(',').map(|item| format!("{path}{}", item.trim())));
    }
    found
}

/// What the `code` of `module` names, from the root. What `lib.rs` re-exports is put where it is defined.
fn imports(module: &Path, code: &str) -> Vec<ModulePath> {
    let exported = paths(&read("src/lib.rs").replace("\npub use ", "\nexported::"), "exported::");
    let mut found = Vec::new();
    for path in
        [paths(code, "crate::"), paths(&code.replace("::super", "::up"), "super::")].concat()
    {
        let is_it = |own: &&String| own.rsplit("::").next() == path.strip_prefix("crate::");
        let mut whole = module.to_owned();
        for part in exported.iter().find(is_it).unwrap_or(&path).split("::") {
            match part {
                "crate" | "exported" => whole.clear(),
                "super" | "up" => drop(whole.pop()),
                _ => whole.push(part),
            }
        }
        found.push(whole);
    }
    found
}

#[test]
fn imports_are_seen_through_lists_parents_and_the_root() {
    let code = "use crate::{Odds, Result}; use super::super::rules::step; crate::tui::run()";
    let expected = ["board/odds/Odds", "base/error/Result", "tui/run", "board/rules/step"];
    assert_eq!(imports(Path::new("board/model/plan"), code), expected.map(PathBuf::from));
}

#[test]
fn a_module_imports_only_those_above_it() {
    let manual = read("docs/architecture.md");
    let rows = manual.lines().skip_while(|line| !line.starts_with("| In `src/`")).skip(2);
    let cells = rows.map_while(|row| row.split('|').nth(1));
    let layers: Vec<_> = cells.map(|cell| Path::new(cell.trim_matches([' ', '`']))).collect();
    let layer = |path: &Path| layers.iter().rposition(|layer| path.starts_with(layer));
    for (module, code) in sources(Path::new("")) {
        let own = layer(&module).unwrap_or_else(|| panic!("{module:?} is not in the table"));
        for import in imports(&module, &code) {
            assert!(layer(&import) <= Some(own), "{module:?} imports {import:?}");
        }
    }
}

#[test]
fn the_files_of_the_commands_and_of_the_importer_make_no_cycle() {
    for folder in ["cli", "board/file/import"] {
        let mut files = sources(Path::new(folder));
        while !files.is_empty() {
            let names: Vec<_> = files.keys().cloned().collect();
            // A folder's own file holds what its parts share, so they may import from it.
            files.retain(|module, code| {
                let is_needed = |other: &ModulePath| {
                    !module.starts_with(other)
                        && imports(module, code).iter().any(|import| import.starts_with(other))
                };
                names.iter().any(is_needed)
            });
            assert!(files.len() < names.len(), "a cycle among {names:?}");
        }
    }
}
