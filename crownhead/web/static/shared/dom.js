// Building elements. Strings always become text nodes, so what users wrote stays text.

const SVG = "http://www.w3.org/2000/svg";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** `h("p", {class: "note", onclick}, "text", child)`. */
export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

/** Replace an element's children. Lists are flattened, and false and null are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((c) => c !== false && c != null));
  return element;
}

/** Set text only if it has changed, so that a screen reader does not say it again. */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Like `fill`, but only when `key` has changed: it keeps the focus and the scroll otherwise. */
export function refill(element, key, build) {
  const text = JSON.stringify(key);
  if (element.drawnFor === text) return false;
  element.drawnFor = text;
  fill(element, build());
  return true;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

export const opponent = (side) => (side === "black" ? "white" : "black");

/** A choice that this browser, or only this tab, remembers where it is allowed to. */
export function preference(name, usual, storage = "localStorage") {
  let value = usual;
  try {
    value = JSON.parse(window[storage].getItem(name)) ?? usual;
  } catch {}
  return {
    get: () => value,
    set(chosen) {
      value = chosen;
      try {
        window[storage].setItem(name, JSON.stringify(value));
      } catch {}
    },
  };
}
