// Notices, steppers, menus and the keypad's handful of dice.

const NOTICE_MS = 6000;

function addNotice(textContent, className) {
  const notice = Object.assign(document.createElement("p"), { className, textContent });
  document.getElementById("notices").append(notice);
  notice.addEventListener("click", () => notice.remove());
  return notice;
}

document.addEventListener("tabletop:notice", ({ detail }) => {
  document.querySelector("#notices .notice:not(.lasting)")?.remove();
  const notice = addNotice(detail, "notice");
  setTimeout(() => notice.remove(), NOTICE_MS);
});

// It may come while nobody is looking, so it stays until it is tapped.
document.addEventListener("tabletop:lasting-notice", ({ detail }) => addNotice(detail, "notice lasting"));

function step(button) {
  const input = button.parentElement.querySelector("input");
  input.value ||= Number(input.placeholder) || "";
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Fill the next blank die, or with no face, empty the last full one. The last die sends the handful. */
function enterFace({ form, dataset: { face } }) {
  const faces = form.numbers.value.split(" ").filter(Boolean);
  const dice = form.querySelectorAll(".die");
  if (!face) faces.pop();
  else if (faces.length < dice.length) faces.push(face);
  form.numbers.value = faces.join(" ");
  dice.forEach((die, place) => (die.textContent = faces[place] ?? ""));
  form.querySelector("[data-next]").textContent = dice[faces.length]?.dataset.name ?? "Sending…";
  if (faces.length === dice.length) htmx.trigger(form, "submit"); // Safari 15 has no requestSubmit
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-step]")) step(button);
  if (button?.matches("[data-face]")) enterFace(button);
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

// An order that is given again while it waits for dice brings back its keypad.
document.addEventListener("tabletop:dice-awaited", () => document.querySelector(".asking")?.setAttribute("open", ""));

// The keypad takes the focus as it appears, so that a keyboard or a screen reader finds it, unless someone is typing.
document.addEventListener("tabletop:redrawn", () => {
  const keypad = document.getElementById("keypad");
  keypad?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  if (keypad && !document.activeElement.closest("#keypad, textarea, input:not([type=radio], [type=checkbox])")) {
    keypad.tabIndex = -1; // and not a key, which a second press of Enter would answer with
    keypad.focus({ preventScroll: true });
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
  // Parts of a diagram are buttons too.
  if (["Enter", " "].includes(event.key) && event.target.matches("[role=button]")) {
    event.preventDefault();
    event.target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  }
});
