//! Trees in a real headless `App`.

mod actions;
mod commands;
mod contexts;
mod control;
mod entities;
mod game;
mod grouping;
mod halting;
mod levels;
mod live;
mod parameters;
mod pausing;
mod reflection;
mod ticking;
mod time;
mod watching;
