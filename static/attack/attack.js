// The attack forms forget what was said of one target when another is picked. The Classic ones give way to their
// result, which is brought into view.

function fill(form, values) {
  for (const field of form.elements) {
    if (!(field.name in values)) continue;
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = field.value === values[field.name];
    else field.value = values[field.name];
  }
}

/** This cannot wait for the server: whatever is tapped before it answers is about the new target. */
function forgetLastTarget({ target: picked }) {
  if (picked.matches("[data-per-target] [name=target]")) fill(picked.form, JSON.parse(picked.form.dataset.perTarget));
}

/** A button with `data-answers` answers several questions at once, and one with `data-counts` counts up and round. */
function answerByButton({ target }) {
  const button = target.closest("[data-answers], [data-counts]");
  if (!button) return;
  const { answers, counts, count, most } = button.dataset;
  if (counts) {
    const field = button.form.elements[counts];
    const now = Number(field.value || count);
    field.value = now < Number(most) ? now + 1 : 0;
  } else {
    fill(button.form, JSON.parse(answers));
  }
  htmx.trigger(button.form, "change");
}

/** A form is in the address as it is sent, so that a reload shows the result and not the form. */
function noteAttack(event) {
  const form = event.type === "submit" ? event.target : event.target.closest("[hx-post]")?.form;
  if (!form?.matches(".attack :is(#fire, #physical)")) return;
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
}

const story = () => document.querySelector(".attack .story");
let shownStory = story()?.id;

function showNewStory() {
  const told = story();
  if (told && told.id !== shownStory) told.scrollIntoView({ block: told.closest("#result") ? "start" : "nearest" });
  shownStory = told?.id;
}

document.addEventListener("change", forgetLastTarget, true);
document.addEventListener("click", answerByButton);
document.addEventListener("click", noteAttack, true);
document.addEventListener("submit", noteAttack, true);
document.addEventListener("tabletop:redrawn", showNewStory);
