// Building the page. Text only ever enters it as text nodes and attribute values.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat());
  return element;
}

/** An attribute whose value is a function is a listener for the event of that name. */
const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const indices = (count) => Array.from({ length: count }, (_, index) => index);

const badge = (word) => html('span', { class: `badge ${word}` }, word);

function showSection(id, ...children) {
  const section = document.getElementById(id);
  section.append(...children);
  section.hidden = false;
}
