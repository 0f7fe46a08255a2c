//! The shape of the crate itself.

use std::path::Path;

/// The map in `docs/architecture.md`.
#[test]
fn each_layer_imports_only_from_those_before_it() {
    const LAYERS: &str = "limits rules storage notation view solver census engine combine erased strategy matches check";

    fn imports(path: &Path) -> Vec<String> {
        if let Ok(folder) = path.read_dir() {
            return folder.flat_map(|file| imports(&file.unwrap().path())).collect();
        }
        let text = std::fs::read_to_string(path).unwrap();
        let used = text.lines().filter_map(|line| line.trim().strip_prefix("use crate::"));
        used.map(String::from).collect()
    }

    let mut upwards = Vec::new();
    for (depth, layer) in LAYERS.split(' ').enumerate() {
        let is_allowed =
            |used: &str| LAYERS.split(' ').take(depth + 1).any(|it| used.starts_with(it));
        let all = imports(&Path::new("src").join(layer));
        upwards.extend(all.into_iter().filter(|used| !is_allowed(used)));
    }
    // `Game::solvers` returns the list.
    assert_eq!(upwards, ["solver::Solvers;"]);
}
