//! Mapping the entities in a tree's parameters, branch values and tasks.

use bevy_ecs::entity::{Entity, EntityMapper, MapEntities};
use bt_core::Describe;
use bt_core::kept::{Value, Visitor};

/// Takes the place of `bt_core::kept::HasNoEntities` for each value that Bevy can map.
pub trait HasEntities {
    fn visit_entities(self, visitor: &mut dyn Visitor);
}

impl<T: MapEntities> HasEntities for Value<'_, T> {
    fn visit_entities(self, visitor: &mut dyn Visitor) {
        // A timer's visitor would have each set and map rebuilt for nothing.
        if visitor.wants_entities() {
            self.0.map_entities(&mut AsMapper(visitor));
        }
    }
}

struct AsMapper<'a>(&'a mut dyn Visitor);

impl EntityMapper for AsMapper<'_> {
    fn get_mapped(&mut self, source: Entity) -> Entity {
        Entity::from_bits(self.0.entity(source.to_bits()))
    }

    /// Only what spawns entities calls this, and a value that is being mapped spawns none.
    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

struct AsVisitor<'a, M>(&'a mut M);

impl<M: EntityMapper> Visitor for AsVisitor<'_, M> {
    fn wants_entities(&self) -> bool {
        true
    }

    fn entity(&mut self, bits: u64) -> u64 {
        self.0.get_mapped(Entity::from_bits(bits)).to_bits()
    }
}

pub fn map_entities(tree: &mut impl Describe, mapper: &mut impl EntityMapper) {
    tree.visit_kept(&mut AsVisitor(mapper));
}

#[doc(hidden)]
#[macro_export]
macro_rules! __map_entities {
    ([$($generics:tt)*] [$tree:ty] [$($predicates:tt)*]) => {
        impl<$($generics)*> $crate::__private::MapEntities for $tree
        where
            $($predicates)*
            for<'__bt> Self: $crate::prelude::Describe,
        {
            fn map_entities<__M: $crate::__private::EntityMapper>(&mut self, __bt_mapper: &mut __M) {
                $crate::__private::map_entities(self, __bt_mapper);
            }
        }
    };
}
