// The attack forms forget what was said of one target when another is picked. The Classic ones give way to their
// result, which is brought into view.

/** This cannot wait for the server: whatever is tapped before it answers is about the new target. */
function forgetLastTarget({ target: picked }) {
  if (!picked.matches("[data-per-target] [name=target]")) return;
  const blanks = JSON.parse(picked.form.dataset.perTarget);
  for (const field of picked.form.elements) {
    if (!(field.name in blanks)) continue;
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = field.value === blanks[field.name];
    else field.value = blanks[field.name];
  }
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
document.addEventListener("click", noteAttack, true);
document.addEventListener("submit", noteAttack, true);
document.addEventListener("tabletop:redrawn", showNewStory);
