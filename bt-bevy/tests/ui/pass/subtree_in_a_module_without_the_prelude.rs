use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::{Component, Entity};

mod subtrees {
    bt_core::bt! {
        pub struct Escort(ward: bevy_ecs::entity::Entity) for u32 = act(|seen| *seen = ward.index_u32());
    }
}

bt_core::bt! {
    #[derive(Component)]
    struct Knight(ward: Entity) for u32 = tree(subtrees::Escort::new(*ward));
}

fn main() {
    let [old, new] = [1, 2].map(|index| Entity::from_raw_u32(index).unwrap());
    let (mut knight, mut seen) = (Knight::new(old), 0);
    knight.map_entities(&mut (old, new));
    bt_core::Tree::tick(&mut knight, &mut seen);
    assert_eq!(seen, 2);
}
