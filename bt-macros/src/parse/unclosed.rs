//! Finding the node that lacks its `>`. It takes its parent's instead, so only the root is seen to have none.

use proc_macro2::Ident;

use super::{Arg, Word};
use crate::kinds::{Argument, Kind, place_of_part};

/// The first of `owner` and the nodes below it that seems to have swallowed a sibling.
pub fn suspect<'a>(owner: Option<&'a Ident>, args: &'a [Arg]) -> Option<&'a Ident> {
    args.iter().enumerate().find_map(|(at, arg)| {
        let outgrown = owner.filter(|owner| is_full(owner, &args[..at]) || is_outdented(owner, &args[0], arg));
        outgrown.or_else(|| match arg {
            Arg::Word(Word { name, args: Some(args), .. }) => suspect(Some(name), args),
            _ => None,
        })
    })
}

fn is_full(owner: &Ident, args: &[Arg]) -> bool {
    let owner = owner.to_string();
    let most = match Kind::named(&owner).map(Kind::arguments) {
        Some([.., Argument::Children(_)]) => return false,
        Some(slots) => slots.len(),
        None if place_of_part(&owner).is_some() => 2,
        None => return false,
    };
    args.iter().filter(|arg| arg.label().is_none()).count() >= most
}

/// A root stands in the middle of its line, so it counts only if its `first` argument is to its right.
fn is_outdented(owner: &Ident, first: &Arg, arg: &Arg) -> bool {
    let [owner, first, arg] = [owner.span(), first.span(), arg.span()].map(|span| span.start());
    arg.line > owner.line && arg.column <= owner.column && first.column > owner.column
}
