// An htmx extension under the page's controls. It lets one request out at a time, and holds each post until it is
// answered, under a key of its own, so that sending one again is safe. A post says where play stood when it was made,
// so the server can refuse one that comes too late.
//
// A control with `hx-post` gives an order. One with `hx-get` moves the page to the address that it names, and has it
// redrawn. A control with its own `hx-swap` only loads something into the page, and is left alone.

const RETRY_MS = 1500;
const SLOW_MS = 5000;
const KEPT = "outbox "; // and then its key, names a post in the browser's storage

const held = []; // posts, oldest first
let stale = false; // the page is to be fetched once they have gone
let current = null; // the request that is out, or is waiting to be tried again: { post, address, wasStale }
let leaving = false; // the server has sent the browser to another page

const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`tabletop:${name}`, { detail }));
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).reduce((key, part) => key + part.toString(16), "");
const here = () => location.pathname + location.search;
const hasFiles = (values) => [...values.values()].some((value) => value instanceof File);
const isBusy = () => Boolean(current || held.length || stale || leaving);
const showBusy = () => document.documentElement.toggleAttribute("data-busy", isBusy());

const nameOf = ({ values }) => KEPT + values.get("key");
const isSentByAnotherTab = (post) => !hasFiles(post.values) && !localStorage.getItem(nameOf(post));

/** A post outlives its page and its tab. The next page that this browser opens sends it. */
function keep(post) {
  const { address, seen, time, label, values } = post;
  if (hasFiles(values)) return;
  localStorage.setItem(nameOf(post), JSON.stringify({ address, seen, time, label, values: [...values] }));
}

function restore() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(KEPT));
  const posts = names.map((name) => JSON.parse(localStorage.getItem(name)));
  for (const post of posts) {
    const entries = post.values;
    post.values = new FormData();
    for (const [name, value] of entries) post.values.append(name, value);
  }
  return posts.sort((one, other) => one.time - other.time);
}

/** A page that comes back into sight takes over what other pages left unsent. */
function adoptLeftOvers() {
  const keys = held.map(({ values }) => values.get("key"));
  held.push(...restore().filter(({ values }) => !keys.includes(values.get("key"))));
}

function sendLeftOvers() {
  if (!document.getElementById("shown")) return;
  adoptLeftOvers();
  sendNext();
}

/** Repeating is the point of some controls, and of every field that is sent as it changes. */
const repeats = ({ elt, triggeringEvent }) => elt.hasAttribute("data-repeats") || triggeringEvent?.type === "change";

const isSwitch = ({ triggeringEvent }) => triggeringEvent?.target.matches("[type=checkbox], [type=radio]");

/** What to call a tap, long after it was made. */
function labelOf({ elt, triggeringEvent }) {
  const tapped = triggeringEvent?.submitter ?? elt;
  const words = tapped.getAttribute("aria-label") ?? (tapped.matches("button") ? tapped.innerText : "");
  return words.trim().replace(/\s+/g, " ");
}

/** Take a control's post into the outbox. Returns whether htmx may send it at once. */
function hold(request) {
  const { elt: control, formData: values } = request;
  const form = control.form ?? control.closest("form");
  if (form && !form.noValidate && !form.reportValidity()) return false;
  values.set("key", newKey());
  control.setAttribute("aria-busy", "true");
  if (!repeats(request) || isSwitch(request)) announce("once");
  const seen = document.getElementById("top-bar")?.dataset.seen;
  held.push({ control, form, values, seen, label: labelOf(request), address: here(), time: Date.now() });
  keep(held.at(-1));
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
  while (!current && held.length && isSentByAnotherTab(held[0])) {
    held.shift().control?.removeAttribute("aria-busy");
    stale = true;
  }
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

function explainLoss({ label }, reason) {
  return `${label ? `“${label}”: ` : ""}A tap that was held has not been applied. ${reason}`;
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
    localStorage.removeItem(nameOf(post));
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
    if (post && isLate(post)) announce("lasting-notice", explainLoss(post, explain(xhr, inWords)));
    else announce("notice", explain(xhr, inWords));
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
const isLate = (post) => isLeftOver(post) || (!hasFiles(post.values) && Date.now() - post.time > SLOW_MS);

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
    if (current.post?.seen) request.headers["Tabletop-Seen"] = current.post.seen;
    // The browser writes it, with the boundary between the parts.
    if (hasFiles(request.formData)) delete request.headers["Content-Type"];
    announce("sending", request);
  },

  "htmx:beforeSend"({ detail: { xhr } }) {
    const isUpload = current.post && hasFiles(current.post.values);
    if (isUpload) announce("upload", xhr);
    const mayBeSlow = !current.post || isUpload;
    if (!mayBeSlow) {
      const slow = setTimeout(announce, SLOW_MS, "connection", { reached: false, held: held.length });
      xhr.addEventListener("loadend", () => clearTimeout(slow));
    }
    xhr.addEventListener("loadend", () => finish(xhr));
  },

  "htmx:beforeOnLoad"(event) {
    const onward = event.detail.xhr.getResponseHeader("HX-Redirect");
    if (isLeftOver(current.post) || onward) event.preventDefault();
    // A form that has done its work leaves the history, so that Back cannot offer it again.
    if (onward && !isLeftOver(current.post)) location.replace(onward);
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
  // A plain form has one key for as long as its page is in sight, however often it is sent.
  for (const field of document.querySelectorAll("[method=post] [name=key]")) field.value = newKey();
  if (!persisted) return;
  adoptLeftOvers();
  refresh();
});
document.addEventListener("visibilitychange", () => document.hidden || sendLeftOvers());
document.addEventListener("DOMContentLoaded", sendLeftOvers);
