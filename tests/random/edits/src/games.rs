//! The generated trees.
#![allow(unused, clippy::all)]

use bt_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Release;
use crate::world::{Juggler, LONG, Order, SHORT, THREE, TWO, World};

include!(concat!(env!("OUT_DIR"), "/games.rs"));
