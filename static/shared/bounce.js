// A thumb that bounces acts once. After a tap that gives an order or leaves the page, its place on the screen is deaf
// for a moment, whatever has come to be there. The rest of the screen is not, so quick play loses nothing.

const BOUNCE_MS = 400;
const REACH_PX = 24;

const cover = Object.assign(document.createElement("div"), { id: "bounce" });
let latestTap = null; // { x, y, time }
let deafAfter = null; // the tap whose place is covered

const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);
const tapOf = (event) => ({ x: event.clientX, y: event.clientY, time: timeOf(event) });

/**
 * The cover keeps a second tap from giving a field the focus, or a control its pressed look. It is there to be hit only
 * while its animation runs, so nothing has to take it away.
 */
function deafen(tap) {
  const left = tap ? tap.time + BOUNCE_MS - Date.now() : 0;
  if (left <= 0 || left > BOUNCE_MS) return;
  deafAfter = tap;
  sessionStorage.bounce = JSON.stringify(tap); // the second tap may land on the next page
  const size = `${2 * REACH_PX + 2}px`;
  Object.assign(cover.style, { left: `${tap.x}px`, top: `${tap.y}px`, width: size, height: size });
  document.body.append(cover);
  const shown = cover.animate({ visibility: ["visible", "visible"] }, { duration: left, fill: "backwards" });
  shown.startTime = performance.now(); // counted from the frame's start, it would lift while its place was still deaf
}

/** A busy phone may come to the second tap only after the cover has gone. */
function isBounce({ x, y, time }) {
  if (!deafAfter || Math.abs(time - deafAfter.time) >= BOUNCE_MS) return false;
  return Math.abs(x - deafAfter.x) < REACH_PX && Math.abs(y - deafAfter.y) < REACH_PX;
}

function noteTap(event) {
  if (!event.detail) return; // from a keyboard or a script
  const tap = tapOf(event);
  if (event.target === cover || isBounce(tap)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  latestTap = tap;
  if (event.target.closest("a[href]")) deafen(tap);
}

window.addEventListener("click", noteTap, true);
document.addEventListener("tabletop:once", () => deafen(latestTap));
document.addEventListener("submit", ({ target }) => target.matches("[method=post]") && deafen(latestTap));
deafen(JSON.parse(sessionStorage.bounce ?? "null"));
