// A slow part of a page, which has its own `hx-get` and `hx-swap`, is asked for until it comes or is refused.

const FIRST_WAIT_MS = 1500;
const LONGEST_WAIT_MS = 30000;

const waits = new WeakMap();

function askAgain(part) {
  if (part.isConnected) htmx.ajax("GET", part.getAttribute("hx-get"), { source: part }).catch(() => {});
}

document.addEventListener("htmx:afterRequest", ({ target: part, detail: { xhr, successful } }) => {
  if (successful || !part.matches("[hx-get][hx-swap]")) return;
  if (xhr.status === 0 || xhr.status >= 500) {
    const wait = waits.get(part) ?? FIRST_WAIT_MS;
    waits.set(part, Math.min(2 * wait, LONGEST_WAIT_MS));
    setTimeout(askAgain, wait, part);
  } else if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) {
    const reason = Object.assign(document.createElement("p"), { className: "muted", textContent: xhr.responseText });
    part.replaceChildren(reason);
  }
});
