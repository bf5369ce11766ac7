//! What reaches `tracing`.

use std::fmt::Debug;
use std::sync::{Arc, Mutex};

use bt_core::Tracer;
use bt_core::prelude::*;
use tracing::field::Field;
use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use crate::errors::{aim, run};
use crate::world::*;

#[derive(Clone, Default)]
struct Lines(Arc<Mutex<Vec<String>>>);

impl<S: Subscriber> Layer<S> for Lines {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut line = format!("{} {}", event.metadata().level(), event.metadata().target());
        event.record(&mut |field: &Field, value: &dyn Debug| match field.name() {
            "file" | "line" | "id" => {}
            "message" => line += &format!(" {value:?}"),
            name => line += &format!(" {name}={value:?}"),
        });
        self.0.lock().unwrap().push(line);
    }
}

#[test]
fn events_and_changes_are_logged() {
    let lines = Lines::default();
    tracing::subscriber::with_default(tracing_subscriber::registry().with(lines.clone()), || {
        let (mut tree, mut tracer) = (bt!(selector<cond(a), act(walk)>), Tracer::new(7));
        worlds("- a").for_each(|mut world| _ = tree.tick_with(&mut world, &mut tracer));
    });
    let expected = [
        r#"TRACE bt entered agent="7" tick=2 node=selector"#,
        r#"TRACE bt entered agent="7" tick=2 node=cond(a)"#,
        r#"TRACE bt returned agent="7" tick=2 node=cond(a) status=Success"#,
        r#"TRACE bt returned agent="7" tick=2 node=selector status=Success"#,
        r#"TRACE bt halted agent="7" tick=2 node=act(walk)"#,
        r#"DEBUG bt a became true; halted walk agent="7" tick=2 path=selector > a"#,
    ];
    assert_eq!(lines.0.lock().unwrap()[6..], expected);
}

#[test]
fn an_error_is_a_warning() {
    let lines = Lines::default();
    tracing::subscriber::with_default(tracing_subscriber::registry().with(lines.clone()), || {
        run(bt!(for World -> Result<Status, String> = sequence<cond(!a), act(aim)>), "- e", &mut Tracer::new(7));
    });
    let expected = [
        r#"WARN bt erred agent="7" tick=2 node=act(aim) error=stale handle 2"#,
        r#"DEBUG bt aim gave an error: stale handle 2 agent="7" tick=2 path=sequence > aim"#,
    ];
    let lines = lines.0.lock().unwrap();
    assert_eq!(lines.iter().filter(|line| !line.starts_with("TRACE")).collect::<Vec<_>>(), expected);
}
