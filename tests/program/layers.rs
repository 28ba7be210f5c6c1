//! That each module imports only those above it in the architecture's table.

use std::fs;
use std::path::{Path, PathBuf};

/// The source files under `path`, without those that only hold tests.
fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if ["tests", "arbitrary"].iter().any(|name| path.file_stem() == Some(name.as_ref())) => {
            vec![]
        }
        Ok(folder) => folder.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn a_module_imports_only_those_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = manual.lines().skip_while(|line| !line.starts_with("| In `src/`")).skip(2);
    let cells = rows.map_while(|row| row.split('|').nth(1));
    let layers: Vec<_> = cells
        .flat_map(|cell| cell.split(','))
        .map(|name| name.trim_matches([' ', '`', '/']))
        .collect();
    assert_eq!(layers.len() + 2, fs::read_dir(root.join("src")).unwrap().count(), "{layers:?}");
    for (index, layer) in layers.iter().enumerate() {
        for file in sources(&root.join("src").join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            for below in &layers[index + 1..] {
                assert!(!code.contains(&format!("crate::{below}::")), "{file:?} imports {below}");
            }
        }
    }
}
