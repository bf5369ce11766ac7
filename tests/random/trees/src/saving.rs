//! Saving a named tree and loading it again.

use std::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::run::Subject;

#[derive(Clone, Copy)]
pub enum Format {
    Json,
    Postcard,
}

pub type Reload = fn(&dyn Subject, Format) -> Box<dyn Subject>;

/// The [`Reload`] for trees of the type `T`.
pub fn reload<T: Subject + Serialize + DeserializeOwned>(tree: &dyn Subject, format: Format) -> Box<dyn Subject> {
    let tree: &T = (tree as &dyn Any).downcast_ref().unwrap();
    Box::<T>::new(match format {
        Format::Json => serde_json::from_str(&serde_json::to_string(tree).unwrap()).unwrap(),
        Format::Postcard => postcard::from_bytes(&postcard::to_allocvec(tree).unwrap()).unwrap(),
    })
}
