//! The generated trees.
#![allow(unused, clippy::all)]

use core::time::Duration;

use bt_core::prelude::*;
use bt_model::{Oops, Promise};
use serde::{Deserialize, Serialize};

use crate::game::{Game, Job, Juggler, Order};
use crate::run::{Declaring, Plain, Subject};
use crate::saving::{Reload, reload};

pub struct Case {
    pub seed: u64,
    pub build: fn() -> Box<dyn Subject>,
    /// For some named trees, a way to save and load it.
    pub reload: Option<Reload>,
    pub source: &'static str,
}

bt! {
    #[derive(Clone, Serialize, Deserialize)]
    struct Idle for Game = success;
}

include!(concat!(env!("OUT_DIR"), "/trees.rs"));
