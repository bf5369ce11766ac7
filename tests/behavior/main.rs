//! What trees do, seen through their ticks.

#[macro_use]
mod stage;

mod additions;
mod allocations;
mod calls;
mod composites;
mod custom;
mod decorators;
mod draws;
mod faults;
mod leaves;
mod observing;
mod odd_values;
mod sizes;
