//! How long `cargo build` takes for a crate with one large tree of distinct leaf functions.
//!
//! Dependencies are built beforehand. Each timed build is of a new crate, so nothing of it is cached.
//! Arguments select the cases whose name contains one of them.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use bt_benches::contest::median;

/// Writes the functions of a tree's leaves as it makes them.
struct Leaves {
    items: String,
    count: usize,
    /// Whether a third of the actions are tasks, and sequences have memory.
    stateful: bool,
}

impl Leaves {
    fn cond(&mut self) -> String {
        self.count += 1;
        let (n, at) = (self.count, self.count % 64);
        _ = writeln!(self.items, "fn c{n}(c: &Ctx) -> bool {{ c.0[{at}] > {n} }}");
        format!("cond(c{n})")
    }

    fn act(&mut self) -> String {
        self.count += 1;
        let (n, at, other) = (self.count, self.count % 64, (self.count + 1) % 64);
        let body =
            format!("c.0[{at}] += {n}; if c.0[{other}] & 1 == 0 {{ Status::Running }} else {{ Status::Success }}");
        if self.stateful && n % 3 == 0 {
            let methods = format!(
                "fn tick(&mut self, c: &mut Ctx) -> Status {{ {body} }} fn halt(&mut self, c: &mut Ctx) {{ c.0[1] ^= {n} }}"
            );
            _ = writeln!(self.items, "struct T{n}; impl Task<Ctx> for T{n} {{ {methods} }}");
            return format!("task(T{n})");
        }
        _ = writeln!(self.items, "fn a{n}(c: &mut Ctx) -> Status {{ {body} }}");
        format!("act(a{n})")
    }

    fn either(&mut self) -> String {
        if self.count.is_multiple_of(2) { self.cond() } else { self.act() }
    }

    /// A selector at even depths and a sequence at odd ones.
    fn parent(&self, depth: usize, children: &[String]) -> String {
        let sequence = if self.stateful { "mem_sequence" } else { "sequence" };
        format!("{}<\n{}>", if depth.is_multiple_of(2) { "selector" } else { sequence }, children.join(",\n"))
    }

    /// One selector of sequences of three leaves.
    fn wide(&mut self, nodes: usize) -> String {
        let branch = |_| {
            let leaves = [self.cond(), self.act(), self.act()];
            self.parent(1, &leaves)
        };
        let branches: Vec<_> = (0..nodes / 4).map(branch).collect();
        self.parent(0, &branches)
    }

    /// Three children to a parent.
    fn bushy(&mut self, nodes: usize, depth: usize) -> String {
        if nodes < 3 {
            return self.either();
        }
        let width = 3.min(nodes - 1);
        let children: Vec<_> = (0..width).map(|nth| self.bushy((nodes - 1 + nth) / width, depth + 1)).collect();
        self.parent(depth, &children)
    }

    /// 64 levels, each with leaves on both sides of the next.
    fn deep(&mut self, nodes: usize) -> String {
        (0..64).rev().fold(self.act(), |inner, depth| {
            let mut children: Vec<_> = (0..nodes.div_ceil(64) - 1).map(|_| self.either()).collect();
            children.insert(children.len() / 2, inner);
            self.parent(depth, &children)
        })
    }
}

fn program(shape: &str, nodes: usize, stateful: bool, named: bool) -> String {
    let mut leaves = Leaves { items: String::new(), count: 0, stateful };
    let tree = match shape {
        "wide" => leaves.wide(nodes),
        "bushy" => leaves.bushy(nodes, 0),
        _ => leaves.deep(nodes),
    };
    let tree =
        if named { format!("{{ bt! {{ struct Ai for Ctx = {tree}; }} Ai::new() }}") } else { format!("bt!({tree})") };
    let items = leaves.items;
    format!(
        "use bt_core::prelude::*;\nstruct Ctx([u32; 64]);\n{items}
        fn main() {{
            let (mut ai, mut ctx) = ({tree}, std::hint::black_box(Ctx([1; 64])));
            let status = ai.tick(&mut ctx);
            ai.reset(&mut ctx);
            println!(\"{{status:?}} {{:?}}\", ctx.0);
        }}"
    )
}

/// Builds `source` as the binary `name`, and returns the seconds that it took.
fn build(project: &Path, name: &str, source: &str, profile: &str) -> f64 {
    fs::write(project.join(format!("src/bin/{name}.rs")), source).expect("the project is writable");
    let start = Instant::now();
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--quiet", "--bin", name, "--profile", profile])
        .current_dir(project)
        .env_remove("CARGO_TARGET_DIR");
    assert!(cargo.status().expect("cargo runs").success(), "{name} does not build");
    start.elapsed().as_secs_f64()
}

/// The profile of a release build with debug information, as games ship for crash reports.
const WITH_DEBUG_INFO: &str = "release-debug";

/// The megabytes of `source`'s binary in that profile, where the names of a tree's types take up room.
fn megabytes(project: &Path, source: &str) -> f64 {
    build(project, "sized", source, WITH_DEBUG_INFO);
    let binary = project.join(format!("target/{WITH_DEBUG_INFO}/sized{}", env::consts::EXE_SUFFIX));
    fs::metadata(binary).expect("the binary was built").len() as f64 / 1e6
}

fn main() {
    let filters: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds");
    _ = fs::remove_dir_all(&project);
    fs::create_dir_all(project.join("src/bin")).expect("the target directory is writable");
    let core = Path::new(env!("CARGO_MANIFEST_DIR")).join("../bt-core");
    let manifest = format!(
        "[workspace]\n[package]\nname = 'builds'\nedition = '2024'\n[dependencies]\nbt-core = {{ path = {core:?} }}
        [profile.{WITH_DEBUG_INFO}]\ninherits = 'release'\ndebug = true"
    );
    fs::write(project.join("Cargo.toml"), manifest).expect("the project is writable");
    let profiles = ["dev", "release"];
    let [debug, release] = profiles.map(|profile| build(&project, "empty", "fn main() {}", profile));
    println!("| dependencies, from clean | {debug:.1} s | {release:.1} s |");

    let mut builds = 0;
    for (nodes, stateful, runs) in [(1_000, false, 3), (1_000, true, 1), (3_000, true, 1), (10_000, true, 1)] {
        for (shape, named) in ["wide", "bushy", "deep"].into_iter().flat_map(|shape| [(shape, true), (shape, false)]) {
            let (form, tasks) = (if named { "named" } else { "inline" }, if stateful { " with tasks" } else { "" });
            let case = format!("{nodes} nodes{tasks}, {shape}, {form}");
            if !filters.is_empty() && !filters.iter().any(|filter| case.contains(filter)) {
                continue;
            }
            let source = program(shape, nodes, stateful, named);
            let [debug, release] = profiles.map(|profile| {
                median((0..runs).map(|_| {
                    builds += 1;
                    build(&project, &format!("tree{builds}"), &source, profile)
                }))
            });
            print!("| {case} | {debug:.1} s | {release:.1} s |");
            if nodes == 1_000 && stateful {
                print!(" {:.1} MB with debug information |", megabytes(&project, &source));
            }
            println!();
        }
    }
}
