//! The game without its AI: states, levels, walking and stuns.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use bevy_time::Time;
use bt_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::enemies::{Archer, Brute};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    #[default]
    Playing,
    Paused,
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Level {
    #[default]
    Wall,
    Keep,
}

/// It lasts as long as its level.
#[derive(Resource)]
pub struct Terrain {
    pub sight: f32,
}

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Hero;

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Health(pub u32);

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Position(pub f32);

/// How many archers have the hero in their sights, for the game's warning sign.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Aiming(pub u32);

/// An action: walk up to this entity.
#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Approach(#[entities] pub Entity);

/// The time that is left of it.
#[derive(Component, Clone, Serialize, Deserialize)]
#[require(TreePaused)]
pub struct Stun(pub Duration);

#[derive(EntityEvent)]
pub struct Hit {
    pub entity: Entity,
    pub damage: u32,
}

pub fn plugin(app: &mut App) {
    app.init_state::<Mode>().init_state::<Level>().init_resource::<Aiming>().add_observer(take_hit);
    app.world_mut().spawn((Hero, Health(100), Position(0.0)));
    for (level, distance) in [(Level::Wall, 10.0), (Level::Keep, 6.0)] {
        app.add_systems(OnEnter(level), move |mut commands: Commands| {
            commands.insert_resource(Terrain { sight: 2.0 * distance });
            commands.spawn((Brute::new(), Health(20), Position(distance), DespawnOnExit(level)));
            commands.spawn((Archer::new(4), Health(10), Position(-distance), DespawnOnExit(level)));
        });
        app.add_systems(OnExit(level), |mut commands: Commands| commands.remove_resource::<Terrain>());
    }
    app.configure_sets(FixedUpdate, TreeSystems::ALL.run_if(in_state(Mode::Playing)));
    app.add_systems(FixedUpdate, (approach, recover).after(TreeSystems::ALL).run_if(in_state(Mode::Playing)));
}

fn take_hit(hit: On<Hit>, mut healths: Query<&mut Health>) {
    if let Ok(mut health) = healths.get_mut(hit.entity) {
        health.0 = health.0.saturating_sub(hit.damage);
    }
}

fn approach(
    mut walkers: Query<(Entity, &mut Position, &Approach)>,
    goals: Query<&Position, Without<Approach>>,
    mut commands: Commands,
) {
    for (walker, mut position, Approach(goal)) in &mut walkers {
        match goals.get(*goal).map(|goal| goal.0 - position.0) {
            Ok(way) if way.abs() > 1.0 => position.0 += 0.5 * way.signum(),
            Ok(_) => _ = commands.entity(walker).succeed_action::<Approach>(),
            Err(_) => _ = commands.entity(walker).fail_action::<Approach>(),
        }
    }
}

fn recover(mut stuns: Query<(Entity, &mut Stun)>, time: Res<Time>, mut commands: Commands) {
    for (entity, mut stun) in &mut stuns {
        stun.0 = stun.0.saturating_sub(time.delta());
        if stun.0.is_zero() {
            commands.entity(entity).remove_with_requires::<Stun>();
        }
    }
}
