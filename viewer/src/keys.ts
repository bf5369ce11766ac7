// The page's shortcuts, on any keyboard layout.

/** What each key does, by its name in lower case. */
export type Keys = Record<string, (event: KeyboardEvent) => void>;

const SIGNS: Record<string, string> = { Slash: "/", Equal: "+", Minus: "-" };
const MENU_KEYS = ["arrowup", "arrowdown", "home", "end", " "];

const shortcuts: Keys = {};
/** A control that was clicked has no use for the keys, though it has the focus. */
let wasClicked = false;

/** Adds shortcuts that hold everywhere. */
export function bind(keys: Keys): void {
  Object.assign(shortcuts, keys);
}

/** Adds shortcuts that come first while `target` has the focus, if it got that by keyboard. */
export function bindWithin(target: Element, keys: Keys): void {
  target.addEventListener("keydown", (event) => wasClicked || act(event as KeyboardEvent, keys));
}

export function focus(target: HTMLElement): void {
  wasClicked = false;
  target.focus();
}

export function listenToKeys(): void {
  document.addEventListener("pointerdown", () => (wasClicked = true), true);
  document.onkeydown = (event) => {
    const focused = event.target as HTMLElement;
    if (event.key === "Tab") wasClicked = false;
    if (event.defaultPrevented || focused.closest("dialog")) return;
    if (event.key === "Escape") focused.blur();
    if (isTaken(event.key.toLowerCase(), focused)) return;
    if (act(event, shortcuts) && wasClicked) focused.blur();
  };
}

/** Whether the `focused` control is worked with `key`. */
function isTaken(key: string, focused: Element): boolean {
  if (focused.matches("input:not([type=checkbox])")) return true;
  if (wasClicked) return false;
  return focused.matches("select") ? MENU_KEYS.includes(key) : key === " " && focused.matches("button, input");
}

/** Whether one of `keys` was pressed. */
function act(event: KeyboardEvent, keys: Keys): boolean {
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) return false;
  const { key, code } = event;
  // A layout without Latin letters has the shortcuts where the US layout does.
  const place = /^[a-z]$/i.test(key) ? "" : (SIGNS[code] ?? code.match(/^Key(.)$/)?.[1].toLowerCase());
  const action = keys[key.toLowerCase()] ?? keys[place];
  if (!action) return false;
  event.preventDefault();
  action(event);
  return true;
}
