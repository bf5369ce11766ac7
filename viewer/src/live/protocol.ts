// The commands and updates as bt-core's `live/protocol.rs` has them.

import type { Recording } from "../recording";

export type Event = "Start" | "Failure" | "Halt" | "Error" | "Flicker";
export type Outcome = "Success" | "Failure" | "Running";

export interface NodeAddress {
  pick: number;
  tree: number;
  id: number;
}

export type Command =
  | { verb: "Poll" | "Pause" | "Step" | "Continue" }
  | { verb: "Search"; text: string }
  | { verb: "Pick"; agent: string }
  | { verb: "Break"; agent: string | null; node: NodeAddress | null; event: Event }
  | { verb: "Force"; agent: string; node: NodeAddress; result: Outcome }
  | { verb: "Tune"; agent: string; node: NodeAddress; position: number; text: string }
  | { verb: "Cancel"; serial: number };

export interface Update {
  refusal: string | null;
  paused: boolean;
  hits: Hit[];
  orders: Order[];
  list: List | null;
  pick: number;
  picked: Agent | null;
  recording: Recording;
  more: boolean;
}

export interface List {
  total: number;
  found: number;
  agents: Agent[];
}

export interface Agent {
  id: string;
  name: string;
  doing: string;
  silent: boolean;
}

export interface Hit {
  serial: number;
  agent: string;
  name: string;
  event: Event;
  tick: number;
  node: number;
  text: string;
}

/** A breakpoint has an `event`, a forced leaf a `result`, and a tuned literal an `edit`. */
export interface Order {
  serial: number;
  agent: string | null;
  title: string | null;
  nodes: [tree: number, id: number][];
  event: Event | null;
  result: Outcome | null;
  edit: Edit | null;
}

export interface Edit {
  position: number;
  text: string;
  file: string;
  line: number;
  before: string;
  after: string;
}
