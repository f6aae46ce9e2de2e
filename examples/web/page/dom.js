// DOM helpers. Strings are inserted only as text nodes.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page lacks ${selector}.`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {(Node | string | number)[]} cells */
export const makeRow = (...cells) =>
  make(
    "tr",
    {},
    ...cells.map((cell) => make("td", {}, typeof cell === "number" ? String(cell) : cell)),
  );

/** @param {string} text */
export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Writing the same text again would repeat it to a screen reader.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Calls `submit` for one submission at a time.
 * @param {HTMLFormElement} form @param {() => Promise<void>} submit */
export function onSubmit(form, submit) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await submit();
    } finally {
      form.ariaBusy = null;
    }
  };
}
