/* Builds and wires elements. Text is only ever added as text. */
const DATA = JSON.parse(document.getElementById("data").textContent);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/* Writing the same words again would cost a layout, and a screen reader would repeat them. */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/* Unlike `disabled`, this lets a button keep the keyboard's focus. */
function enable(button, isEnabled) {
  button.setAttribute("aria-disabled", !isEnabled);
}

function onPress(button, action) {
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}

/* Wires each `data-act` button under `root`, and returns them by name. */
function wireButtons(root, handlers) {
  const buttons = {};
  for (const button of root.querySelectorAll("[data-act]")) {
    buttons[button.dataset.act] = button;
    onPress(button, handlers[button.dataset.act]);
  }
  return buttons;
}

function showChosenSide(root, side) {
  for (const button of root.querySelectorAll("[data-side]")) {
    button.setAttribute("aria-pressed", button.dataset.side === side);
  }
}
