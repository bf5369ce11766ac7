//! Saving within a level. The entities get new ids on loading, and the trees are told of them.

use std::time::Duration;

use bevy_ecs::entity::{EntityHashMap, MapEntities, SceneEntityMapper};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use bt_bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::enemies::{Archer, Brute};
use crate::rules::{Aiming, Health, Hero, Level, Position, Stun};

#[derive(Serialize, Deserialize)]
struct Save {
    now: Duration,
    aiming: Aiming,
    units: Vec<Unit>,
}

/// An `Approach` is left out, since its task inserts it again.
#[derive(Serialize, Deserialize)]
struct Unit {
    id: Entity,
    body: (Health, Position),
    role: Role,
    stun: Option<Stun>,
}

#[derive(Serialize, Deserialize, MapEntities)]
enum Role {
    Hero,
    Brute(#[entities] Brute),
    Archer(#[entities] Archer),
}

type Units = (With<Health>, Allow<Disabled>);

pub fn write(world: &mut World) -> Result<String> {
    let mut units = world.query_filtered::<(EntityRef, &Health, &Position), Units>();
    let units = units.iter(world).map(|(unit, health, position)| {
        let enemy = unit.get().cloned().map(Role::Brute).or(unit.get().cloned().map(Role::Archer));
        let (body, role) = ((health.clone(), position.clone()), enemy.unwrap_or(Role::Hero));
        Unit { id: unit.id(), body, role, stun: unit.get().cloned() }
    });
    let (now, aiming) = (world.resource::<TreeClock>().now(world.resource()), world.resource::<Aiming>().clone());
    Ok(serde_json::to_string(&Save { now, aiming, units: units.collect() })?)
}

pub fn read(world: &mut World, file: &str) -> Result {
    let Save { now, aiming, units } = serde_json::from_str(file)?;
    let level = DespawnOnExit(**world.resource::<State<Level>>());
    world.resource_scope(|world, mut clock: Mut<TreeClock>| clock.set(now, world.resource()));
    RestoringSnapshot::scope(world, |world| world.despawn_all::<Units>());
    world.insert_resource(aiming);

    let mut ids: EntityHashMap<_> = units.iter().map(|unit| (unit.id, world.spawn(unit.body.clone()).id())).collect();
    // This mapper gives an entity that is not in the save an id that nothing will ever have.
    SceneEntityMapper::world_scope(&mut ids, world, |world, ids| {
        for Unit { id, mut role, stun, .. } in units {
            role.map_entities(ids);
            let mut unit = world.entity_mut(ids.get_mapped(id));
            match role {
                Role::Hero => unit.insert(Hero),
                Role::Brute(tree) => unit.insert((tree, level.clone())),
                Role::Archer(tree) => unit.insert((tree, level.clone())),
            };
            if let Some(stun) = stun {
                unit.insert(stun);
            }
        }
    });
    Ok(())
}
