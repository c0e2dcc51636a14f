// The record sheet's damage bar, its strip of units, and notices of rolls made out of sight.

/** Tapping a location shows its slots. It takes damage only while an amount is picked. */
function pickLocation(event) {
  const shape = event.target.closest("#damage-bar [data-at]");
  if (!shape) return;
  const form = shape.closest("form");
  for (const other of form.querySelectorAll("[data-at]")) {
    if (other.dataset.at === shape.dataset.at) other.setAttribute("aria-current", "true");
    else other.removeAttribute("aria-current");
  }
  history.replaceState(null, "", `?at=${encodeURIComponent(shape.dataset.at)}`);
  if (!Number(form.amount?.value)) {
    event.stopPropagation();
    document.dispatchEvent(new Event("tabletop:refresh"));
  }
}

function pickOtherAmount({ target }) {
  if (target.id !== "other-amount") return;
  Object.assign(document.getElementById("other-amount-choice"), { value: target.value, checked: true });
}

const latestLine = () => document.querySelector(":is(#latest, #move-now) .log-line");
let toldLine = latestLine()?.id;

/** A roll made far down the sheet is told in a notice, since its line under the diagram is out of sight. */
function tellOutcome() {
  const line = latestLine();
  if (!line || line.id === toldLine) return;
  toldLine = line.id;
  const outcome = [...line.querySelectorAll(".gist > span")].map((part) => part.textContent.trim()).join(". ");
  if (outcome && line.getBoundingClientRect().top < 0) {
    document.dispatchEvent(new CustomEvent("tabletop:notice", { detail: outcome }));
  }
}

document.addEventListener("tabletop:sent", tellOutcome);
document.addEventListener("click", pickLocation, true);
document.addEventListener("input", pickOtherAmount);
document.addEventListener("focusin", pickOtherAmount);

const current = document.querySelector(".strip [aria-current]");
if (current) {
  const strip = current.parentElement;
  strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
}
