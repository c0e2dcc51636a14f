// The "morph" swap: change only what differs, so that scroll, focus, open panels and half-typed input survive.

let touched = []; // by the swap under way: the elements that htmx must look at for controls

const isField = (node) => node.matches("input, select, textarea");

/** What the server last said that a field holds. */
function served(field) {
  if (field.matches("select")) return field.querySelector("[selected]")?.value ?? field.options[0]?.value;
  return field.matches("[type=checkbox], [type=radio]") ? field.defaultChecked : field.defaultValue;
}

function morphAttributes(node, wanted) {
  const isUsers = (name) => name === "open" && node.matches("details");
  for (const { name } of [...node.attributes]) {
    if (wanted.hasAttribute(name) || isUsers(name)) continue;
    node.removeAttribute(name);
    if (name.startsWith("hx-")) touched.push(node);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) === value || isUsers(name)) continue;
    node.setAttribute(name, value);
    if (name.startsWith("hx-")) touched.push(node);
  }
}

/** A field keeps what the user gave it, until the server changes its mind about it. */
function morphField(field, wanted) {
  const [before, after, current] = [served(field), served(wanted), field.value];
  morphAttributes(field, wanted);
  morphChildren(field, wanted);
  if (typeof after === "boolean") {
    if (before !== after) field.checked = after;
  } else if (field.matches("select")) {
    const stillOffered = [...field.options].some((option) => option.value === current);
    field.value = before === after && stillOffered ? current : after;
  } else if (before !== after && field !== document.activeElement) {
    field.value = after;
  }
}

function morph(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = wanted.nodeValue;
  } else if (isField(node)) {
    morphField(node, wanted);
  } else if (!node.hasAttribute("data-keep") || node.getAttribute("hx-get") !== wanted.getAttribute("hx-get")) {
    morphAttributes(node, wanted);
    morphChildren(node, wanted);
  }
}

const identity = (node) => `${node.nodeName} ${node.getAttribute?.("id") ?? ""} ${node.getAttribute?.("name") ?? ""}`;

function morphChildren(parent, wantedParent) {
  const candidates = new Map();
  for (const child of parent.childNodes) {
    const key = identity(child);
    if (!candidates.has(key)) candidates.set(key, []);
    candidates.get(key).push(child);
  }
  const pairs = [...wantedParent.childNodes].map((wanted) => [candidates.get(identity(wanted))?.shift(), wanted]);
  for (const unused of candidates.values()) unused.forEach((child) => child.remove());
  // Moving an element would take the focus from it, so it is the text between elements that makes way.
  let place = parent.firstChild;
  for (const [match, wanted] of pairs) {
    if (match?.nodeType === Node.ELEMENT_NODE) {
      while (place !== match && place?.nodeType === Node.TEXT_NODE) {
        const text = place;
        place = place.nextSibling;
        text.remove();
      }
    }
    if (match && match === place) place = place.nextSibling;
    else parent.insertBefore(match ?? wanted, place);
    if (match) morph(match, wanted);
    else touched.push(wanted);
  }
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    touched = [];
    morph(target, fragment.firstElementChild);
    return touched;
  },
});
