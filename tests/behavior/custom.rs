//! The user's own leaves, decorators and composites.

use bt_core::{Children, Composite};

use crate::stage::*;

/// Ticks the child that `n` names, or halts the child `-n`, and says what it is told.
struct Remote;

impl Composite<Stage> for Remote {
    fn tick<H: Children<Stage>>(&mut self, children: &mut H) -> Status {
        let order = n(children.ctx());
        let child = order.unsigned_abs() as usize;
        let status = if order >= 0 {
            children.tick(child)
        } else {
            children.halt(child);
            Status::Running
        };
        let running = Vec::from_iter((0..100).filter(|&child| children.is_running(child)));
        assert_eq!((children.first_running(), children.count_running()), (running.first().copied(), running.len()));
        let report = format!("{}{running:?}", if children.entering() { "new" } else { "" });
        children.ctx().say(report.replace(' ', ""));
        status
    }

    fn halt(&mut self, stage: &mut Stage) {
        stage.say("!rule");
    }
}

#[test]
fn a_composite_knows_its_running_children() {
    check!([custom<rule(Remote), task(A), act(b), task(E)>]
        "n=2,1,2,-2,-2,-99" => "+e e new[2] R / b [1,2] R / e [1,2] R / !e [1] R / [1] R / [1] R",
    );
}

#[test]
fn the_tree_halts_what_a_composite_leaves_running() {
    check!([custom<rule(Remote), task(A), act(b), task(E)>]
        "n=2,0,1,0 b=S" => "+e e new[2] R / +a a [0,2] R / b [0,2] !a !e S / +a a new[0] R",
        "n=2,0" => "+e e new[2] R / +a a [0,2] R / halt: !a !e !rule / halt:",
    );
}

#[test]
fn a_child_that_does_not_exist_fails() {
    check!([custom<rule(Remote), task(A)>] "n=0,1,99" => "+a a new[0] R / [0] !a F / new[] F");
    check!([custom<rule(Remote)>] "n=0,-1" => "new[] F / new[] R / halt: !rule");
    check!([custom<rule(Tally(0))>] "" => "1 R");
    // Eight children fill their byte.
    check!([custom<rule(Remote), act(a), act(a), act(a), act(a), act(a), act(a), act(a), act(b)>]
        "n=7,-8,8" => "b new[7] R / [7] R / [7] F");
}

/// Ticks from the left until a child finishes, and says how often it has been ticked since a reset.
struct Tally(u32);

impl Composite<Stage> for Tally {
    fn tick<H: Children<Stage>>(&mut self, children: &mut H) -> Status {
        self.0 += 1;
        children.ctx().say(self.0);
        let stop = children.tick_each(bt_core::Which::Every, |status: Status| !status.is_running());
        stop.map_or(Status::Running, |(_, status)| status)
    }

    fn reset(&mut self) {
        self.0 = 0;
    }
}

#[test]
fn a_composite_keeps_its_fields_until_a_reset() {
    check!([custom<rule(Tally(0)), task(A), act(b)>]
        "b=RFR" => "1 +a a b R / 2 a b !a F / 3 +a a b R / reset: !a / 1 +a a b R",
    );
}
