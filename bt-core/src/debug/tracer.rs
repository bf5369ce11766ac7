//! The observer that logs to `tracing`.

use alloc::string::{String, ToString};
use core::fmt::Display;

use log::log_enabled;
use tracing::{Level, enabled, event};

use super::change::Change;
use super::path::Path;
use super::tracker::{Correction, Tracker};
use crate::{Describe, NodeId, Observer, Reason, Status};

/// Sends what one agent's tree does to [`tracing`], under the target `bt`.
///
/// | Level | Message | Fields beside `agent` and `tick` |
/// |---|---|---|
/// | `WARN` | `erred` | `id`, `node`, `file`, `line`, `error` |
/// | `DEBUG` | a change of branch, with its cause | `path` |
/// | `TRACE` | `entered`, `returned`, `started`, `halted`, `noted` | `id`, `node`, `file`, `line`, and `status` or `reason` |
///
/// ```
/// use bt_core::Tracer;
/// use bt_core::prelude::*;
///
/// let mut tracer = Tracer::new("guard 7");
/// assert_eq!(bt!(invert<failure>).tick_with(&mut (), &mut tracer), Status::Success);
/// ```
#[derive(Clone, Debug)]
pub struct Tracer {
    agent: String,
    tracker: Tracker,
}

impl Tracer {
    /// A tracer whose events name `agent`.
    #[must_use]
    pub fn new(agent: impl Display) -> Self {
        Self { agent: agent.to_string(), tracker: Tracker::default() }
    }
}

/// Logs what happened to the node `$id` of `$layout`.
macro_rules! node_event {
    ($level:ident, $agent:expr, $tick:expr, $layout:expr, $id:expr, $($rest:tt)*) => {{
        let node = &$layout[$id].info;
        event!(
            target: "bt", Level::$level, agent = $agent.as_str(), tick = $tick,
            id = node.id, node = %node.written, file = node.file, line = node.written.line, $($rest)*
        );
    }};
    ($level:ident, $tracer:ident at $id:expr, $($rest:tt)*) => {
        node_event!($level, $tracer.agent, $tracer.tracker.now.tick, $tracer.tracker.layout(), $id, $($rest)*)
    };
}

impl Observer for Tracer {
    fn began(&mut self, tree: &dyn Describe) {
        self.tracker.begin(tree);
    }

    fn ended(&mut self, result: Option<Status>) {
        let tick = self.tracker.now.tick;
        self.tracker.end(result, |layout, node, correction| {
            if correction == Correction::Abandoned {
                node_event!(TRACE, self.agent, tick, layout, node, "halted");
            }
        });

        let (layout, now) = (self.tracker.layout(), &self.tracker.now);
        // Without a subscriber, `tracing` can hand events to a `log` logger, which `enabled!` does not ask.
        if (enabled!(target: "bt", Level::DEBUG) || log_enabled!(target: "bt", log::Level::Debug))
            && let Some(change) =
                self.tracker.before().and_then(|before| Change::between(&self.tracker.layouts, before, now))
        {
            let (agent, path) = (self.agent.as_str(), Path::of(layout, now).line(layout));
            event!(target: "bt", Level::DEBUG, agent, tick, %path, "{}", change.account());
        }
    }

    fn entered(&mut self, node: NodeId) {
        node_event!(TRACE, self at node, "entered");
    }

    fn returned(&mut self, node: NodeId, status: Status) {
        self.tracker.returned(node, status);
        node_event!(TRACE, self at node, ?status, "returned");
    }

    fn started(&mut self, node: NodeId) {
        self.tracker.started(node);
        node_event!(TRACE, self at node, "started");
    }

    fn halted(&mut self, node: NodeId) {
        self.tracker.halted(node);
        node_event!(TRACE, self at node, "halted");
    }

    fn noted(&mut self, node: NodeId, reason: Reason) {
        self.tracker.noted(node, reason);
        node_event!(TRACE, self at node, ?reason, "noted");
    }

    fn erred(&mut self, node: NodeId, error: &dyn Display) {
        self.tracker.erred(node, error);
        node_event!(WARN, self at node, %error, "erred");
    }
}
