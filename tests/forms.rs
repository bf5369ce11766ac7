//! The inline and the named form, over contexts that borrow.

use core::time::Duration;

use bt_core::prelude::*;

struct World {
    time: Duration,
    alarm: bool,
}

/// Built anew each frame, with two lifetimes.
struct Ctx<'w, 'm> {
    world: &'w World,
    log: &'m mut Vec<String>,
}

impl Clock for Ctx<'_, '_> {
    fn now(&self) -> Duration {
        self.world.time
    }
}

fn alarm(ctx: &Ctx<'_, '_>) -> bool {
    ctx.world.alarm
}

fn shout(ctx: &mut Ctx<'_, '_>) {
    ctx.log.push("shout".into());
}

#[derive(Clone, Copy)]
struct Walk(u8);

impl Task<Ctx<'_, '_>> for Walk {
    fn tick(&mut self, ctx: &mut Ctx<'_, '_>) -> Status {
        ctx.log.push(format!("walk {}", self.0));
        Status::Running
    }

    fn halt(&mut self, ctx: &mut Ctx<'_, '_>) {
        ctx.log.push("stop".into());
    }
}

/// Ticks once for each alarm state, a second apart, with a world that lives for that frame only.
fn play(tree: &mut impl for<'w, 'm> Tree<Ctx<'w, 'm>>, alarms: &[bool]) -> String {
    let mut log = Vec::new();
    for (second, &alarm) in (0..).zip(alarms) {
        let world = World { time: Duration::from_secs(second), alarm };
        tree.tick(&mut Ctx { world: &world, log: &mut log });
    }
    log.join(", ")
}

const ALARMS: &[bool] = &[false, true, false];
const WALK_SHOUT_WALK: &str = "walk 1, shout, stop, walk 1";

bt! {
    /// Docs and attributes pass through.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Sentry for Ctx<'_, '_> = selector<sequence<cond(alarm), act(shout)>, task(Walk(1))>;

    struct Closures for Ctx<'a, 'b> = <selector<
        guard<cond(!|ctx| !ctx.world.alarm), act(|ctx| shout(ctx))>,
        task(Walk(1)),
    >>;

    #[derive(Clone)]
    struct Patrol(route: Vec<u8>, pause: Duration) for Ctx<'_, '_> =
        for_each<post: u8, from(route), timeout<pause, task(Walk(*post))>>;

    #[derive(Clone)]
    enum Enemy for Ctx<'_, '_> { Sentry, Walker(Patrol) }
}

#[test]
fn inline_with_and_without_outer_brackets() {
    let mut plain = bt!(selector<sequence<cond(alarm), act(shout)>, task(Walk(1))>);
    let mut wrapped = bt!(< selector < sequence < cond(alarm), act(shout) >, task(Walk(1)) > >);
    assert_eq!(play(&mut plain, ALARMS), WALK_SHOUT_WALK);
    assert_eq!(play(&mut wrapped, ALARMS), WALK_SHOUT_WALK);
}

#[test]
fn named_trees_need_no_annotations() {
    assert_eq!(play(&mut Sentry::new(), ALARMS), WALK_SHOUT_WALK);
    assert_eq!(play(&mut Closures::default(), ALARMS), WALK_SHOUT_WALK);
}

#[test]
fn inline_closures_capture_and_keep_their_state() {
    let (word, mut calls) = (String::from("hey"), 0);
    let mut tree = bt!(sequence<cond(|ctx: &Ctx| ctx.world.alarm), act(move |ctx: &mut Ctx| {
        calls += 1;
        ctx.log.push(format!("{word} {calls}"));
    })>);
    assert_eq!(play(&mut tree, &[true, false, true]), "hey 1, hey 2");
}

#[test]
fn an_inline_tree_may_name_its_context() {
    let mut tree = bt!(for Ctx<'_, '_> = selector<sequence<cond(|ctx| ctx.world.alarm), act(shout)>, task(Walk(1))>);
    assert_eq!(play(&mut tree, ALARMS), WALK_SHOUT_WALK);
}

#[test]
fn closures_infer_a_plain_context_from_an_earlier_leaf() {
    fn is_zero(count: &u32) -> bool {
        *count == 0
    }
    let mut count = 0;
    bt!(sequence<cond(is_zero), act(|count| *count = count.saturating_add(49)), cond(|_| true)>).tick(&mut count);
    assert_eq!(count, 49);
}

