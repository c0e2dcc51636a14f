// Talks to the server, one request at a time. Posts wait in an outbox until they are answered, each under a key
// of its own, so that sending one again is safe.
//
//   data-send='{"order": ...}'  on a button or a form posts those fields, with the form's own, to this page
//   data-refresh                on a form keeps its fields in the address, and redraws the page as they change
//   the event "tabletop:refresh" redraws the page

const RETRY_MS = 1500;
const SLOW_MS = 5000;
const TYPING_MS = 150;
const HOLD_MS = 10 * 60 * 1000; // after which a tap that another page left behind is too old to send

const outbox = JSON.parse(sessionStorage.outbox ?? "[]")
  .filter((post) => Date.now() - post.time < HOLD_MS)
  .map((post) => ({ ...post, values: formDataOf(post.values) }));
let stale = false;
let busy = false;
let leaving = false; // the server has sent the browser to another page
let typing;

const page = () => document.getElementById("page");
const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`tabletop:${name}`, { detail }));
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).reduce((key, part) => key + part.toString(16), "");

const here = () => location.pathname + location.search;
const hasFiles = (values) => [...values.values()].some((value) => value instanceof File);

function formDataOf(entries) {
  const values = new FormData();
  for (const [name, value] of entries) values.append(name, value);
  return values;
}

/** The outbox outlives the page, so that a reload or a change of page loses no tap. */
function keepOutbox() {
  const posts = outbox.filter(({ values }) => !hasFiles(values));
  sessionStorage.outbox = JSON.stringify(posts.map(({ address, time, values }) => ({ address, time, values: [...values] })));
}

/** Sends a post, or with none fetches the page. Resolves to the response, whose status is 0 if none came. */
function request(post) {
  const source = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
  const isLeftOver = post && !post.element;
  const address = isLeftOver ? post.address : here();
  const isUpload = post && hasFiles(post.values);
  if (isUpload) source.setAttribute("hx-encoding", "multipart/form-data");
  if (isUpload) source.setAttribute("hx-request", '{"timeout": 0}');
  const slow = post && !isUpload && setTimeout(announce, SLOW_MS, "connection", { reached: false, held: outbox.length });
  let response = { status: 0 };
  source.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (address !== here()) detail.shouldSwap = false;
  });
  source.addEventListener("htmx:beforeOnLoad", (event) => {
    response = event.detail.xhr;
    if (isLeftOver) event.preventDefault();
  });
  const done = () => (source.remove(), clearTimeout(slow), response);
  const options = { source, target: page(), swap: "morph", values: post?.values };
  return htmx.ajax(post ? "POST" : "GET", address, options).then(done, done);
}

function explain({ status, responseText }, plain) {
  if (plain) return responseText;
  if (status === 404) return "What this page showed is gone. Choose another from the tabs.";
  return "The server could not do that. Reload the page and try again.";
}

async function pump() {
  if (busy || !(outbox.length || stale)) return;
  busy = true;
  const post = outbox[0];
  const wasStale = stale;
  stale = false;
  const response = await request(post);
  leaving = Boolean(response.getResponseHeader?.("HX-Redirect")) && (!post || Boolean(post.element));
  const plain = response.getResponseHeader?.("Content-Type")?.startsWith("text/plain");
  const reached = response.status !== 0 && (plain || response.status < 502);
  announce("connection", { reached, held: outbox.length - (reached && post ? 1 : 0) });
  if (!post && response.status === 403) return location.reload(); // its link has been replaced
  if (!reached) {
    stale ||= wasStale;
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  } else {
    const accepted = response.status < 400;
    if (!accepted) announce("notice", explain(response, plain));
    if (post) {
      outbox.shift();
      keepOutbox();
      post.element?.removeAttribute("aria-busy");
      stale ||= !accepted;
      if (accepted && post.element) announce("sent", post);
    }
  }
  busy = false;
  document.documentElement.toggleAttribute("data-busy", outbox.length > 0 || stale);
  if (outbox.length || stale) pump();
  else announce("idle");
}

function refresh() {
  if (leaving) return;
  stale = true;
  document.documentElement.toggleAttribute("data-busy", true);
  pump();
}

function send(element, form, submitter) {
  if (element.hasAttribute("aria-busy") && !element.hasAttribute("data-repeats")) return;
  const question = (submitter ?? element).dataset.confirm;
  if (question && !confirm(question)) return;
  const values = new FormData(form ?? undefined, submitter);
  for (const [name, value] of Object.entries(JSON.parse(element.dataset.send || "{}"))) values.set(name, value ?? "");
  values.set("key", newKey());
  element.setAttribute("aria-busy", "true");
  outbox.push({ element, form, values, address: here(), time: Date.now() });
  keepOutbox();
  announce("connection", { held: outbox.length });
  document.documentElement.toggleAttribute("data-busy", true);
  pump();
}

function keepInAddress(form) {
  clearTimeout(typing);
  if (!form.checkValidity() && form.dataset.refresh !== "unchecked") return;
  const fields = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  const query = `?${new URLSearchParams(fields)}`;
  if (query === location.search) return;
  history.replaceState(null, "", query);
  refresh();
}

document.addEventListener("click", (event) => {
  const element = event.target.closest("[data-send]:not(form)");
  if (!element) return;
  event.preventDefault();
  const form = element.form ?? element.closest("form");
  if (!form || form.reportValidity()) send(element, form);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-send], [data-refresh]")) return;
  event.preventDefault();
  if (form.matches("[data-send]")) send(form, form, event.submitter);
  else keepInAddress(form);
});

document.addEventListener("change", ({ target: { form } }) => {
  if (form?.matches("[data-refresh]")) keepInAddress(form);
  else if (form?.matches("[data-send-on-change]") && form.reportValidity()) {
    form.removeAttribute("aria-busy");
    send(form, form);
  }
});

document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("[data-refresh]") || !target.matches("[type=search], [type=number]")) return;
  clearTimeout(typing);
  typing = setTimeout(keepInAddress, TYPING_MS, target.form);
});

document.addEventListener("tabletop:refresh", refresh);
document.addEventListener("tabletop:sent", ({ detail: { form } }) => form?.matches("[data-reset]") && form.reset());
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-CSRFToken"] = document.body.dataset.csrf));
window.addEventListener("pageshow", ({ persisted }) => {
  leaving = false;
  if (persisted) refresh();
});
document.addEventListener("DOMContentLoaded", () => document.body.dataset.csrf && pump());
