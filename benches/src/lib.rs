//! The trees, twins, peers and harness that the benchmarks share.

pub mod agent;
pub mod boss;
pub mod chart;
pub mod contest;
pub mod courier;
pub mod guard;
pub mod monster;
pub mod npc;
pub mod peers;
pub mod scene;
pub mod sentry;
pub mod soldier;
mod timed;
mod unroll;
pub mod villager;
pub mod worker;
