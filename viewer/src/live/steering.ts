// The controls that set breakpoints, force the selected leaf and tune the selected node's literals.

import { byId, element, whenChanged, write } from "../dom";
import { bind, focus } from "../keys";
import type { Player } from "../player";
import type { Literal } from "../recording";
import type { Branch } from "../replay";
import type { Game } from "./game";
import { ordersByNode } from "./orders";
import type { Command, Event, NodeAddress, Order, Outcome, Update } from "./protocol";

export function connectSteering(game: Game, player: Player): void {
  new Steering(game, player).connect();
}

class Steering {
  private readonly scope = byId<HTMLSelectElement>("scope");
  private readonly switches = [...document.querySelectorAll<HTMLButtonElement>("[data-event], [data-result]")];
  private readonly showScope = whenChanged((isPicked: boolean) => {
    this.scope.options[0].disabled = !isPicked;
    // A breakpoint that was set for any agent stays in sight when it picks one.
    this.scope.value = isPicked && this.update.orders.every(({ agent }) => agent !== null) ? "this" : "any";
  });
  private readonly showNode = whenChanged((node: Branch | null) => this.furnish(node));

  constructor(
    private readonly game: Game,
    private readonly player: Player,
  ) {}

  connect(): void {
    for (const button of this.switches) button.onclick = () => this.flip(button);
    this.scope.onchange = () => this.draw();
    bind({ b: () => focus(this.node ? (byId("steering").querySelector("button") as HTMLElement) : this.scope) });
    this.game.watch(() => this.draw());
    this.player.watch(() => this.draw());
  }

  private get update(): Update {
    return this.game.latest as Update;
  }

  private get node(): Branch | null {
    return this.player.selected;
  }

  /** The agent that a new breakpoint is for. */
  private get agent(): string | null {
    return this.scope.value === "any" ? null : (this.update.picked?.id ?? null);
  }

  private get address(): NodeAddress {
    return { pick: this.update.pick, tree: this.player.step.tree, id: (this.node as Branch).data.id };
  }

  private get ordersAtNode(): Order[] {
    return (this.node && ordersByNode(this.update, this.player).get(this.node)) ?? [];
  }

  private draw(): void {
    this.showNode(this.node);
    this.showScope(this.update.picked !== null);
    write(byId("steering-scope"), this.agent === null ? "any agent" : "this agent");
    for (const button of this.switches) button.ariaPressed = String(this.orderOf(button) !== undefined);
    for (const input of byId("literals").querySelectorAll("input")) {
      if (input !== document.activeElement && !input.ariaInvalid) input.value = this.textOf(input);
    }
  }

  private furnish(node: Branch | null): void {
    byId("steering").hidden = !node;
    write(byId("refusal"), "");
    if (!node) return;
    const { forcible, kind, literals, title } = node.data;
    write(byId("steered"), title);
    byId("forcing").hidden = !forcible;
    byId("force-running").hidden = kind === "cond";
    byId("literals").replaceChildren(...literals.map((literal) => this.fieldOf(node, literal)));
  }

  private fieldOf(node: Branch, literal: Literal): HTMLElement {
    const input = Object.assign(document.createElement("input"), { name: literal.position, placeholder: literal.text });
    input.onfocus = () => input.select();
    // A field also reports a change as it is removed, when a breakpoint selects another node.
    input.onchange = () => node === this.node && this.tune(input);
    input.onkeydown = async ({ key }) => {
      if (key === "Escape") input.value = this.textOf(input);
      if (key === "Enter" && (await this.tune(input))) input.blur();
    };
    return element(
      "label",
      "switches",
      element("span", "", literal.noun),
      input,
      element("small", "", `written ${literal.text}`),
    );
  }

  /** Whether the game took it. The value that is written, or none, ends the tuning. */
  private async tune(input: HTMLInputElement): Promise<boolean> {
    const [text, position] = [input.value.trim(), Number(input.name)];
    const serial = this.tuningAt(position)?.serial ?? 0;
    const agent = this.update.picked?.id ?? "";
    const isWritten = text === "" || text === input.placeholder;
    // Until the game has answered, the field keeps what was typed.
    input.ariaInvalid = "false";
    const isTaken = await this.send(
      isWritten ? { verb: "Cancel", serial } : { verb: "Tune", agent, node: this.address, position, text },
    );
    input.ariaInvalid = isTaken ? null : "true";
    return isTaken;
  }

  /** The value that the game has for the field. */
  private textOf(input: HTMLInputElement): string {
    return this.tuningAt(Number(input.name))?.edit?.text ?? input.placeholder;
  }

  private tuningAt(position: number): Order | undefined {
    return this.ordersAtNode.find(({ edit }) => edit?.position === position);
  }

  private orderOf(button: HTMLElement): Order | undefined {
    const { event, result } = button.dataset;
    const orders = isAtNode(button) ? this.ordersAtNode : this.update.orders.filter(({ title }) => title === null);
    return orders.find((order) =>
      event ? order.event === event && order.agent === this.agent : order.result === result,
    );
  }

  private flip(button: HTMLElement): void {
    const { event, result } = button.dataset as { event?: Event; result: Outcome };
    const order = this.orderOf(button);
    if (order) this.send({ verb: "Cancel", serial: order.serial });
    else if (event)
      this.send({ verb: "Break", agent: this.agent, node: isAtNode(button) ? this.address : null, event });
    else this.send({ verb: "Force", agent: this.update.picked?.id ?? "", node: this.address, result });
  }

  private async send(command: Command): Promise<boolean> {
    const refusal = await this.game.send(command);
    write(byId("refusal"), refusal ? `${refusal[0].toUpperCase()}${refusal.slice(1)}.` : "");
    return refusal === null;
  }
}

const isAtNode = (button: HTMLElement): boolean => byId("steering").contains(button);
