//! Which results each branch can return, and the mistakes that this proves.

use super::Node;
use crate::errors::Errors;
use crate::kinds::{ANY, Children, F, Given, Memory, R, Results, S};

/// What a branch can return in any tick, and in the tick that enters it.
#[derive(Clone, Copy)]
struct Outlook {
    ever: Results,
    at_first: Results,
}

const UNKNOWN: Outlook = Outlook { ever: ANY, at_first: ANY };

pub fn check(root: &Node, errors: &mut Errors) {
    outlook(root, errors);
}

fn outlook(node: &Node, errors: &mut Errors) -> Outlook {
    let children: Vec<_> = node.children.iter().map(|child| outlook(child, errors)).collect();
    if node.stand_in {
        return UNKNOWN;
    }
    let ever: Vec<_> = children.iter().map(|child| child.ever).collect();
    if let Some(problem) = unreachable_child(node, &ever).or_else(|| endless_restart(node, &children)) {
        errors.add(problem);
        return UNKNOWN;
    }
    let at_first: Vec<_> = children.iter().map(|child| child.at_first).collect();
    let results = |children, at_first| (node.kind.row().results)(&Given::new(node, children, at_first));
    let ever = results(&ever, false);
    // These pick up where an earlier run left off.
    let row = node.kind.row();
    let resumes =
        matches!(row.memory, Memory::Outcome | Memory::Place | Memory::Throttle) || row.children == Children::Paused;
    Outlook { ever, at_first: if resumes { ever } else { results(&at_first, true) } }
}

fn unreachable_child(node: &Node, children: &[Results]) -> Option<syn::Error> {
    let goes_on = node.kind.row().goes_on;
    let blocker = children.iter().position(|child| !child.may(goes_on))?;
    let unreachable = node.children.get(blocker + 1)?;
    let why = match goes_on {
        S => "never succeeds",
        F => "never fails",
        R => "always finishes at once",
        _ if children[blocker] == S => "always succeeds at once",
        _ => "always fails at once",
    };
    let (parent, blocker) = (node.kind.keyword(), node.children[blocker].kind.keyword());
    let problem = format!(
        "this `{parent}` can never get here, because the `{blocker}` before it {why}; remove one, or swap them"
    );
    Some(syn::Error::new(unreachable.span, problem))
}

/// A reactive parent enters an earlier child again on each tick. If that child cannot pass in one
/// tick, a later child gets one tick at a time, and if it needs more it never finishes.
fn endless_restart(node: &Node, children: &[Outlook]) -> Option<syn::Error> {
    (node.kind.row().children == Children::Reactive).then_some(())?;
    let slow = children.iter().position(|child| !child.at_first.may(node.kind.row().goes_on))?;
    let mut later = node.children.iter().zip(children).skip(slow + 1);
    let starved =
        later.position(|(node, child)| child.at_first == R && child.ever != R && !may_outlast_a_restart(node))?;
    let (parent, slow, starved) = (node.kind.keyword(), &node.children[slow], &node.children[slow + 1 + starved]);
    let problem = format!(
        "this `{parent}` starts over on every tick, so its `{}` restarts and the later `{}` can never finish; use `mem_{parent}`",
        slow.kind.keyword(),
        starved.kind.keyword(),
    );
    Some(syn::Error::new(node.span, problem))
}

/// Whether something in `node` keeps its parent from restarting it, or gets further each time.
fn may_outlast_a_restart(node: &Node) -> bool {
    let row = node.kind.row();
    matches!(row.memory, Memory::Hold | Memory::Exit)
        || row.children == Children::Paused
        || node.children.iter().any(may_outlast_a_restart)
}
