// data-copy="ID" on a button copies the field with that id.

const COPIED_MS = 2000;

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  field.setSelectionRange(0, field.value.length);
  // Browsers offer the clipboard only over HTTPS, and a LAN has none.
  const copied = document.execCommand("copy");
  if (copied) button.focus();
  button.textContent = copied ? "Copied" : "Copy by hand";
  setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
});
