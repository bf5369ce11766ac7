//! What stands where a node belongs, and is none.

use super::{Checker, Node};
use crate::kinds::{Kind, advice, place_of_part};
use crate::parse::{Arg, Word};
use crate::tokens::{starts_closure, stream, text};

impl Checker<'_> {
    pub fn unknown(&mut self, word: Word) -> Node {
        let (name, span) = (word.name.to_string(), word.name.span());
        let is_bare = word.args.is_none() && word.code.is_none();
        // A bare word is most likely a function, unless it is close to a node that is bare too.
        let guess = Kind::guess(&name).filter(|kind| !is_bare || kind.is_bare());
        let (problem, guess) = match (place_of_part(&name), guess) {
            (Some(_), _) if !self.balanced => {
                return Node::stand_in(span, self.salvage(word.args.into_iter().flatten()));
            }
            (Some(place), _) => (format!("`{name}` belongs directly inside {place}"), None),
            _ if let Some((advice, _)) = advice(&name).filter(|_| !is_bare) => {
                (format!("unknown node `{name}`; {advice}"), guess)
            }
            (_, Some(kind)) if Kind::also_called(&name).is_some() => {
                (format!("unknown node `{name}`; it is called `{}` here", kind.keyword()), guess)
            }
            (_, Some(kind)) => (format!("unknown node `{name}`; did you mean `{}`?", kind.keyword()), guess),
            _ if name == "default" => ("unknown node `default`; in a `switch` write `case<_, child>`".to_owned(), None),
            _ if is_bare => (bare_function(&name), None),
            _ if word.code.is_some() => {
                (format!("unknown node `{name}`; for a function write `act({name})` or `cond({name})`"), None)
            }
            _ => (format!("unknown node `{name}`; `bt_core::nodes` lists them all"), None),
        };
        self.errors.at(span, problem);
        match guess {
            Some(kind) => self.known(kind, word),
            None => Node::stand_in(span, self.salvage(word.args.into_iter().flatten())),
        }
    }

    pub fn not_a_node(&mut self, arg: Arg) -> Node {
        match &arg {
            Arg::Invalid(_) => {}
            Arg::Path(path) => self.errors.on(stream(path), bare_function(&text(path))),
            Arg::Loose(code) if starts_closure(code) => {
                self.errors.on(stream(code), "a closure is not a node; put it in `cond(...)` or `act(...)`");
            }
            Arg::Loose(code) => {
                self.errors.on(stream(code), "this is not a node; a value goes in `task(...)` or `tree(...)`");
            }
            Arg::Block(block) => self.errors.on(block, "expected a node; code goes in `cond(...)` or `act(...)`"),
            _ => self.errors.at(arg.span(), "expected a node, such as `act(f)` or `sequence<...>`"),
        }
        Node::stand_in(arg.span(), Vec::new())
    }

    /// Checks those of `args` that are surely nodes, when it is not known what they are arguments of.
    pub fn salvage(&mut self, args: impl Iterator<Item = Arg>) -> Vec<Node> {
        let mut nodes = Vec::new();
        for arg in args.filter(|arg| !arg.is_value()) {
            let Arg::Word(word) = arg else { continue };
            let name = word.name.to_string();
            if place_of_part(&name).is_some() {
                nodes.extend(self.salvage(word.args.into_iter().flatten()));
            } else if Kind::guess(&name).is_some() || word.args.is_some() {
                nodes.push(self.node(Arg::Word(word)));
            }
        }
        nodes
    }
}

fn bare_function(name: &str) -> String {
    format!("`{name}` is not a node; for a function write `act({name})` or `cond({name})`")
}
