//! The names that a `case` binds.

use bt_core::prelude::*;

use crate::frame::*;

/// Neither `Clone` nor `PartialEq`.
enum Order {
    Idle,
    Attack(u32),
    Build { what: &'static str, at: (u8, u8) },
}

struct Unit<'a> {
    order: Order,
    frame: Frame<'a>,
}

fn order<'a>(unit: &'a Unit<'_>) -> &'a Order {
    &unit.order
}

struct Strike(u32);

impl Task<Unit<'_>> for Strike {
    fn tick(&mut self, unit: &mut Unit<'_>) -> Status {
        unit.frame.note(self.0);
        Status::Running
    }

    fn halt(&mut self, unit: &mut Unit<'_>) {
        unit.frame.note(format!("!{}", self.0));
    }
}

fn obey(mut tree: impl for<'a> Tree<Unit<'a>>) -> String {
    let orders =
        [Order::Attack(1), Order::Attack(1), Order::Attack(2), Order::Build { what: "hut", at: (3, 4) }, Order::Idle];
    let tick =
        |order| logged(false, |frame| tree.tick(&mut Unit { order, frame: Frame { alarm: false, log: frame.log } }));
    orders.map(tick).join(" / ")
}

macro_rules! both_forms {
    ($($tree:tt)*) => {{
        bt! { struct Named for Unit<'_> = $($tree)*; }
        [obey(Named::new()), obey(bt!(for Unit<'_> = $($tree)*))]
    }};
}

#[test]
fn a_case_starts_anew_when_what_it_binds_changes() {
    let logs = both_forms!(switch<on(order),
        case<Order::Attack(id), task(Strike(*id))>,
        case<Order::Build { what, at: (x, y) }, act(|unit| unit.frame.note(format!("{what} {x},{y}")))>,
        case<Order::Idle, act(|unit| unit.frame.note("idle"))>,
    >);
    assert_eq!(logs, ["1 / 1 / !1 2 / !2 hut 3,4 / idle"; 2]);
}

#[test]
fn a_name_that_only_the_guard_uses_restarts_nothing() {
    let logs = both_forms!(switch<on(order), case<Order::Attack(id) if *id < 9, task(Strike(0))>, case<_, success>>);
    assert_eq!(logs, ["0 / 0 / 0 / !0 / "; 2]);
}

#[test]
fn a_pattern_may_leave_fields_out() {
    let logs = both_forms!(switch<on(order),
        case<Order::Build { what, .. }, what: &'static str, act(|unit| unit.frame.note(what))>,
        case<_, success>,
    >);
    assert_eq!(logs, [" /  /  / hut / "; 2]);
}

#[test]
fn the_type_of_a_name_can_be_written() {
    let logs = both_forms!(switch<on(|unit| if let Order::Attack(id) = unit.order { Some(id) } else { None }),
        case<Some(id), id: u32, task(Strike(*id))>,
        case<None, failure>,
    >);
    assert_eq!(logs, ["1 / 1 / !1 2 / !2 / "; 2]);
}

#[test]
fn an_inline_tree_infers_it() {
    let mut tree = bt!(switch<on(|count: &(u8, Option<u8>)| count.1),
        case<Some(step), act(|count: &mut (u8, Option<u8>)| count.0 += *step)>,
        case<None, failure>,
    >);
    let mut count = (1, Some(5));
    assert_eq!((tree.tick(&mut count), count.0), (Status::Success, 6));
}

#[test]
fn an_enum_that_is_copy_may_be_matched_by_value_and_with_gaps() {
    #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
    enum Goal {
        Near(u32, bool),
        Far(u32),
    }

    bt! {
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
        struct Walk for (Goal, u32) = switch<on(|walker| walker.0),
            case<Goal::Near(to, _) | Goal::Far(to), mem_sequence<wait_ticks<1>, act(|walker| walker.1 = *to)>>,
        >;
    }
    let (mut tree, mut walker) = (Walk::new(), (Goal::Near(4, true), 0));
    tree.tick(&mut walker);
    let mut loaded: Walk = serde_json::from_str(&serde_json::to_string(&tree).unwrap()).unwrap();
    walker.0 = Goal::Far(4);
    assert_eq!((loaded.tick(&mut walker), walker.1), (Status::Success, 4));
}
