//! Parameters, subtrees, branch values, futures, errors, enums and boxed trees.

mod boxed;
mod branch_values;
mod calls;
mod cases;
mod enums;
mod errors;
mod frame;
mod futures;
mod generics;
mod parameters;
mod same_meaning;
mod subtrees;
