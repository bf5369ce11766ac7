//! A level's resources may go before its agents do.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;
use bt_bevy::prelude::*;

use crate::game::{Log, app_with, take_log};

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Level {
    #[default]
    One,
    Two,
}

#[derive(Resource)]
struct Map;

#[derive(Resource)]
struct Alarm;

fn context<'a>(_: Agent<'a>, (log, ..): &'a mut (ResMut<Log>, Res<Map>, Option<Res<Alarm>>)) -> Mut<'a, Log> {
    log.reborrow()
}

bt! { #[derive(Component)] struct Sentry for Mut<'_, Log> = finally<act(|log| log.0.push("halt".into())), running>; }

/// With a running sentry. `StatesPlugin` comes last, which must not matter.
fn level_one() -> (App, Entity) {
    let mut app = app_with((TreePlugin::<Sentry>::new(Update, context), StatesPlugin));
    app.init_state::<Level>()
        .insert_resource(Map)
        .configure_sets(Update, TreeSystems::ALL.run_if(in_state(Level::One)));
    let sentry = app.world_mut().spawn(Sentry::new()).id();
    app.update();
    (app, sentry)
}

fn leave(app: &mut App) -> String {
    app.world_mut().resource_mut::<NextState<Level>>().set(Level::Two);
    app.update();
    take_log(app)
}

#[test]
fn a_needed_resource_that_goes_on_exit_halts_the_agents_first() {
    let (mut app, sentry) = level_one();
    app.world_mut().entity_mut(sentry).insert(DespawnOnExit(Level::One));
    app.add_systems(OnExit(Level::One), |mut commands: Commands| commands.remove_resource::<Map>());
    assert_eq!(leave(&mut app), "halt");
}

#[test]
fn an_optional_resource_or_a_resource_scope_halts_nothing() {
    let (mut app, _) = level_one();
    app.insert_resource(Alarm).update();
    let borrow_map = |world: &mut World| world.resource_scope(|_, _: Mut<Map>| ());
    borrow_map(app.world_mut());
    app.add_systems(OnExit(Level::One), |mut commands: Commands| commands.remove_resource::<Alarm>());
    app.add_systems(OnEnter(Level::Two), borrow_map);
    assert_eq!(leave(&mut app), "");
}
