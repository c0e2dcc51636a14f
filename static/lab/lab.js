// The odds lab's print button.

document.addEventListener("click", ({ target }) => target.closest("#print-tables") && print());
