// Making elements. Text only ever becomes text nodes, so a name or comment cannot become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, unknown>} Attributes */

/**
 * @template {string} Name
 * @typedef {Name extends `${infer Tag}.${string}` ? Made<Tag>
 *   : Name extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Name] : never} Made
 */

/**
 * An element, from a tag with classes such as `p.note`, and any attributes and children.
 * An attribute such as `onclick` adds a listener.
 * @template {string} Name
 * @param {Name} name
 * @param {(Attributes | Child | Child[])[]} contents
 * @returns {Made<Name>}
 */
export function h(name, ...contents) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return /** @type {Made<Name>} */ (addContents(element, contents));
}

/**
 * @param {string} tag
 * @param {(Attributes | Child | Child[])[]} contents
 */
export function svg(tag, ...contents) {
  return addContents(document.createElementNS("http://www.w3.org/2000/svg", tag), contents);
}

/**
 * Replaces the children of an element.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  addContents(element, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {(Attributes | Child | Child[])[]} contents
 */
function addContents(element, contents) {
  for (const item of contents.flat()) {
    if (item instanceof Node) element.append(item);
    else if (typeof item === "string" || typeof item === "number") element.append(String(item));
    else if (item) setAttributes(element, item);
  }
  return element;
}

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
}

/**
 * Sets the CSS variables of an element; the content security policy forbids `style` attributes.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Record<string, string | number>} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}
