//! Each entity that a tree keeps is mapped, once.

use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::prelude::*;
use bt_bevy::prelude::*;

/// What the leaves have seen.
type Seen = Vec<u32>;

fn entity(index: u32) -> Entity {
    Entity::from_raw_u32(index).unwrap()
}

fn see(seen: &mut Seen, entity: &Entity) -> Status {
    seen.push(entity.index_u32());
    Status::Running
}

struct AddHundred;

impl EntityMapper for AddHundred {
    fn get_mapped(&mut self, source: Entity) -> Entity {
        entity(source.index_u32() + 100)
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

#[derive(Clone, MapEntities)]
struct Follow(#[entities] Entity);

impl Task<Seen> for Follow {
    fn tick(&mut self, seen: &mut Seen) -> Status {
        see(seen, &self.0)
    }
}

/// What the second tick sees, if the tree is mapped after the first.
fn seen_after_mapping<T: Component + Tree<Seen>>(mut tree: T) -> Seen {
    tree.tick(&mut Seen::new());
    T::map_entities(&mut tree, &mut AddHundred);
    let mut seen = Seen::new();
    tree.tick(&mut seen);
    seen
}

bt! {
    struct Escort(ward: Entity) for Seen = act(|seen| see(seen, ward));
}

#[test]
fn parameters_values_tasks_and_subtrees() {
    bt! {
        #[derive(Component)]
        struct Pet(#[entities] owner: Entity, mut pack: Vec<Entity>, home: Entity, leash: (u8, Option<Entity>)) for Seen = parallel<
            act(|seen| see(seen, owner)),
            act(|seen| see(seen, &pack[0])),
            task(Follow(*home)),
            act(|seen| see(seen, &leash.1.unwrap())),
            with<prey: Entity, from(|_| entity(5)), parallel<
                act(|seen| see(seen, prey)),
                task(Follow(*prey)),
                tree(Escort::new(*prey)),
            >>,
            tree(Escort::new(entity(6))),
            on_event<noise: Entity, from(|seen| seen.iter().all(|&it| it < 100).then(|| entity(7))), act(|seen| see(seen, noise))>,
        >;
    }
    let pet = Pet::new(entity(1), vec![entity(2)], entity(3), (0, Some(entity(4))));
    assert_eq!(seen_after_mapping(pet), [101, 102, 103, 104, 105, 105, 105, 106, 107]);
}

#[test]
fn a_case_that_binds_a_mapped_entity_is_not_restarted() {
    #[derive(Clone, PartialEq, MapEntities)]
    enum Order {
        Guard(#[entities] Entity),
    }
    fn order(seen: &Seen) -> Order {
        Order::Guard(entity(seen[0]))
    }
    bt! {
        #[derive(Component)]
        struct Soldier(leader: Entity) for Seen = sequence<
            act(|seen| seen.push(leader.index_u32())),
            switch<on(order), case<Order::Guard(ward), mem_sequence<act(|seen| seen.push(0)), act(|seen| see(seen, ward))>>>,
        >;
    }
    assert_eq!(seen_after_mapping(Soldier::new(entity(1))), [101, 101]);
}

#[test]
fn a_for_each_finds_its_place_in_the_mapped_list() {
    bt! {
        #[derive(Component)]
        struct Rounds(mut posts: Vec<Entity>) for Seen =
            for_each<post: Entity, from(|_| posts.clone()), mem_sequence<wait_ticks<1>, act(|seen| _ = see(seen, post))>>;
    }
    let (mut rounds, mut seen) = (Rounds::new(vec![entity(1), entity(2), entity(3)]), Seen::new());
    rounds.tick(&mut seen);
    rounds.map_entities(&mut AddHundred);
    rounds.posts.insert(0, entity(9));
    while rounds.tick(&mut seen).is_running() {}
    assert_eq!(seen, [101, 102, 103]);
}

#[test]
fn enums_generics_conditional_derives_and_deep_trees() {
    bt! {
        #[derive(MapEntities)]
        struct Around(inner: impl Tree) for Seen = tree(inner);

        struct Deep for Seen = invert<invert<invert<invert<invert<invert<invert<invert<invert<invert<invert<invert<invert<
            invert<parallel<task(Follow(entity(2))), tree(Escort::new(entity(3)))>>>>>>>>>>>>>>>;

        #[cfg_attr(all(), derive(Component))]
        enum Any for Seen { Wrapped(Around<Escort>), Deep }
    }
    assert_eq!(seen_after_mapping(Any::Wrapped(Around::new(Escort::new(entity(1))))), [101]);
    assert_eq!(seen_after_mapping(Any::Deep(Deep::new())), [102, 103]);
}

#[test]
fn a_mapping_of_the_users_own_is_kept() {
    bt! {
        #[derive(Component)]
        #[component(map_entities)]
        struct Stubborn(ward: Entity) for Seen = act(|seen| see(seen, ward));
    }
    impl MapEntities for Stubborn {
        fn map_entities<M: EntityMapper>(&mut self, _: &mut M) {
            self.ward = entity(9);
        }
    }
    assert_eq!(seen_after_mapping(Stubborn::new(entity(1))), [9]);
}
