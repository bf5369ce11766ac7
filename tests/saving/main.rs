//! Saved games and rollback.

mod damaged;
mod doubts;
mod edited;
mod every_node;
mod format_1;
mod formats;
mod from_the_tree;
mod functions;
mod game;
mod lost_paths;
mod patch;
mod pinned;
mod recovered;
mod round_trip;
mod tuned;
mod values;
