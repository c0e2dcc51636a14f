// A note's text is cleared once it is in the log. "Only I see it" stays as it was, for the next.

document.addEventListener("tabletop:sent", ({ detail: { form } }) => {
  if (form?.matches("#note-form")) form.elements.text.value = "";
});
