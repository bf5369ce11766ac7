//! A program without `std` or an allocator links against `bt-core` and runs.

use std::path::Path;
use std::process::Command;

#[track_caller]
fn run(command: &mut Command) {
    let output = command.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
}

/// The workspace turns `std` on for all its members, so this needs a build of its own.
#[test]
fn a_no_std_program_links_and_runs() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-std");
    let (libraries, program) = (target.join("debug"), target.join("firmware"));
    let build = ["build", "--offline", "--package=bt-core", "--no-default-features", "--target-dir"];
    run(Command::new(env!("CARGO")).args(build).arg(&target));
    run(Command::new("rustc")
        .args(["firmware.rs", "--edition=2024", "-Dwarnings", "-Cpanic=abort"])
        .arg(format!("--extern=bt_core={}", libraries.join("libbt_core.rlib").display()))
        .arg(format!("-Ldependency={}", libraries.join("deps").display()))
        .arg("-o")
        .arg(&program));
    run(&mut Command::new(program));
}
