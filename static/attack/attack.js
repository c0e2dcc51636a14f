// The Classic attack forms give way to their result, which is brought into view.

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

document.addEventListener("click", noteAttack, true);
document.addEventListener("submit", noteAttack, true);
document.addEventListener("tabletop:redrawn", showNewStory);
