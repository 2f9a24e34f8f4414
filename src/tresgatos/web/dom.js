/**
 * Screens describe themselves with `h`, and `render` brings the page into line. Nodes are kept
 * from one drawing to the next, so focus, scrolling and animations carry on. Text is only ever
 * set as text.
 *
 * @typedef {{selector: string, props: Props, children: Child[]}} Sketch
 * @typedef {Sketch | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 * @typedef {Record<string, any>} Props
 */

/** @type {WeakMap<Node, {key: string, props: Props}>} */
const drawn = new WeakMap();

/**
 * Describe an element. Props are attributes, but for these: `key` tells siblings apart, `class`
 * maps names to booleans, `vars` sets CSS variables, `on…` are handlers, and `art` makes the
 * element's content once, to be left alone afterwards.
 * @param {string} selector A tag and its classes, such as "button.big".
 * @param {Props} [props]
 * @param {Children} children
 * @returns {Sketch}
 */
export function h(selector, props = {}, ...children) {
  return { selector, props, children };
}

/**
 * @param {Element} parent
 * @param {Children} children
 */
export function render(parent, ...children) {
  const wanted = keyed(children);
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (key === undefined) continue;
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
    drawn.set(node, { key, props: typeof child === "string" ? {} : child.props });
  }
}

/**
 * @param {Children} children
 * @param {Map<string, Sketch | string>} found
 */
function keyed(children, found = new Map()) {
  for (const child of children) {
    if (Array.isArray(child)) keyed(child, found);
    else if (child || child === 0) {
      const sketch = typeof child === "object";
      let key = sketch ? `${child.selector}/${child.props.key ?? ""}` : "text";
      while (found.has(key)) key += "+";
      found.set(key, sketch ? child : String(child));
    }
  }
  return found;
}

/** @param {Sketch | string} child */
function create(child) {
  if (typeof child === "string") return document.createTextNode(child);
  const [tag = "div", ...classes] = child.selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (tag === "button") element.setAttribute("type", "button");
  if (child.props.art) element.append(child.props.art());
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Sketch} sketch
 */
function update(element, { props, children }) {
  const old = drawn.get(element)?.props ?? {};
  if (!props.art) render(element, children);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "key" || name === "art") continue;
    if (name === "class") {
      for (const each of Object.keys({ ...old.class, ...value })) {
        element.classList.toggle(each, Boolean(value?.[each]));
      }
    } else if (name === "vars") {
      for (const each in value) element.style.setProperty(`--${each}`, value[each]);
    } else if (name.startsWith("on") || name === "value" || name === "checked") {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? null);
    } else if (value !== old[name]) {
      const absent = value == null || (value === false && !name.startsWith("aria-"));
      if (absent) element.removeAttribute(name);
      else element.setAttribute(name, String(value));
    }
  }
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Draw, and if that takes the focused element away, focus its nearest neighbour in the same
 * `data-row`, or else the screen's `data-focus` element.
 * @param {Element} root
 * @param {Children} children
 */
export function renderKeepingFocus(root, ...children) {
  const focused = document.activeElement;
  const inside = focused instanceof HTMLElement && root.contains(focused);
  const row = focused?.closest("[data-row]");
  const place = inside && row ? all(row, "button").indexOf(focused) : 0;
  render(root, children);
  if (!inside || document.activeElement === focused) return;
  const neighbours = row?.isConnected ? all(row, "button") : [];
  const heir = neighbours[place] ?? neighbours.at(-1) ?? all(root, "[data-focus]")[0];
  (focused.isConnected ? focused : heir)?.focus({ preventScroll: true });
}

/** The props of the element that takes the focus when nothing better can. */
export const FOCUS = { "data-focus": "", tabindex: -1 };
