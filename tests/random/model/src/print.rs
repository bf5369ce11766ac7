//! A plan as Rust source, for the leaves and helpers of the `bt-random-trees` package.

use crate::plan::{
    Built, Count, Form, Id, Kind, Node, Number, Parameter, Pattern, Plan, Source, Time, Uses, VARIABLE_COUNT,
    VARIABLE_TIME, binder,
};

const PARAMETERS: &str = "count: u32, time: Duration";
const STAMP: &str = "game.0.stamp()";

/// The items that the tree needs, of which a named root is `Tree0`, and a block's worth of code that builds it.
/// If `saved`, the items derive serde's traits.
pub fn print(plan: &Plan, form: Form, saved: bool) -> (String, String) {
    let mut printer = Printer { nodes: &plan.nodes(), items: String::new(), named: false, saved };
    let tree = printer.tree(0, form, None);
    (printer.items, format!("let (count, time) = ({}); {tree}", arguments()))
}

fn arguments() -> String {
    format!("{VARIABLE_COUNT}_u32, Duration::from_millis({})", VARIABLE_TIME.as_millis())
}

struct Printer<'a> {
    nodes: &'a [Node],
    items: String,
    /// Whether the nodes being printed stand in a named tree.
    named: bool,
    /// Whether the whole tree can be saved.
    saved: bool,
}

