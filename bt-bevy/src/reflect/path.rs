//! The running path as a field, which reflection must be able to borrow although no tree stores it.

use core::fmt::Write;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use bevy_reflect::Reflectable;
use bt_core::Describe;

/// Such as `selector > parallel > task(Aim) | task(Strafe)`, and empty if nothing runs.
pub fn of(tree: &impl Describe) -> String {
    let (mut path, mut last_depth) = (String::new(), None);
    tree.for_each_node(&mut |node| {
        if node.running == Some(true) {
            let join = last_depth.replace(node.depth).map_or("", |last| if node.depth > last { " > " } else { " | " });
            _ = write!(path, "{join}{}", node.written);
        }
    });
    path
}

/// The field's type: `String`, which inspectors know best, or `&str` in a tree that is `Copy`.
pub trait PathText: Reflectable + Clone {
    fn of(tree: &impl Describe) -> &'static Self;
}

impl PathText for String {
    fn of(tree: &impl Describe) -> &'static Self {
        interned(of(tree)).0
    }
}

impl PathText for &'static str {
    fn of(tree: &impl Describe) -> &'static Self {
        &interned(of(tree)).1
    }
}

type Interned = (&'static String, &'static str);

/// Each path that has been shown is kept once, for good. A program's trees have only so many.
fn interned(path: String) -> &'static Interned {
    static PATHS: Mutex<BTreeMap<String, &'static Interned>> = Mutex::new(BTreeMap::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner).entry(path).or_insert_with_key(|path| {
        let path: &'static String = Box::leak(Box::new(path.clone()));
        Box::leak(Box::new((path, path.as_str())))
    })
}
