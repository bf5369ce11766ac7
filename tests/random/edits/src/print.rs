//! A plan as Rust source. Each node is written so that it may give any result, which `bt!` accepts in any place.

use crate::plan::Plan;

/// The items for a tree with the name `Ai`.
pub fn items(plan: &Plan) -> String {
    let mut printer = Printer::default();
    printer.tree("Ai", plan);
    printer.items
}

#[derive(Default)]
struct Printer {
    items: String,
}

impl Printer {
    fn tree(&mut self, name: &str, plan: &Plan) {
        let nodes = self.node(plan, false);
        self.items += &format!("bt! {{ #[derive(Serialize, Deserialize)] struct {name} for World = {nodes}; }}\n");
    }

    /// The name under which `plan` uses `item`.
    fn alias(&mut self, item: &str, plan: &Plan) -> String {
        self.items += &format!("use crate::world::{item} as {item}{};\n", plan.id * 100 + plan.name);
        if plan.name == 0 { format!("crate::world::{item}") } else { format!("{item}{}", plan.id * 100 + plan.name) }
    }

    /// `has_value` says whether a branch value is in scope.
    fn node(&mut self, plan: &Plan, has_value: bool) -> String {
        let (Plan { id, kind, .. }, value) = (plan, if has_value { "*value" } else { "0" });
        if kind.starts_with("tree") {
            let name = format!("Sub{}", id * 100 + plan.name);
            self.tree(&name, &plan.children[0]);
            return format!("tree({}{name}::new())", if *kind == "tree" { "" } else { "|_| " });
        }
        let binds = matches!(*kind, "with" | "for_each" | "on_event" | "switch");
        let children = Vec::from_iter(plan.children.iter().map(|child| self.node(child, has_value || binds)));
        let (child, (time, count)) =
            (children.join(", "), if plan.is_tuned { ("LONG", "THREE") } else { ("SHORT", "TWO") });
        let mut call =
            |function: &str, more: &str| format!("|world| {}(world, {id}{more})", self.alias(function, plan));
        match *kind {
            "task" => format!("task({}::new({id}))", self.alias("Job", plan)),
            "task on entry" => format!("task(|_| {}::new({id}))", self.alias("Job", plan)),
            "act" => format!("act({})", call("work", ", 0")),
            "act on a value" => format!("act({})", call("work", &format!(", {value}"))),
            "wait" => format!("mem_sequence<act({}), wait<{time}>>", call("work", ", 0")),
            "wait_ticks" => format!("mem_sequence<act({}), wait_ticks<{count}>>", call("work", ", 0")),
            "random_wait" => format!("mem_sequence<act({}), random_wait<SHORT, {time}>>", call("work", ", 0")),
            "once" => format!("once<mem_sequence<{child}, act({})>>", call("reward", "")),
            "limit" => format!("limit<1, mem_sequence<{child}, act({})>>", call("reward", "")),
            "with" | "on_event" => format!("{kind}<value: u32, from({}), {child}>", call("source", "")),
            "for_each" => format!("for_each<value: u32, from(|_| [{id}, 0]), {child}>"),
            "switch" => format!("switch<on({}), case<Order::Go(value), {child}>, case<_, failure>>", call("order", "")),
            "finally" => format!("finally<act({}), {child}>", call("work", &format!(", {value}"))),
            "guard" | "repeat_while" => format!("{kind}<cond({}), {child}>", call("holds", "")),
            "service" => format!("service<{time}, act({}), {child}>", call("work", ", 0")),
            "every" => format!("mem_selector<every<{time}, {child}>, act({})>", call("work", ", 0")),
            "timeout" | "limiter" | "delay" | "cooldown" | "throttle" => format!("{kind}<{time}, {child}>"),
            "repeat" | "retry" | "at_least" => format!("{kind}<{count}, {child}>"),
            "chance" => format!("chance<0.8, {child}>"),
            "custom" => format!("custom<rule(Juggler({id})), {child}>"),
            "utility" => {
                let scored = plan.children.iter().zip(&children);
                let scored =
                    scored.map(|(plan, child)| format!("score<{{ |world| world.roll({}, 9) }}, {child}>", plan.id));
                format!("utility<{}>", Vec::from_iter(scored).join(", "))
            }
            _ => format!("{kind}<{child}>"),
        }
    }
}
