//! Using a trait of a type only if it has it.
//!
//! `Probe::<T>::NEW.method(..)` finds the inherent method if its bounds hold, and otherwise that of [`Lacks`].

use core::marker::PhantomData;

use bevy_reflect::structs::Struct;
use bevy_reflect::{FromReflect, NamedField, Reflectable, TypeRegistry, erased_serde};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Format, Parameter};

pub struct Probe<V>(PhantomData<V>);

impl<V> Probe<V> {
    pub const NEW: Self = Self(PhantomData);

    /// For the type inside a named tree, which has no name outside.
    pub fn of<T>(_: fn(V) -> T) -> Self {
        Self::NEW
    }
}

impl<V: Reflectable> Probe<V> {
    pub fn parameter<T: 'static>(
        self,
        name: &'static str,
        get: fn(&T) -> &V,
        get_mut: fn(&mut T) -> &mut V,
    ) -> Option<Parameter<T>> {
        Some(Parameter {
            name,
            info: NamedField::new::<V>,
            register: TypeRegistry::register::<V>,
            get: Box::new(move |tree| get(tree)),
            get_mut: Box::new(move |tree| get_mut(tree)),
        })
    }
}

impl<V: FromReflect> Probe<V> {
    pub fn field(self, fields: &dyn Struct, name: &str) -> Option<V> {
        V::from_reflect(fields.field(name)?)
    }
}

impl<V: Clone> Probe<V> {
    pub fn try_clone(self, value: &V) -> Option<V> {
        Some(value.clone())
    }
}

impl<V: Serialize + DeserializeOwned + 'static> Probe<V> {
    pub fn format<T: 'static>(self, inside: fn(&T) -> &V, wrap: fn(V) -> T) -> Option<Format<T>> {
        Some(Format {
            save: Box::new(move |tree| inside(tree)),
            load: Box::new(move |deserializer| erased_serde::deserialize(deserializer).map(wrap)),
        })
    }
}

pub trait Lacks<V>: Sized {
    fn parameter<T>(self, _: &'static str, _: fn(&T) -> &V, _: fn(&mut T) -> &mut V) -> Option<Parameter<T>> {
        None
    }

    fn field(self, _: &dyn Struct, _: &str) -> Option<V> {
        None
    }

    fn try_clone(self, _: &V) -> Option<V> {
        None
    }

    fn format<T>(self, _: fn(&T) -> &V, _: fn(V) -> T) -> Option<Format<T>> {
        None
    }
}

impl<V> Lacks<V> for Probe<V> {}