impl Printer<'_> {
    /// With an `argument`, the tree has a parameter for it.
    fn tree(&mut self, root: Id, form: Form, argument: Option<String>) -> String {
        let output = if self.nodes[root].declares { " -> Result<Status, Oops>" } else { "" };
        // A named tree has no field for an inline one.
        if form == Form::Inline && !self.named {
            let header = if output.is_empty() { String::new() } else { format!("for Game{output} = ") };
            return format!("bt!({header}{})", self.node(root));
        }
        let outside = std::mem::replace(&mut self.named, true);
        let nodes = self.node(root);
        self.named = outside;
        let derive = if self.saved { "#[derive(Clone, Serialize, Deserialize)]" } else { "#[derive(Clone)]" };
        let (parameter, argument) = (self.nodes[root].parent.zip(argument))
            .map(|(leaf, argument)| (format!(", mut value{leaf}: u32"), format!(", {argument}")))
            .unwrap_or_default();
        self.items +=
            &format!("bt! {{ {derive} struct Tree{root}({PARAMETERS}{parameter}) for Game{output} = {nodes}; }}\n");
        let tree = format!("Tree{root}::new({}{argument})", arguments());
        let output = match form {
            Form::Inline | Form::Named => return tree,
            Form::Variant => output,
            Form::HidingVariant => "",
        };
        self.items += &format!("bt! {{ {derive} enum Either{root} for Game{output} {{ Idle, Tree{root} }} }}\n");
        format!("Either{root}::from({tree})")
    }

    fn node(&mut self, id: Id) -> String {
        let Node { kind, children, .. } = &self.nodes[id];
        let (keyword, read, write) = (self.nodes[id].keyword(), self.reader(), self.writer());
        let leaf = |code: String| format!("{keyword}({code})");
        let mut arguments = match *kind {
            Kind::Cond { negated, uses } => {
                let answer = self.answer(id, format!("game.0.cond({id}, {})", self.value(id, uses, "0")));
                return leaf(format!("{}{read} {answer}", if negated { "!" } else { "" }));
            }
            Kind::Act(uses) => {
                let is_bound =
                    binder(self.nodes, id, uses).is_some_and(|it| matches!(self.nodes[it].kind, Kind::Switch(_)));
                let place = self.value(id, uses, "0");
                let place = if is_bound { format!("{{ {place} }}") } else { place };
                return leaf(format!("{write} {}", self.answer(id, format!("game.act({id}, &mut {place})"))));
            }
            Kind::Task => return leaf(format!("Job::new({id}, 0)")),
            Kind::FreshTask { uses, result } => {
                let task = format!("Job::new({id}, {})", self.value(id, uses, STAMP));
                return leaf(self.built(id, uses, &task, result, "age"));
            }
            Kind::Future { uses, boxed } => {
                return self.future(&format!("{id}, {}, ()", self.value(id, uses, "0")), "()", boxed);
            }
            Kind::Tree(form, None) => return leaf(self.tree(children[children.len() - 1], form, None)),
            Kind::Tree(form, Some(Built { argument, result })) => {
                let value = kind.binds_a_value().then(|| self.value(id, argument, STAMP));
                let tree = self.tree(children[children.len() - 1], form, value);
                return leaf(self.built(id, argument, &tree, result, &format!("value{id}")));
            }
            Kind::Success | Kind::Failure | Kind::Running => return keyword,
            Kind::Wait(time)
            | Kind::Timeout(time)
            | Kind::Limiter(time)
            | Kind::Delay(time)
            | Kind::Cooldown(time, None)
            | Kind::Throttle(time)
            | Kind::Every(time)
            | Kind::Service(time) => vec![self.time(id, 0, time)],
            Kind::Cooldown(time, Some(from)) => vec![self.time(id, 0, time), format!("from = {from:?}").to_lowercase()],
            Kind::RandomWait(one, other) => vec![self.time(id, 0, one), self.time(id, 1, other)],
            Kind::WaitTicks(count)
            | Kind::AtLeast(count)
            | Kind::Limit(count)
            | Kind::Repeat(Some(count))
            | Kind::Retry(Some(count)) => vec![self.count(id, count)],
            Kind::Repeat(None) | Kind::Retry(None) => vec!["forever".to_owned()],
            Kind::Chance(probability) => vec![self.number("number", id, probability)],
            Kind::Utility { margin: Some(margin), .. } => {
                vec![format!("margin = {}", self.number("number", id, margin))]
            }
            Kind::Switch(pattern) => {
                let subject = match pattern {
                    Pattern::Number => "arm",
                    Pattern::Tuple => "0.order",
                    Pattern::Enum => "order",
                };
                vec![format!("on({read} game.{subject}({id}, {}))", children.len())]
            }
            Kind::Custom => vec![format!("rule(Juggler::new({id}))")],
            Kind::With(source) => vec![self.source(id, source, "value")],
            Kind::OnEvent(source) => vec![self.source(id, source, "event")],
            Kind::ForEach => vec![format!("value{id}: u32, from({read} game.0.list({id}))")],
            _ => Vec::new(),
        };
        for (position, &child) in children.iter().enumerate() {
            let node = self.node(child);
            arguments.push(match kind {
                Kind::Switch(pattern) => {
                    let arm = if position + 1 == children.len() { "_".to_owned() } else { position.to_string() };
                    match pattern {
                        Pattern::Number => format!("case<{arm}, {node}>"),
                        Pattern::Tuple => format!("case<({arm}, value{id}), value{id}: u32, {node}>"),
                        Pattern::Enum => format!("case<Order::Arm({arm}, value{id}), {node}>"),
                    }
                }
                Kind::Utility { scores, .. } => {
                    format!("score<{}, {node}>", self.number("worth", child, scores[position]))
                }
                Kind::RandomSelector(weights) | Kind::RandomSequence(weights) => match weights[position] {
                    Some(weight) => format!("weight<{}, {node}>", self.number("worth", child, weight)),
                    None => node,
                },
                _ => node,
            });
        }
        format!("{keyword}<{}>", arguments.join(", "))
    }

    fn reader(&self) -> &'static str {
        if self.named { "|game|" } else { "|game: &Game|" }
    }

    fn writer(&self) -> &'static str {
        if self.named { "|game|" } else { "|game: &mut Game|" }
    }

    /// The branch value that the `leaf` uses, or `otherwise`.
    fn value(&self, leaf: Id, uses: Uses, otherwise: &str) -> String {
        binder(self.nodes, leaf, uses).map_or(otherwise.to_owned(), |binder| format!("*value{binder}"))
    }

    /// The code of a task or a subtree that is built on entry as `value`, and gives its `field` to the `result`.
    fn built(&self, id: Id, uses: Uses, value: &str, result: Uses, field: &str) -> String {
        let out = binder(self.nodes, id, result).map(|binder| format!(", out(value{binder} = {field})"));
        let head = if uses.is_some() { String::new() } else { format!("move {} ", self.reader()) };
        format!("{head}{value}{}", out.unwrap_or_default())
    }

    fn answer(&self, id: Id, plain: String) -> String {
        if self.nodes[id].fallible { format!("game.0.fallibly({id}, {plain})") } else { plain }
    }

    fn source(&self, id: Id, source: Source, method: &str) -> String {
        let (write, answer) = (self.writer(), self.answer(id, format!("game.0.{method}({id})")));
        let code = match source {
            Source::Plain => format!("{write} {answer}"),
            Source::Poll => format!("{write} game.0.slowly({id}, {answer})"),
            Source::Future { boxed } => self.future(&format!("{id}, 0, game.0.stamp()"), "u32", boxed),
        };
        format!("value{id}: u32, from({code})")
    }

    fn future(&self, arguments: &str, output: &str, boxed: bool) -> String {
        let (write, promise) = (self.writer(), format!("game.0.promise({arguments})"));
        if boxed {
            format!("future({write} {{ let promise = {promise}; async move {{ promise.await }} }})")
        } else {
            format!("future({write} -> Promise<{output}> {{ {promise} }})")
        }
    }

    fn count(&self, id: Id, count: Count) -> String {
        match count {
            Parameter::Literal(count) => count.to_string(),
            Parameter::Expression(count) => format!("{{ {count}_u8 + 0 }}"),
            Parameter::Variable(_) => "count".to_owned(),
            Parameter::Live => format!("{{ {} game.0.count({id}) }}", self.reader()),
        }
    }

    fn time(&self, id: Id, nth: usize, time: Time) -> String {
        match time {
            Parameter::Literal(time) => format!("{}ms", time.as_millis()),
            Parameter::Expression(time) => format!("{{ Duration::from_millis({}) }}", time.as_millis()),
            Parameter::Variable(_) => "time".to_owned(),
            Parameter::Live => format!("{{ {} game.0.time({id}, {nth}) }}", self.reader()),
        }
    }

    fn number(&self, method: &str, id: Id, number: Number) -> String {
        match number {
            Parameter::Literal(number) => number.to_string(),
            Parameter::Expression(number) | Parameter::Variable(number) => format!("{{ {number}_f64 * 1.0 }}"),
            Parameter::Live => format!("{{ {} game.0.{method}({id}) }}", self.reader()),
        }
    }
}
