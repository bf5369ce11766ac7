//! Commands for entities that are gone by the time they are applied.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bt_bevy::prelude::*;

use crate::game::*;

fn die(ctx: &mut Ctx) {
    ctx.commands.entity(ctx.me).despawn();
}

fn leave_children(ctx: &mut Ctx) {
    ctx.commands.entity(ctx.me).with_child(Idle).with_children(|children| _ = children.spawn(Idle).with_child(Idle));
}

fn sees_intruder(ctx: &Ctx) -> bool {
    !ctx.intruders.is_empty()
}

#[test]
fn a_death_branch_halts_a_task_that_inserts_a_component() {
    bt! { #[derive(Component)] struct Mortal for Ctx<'_> = selector<guard<cond(sees_intruder), act(die)>, task(Walk)>; }

    let mut app = app_with(TreePlugin::<Mortal>::new(Update, context));
    collect_errors(&mut app);
    app.world_mut().spawn_batch([0, 5].map(|at| (Mortal::new(), Position(at))));
    app.update();
    app.world_mut().spawn(Intruder);
    app.update();
    assert_eq!(take_log(&mut app), "start, start, halt at 1, halt at 6");
    assert_eq!((count::<Mortal>(&mut app), ERRORS.take()), (0, vec![]));
}

#[test]
fn a_command_for_another_entity_that_is_gone_is_a_warning_and_other_errors_stay_as_they_are() {
    fn blunder(ctx: &mut Ctx, victim: Entity) {
        ctx.commands.entity(victim).insert(Idle);
        ctx.commands.queue(|_: &mut World| -> Result { Err("a real fault".into()) });
    }
    bt! { #[derive(Component)] struct Late(victim: Entity) for Ctx<'_> = act(|ctx| blunder(ctx, *victim)); }

    let mut app = app_with(TreePlugin::<Late>::new(Update, context));
    collect_errors(&mut app);
    let victim = app.world_mut().spawn_empty().id();
    app.world_mut().spawn((Late::new(victim), Position(0)));
    app.world_mut().despawn(victim);
    app.update();
    let errors = ERRORS.take();
    assert!(
        errors.len() == 2 && errors[0].starts_with("Warning") && errors[1].starts_with("Panic: a real"),
        "{errors:?}"
    );
}

#[test]
fn the_children_that_a_halt_gives_a_despawned_agent_go_too() {
    bt! {
        #[derive(Component)]
        struct Parent for Ctx<'_> = selector<guard<cond(sees_intruder), act(die)>, finally<act(leave_children), running>>;
    }

    let mut app = app_with(TreePlugin::<Parent>::new(Update, context));
    let parents = [(); 3].map(|()| app.world_mut().spawn((Parent::new(), Position(0))).id());
    app.update();
    app.world_mut().despawn(parents[0]);
    assert_eq!(count::<Idle>(&mut app), 0);
    app.world_mut().entity_mut(parents[1]).remove::<Parent>();
    assert_eq!(count::<Idle>(&mut app), 3);
    app.world_mut().spawn(Intruder);
    app.update();
    assert_eq!((count::<Parent>(&mut app), count::<Idle>(&mut app)), (0, 3));
}

#[test]
fn commands_among_the_parameters_can_despawn_a_running_agent() {
    fn context<'a>(agent: Agent<'a, Has<Idle>>, commands: &'a mut Commands) {
        commands.spawn(Intruder);
        if agent.data {
            commands.entity(agent.entity).try_despawn();
        }
    }
    bt! { #[derive(Component)] struct Waiter for () = wait_ticks<9>; }

    let mut app = app_with(TreePlugin::<Waiter>::new(Update, context));
    app.world_mut().spawn((Waiter::new(), Idle));
    app.update();
    assert_eq!((count::<Waiter>(&mut app), count::<Intruder>(&mut app)), (0, 2));
}
