//! The context's system parameters: their state, and how they are kept apart from the agents.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bt_bevy::prelude::*;

use crate::game::{ERRORS, Intruder, Log, Position, app_with, collect_errors, position, run, take_log};

type Intruders<'w, 's> = Query<'w, 's, &'static Position, With<Intruder>>;

struct Ctx<'a> {
    position: Mut<'a, Position>,
    intruders: &'a Intruders<'a, 'a>,
}

fn context<'a>(agent: Agent<'a, &mut Position>, intruders: &'a Intruders) -> Ctx<'a> {
    Ctx { position: agent.data, intruders }
}

fn follow(ctx: &mut Ctx) -> Status {
    ctx.position.0 = ctx.intruders.iter().map(|intruder| intruder.0).sum();
    Status::Running
}

bt! {
    #[derive(Component)]
    struct Follower for Ctx<'_> = finally<act(|ctx| ctx.position.0 += 100), act(follow)>;
}

#[test]
fn a_query_that_matches_no_agent_may_read_what_agents_write() {
    let plugin = || TreePlugin::<Follower>::new(Update, context);
    for mut app in [app_with(plugin()), app_with(plugin().parallel()), app_with(plugin().filter::<Without<Intruder>>())]
    {
        app.world_mut().spawn((Intruder, Position(7)));
        let follower = app.world_mut().spawn((Follower::new(), Position(0))).id();
        app.update();
        app.world_mut().entity_mut(follower).remove::<Follower>();
        assert_eq!(position(&app, follower), 107);
    }
}

#[test]
fn an_agent_that_the_query_matches_is_left_alone_and_reported() {
    let mut app = app_with(TreePlugin::<Follower>::new(Update, context));
    collect_errors(&mut app);
    let [turncoat, loyal] = [(); 2].map(|()| app.world_mut().spawn((Follower::new(), Position(0))).id());
    app.update();
    app.world_mut().entity_mut(turncoat).insert((Intruder, Position(7)));
    app.world_mut().spawn((Intruder, Position(1)));
    run(&mut app, 3);
    assert_eq!((position(&app, turncoat), position(&app, loyal)), (7, 8));
    assert!(matches!(&ERRORS.take()[..], [error] if error.contains(&format!("on {turncoat} is not ticked"))));

    app.world_mut().despawn(turncoat);
    assert!(matches!(&ERRORS.take()[..], [error] if error.contains("borrows the same components")));
}

#[test]
#[should_panic = "B0001"]
fn a_query_that_would_match_every_agent_is_refused_at_once() {
    bt! { #[derive(Component)] struct Vain for () = running; }
    fn context(_: Agent<&mut Position>, _: &Query<&Position>) {}
    _ = app_with(TreePlugin::<Vain>::new(Update, context));
}

#[derive(Message)]
struct Noise(u32);

bt! { #[derive(Component)] struct Listener for () = wait_ticks<99>; }

#[test]
fn a_halt_shares_the_state_of_the_ticks() {
    fn context(_: Agent, (calls, noises, log): &mut (Local<u32>, MessageReader<Noise>, ResMut<Log>)) {
        **calls += 1;
        log.0.push(format!("call {} heard {}", **calls, noises.read().count()));
    }

    let mut app = app_with(TreePlugin::<Listener>::new(Update, context));
    let listener = app.add_message::<Noise>().world_mut().spawn(Listener::new()).id();
    app.world_mut().write_message(Noise(1));
    app.update();
    app.world_mut().despawn(listener);
    assert_eq!(take_log(&mut app), "call 1 heard 1, call 2 heard 0");
}

#[test]
fn every_agent_hears_an_inbox_once_and_a_halt_takes_nothing_from_it() {
    fn context(_: Agent, (noises, log): &mut (MessageInbox<Noise>, ResMut<Log>)) {
        log.0.push(format!("{:?}", Vec::from_iter(noises.iter().map(|noise| noise.0))));
    }

    let mut app = app_with(TreePlugin::<Listener>::new(Update, context));
    let [first, _] = [(); 2].map(|()| app.add_message::<Noise>().world_mut().spawn(Listener::new()).id());
    app.world_mut().write_message_batch([Noise(1), Noise(2)]);
    run(&mut app, 2);
    assert_eq!(take_log(&mut app), "[1, 2], [1, 2], [], []");

    app.world_mut().write_message(Noise(3));
    app.world_mut().despawn(first);
    app.world_mut().write_message(Noise(4));
    run(&mut app, 2);
    assert_eq!(take_log(&mut app), "[3], [3, 4], []");
}

#[test]
fn a_single_without_a_match_skips_the_tick() {
    fn context(_: Agent, (_, log): &mut (Single<&Intruder>, ResMut<Log>)) {
        log.0.push("tick".into());
    }

    let mut app = app_with(TreePlugin::<Listener>::new(Update, context));
    app.world_mut().spawn(Listener::new());
    app.update();
    app.world_mut().spawn(Intruder);
    app.update();
    assert_eq!(take_log(&mut app), "tick");
}
