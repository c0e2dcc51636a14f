// A button fills in a field of the generator's form, so that a second tap need not wait for the answer to the first.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-fills]");
  if (!button) return;
  const field = button.form.elements[button.dataset.fills];
  field.value = button.value;
  field.dispatchEvent(new Event("change", { bubbles: true }));
});
