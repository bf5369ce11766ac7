import { select } from "d3-selection";

export function byId<E extends Element = HTMLElement>(id: string): E {
  return document.querySelector(`#${id}`) as E;
}

/** A new element. Strings among `children` become text, never markup. */
export function element(tag: string, className: string, ...children: (string | Node)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Leaves the same text alone, which spares a layout and keeps what the user has selected. */
export function write(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** A button in a list. */
export interface Item {
  key: string | number;
  /** What stands in its margin, its main text and a second line. */
  cells: readonly [note: string, text: string, detail?: string];
  current?: boolean;
  choose: () => void;
}

/** Keeps the buttons that stay, so that they can be clicked and keep the focus while the list changes. */
export function showList(id: string, items: Item[]): void {
  select(byId(id))
    .selectChildren<HTMLElement, Item>()
    .data(items, (item) => item.key)
    .join((enter) =>
      enter.append(() => element("button", "", element("b", ""), element("span", ""), element("small", ""))),
    )
    .each(({ cells, current, choose }, nth, buttons) => {
      const button = buttons[nth];
      for (const [column, cell] of [...button.children].entries()) write(cell, cells[column] ?? "");
      button.classList.toggle("current", current ?? false);
      button.title = cells.slice(1).join("\n");
      button.onclick = choose;
    });
}

/** Calls `draw` only with other values than the last time. */
export function whenChanged<T extends unknown[]>(draw: (...values: T) => void): (...values: T) => void {
  let shown: T | undefined;
  return (...values) => {
    if (shown?.length !== values.length || values.some((value, nth) => value !== shown?.[nth])) draw(...values);
    shown = values;
  };
}

export const count: (number: number) => string = new Intl.NumberFormat("en").format;

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

export function widthOf(text: string, font: string): number {
  ruler.font = font;
  return ruler.measureText(text).width;
}

const graphemes = new Intl.Segmenter();

/** `text`, with an ellipsis in place of its end or its start if it is wider than `width`. */
export function fitted(text: string, font: string, width: number, cut: "end" | "start" = "end"): string {
  if (widthOf(text, font) <= width) return text;
  const all = [...graphemes.segment(text)].map(({ segment }) => segment);
  const keeping = (length: number) =>
    cut === "end" ? `${all.slice(0, length).join("")}…` : `…${all.slice(all.length - length).join("")}`;
  let length = Math.floor((all.length * width) / widthOf(text, font));
  while (length > 0 && widthOf(keeping(length), font) > width) length -= 1;
  return keeping(length);
}
