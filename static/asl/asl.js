// The ASL calculator: cases that exclude each other, and bringing a new shot into view.

// Captured, so that the form is already consistent when it is written to the address.
document.addEventListener(
  "change",
  ({ target }) => {
    if (!target.checked || !target.dataset.excludes) return;
    const excluded = target.dataset.excludes.split(" ");
    for (const box of target.form.elements[target.name]) box.checked &&= !excluded.includes(box.value);
  },
  true,
);

document.addEventListener("tabletop:sent", ({ detail: { values } }) => {
  if (document.querySelector(".asl [aria-invalid]") || !(values.has("fire") || values.has("pending"))) return;
  document.querySelector(".asl .shot")?.scrollIntoView({ block: "start" });
});
