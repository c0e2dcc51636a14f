// Runs in the measured page before anything else does. Times are in milliseconds.

/** Resolves to the time at which the first frame that shows `isSo` has been laid out and painted. */
function drawnWhen(isSo) {
  return new Promise((resolve) => {
    const changes = new MutationObserver(() => {
      if (!isSo()) return;
      changes.disconnect();
      const afterFrame = new MessageChannel();
      afterFrame.port2.onmessage = () => resolve(performance.now());
      requestAnimationFrame(() => afterFrame.port1.postMessage(null));
    });
    changes.observe(document, { attributes: true, childList: true, subtree: true });
  });
}

window.stopwatch = {
  sheetDrawn: null,
  lastLongTask: 0,
  tap: null,

  /** When the sheet became usable, or null until the page has been quiet for long enough to tell. */
  usable(quiet) {
    const time = Math.max(this.sheetDrawn ?? Infinity, this.lastLongTask);
    return performance.now() - time > quiet ? time : null;
  },

  /** Times the next tap, which is on a location of the diagram. Its label says how much armour it has. */
  async timeTap(location) {
    const label = () => document.querySelector(location)?.getAttribute("aria-label");
    const before = label();
    this.tap = null;
    const [lifted, feedback, answer] = await Promise.all([
      new Promise((resolve) => addEventListener("pointerup", (event) => resolve(event.timeStamp), { once: true })),
      drawnWhen(() => document.querySelector("[aria-busy], .htmx-request")),
      drawnWhen(() => label() && label() !== before),
    ]);
    this.tap = [feedback - lifted, answer - lifted];
  },
};

drawnWhen(() => document.querySelector(".diagram")).then((time) => (stopwatch.sheetDrawn = time));
new PerformanceObserver((tasks) => {
  for (const task of tasks.getEntries()) stopwatch.lastLongTask = task.startTime + task.duration;
}).observe({ type: "longtask", buffered: true });
