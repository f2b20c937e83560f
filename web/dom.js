// Users' text only ever goes in as text.

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} role */
export function colour(role) {
  return `var(--${role.replace(" ", "-")})`;
}

/** @param {string} className @param {string} text @param {Partial<CSSStyleDeclaration>} style */
export function styled(className, text, style = {}) {
  const span = make("span", { className }, text);
  Object.assign(span.style, style);
  return span;
}
