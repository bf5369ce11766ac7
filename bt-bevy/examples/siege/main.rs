//! A headless game in which brutes and archers besiege a hero: `cargo run -p bt-bevy --example siege`.
//!
//! It has actions as components, a stun, a pause, a level change, and a save with entities in its trees.

mod enemies;
mod rules;
mod save;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::app::StatesPlugin;
use bevy_state::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};

use crate::enemies::Brute;
use crate::rules::{Health, Hero, Level, Mode, Position, Stun};

const STEP: Duration = Duration::from_millis(100);

/// The game in its first level. Each frame is one fixed step.
fn game() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, StatesPlugin, rules::plugin, enemies::plugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP)).insert_resource(Time::<Fixed>::from_duration(STEP));
    app.update();
    app
}

fn play(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

fn go_to<S: bevy_state::state::FreelyMutableState>(app: &mut App, state: S) {
    app.world_mut().resource_mut::<NextState<S>>().set(state);
}

/// The one entity with a `C`.
fn the<C: Component>(app: &mut App) -> EntityWorldMut<'_> {
    let world = app.world_mut();
    let entity = world.query_filtered::<Entity, With<C>>().single(world).expect("there is just one");
    world.entity_mut(entity)
}

fn health(app: &mut App) -> u32 {
    the::<Hero>(app).get::<Health>().expect("a hero has health").0
}

fn brute_position(app: &mut App) -> f32 {
    the::<Brute>(app).get::<Position>().expect("a brute has a position").0
}

fn main() -> Result {
    let mut app = game();
    let report = |app: &mut App, frames, what: &str| {
        play(app, frames);
        println!("{what:<28} hero's health {:>3}, brute at {:>4.1}", health(app), brute_position(app));
    };
    report(&mut app, 5, "The siege begins.");

    the::<Brute>(&mut app).insert(Stun(Duration::from_secs(1)));
    report(&mut app, 10, "The brute is stunned.");

    go_to(&mut app, Mode::Paused);
    report(&mut app, 50, "The game is paused.");

    let file = save::write(app.world_mut())?;
    let mut app = game();
    save::read(app.world_mut(), &file)?;
    report(&mut app, 30, "A new game loads the save.");

    go_to(&mut app, Level::Keep);
    report(&mut app, 5, "The hero falls back.");
    Ok(())
}
