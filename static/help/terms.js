// A term explains itself when it is tapped. Help leads back, since an installed app has no button for that.

function explain({ type, key, target }) {
  const term = target.closest("[data-term]")?.dataset.term;
  if (term && (type === "click" || key === "Enter")) htmx.ajax("GET", `/help/${term}/`, { source: "#meaning" });
}

document.addEventListener("click", explain);
document.addEventListener("keydown", explain);
document.addEventListener("click", ({ target }) => target.id === "go-back" && history.back());
