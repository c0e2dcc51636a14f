// An htmx extension under the page's controls. It lets one request out at a time, and holds each post until it is
// answered, under a key of its own, so that sending one again is safe.
//
// A control with `hx-post` gives an order. One with `hx-get` moves the page to the address that it names, and has it
// redrawn. A control with its own `hx-swap` only loads something into the page, and is left alone.

const RETRY_MS = 1500;
const SLOW_MS = 5000;
const HOLD_MS = 10 * 60 * 1000; // after which a tap that another page left behind is too old to send

const held = restore(); // posts, oldest first
let stale = false; // the page is to be fetched once they have gone
let current = null; // the request that is out, or is waiting to be tried again: { post, address, wasStale }
let leaving = false; // the server has sent the browser to another page

const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`tabletop:${name}`, { detail }));
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).reduce((key, part) => key + part.toString(16), "");
const here = () => location.pathname + location.search;
const hasFiles = (values) => [...values.values()].some((value) => value instanceof File);
const showBusy = () => document.documentElement.toggleAttribute("data-busy", Boolean(current || held.length || stale));

/** The posts outlive the page, so that a reload or a change of page loses no tap. */
function keep() {
  const posts = held.filter(({ values }) => !hasFiles(values));
  const kept = posts.map(({ address, time, values }) => ({ address, time, values: [...values] }));
  sessionStorage.outbox = JSON.stringify(kept);
}

function restore() {
  const kept = JSON.parse(sessionStorage.outbox ?? "[]").filter(({ time }) => Date.now() - time < HOLD_MS);
  return kept.map(({ address, time, values: entries }) => {
    const values = new FormData();
    for (const [name, value] of entries) values.append(name, value);
    return { address, time, values };
  });
}

/** A page that the Back button brings out of the browser's cache takes over what later pages left unsent. */
function adoptLeftOvers() {
  const keys = held.map(({ values }) => values.get("key"));
  held.push(...restore().filter(({ values }) => !keys.includes(values.get("key"))));
}

/** Repeating is the point of some controls, and of every field that is sent as it changes. */
const repeats = ({ elt, triggeringEvent }) => elt.hasAttribute("data-repeats") || triggeringEvent?.type === "change";

/** Take a control's post into the outbox. Returns whether htmx may send it at once. */
function hold(request) {
  const { elt: control, formData: values } = request;
  const form = control.form ?? control.closest("form");
  if (form && !form.noValidate && !form.reportValidity()) return false;
  values.set("key", newKey());
  control.setAttribute("aria-busy", "true");
  held.push({ control, form, values, address: here(), time: Date.now() });
  keep();
  announce("connection", { held: held.length });
  // htmx would put off a second tap on a control whose first is out, and read its form too late.
  if (current || held.length > 1 || repeats(request)) {
    sendNext();
    return false;
  }
  begin();
  return true;
}

/** The address changes at once, since the next tap is posted to it. */
function moveTo({ path, formData, errors }) {
  const address = new URL(path, location.href);
  for (const [name, value] of formData) address.searchParams.append(name, value);
  if (errors.length || address.href === location.href) return;
  history.replaceState(null, "", address);
  refresh();
}

function refresh() {
  stale ||= !leaving;
  sendNext();
}

function begin() {
  const [post] = held;
  current = { post, address: post?.address ?? here(), wasStale: stale };
  if (current.address === here()) stale = false;
  showBusy();
}

function sendNext() {
  showBusy();
  if (current || !(held.length || stale)) return;
  begin();
  htmx.ajax(current.post ? "POST" : "GET", current.address, { values: current.post?.values }).catch(() => {});
}

function explain({ status, responseText }, inWords) {
  if (inWords) return responseText;
  if (status === 0) return "The file could not be sent. Choose it again.";
  if (status === 404) return "What this page showed is gone. Choose another from the tabs.";
  return "The server could not do that. Reload the page and try again.";
}

/** The current request has ended, and any answer has been swapped in. Its status is 0 if none came. */
function finish(xhr) {
  const { post, wasStale } = current;
  const inWords = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const reached = xhr.status !== 0 && (inWords || xhr.status < 502);
  const accepted = reached && xhr.status < 400;
  // A browser will never send a file that has changed since it was chosen, so trying again would hold up every tap.
  const isOver = reached || (post && hasFiles(post.values));
  if (isOver && post) {
    held.shift();
    keep();
    post.control?.removeAttribute("aria-busy");
  }
  for (const { control } of held) control?.setAttribute("aria-busy", "true"); // a redraw takes the mark off
  announce("connection", { reached, held: held.length });
  if (!isOver) {
    stale ||= wasStale;
    return setTimeout(goOn, RETRY_MS);
  }
  if (!post && xhr.status === 403) return location.reload(); // its link has been replaced
  if (accepted) {
    leaving = Boolean(xhr.getResponseHeader("HX-Redirect")) && !isLeftOver(post);
    if (leaving) stale = false; // the answer to a fetch could send the browser somewhere else
    announce("redrawn");
    if (post?.form?.matches("[data-reset]")) post.form.reset();
    if (post?.control) announce("sent", post);
  } else {
    announce("notice", explain(xhr, inWords));
    stale ||= Boolean(post);
  }
  goOn();
}

function goOn() {
  current = null;
  sendNext();
  if (!current) announce("idle");
}

const isLeftOver = (post) => Boolean(post) && !post.control;

const handlers = {
  "htmx:confirm"(event) {
    if (event.detail.elt.hasAttribute("aria-busy") && !repeats(event.detail)) event.preventDefault();
  },

  "htmx:configRequest"(event) {
    const request = event.detail;
    if (request.elt !== document.body) {
      if (request.verb === "get") moveTo(request);
      if (request.verb === "get" || !hold(request)) return event.preventDefault();
    }
    request.headers["Tabletop-Shown"] = document.getElementById("shown").dataset.digests;
    if (hasFiles(request.formData)) {
      delete request.headers["Content-Type"]; // the browser writes it, with the boundary between the parts
      request.timeout = 0;
    }
    announce("sending", request);
  },

  "htmx:beforeSend"({ detail: { xhr } }) {
    const mayBeSlow = !current.post || hasFiles(current.post.values);
    const slow = mayBeSlow || setTimeout(announce, SLOW_MS, "connection", { reached: false, held: held.length });
    xhr.addEventListener("loadend", () => {
      clearTimeout(slow);
      finish(xhr);
    });
  },

  "htmx:beforeOnLoad"(event) {
    if (isLeftOver(current.post)) event.preventDefault();
  },

  "htmx:beforeSwap"({ detail }) {
    if (current.address !== here()) detail.shouldSwap = false;
  },
};

htmx.defineExtension("outbox", {
  onEvent(name, event) {
    if (!event.target.hasAttribute("hx-swap")) handlers[name]?.(event);
  },
  encodeParameters: () => (hasFiles(current.post.values) ? current.post.values : null),
});

document.addEventListener("tabletop:refresh", refresh);
window.addEventListener("pageshow", ({ persisted }) => {
  leaving = false;
  if (!persisted) return;
  adoptLeftOvers();
  refresh();
});
document.addEventListener("DOMContentLoaded", () => document.getElementById("shown") && sendNext());
