// Alpha Strike: when a unit still has attacks left, show the last one's result and clear the form for the next.

document.addEventListener("tabletop:sent", ({ detail: { values } }) => {
  const story = document.querySelector(".card-attack .story");
  const rolled = values.has("pending") || values.has("go");
  if (!story || !rolled || document.getElementById("keypad")) return;
  story.scrollIntoView({ block: "nearest" });

  const query = new URLSearchParams(location.search);
  if (!document.getElementById("declaration") || !(query.has("weapon") || query.has("overheat"))) return;
  query.delete("weapon");
  query.delete("overheat");
  history.replaceState(null, "", `?${query}`);
  document.dispatchEvent(new CustomEvent("tabletop:refresh"));
});
