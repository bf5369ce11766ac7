//! Writes the releases of the games whose seeds `BT_EDIT_SEEDS` gives, such as `12..60`.

#[path = "src/plan.rs"]
mod plan;
#[path = "src/print.rs"]
mod print;

use std::ops::Range;
use std::path::Path;
use std::{env, fs};

fn seeds() -> Range<u64> {
    let Ok(text) = env::var("BT_EDIT_SEEDS") else { return 0..12 };
    let range = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    range.filter(|range| !range.is_empty()).expect("BT_EDIT_SEEDS should be a range of seeds, such as 12..60")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=BT_EDIT_SEEDS");
    let game = |seed| {
        let releases = plan::releases(seed).into_iter().map(|plan| print::items(&plan));
        let releases: String =
            releases.map(|items| format!("{{\n{items}Release::of::<Ai>({items:?})\n}},\n")).collect();
        format!("({seed}, &[{releases}]),\n")
    };
    let source = format!("pub static GAMES: &[(u64, &[Release])] = &[\n{}];\n", seeds().map(game).collect::<String>());
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("games.rs"), source)?)
}
