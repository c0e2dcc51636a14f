// The panel that a design is looked at in takes the focus as it opens, and gives it back as it closes.

let opener = null;

document.addEventListener("tabletop:redrawn", () => {
  const panel = document.querySelector("#looking:not([hidden])");
  if (panel && !opener) {
    opener = document.activeElement;
    panel.focus();
  } else if (!panel && opener) {
    opener.focus({ preventScroll: true });
    opener = null;
  }
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && document.getElementById("stop-looking")?.click());