#[test]
fn every_kind_of_parameter() {
    const PAUSE: Duration = Duration::from_secs(2);
    const TICKS: usize = 2;
    let local = PAUSE;
    let shouts_third = |log: String| assert_eq!(log, "shout");
    let frames = &[false; 3];
    shouts_third(play(&mut bt!(mem_sequence<wait<2s>, act(shout)>), frames));
    shouts_third(play(&mut bt!(mem_sequence<"label", wait<"label", 1.5s>, act("label", shout),>), frames));
    shouts_third(play(&mut bt!(mem_sequence<wait<PAUSE>, act(shout)>), frames));
    shouts_third(play(&mut bt!(mem_sequence<wait<local>, act(shout)>), frames));
    shouts_third(play(&mut bt!(mem_sequence<wait<{ local / 2 + Duration::from_millis(1) }>, act(shout)>), frames));
    shouts_third(play(&mut bt!(mem_sequence<wait<{ |_: &Ctx| PAUSE }>, act(shout)>), frames));
    shouts_third(play(&mut bt!(mem_sequence<wait_ticks<TICKS>, act(shout)>), frames));
    shouts_third(play(&mut bt!(mem_sequence<wait_ticks<{ 1 + 1 }>, act(shout)>), frames));

    bt! {
        struct Named for Ctx<'_, '_> = mem_sequence<
            parallel<wait<PAUSE>, wait<{ PAUSE / 2 }>, wait_ticks<{ |ctx| u8::from(!ctx.world.alarm) }>>,
            act(shout),
        >;
    }
    shouts_third(play(&mut Named::new(), frames));
}

#[test]
fn tree_parameters_reach_leaves_and_node_parameters() {
    let mut patrol = Patrol::new(vec![7, 8], Duration::from_secs(1));
    assert_eq!(play(&mut patrol, &[false; 3]), "walk 7, walk 7, stop, walk 7");
}

#[test]
fn branch_values_in_an_inline_tree() {
    fn posts<'a>(_: &'a Ctx<'_, '_>) -> &'a [u8] {
        &[3, 4]
    }
    let mut tree = bt!(with<sum: u8, from(|_: &mut Ctx| 10), mem_sequence<
        for_each<post: u8, from(posts), act(|_: &mut Ctx| *sum += *post)>,
        wait_ticks<{ *sum - 17 }>,
        act(|ctx: &mut Ctx| ctx.log.push(format!("sum {sum}"))),
        task(Walk(*sum)),
    >>);
    assert_eq!(play(&mut tree, &[false; 2]), "sum 17, walk 17");
}

#[test]
fn an_enum_holds_several_kinds_of_tree() {
    let mut enemies: [Enemy; 2] = [Sentry::new().into(), Patrol::new(vec![5], Duration::MAX).into()];
    assert_eq!(play(&mut enemies[0], ALARMS), WALK_SHOUT_WALK);
    assert_eq!(play(&mut enemies[1], &[true]), "walk 5");
}

#[test]
fn a_named_tree_over_a_trait_serves_borrowing_contexts() {
    bt! { struct Nap for impl Clock = wait<1s>; }
    assert_eq!(play(&mut bt!(mem_sequence<tree(Nap::new()), act(shout)>), &[false; 2]), "shout");
}

#[test]
fn subtrees_nest_in_named_trees() {
    bt! { struct Outer for Ctx<'_, '_> = sequence<tree(bt!(invert<failure>)), tree(Sentry::new())>; }
    assert_eq!(play(&mut Outer::new(), ALARMS), WALK_SHOUT_WALK);
}

#[test]
fn trees_are_copy_send_and_sync_when_their_leaves_are() {
    fn copy_of<T: Copy + Send + Sync>(tree: &T) -> T {
        *tree
    }
    let mut inline = bt!(mem_sequence<wait_ticks<1>, act(shout)>);
    play(&mut inline, &[false]);
    assert_eq!(play(&mut copy_of(&inline), &[false]), "shout");
    assert_eq!(play(&mut copy_of(&Sentry::new()), ALARMS), WALK_SHOUT_WALK);
}

#[test]
fn the_type_of_an_inline_tree_spells_the_tree() {
    fn in_range(distance: &u32) -> bool {
        *distance <= 1
    }
    fn attack(_: &mut u32) {}
    fn chase(_: &mut u32) {}

    let monster = bt!(selector<sequence<cond(in_range), act(attack)>, act(chase)>);
    let words = core::any::type_name_of_val(&monster).split_inclusive(['<', '>', '(', ')', ' ']);
    let name: String = words.filter_map(|word| word.rsplit("::").next()).collect();
    let name = ["in_range", "attack", "chase"]
        .iter()
        .fold(name, |name, it| name.replace(&format!("Told<ByDisplay, {it}>"), "_"));
    assert!(name.contains("Selector<(Sequence<(Cond<_>, Act<_>)>, Act<_>)>"), "{name}");
}
