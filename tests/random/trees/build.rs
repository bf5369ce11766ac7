//! Writes the source of the trees whose seeds `BT_SEEDS` gives, such as `300..900`.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use bt_model::{Form, generate, print, standard_seeds};

fn seeds() -> Vec<u64> {
    let Ok(text) = env::var("BT_SEEDS") else { return standard_seeds().collect() };
    let range = text.split_once("..").and_then(|(first, end)| Some(first.parse::<u64>().ok()?..end.parse().ok()?));
    range.filter(|range| !range.is_empty()).expect("BT_SEEDS should be a range of seeds, such as 300..900").collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=BT_SEEDS");
    let mut cases = String::new();
    for seed in seeds() {
        // A period of three, so that each of the generator's turns meets each form.
        let form = if seed % 3 == 0 { Form::Named } else { Form::Inline };
        // With serde, a tree takes several times as long to compile.
        let saved = seed % 9 == 0;
        let plan = generate(seed);
        let ((items, tree), subject) = (print(&plan, form, saved), if plan.declares { "Declaring" } else { "Plain" });
        let reload = if saved { format!("Some(reload::<{subject}<Tree0>>)") } else { "None".to_owned() };
        let (source, build) = (items.clone() + &tree, format!("|| Box::new({subject}({{ {tree} }}))"));
        writeln!(
            cases,
            "{{\n{items}Case {{ seed: {seed}, build: {build}, reload: {reload}, source: {source:?} }}\n}},"
        )?;
    }
    let source = format!("pub static CASES: &[Case] = &[\n{cases}];\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("trees.rs"), source)?)
}
