//! The live debugger, through its socket. `viewer/tests` has the page.

mod agents;
mod breakpoints;
mod forcing;
mod page;
mod server;
mod tuning;
#[allow(dead_code)]
#[path = "../debug/world.rs"]
mod world;
