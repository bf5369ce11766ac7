//! Trees in inspectors and scenes.

use core::any::TypeId;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::prelude::*;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::structs::DynamicStruct;
use bevy_reflect::{GetTypeRegistration, TypeRegistry};
use bt_bevy::prelude::*;
use serde::de::DeserializeSeed;
use serde::{Deserialize, Serialize};

type Shots = Vec<Entity>;

/// It has serde but no `Clone`.
#[derive(Serialize, Deserialize)]
struct Draw(u8);

impl Task<Shots> for Draw {
    fn tick(&mut self, _: &mut Shots) -> Status {
        self.0 += 1;
        if self.0 < 3 { Status::Running } else { Status::Success }
    }
}

/// It has neither.
struct Stare;

impl Task<Shots> for Stare {
    fn tick(&mut self, _: &mut Shots) -> Status {
        Status::Running
    }
}

bt! {
    #[derive(Component, Reflect)]
    #[reflect(Component)]
    struct Archer(range: f32, foe: Entity, drawn: u8) for Shots = with<target: Entity, from(|_| *foe), mem_sequence<"shoot",
        task(Draw(*drawn)),
        act(|shots| shots.push(*target)),
    >>;

    #[derive(Component, Clone, Copy, Reflect)]
    #[reflect(Component, Default, Clone)]
    struct Dancer for Shots = parallel<wait_ticks<2>, wait_ticks<3>>;

    #[derive(Reflect)]
    struct Statue(height: u8) for Shots = task(Stare);

    #[derive(Component, Reflect)]
    enum Anyone for Shots { Archer, Dancer }

    #[derive(Reflect, Serialize, Deserialize)]
    struct Twice<T>(token: T) for Shots = wait_ticks<2>;
}

fn registry<T: GetTypeRegistration>() -> TypeRegistry {
    let mut registry = TypeRegistry::new();
    registry.register::<T>();
    registry
}

fn ticked<T: Tree<Shots>>(mut tree: T) -> T {
    tree.tick(&mut Shots::new());
    tree
}

fn through_a_file<T: Reflect + GetTypeRegistration>(tree: &T) -> serde_json::Result<Box<dyn PartialReflect>> {
    let (registry, copy) = (registry::<T>(), tree.reflect_clone().unwrap());
    let file = serde_json::to_string(&ReflectSerializer::new(copy.as_partial_reflect(), &registry))?;
    ReflectDeserializer::new(&registry).deserialize(&mut serde_json::Deserializer::from_str(&file))
}

#[test]
fn an_inspector_sees_the_parameters_and_the_running_path() {
    let mut archer = Archer::new(8.0, Entity::PLACEHOLDER, 0);
    assert_eq!(Vec::from_iter(archer.iter_fields().map(|(name, _)| name)), ["range", "foe", "drawn", "running_path"]);
    assert_eq!(archer.get_field::<String>("running_path").unwrap(), "");
    *archer.get_field_mut::<f32>("range").unwrap() = 9.0;

    let mut archer = ticked(archer);
    let path = archer.get_field::<String>("running_path").unwrap().clone();
    assert!(path.ends_with(r#" > mem_sequence "shoot" > task(Draw(*drawn))"#), "{path}");
    assert_eq!((archer.range, archer.get_field_mut::<String>("running_path").unwrap().as_str()), (9.0, &*path));

    let path = *ticked(Dancer::new()).get_field::<&str>("running_path").unwrap();
    assert_eq!(path, "parallel > wait_ticks<2> | wait_ticks<3>");
    assert_eq!(Twice::new(7u8).get_field::<u8>("token"), Some(&7));
}

#[test]
fn a_scene_keeps_the_running_tree_and_maps_its_entities() {
    let mut world = World::new();
    let [old_foe, new_foe, fresh] = [(); 3].map(|()| world.spawn_empty().id());
    let existing = world.spawn(Archer::new(0.0, fresh, 0)).id();
    let loaded = through_a_file(&ticked(Archer::new(8.0, old_foe, 0))).unwrap();

    let registry = registry::<Archer>();
    let component = registry.get_type_data::<ReflectComponent>(TypeId::of::<Archer>()).unwrap();
    for agent in [fresh, existing] {
        let (mut agent, mut ids) = (world.entity_mut(agent), EntityHashMap::from_iter([(old_foe, new_foe)]));
        component.apply_or_insert_mapped(&mut agent, &*loaded, &registry, &mut ids, RelationshipHookMode::Run);
        let (mut archer, mut shots) = (agent.get_mut::<Archer>().unwrap(), Shots::new());
        assert_eq!([archer.tick(&mut shots), archer.tick(&mut shots)], [Status::Running, Status::Success]);
        assert_eq!((shots, archer.range, archer.foe), (vec![new_foe], 8.0, new_foe));
    }
}

#[test]
fn an_enum_of_trees_goes_through_a_file() {
    let anyone = ticked(ticked(Anyone::from(Dancer::new())));
    let mut loaded = Anyone::from_reflect(&*through_a_file(&anyone).unwrap()).unwrap();
    assert_eq!([(); 2].map(|()| loaded.tick(&mut Shots::new())), [Status::Running, Status::Success]);
}

#[test]
fn a_generic_tree_goes_through_a_file() {
    let mut loaded = Twice::<u8>::from_reflect(&*through_a_file(&ticked(Twice::new(7u8))).unwrap()).unwrap();
    assert_eq!([(); 2].map(|()| loaded.tick(&mut Shots::new())), [Status::Running, Status::Success]);
}

#[test]
fn fields_alone_build_an_idle_tree_or_change_a_running_one() {
    let mut fields = DynamicStruct::default();
    assert!(Statue::from_reflect(&fields).is_none());
    fields.insert("height", 3u8);
    assert_eq!(Statue::from_reflect(&fields).unwrap().height, 3);

    let mut statue = ticked(Statue::new(1));
    statue.apply(&fields);
    assert_eq!((statue.height, statue.get_field::<String>("running_path").unwrap().as_str()), (3, "task(Stare)"));
}

#[test]
fn a_state_that_cannot_be_kept_is_refused() {
    assert!(ticked(Statue::new(1)).reflect_clone().is_err());
    let error = through_a_file(&Statue::new(1)).unwrap_err().to_string();
    assert!(error.contains("Statue` cannot be in a file"), "{error}");
}
