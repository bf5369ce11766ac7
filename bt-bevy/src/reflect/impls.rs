//! The impls that stand for `#[derive(Reflect)]`. They have to be in the tree's own crate.

/// Takes the tree, its parameters and the room for its path, each with its way from `parameters()`, and its type data.
#[doc(hidden)]
#[macro_export]
macro_rules! __reflect {
    (
        [$($generics:tt)*] [$tree:ty] [$($predicates:tt)*]
        ($($name:ident: $type:ty $(= [$($way:tt)*])?),*)
        $path:ty = [$($way_to_path:tt)*]
        ($(#[$condition:meta] $data:ty),*)
    ) => {
        use $crate::__private::reflect as __bt;
        use __bt::bevy_reflect as __bevy;
        #[allow(unused_imports)]
        use __bt::Lacks as _;

        $crate::__impls! {
            [$($generics)*] [$tree] [$($predicates)* $tree: __bevy::TypePath + $crate::prelude::Describe + Send + Sync]

            impl [__bt::Reflected] {
                type PathText = $path;

                fn parameters() -> Vec<__bt::Parameter<Self>> {
                    let all = [None, $($(__bt::Probe::<$type>::NEW.parameter::<Self>(
                        stringify!($name),
                        |tree| &tree.0.parameters() $($way)*,
                        |tree| &mut tree.0.parameters_mut() $($way)*,
                    ),)?)*];
                    all.into_iter().flatten().collect()
                }

                fn path_mut(&mut self) -> &mut $path {
                    &mut self.0.parameters_mut() $($way_to_path)*
                }

                fn from_fields(_fields: &dyn __bevy::structs::Struct) -> Option<Self> {
                    Some(Self::new($(__bt::Probe::<$type>::NEW.field(_fields, stringify!($name))?),*))
                }

                // Where the tree is generic, only its own derives are known.
                fn try_clone(&self) -> Option<Self> {
                    __bt::Probe::of(Self).try_clone(&self.0).map(Self).or_else(|| __bt::Probe::<Self>::NEW.try_clone(self))
                }

                fn format() -> Option<__bt::Format<Self>> {
                    let of_inside = __bt::Probe::of(Self).format::<Self>(|tree| &tree.0, Self);
                    of_inside.or_else(|| __bt::Probe::<Self>::NEW.format::<Self>(|tree| tree, |tree| tree))
                }
            }

            impl [__bevy::GetTypeRegistration] {
                fn get_type_registration() -> __bevy::TypeRegistration {
                    #[allow(unused_mut)]
                    let mut registration = __bt::registration::<Self>();
                    $(#[$condition] registration.register_type_data::<$data, Self>();)*
                    registration
                }

                fn register_type_dependencies(registry: &mut __bevy::TypeRegistry) {
                    __bt::register_fields::<Self>(registry);
                }
            }

            impl [__bevy::Typed] {
                fn type_info() -> &'static __bevy::TypeInfo {
                    __bt::type_info::<Self>()
                }
            }

            impl [__bevy::FromReflect] {
                fn from_reflect(value: &dyn __bevy::PartialReflect) -> Option<Self> {
                    __bt::from_reflect(value)
                }
            }

            impl [__bevy::serde::SerializeWithRegistry] {
                fn serialize<__S: __bt::serde::Serializer>(
                    &self,
                    serializer: __S,
                    _: &__bevy::TypeRegistry,
                ) -> ::core::result::Result<__S::Ok, __S::Error> {
                    __bt::serialize(self, serializer)
                }
            }

            impl<'__de> [__bevy::serde::DeserializeWithRegistry<'__de>] {
                fn deserialize<__D: __bt::serde::Deserializer<'__de>>(
                    deserializer: __D,
                    _: &__bevy::TypeRegistry,
                ) -> ::core::result::Result<Self, __D::Error> {
                    __bt::deserialize(deserializer)
                }
            }

            impl [__bevy::structs::Struct] {
                fn field(&self, name: &str) -> Option<&dyn __bevy::PartialReflect> {
                    __bt::field_at(self, __bevy::structs::Struct::index_of_name(self, name)?)
                }

                fn field_mut(&mut self, name: &str) -> Option<&mut dyn __bevy::PartialReflect> {
                    __bt::field_at_mut(self, __bevy::structs::Struct::index_of_name(self, name)?)
                }

                fn field_at(&self, index: usize) -> Option<&dyn __bevy::PartialReflect> {
                    __bt::field_at(self, index)
                }

                fn field_at_mut(&mut self, index: usize) -> Option<&mut dyn __bevy::PartialReflect> {
                    __bt::field_at_mut(self, index)
                }

                fn name_at(&self, index: usize) -> Option<&str> {
                    __bt::field_names::<Self>().get(index).copied()
                }

                fn index_of_name(&self, name: &str) -> Option<usize> {
                    __bt::field_names::<Self>().iter().position(|field| *field == name)
                }

                fn field_len(&self) -> usize {
                    __bt::field_names::<Self>().len()
                }

                fn iter_fields(&self) -> __bevy::structs::FieldIter<'_> {
                    __bevy::structs::FieldIter::new(self)
                }
            }

            impl [__bevy::PartialReflect] {
                fn get_represented_type_info(&self) -> Option<&'static __bevy::TypeInfo> {
                    Some(__bt::type_info::<Self>())
                }

                fn try_apply(&mut self, value: &dyn __bevy::PartialReflect) -> ::core::result::Result<(), __bevy::ApplyError> {
                    __bt::apply(self, value)
                }

                fn reflect_clone(&self) -> ::core::result::Result<Box<dyn __bevy::Reflect>, __bevy::ReflectCloneError> {
                    Ok(Box::new(__bt::copy(self)?))
                }

                // A dynamic struct would have the fields alone.
                fn to_dynamic(&self) -> ::core::result::Result<Box<dyn __bevy::PartialReflect>, __bevy::ReflectCloneError> {
                    Ok(Box::new(__bt::copy(self)?))
                }

                fn reflect_ref(&self) -> __bevy::ReflectRef<'_> { __bevy::ReflectRef::Struct(self) }
                fn reflect_mut(&mut self) -> __bevy::ReflectMut<'_> { __bevy::ReflectMut::Struct(self) }
                fn reflect_owned(self: Box<Self>) -> __bevy::ReflectOwned { __bevy::ReflectOwned::Struct(self) }
                fn into_partial_reflect(self: Box<Self>) -> Box<dyn __bevy::PartialReflect> { self }
                fn as_partial_reflect(&self) -> &dyn __bevy::PartialReflect { self }
                fn as_partial_reflect_mut(&mut self) -> &mut dyn __bevy::PartialReflect { self }
                fn try_as_reflect(&self) -> Option<&dyn __bevy::Reflect> { Some(self) }
                fn try_as_reflect_mut(&mut self) -> Option<&mut dyn __bevy::Reflect> { Some(self) }

                fn try_into_reflect(
                    self: Box<Self>,
                ) -> ::core::result::Result<Box<dyn __bevy::Reflect>, Box<dyn __bevy::PartialReflect>> {
                    Ok(self)
                }
            }

            impl [__bevy::Reflect] {
                fn into_any(self: Box<Self>) -> Box<dyn ::core::any::Any> { self }
                fn as_any(&self) -> &dyn ::core::any::Any { self }
                fn as_any_mut(&mut self) -> &mut dyn ::core::any::Any { self }
                fn into_reflect(self: Box<Self>) -> Box<dyn __bevy::Reflect> { self }
                fn as_reflect(&self) -> &dyn __bevy::Reflect { self }
                fn as_reflect_mut(&mut self) -> &mut dyn __bevy::Reflect { self }

                fn set(&mut self, value: Box<dyn __bevy::Reflect>) -> ::core::result::Result<(), Box<dyn __bevy::Reflect>> {
                    *self = value.take()?;
                    Ok(())
                }
            }
        }
    };
}

/// Writes each impl with the same generics and predicates.
#[doc(hidden)]
#[macro_export]
macro_rules! __impls {
    ($generics:tt $tree:tt $predicates:tt $(impl $(<$lifetime:lifetime>)? [$trait:path] $body:tt)*) => {
        $($crate::__impls! { @ [$($lifetime,)?] $generics $tree $predicates [$trait] $body })*
    };
    (@ [$($own:tt)*] [$($generics:tt)*] [$tree:ty] [$($predicates:tt)*] [$trait:path] $body:tt) => {
        impl<$($own)* $($generics)*> $trait for $tree where $($predicates)* $body
    };
}
