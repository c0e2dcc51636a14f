// Listens for changes to the campaign, and has the page redrawn for those that touch a topic that it shows. Says so
// when the server is out of reach, and tells a player what has just hit them.

const SILENCE_MS = 25000; // two missed heartbeats
const REOPEN_MS = 1500;
const HIT_MS = 12000;
const MOST_HITS = 2;

const meta = document.querySelector("meta[name=tabletop-stream]");
const notices = document.getElementById("notices");
const offline = Object.assign(document.createElement("p"), { id: "offline" });

let source;
let timer;
let latest = 0; // the newest version that the stream has told of
let asked = 0; // the newest that the page has been fetched for, whether or not it came, or has no need of
const touched = new Map(); // the topics of each version that the page has yet to consider
let heard = meta?.dataset.heard; // the last action that this player has had news of
let failed = false; // the server broke down over that fetch, so it is worth another at the next heartbeat
let held = 0;
let reached = true;

const shown = () => Number(document.getElementById("shown").dataset.version || Infinity);
const refresh = () => document.dispatchEvent(new CustomEvent("tabletop:refresh"));

function showConnection(isReached) {
  reached = isReached;
  const taps = held === 1 ? "Your tap is held" : `${held} taps are held`;
  const text = held ? `Offline. ${taps}, and will be sent when you are back.` : "Offline. This page will catch up by itself.";
  if (offline.textContent !== text) offline.textContent = text;
  if (reached) offline.remove();
  else if (!offline.isConnected) notices.prepend(offline);
}

/** The answer to a tap brings the page up to date as well, so this waits until nothing is on its way. */
function catchUp() {
  if (document.documentElement.hasAttribute("data-busy")) return;
  const isBehind = isTouchedSince(Math.max(shown(), asked));
  touched.clear();
  asked = latest;
  if (isBehind) refresh();
}

/** A version whose topics are not known may have touched anything. */
function isTouchedSince(version) {
  const followed = document.getElementById("shown").dataset.topics.split(" ");
  for (let next = version + 1; next <= latest; next++) {
    if (touched.get(next)?.some((topic) => followed.includes(topic)) ?? true) return true;
  }
  return false;
}

function reopenIn(delay, then) {
  clearTimeout(timer);
  timer = setTimeout(() => (then?.(), listen()), delay);
}

function stop() {
  clearTimeout(timer);
  source?.close();
}

/** A browser allows six connections to a host, so a hidden tab gives up its stream. */
function listen() {
  stop();
  if (!meta || document.hidden) return;
  let answered = false;
  const lost = () => showConnection(false);
  source = new EventSource(meta.content);
  reopenIn(SILENCE_MS / 5, lost);
  source.onmessage = ({ data }) => {
    answered = true;
    const { version, topics } = JSON.parse(data);
    latest = version;
    for (const [number, itsTopics] of Object.entries(topics)) touched.set(Number(number), itsTopics);
    if (failed) asked = 0;
    reopenIn(SILENCE_MS, lost);
    if (!held) showConnection(true);
    catchUp();
  };
  source.onerror = () => {
    // The browser reopens a stream that merely ended. If it was refused, fetching the page finds out why.
    if (source.readyState === EventSource.CLOSED) {
      refresh();
      reopenIn(REOPEN_MS);
    } else if (!answered) lost();
    answered = false;
  };
}

function showHit(text) {
  const notice = Object.assign(document.createElement("p"), { className: "hit-notice", textContent: text });
  notices.append(notice);
  for (const old of [...notices.querySelectorAll(".hit-notice")].slice(0, -MOST_HITS)) old.remove();
  notice.addEventListener("click", () => notice.remove());
  setTimeout(() => notice.remove(), HIT_MS);
}

document.addEventListener("tabletop:sending", ({ detail: { headers, verb } }) => {
  if (heard) headers["Tabletop-Heard"] = heard;
  if (verb === "get" && latest > shown()) headers["Tabletop-Version"] = latest;
});

document.addEventListener("htmx:beforeOnLoad", ({ target, detail: { xhr } }) => {
  if (target.hasAttribute("hx-swap")) return; // a slow part's answer says nothing of the page
  failed = xhr.status >= 500;
  const news = JSON.parse(xhr.getResponseHeader("Tabletop-News"));
  if (!news) return;
  heard = String(news.heard);
  news.notices.forEach(showHit);
});

document.addEventListener("tabletop:connection", ({ detail }) => {
  held = detail.held;
  showConnection(detail.reached ?? reached);
});
document.addEventListener("tabletop:idle", catchUp);
document.addEventListener("visibilitychange", listen);
window.addEventListener("pageshow", (event) => event.persisted && listen());
window.addEventListener("pagehide", stop);
window.addEventListener("online", listen);
window.addEventListener("offline", listen); // a laptop that serves itself needs no network, so ask the server
listen();
