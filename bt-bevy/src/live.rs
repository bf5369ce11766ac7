//! Showing every agent in the live debugger.

use core::any::{TypeId, type_name};
use core::fmt;
use core::hash::BuildHasher;
use core::ops::Deref;
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimeSystems, Virtual};
use bt_core::{Live, Observer};

use crate::events::warn;

/// Starts [`Live`], prints its address, and has every agent of every [`TreePlugin`](crate::TreePlugin) report to it.
///
/// While it is paused, no tree is ticked and `Time<Virtual>` stands still.
#[derive(Clone, Copy, Debug, Default)]
pub struct LiveTreesPlugin;

/// The debugger that [`LiveTreesPlugin`] has started.
#[derive(Resource, Clone, Debug)]
pub struct LiveTrees {
    live: Arc<Live>,
    /// As of the start of the frame, so that a breakpoint lets all agents finish theirs.
    is_paused: bool,
    /// False if the game had paused its time itself, and must find it so.
    has_paused_time: bool,
}

impl Deref for LiveTrees {
    type Target = Live;

    fn deref(&self) -> &Live {
        &self.live
    }
}

impl Plugin for LiveTreesPlugin {
    fn build(&self, app: &mut App) {
        match Live::start() {
            Ok(live) => {
                println!("Behavior trees are live at {}", live.url());
                app.insert_resource(LiveTrees { live: Arc::new(live), is_paused: false, has_paused_time: false });
                app.add_systems(First, follow_pause.before(TimeSystems));
            }
            Err(error) => warn(&mut app.world_mut().commands(), format!("the live debugger did not start: {error}")),
        }
    }
}

fn follow_pause(debugger: If<ResMut<LiveTrees>>, time: Option<ResMut<Time<Virtual>>>) {
    let debugger = debugger.into_inner().into_inner();
    debugger.is_paused = debugger.live.is_paused();
    let Some(mut time) = time else { return };
    if debugger.is_paused && !time.is_paused() {
        debugger.has_paused_time = true;
        time.pause();
    } else if !debugger.is_paused && core::mem::take(&mut debugger.has_paused_time) {
        time.unpause();
    }
}

pub fn lets_trees_tick(debugger: Option<Res<LiveTrees>>) -> bool {
    debugger.is_none_or(|debugger| !debugger.is_paused)
}

impl LiveTrees {
    /// The observer for the tree `T` of `entity`, which is listed as, for example, `Guard 12v0`.
    pub(crate) fn observer<T: 'static>(&self, entity: Entity) -> impl Observer {
        let name = fmt::from_fn(move |f| {
            let path = type_name::<T>().split('<').next().unwrap_or_default();
            write!(f, "{} {entity}", path.rsplit("::").next().unwrap_or(path))
        });
        // An entity may have several trees.
        let tree = BuildHasherDefault::<DefaultHasher>::default().hash_one(TypeId::of::<T>());
        self.live.agent(entity.to_bits() ^ tree, name)
    }
}
