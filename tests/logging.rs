//! What reaches a `log` logger. `tracing` only turns to one in a process that never had a subscriber.

use std::sync::Mutex;

use bt_core::Tracer;
use bt_core::prelude::*;
use log::{Level, LevelFilter, Log, Metadata, Record};

struct Lines(Mutex<Vec<String>>);

impl Log for Lines {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Debug
    }

    fn log(&self, record: &Record<'_>) {
        self.0.lock().unwrap().push(format!("{} {} {}", record.level(), record.target(), record.args()));
    }

    fn flush(&self) {}
}

#[test]
fn a_change_of_branch_is_logged_without_a_subscriber() {
    static LINES: Lines = Lines(Mutex::new(Vec::new()));
    log::set_logger(&LINES).unwrap();
    log::set_max_level(LevelFilter::Trace);

    let (mut tree, mut tracer) = (bt!(selector<cond("tired", |it: &bool| *it), running<"walk">>), Tracer::new(7));
    [false, true].into_iter().for_each(|mut tired| _ = tree.tick_with(&mut tired, &mut tracer));
    let expected = r#"DEBUG bt "tired" became true; halted "walk" agent="7" tick=2 path=selector > "tired""#;
    assert_eq!(*LINES.0.lock().unwrap(), [expected]);
}
