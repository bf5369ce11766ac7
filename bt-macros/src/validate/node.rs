//! Matching what was written against what each keyword takes.
//!
//! A node comes out with all its arguments, however broken it was, so that the code below it is still checked.

use proc_macro2::{Ident, Span};

use super::args::Args;
use super::{Checker, Moment, Node, Value};
use crate::kinds::{Argument, Kind, Measure};
use crate::parse::{Arg, Binding, Word, checked_type};

impl Checker<'_> {
    pub fn node(&mut self, arg: Arg) -> Node {
        self.depth += 1;
        let node = match arg {
            Arg::Word(word) => match Kind::named(&word.name.to_string()) {
                Some(kind) => self.known(kind, word),
                None => self.unknown(word),
            },
            other => self.not_a_node(other),
        };
        self.depth -= 1;
        node
    }

    /// Checks `word` as a node of the `kind` that it names, or likely means.
    pub fn known(&mut self, kind: Kind, mut word: Word) -> Node {
        let mut node = Node::new(kind, word.name.span());
        let code = word.code.take();
        let mut args = Args::new(word, kind.keyword(), self.balanced);
        node.label = args.label(matches!(kind.arguments(), [Argument::Parameter(_), ..]), self.errors);
        if kind.wraps_code() {
            return self.leaf(node, code, args);
        }
        if kind == Kind::Utility {
            self.margin(&mut node, &mut args);
        }
        let outer_scope = self.in_scope.len();
        for (at, &argument) in kind.arguments().iter().enumerate() {
            self.fill(argument, kind.arguments().len() - at - 1, &mut node, &mut args);
        }
        let surplus = self.surplus(!node.children.is_empty(), &mut args);
        self.in_scope.truncate(outer_scope);
        match node.children.last_mut() {
            Some(last) => last.adopt(surplus),
            None if surplus.is_empty() => {}
            None => return Node::stand_in(node.span, surplus),
        }

        node.stand_in = args.broken || node.parameters.iter().any(|parameter| parameter.is_stand_in());
        if node.stand_in {
            // Its `switch` patterns, for one, may be made up.
            node.code = node.code.map(|code| self.silenced(code));
        } else {
            self.contradiction(&mut node);
        }
        node
    }

    fn fill(&mut self, argument: Argument, arguments_after: usize, node: &mut Node, args: &mut Args) {
        match argument {
            Argument::Parameter(measure) => {
                let arg = args.parameter(measure, arguments_after, self.errors);
                node.parameters.push(self.parameter(measure, arg));
                if node.kind == Kind::Cooldown {
                    self.moment(node, args);
                }
            }
            Argument::Binding => node.binding = Some(self.binding(args)),
            Argument::Code(part) => {
                let code = self.part(part, args);
                node.code = Some(self.source(node, code));
                // The source of a value cannot use that value.
                node.binding.iter().for_each(|binding| self.enter(&binding.name, true));
            }
            Argument::Leaf(wanted) => {
                let noun = if wanted == Kind::Cond { "a condition" } else { "an action" };
                let leaf = self.child(noun, args);
                if leaf.kind != wanted && !leaf.stand_in {
                    args.report(leaf.span, &format!("needs {noun} here, not `{}`", leaf.kind.keyword()), self.errors);
                }
                node.children.push(leaf);
            }
            Argument::Child => {
                let takes_two = matches!(node.kind.arguments(), [.., Argument::Child, Argument::Child]);
                node.children.push(self.child(if takes_two { "two children" } else { "a child" }, args));
            }
            Argument::Children(least) => {
                while node.children.len() < least || !args.rest.is_empty() {
                    let child = self.arm(node, args);
                    node.children.push(child);
                }
            }
        }
    }

    /// The next argument as a node. If there is none, the error asks for `what`.
    pub fn child(&mut self, what: &str, args: &mut Args) -> Node {
        match args.rest.pop_front() {
            // A guess may be wrong about what the word takes.
            Some(arg) if arg.is_value() && args.is_misspelled() => Node::stand_in(arg.span(), Vec::new()),
            Some(arg @ (Arg::Literal { .. } | Arg::Setting(..) | Arg::Binding(_))) => {
                args.report(arg.span(), "expects a node here", self.errors);
                Node::stand_in(arg.span(), Vec::new())
            }
            Some(arg) => self.node(arg),
            None => {
                args.missing(what, self.errors);
                Node::stand_in(args.name.span(), Vec::new())
            }
        }
    }

    /// Reports the arguments that are left over, and checks those that are nodes.
    pub fn surplus(&mut self, takes_children: bool, args: &mut Args) -> Vec<Node> {
        match args.rest.front() {
            Some(Arg::Word(word)) if takes_children => {
                let advice = "put several in a `sequence<...>` or a `mem_sequence<...>`";
                args.mistake(
                    word.name.span(),
                    &format!("too many children for `{}`; {advice}", args.name),
                    self.errors,
                );
            }
            Some(other) => args.report(other.span(), "takes nothing more", self.errors),
            None => {}
        }
        self.salvage(args.rest.drain(..))
    }

    fn margin(&mut self, node: &mut Node, args: &mut Args) {
        match args.take_if(|arg| matches!(arg, Arg::Setting(..) | Arg::Literal { .. }) || arg.is_called("margin")) {
            Some(Arg::Setting(name, margin)) if name == "margin" => {
                let mut margin = self.parameter(Measure::Margin, *margin);
                if !margin.text.is_empty() {
                    margin.text.insert_str(0, "margin = ");
                }
                node.parameters.push(margin);
            }
            Some(other) => {
                args.mistake(other.span(), "the one parameter of `utility` is written `margin = 0.1`", self.errors)
            }
            None => {}
        }
    }

    fn moment(&mut self, node: &mut Node, args: &mut Args) {
        let is_setting = |arg: &Arg| matches!(arg, Arg::Setting(..)) || arg.is_called("from");
        let Some(setting) = args.take_if(is_setting) else { return };
        node.from = match &setting {
            Arg::Setting(name, moment) if name == "from" && moment.is_called("success") => Moment::Success,
            Arg::Setting(name, moment) if name == "from" && moment.is_called("finish") => Moment::Finish,
            Arg::Setting(name, moment) if name == "from" && moment.is_called("start") => Moment::Start,
            _ => {
                let problem = "a `cooldown` counts `from = success`, `from = finish` or `from = start`";
                return args.mistake(setting.span(), problem, self.errors);
            }
        };
    }

    pub fn binding(&mut self, args: &mut Args) -> Binding {
        let name = match args.take_if(Arg::is_value) {
            Some(Arg::Binding(Binding { name, ty })) => {
                let ty = checked_type(
                    &ty,
                    name.span(),
                    &format!("`{name}` needs a type; write `{name}: Type`"),
                    self.errors,
                );
                return Binding { ty: self.storable(ty), name };
            }
            Some(Arg::Word(Word { name, .. }) | Arg::Setting(name, _)) => name,
            _ => Ident::new("unnamed", Span::mixed_site()),
        };
        args.missing("a name and its type", self.errors);
        Binding { name, ty: self.errors.poisoned_type() }
    }

    /// Reports parameters that are each valid, but cannot work together with the rest of the node.
    fn contradiction(&mut self, node: &mut Node) {
        let values: Vec<_> = node.parameters.iter().map(|parameter| &parameter.value).collect();
        let len = node.children.len();
        let (parameter, problem) = match (node.kind, values.as_slice()) {
            (Kind::AtLeast, [Value::Count(needed)]) if *needed as usize > len => (
                0,
                format!("this is above the number of children, so `at_least` can never succeed; write {len} at most"),
            ),
            (Kind::RandomWait, [Value::Nanos(low), Value::Nanos(high)]) if low > high => {
                (1, "the shorter duration comes first; swap the two".to_owned())
            }
            _ => return,
        };
        self.errors.at(node.parameters[parameter].span, problem);
        node.stand_in = true;
    }
}
