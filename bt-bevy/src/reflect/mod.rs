//! A tree as Bevy's reflection sees it: a struct of its parameters and its running path.
//!
//! The rest of its state is in no field. It travels whole, in copies and through the tree's own save format.

mod impls;
mod path;
mod probe;

use bevy_reflect::erased_serde;
use bevy_reflect::serde::ReflectSerializeWithRegistry;
use bevy_reflect::serde::{DeserializeWithRegistry, ReflectDeserializeWithRegistry, SerializeWithRegistry};
use bevy_reflect::structs::{Struct, StructInfo};
use bevy_reflect::utility::GenericTypeInfoCell;
use bevy_reflect::{
    ApplyError, FromReflect, NamedField, PartialReflect, Reflect, ReflectCloneError, ReflectFromPtr,
    ReflectFromReflect, TypeInfo, TypePath, TypeRegistration, TypeRegistry, Typed,
};
use bt_core::Describe;
use serde::{Deserializer, Serialize, Serializer};

use self::path::PathText;

/// What the macros in `impls` name.
pub mod exports {
    pub use {bevy_reflect, serde};

    pub use super::probe::*;
    pub use super::*;
}

const PATH: &str = "running_path";

/// What `bt!` knows of a tree that derives `Reflect`.
pub trait Reflected: Describe + Sized + Send + Sync + 'static {
    type PathText: PathText;

    /// Those whose types have `Reflect`.
    fn parameters() -> Vec<Parameter<Self>>;

    /// Where the running path is put for one who asks for it by `&mut`.
    fn path_mut(&mut self) -> &mut Self::PathText;

    /// An idle tree, if `fields` has all its parameters.
    fn from_fields(fields: &dyn Struct) -> Option<Self>;

    /// A clone, if all that it keeps is `Clone`.
    fn try_clone(&self) -> Option<Self>;

    /// `None` if something that it keeps has no serde.
    fn format() -> Option<Format<Self>>;
}

pub struct Parameter<T> {
    name: &'static str,
    info: fn(&'static str) -> NamedField,
    register: fn(&mut TypeRegistry),
    get: Box<dyn Fn(&T) -> &dyn PartialReflect>,
    get_mut: Box<dyn Fn(&mut T) -> &mut dyn PartialReflect>,
}

pub struct Format<T> {
    save: Box<dyn Fn(&T) -> &dyn erased_serde::Serialize>,
    load: Box<Load<T>>,
}

type Load<T> = dyn Fn(&mut dyn erased_serde::Deserializer) -> erased_serde::Result<T>;

pub fn type_info<T: Reflected + Reflect + TypePath>() -> &'static TypeInfo {
    static INFOS: GenericTypeInfoCell = GenericTypeInfoCell::new();
    INFOS.get_or_insert::<T, _>(|| {
        let parameters = T::parameters().into_iter().map(|it| (it.info)(it.name));
        let fields: Vec<_> = parameters.chain([NamedField::new::<T::PathText>(PATH)]).collect();
        TypeInfo::Struct(StructInfo::new::<T>(&fields))
    })
}

pub fn registration<T>() -> TypeRegistration
where
    T: Reflected + FromReflect + Typed + SerializeWithRegistry + for<'de> DeserializeWithRegistry<'de>,
{
    let mut registration = TypeRegistration::of::<T>();
    registration.register_type_data::<ReflectFromPtr, T>();
    registration.register_type_data::<ReflectFromReflect, T>();
    registration.register_type_data::<ReflectSerializeWithRegistry, T>();
    registration.register_type_data::<ReflectDeserializeWithRegistry, T>();
    registration
}

pub fn register_fields<T: Reflected>(registry: &mut TypeRegistry) {
    T::parameters().iter().for_each(|parameter| (parameter.register)(registry));
    registry.register::<T::PathText>();
}

pub fn field_names<T: Reflected + Reflect + TypePath>() -> &'static [&'static str] {
    type_info::<T>().as_struct().map_or(&[], StructInfo::field_names)
}

pub fn field_at<T: Reflected>(tree: &T, index: usize) -> Option<&dyn PartialReflect> {
    let parameters = T::parameters();
    match parameters.get(index) {
        Some(parameter) => Some((parameter.get)(tree)),
        None => (index == parameters.len()).then(|| T::PathText::of(tree) as _),
    }
}

pub fn field_at_mut<T: Reflected>(tree: &mut T, index: usize) -> Option<&mut dyn PartialReflect> {
    let parameters = T::parameters();
    match parameters.get(index) {
        Some(parameter) => Some((parameter.get_mut)(tree)),
        None => (index == parameters.len()).then(|| {
            T::PathText::of(tree).clone_into(tree.path_mut());
            tree.path_mut() as _
        }),
    }
}

/// A tree in the same state. Where there is no way to that, only an idle tree is made anew from its parameters.
pub fn copy<T: Reflected + Struct>(tree: &T) -> Result<T, ReflectCloneError> {
    let through_save = || {
        let format = T::format()?;
        let bytes = postcard::to_allocvec((format.save)(tree)).ok()?;
        (format.load)(&mut <dyn erased_serde::Deserializer>::erase(&mut postcard::Deserializer::from_bytes(&bytes)))
            .ok()
    };
    let anew = || T::from_fields(tree).filter(|_| path::of(tree).is_empty());
    let type_path = || tree.reflect_type_path().to_owned().into();
    tree.try_clone()
        .or_else(through_save)
        .or_else(anew)
        .ok_or_else(|| ReflectCloneError::NotCloneable { type_path: type_path() })
}

pub fn from_reflect<T: Reflected + Struct>(value: &dyn PartialReflect) -> Option<T> {
    match value.try_downcast_ref::<T>() {
        Some(tree) => copy(tree).ok(),
        None => T::from_fields(value.reflect_ref().as_struct().ok()?),
    }
}

/// Takes on the whole of another such tree, or the parameters of any other struct.
pub fn apply<T: Reflected + Struct>(tree: &mut T, value: &dyn PartialReflect) -> Result<(), ApplyError> {
    if let Some(other) = value.try_downcast_ref::<T>() {
        *tree = copy(other)?;
        return Ok(());
    }
    let fields = value.reflect_ref().as_struct()?;
    let apply = |it: &Parameter<T>| fields.field(it.name).map_or(Ok(()), |field| (it.get_mut)(tree).try_apply(field));
    T::parameters().iter().try_for_each(apply)
}

fn no_format<T>() -> String {
    let tree = core::any::type_name::<T>();
    format!(
        "`{tree}` cannot be in a file: its parameters, values, tasks and subtrees need `Serialize` and `Deserialize`"
    )
}

pub fn serialize<T: Reflected, S: Serializer>(tree: &T, serializer: S) -> Result<S::Ok, S::Error> {
    let format = T::format().ok_or_else(|| serde::ser::Error::custom(no_format::<T>()))?;
    (format.save)(tree).serialize(serializer)
}

pub fn deserialize<'de, T: Reflected, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let format = T::format().ok_or_else(|| serde::de::Error::custom(no_format::<T>()))?;
    (format.load)(&mut <dyn erased_serde::Deserializer>::erase(deserializer)).map_err(serde::de::Error::custom)
}
