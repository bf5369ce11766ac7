//! A plan as Rust source, for the leaves and helpers of the `bt-random-trees` package.

use crate::plan::{Count, Form, Id, Kind, Node, Number, Parameter, Plan, Time, Uses, VARIABLE_COUNT, VARIABLE_TIME};

const PARAMETERS: &str = "count: u32, time: Duration";

/// The items that the tree needs, of which a named root is `Tree0`, and a block's worth of code that builds it.
/// If `saved`, the items derive serde's traits.
pub fn print(plan: &Plan, form: Form, saved: bool) -> (String, String) {
    let mut printer = Printer { nodes: &plan.nodes(), items: String::new(), named: false, saved };
    let tree = printer.tree(0, form);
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
    fn tree(&mut self, root: Id, form: Form) -> String {
        // A named tree has no field for an inline one.
        if form == Form::Inline && !self.named {
            return format!("bt!({})", self.node(root));
        }
        let outside = std::mem::replace(&mut self.named, true);
        let nodes = self.node(root);
        self.named = outside;
        let derive = if self.saved { "#[derive(Clone, Serialize, Deserialize)]" } else { "#[derive(Clone)]" };
        self.items += &format!("bt! {{ {derive} struct Tree{root}({PARAMETERS}) for Game = {nodes}; }}\n");
        let tree = format!("Tree{root}::new({})", arguments());
        if form != Form::Variant {
            return tree;
        }
        self.items += &format!("bt! {{ {derive} enum Either{root} for Game {{ Idle, Tree{root} }} }}\n");
        format!("Either{root}::from({tree})")
    }

    fn node(&mut self, id: Id) -> String {
        let Node { kind, children, .. } = &self.nodes[id];
        let keyword = kind.keyword();
        let (read, write) = (self.reader(), if self.named { "|game|" } else { "|game: &mut Game|" });
        let leaf = |code: String| format!("{keyword}({code})");
        let mut arguments = match *kind {
            Kind::Cond { negated, uses } => {
                let saw = self.value(id, uses).map_or("0".to_owned(), |name| format!("*{name}"));
                return leaf(format!("{}{read} game.0.cond({id}, {saw})", if negated { "!" } else { "" }));
            }
            Kind::Act(uses) => {
                return leaf(format!("{write} game.act({id}, {})", self.value(id, uses).unwrap_or("&mut 0".into())));
            }
            Kind::Task => return leaf(format!("Job::new({id}, 0)")),
            Kind::FreshTask(uses) => {
                return leaf(match self.value(id, uses) {
                    Some(name) => format!("Job::new({id}, *{name})"),
                    None => format!("{read} Job::new({id}, game.0.stamp())"),
                });
            }
            Kind::Tree(form) => return leaf(self.tree(id + 1, form)),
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
            Kind::Switch => vec![format!("on({read} game.0.arm({id}, {}))", children.len())],
            Kind::Custom => vec![format!("rule(Juggler::new({id}))")],
            Kind::With => vec![format!("value{id}: u32, from({write} game.0.value({id}))")],
            Kind::OnEvent => vec![format!("value{id}: u32, from({write} game.0.event({id}))")],
            Kind::ForEach => vec![format!("value{id}: u32, from({read} game.0.list({id}))")],
            _ => Vec::new(),
        };
        for (position, &child) in children.iter().enumerate() {
            let node = self.node(child);
            arguments.push(match kind {
                Kind::Switch if position + 1 == children.len() => format!("case<_, {node}>"),
                Kind::Switch => format!("case<{position}, {node}>"),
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

    fn value(&self, leaf: Id, uses: Uses) -> Option<String> {
        crate::plan::binder(self.nodes, leaf, uses).map(|binder| format!("value{binder}"))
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
