// A form with `data-edits` keeps in its address only what has been changed. A control changes just its own field there,
// and the server's answer gives the shortest address that means the same.

const touched = new Set(); // controls that have changed since the address last did

/** One of a list of checkboxes, `salvage[]`, has a field of its own: `salvage.12`. */
function fieldOf({ name, type, value, checked }) {
  if (type !== "checkbox") return [name, value];
  return [name.replace("[]", `.${value}`), checked ? "true" : ""];
}

for (const type of ["input", "change"]) {
  const note = ({ target }) => target.form?.matches("[data-edits]") && touched.add(target);
  document.addEventListener(type, note, { capture: true }); // before htmx hears of it
}

document.addEventListener("htmx:configRequest", ({ detail: { elt: form, formData, errors } }) => {
  if (!form.matches("form[data-edits]") || errors.length) return;
  let fields = new URLSearchParams(location.search);
  const draft = formData.get("draft"); // edits to a form that has been confirmed since are forgotten
  if (draft !== null && draft !== fields.get("draft")) fields = new URLSearchParams({ draft });
  for (const [name, value] of [...touched].map(fieldOf)) {
    fields.delete(name);
    fields.append(name, value); // last, where it outweighs a field that several units share
  }
  touched.clear();
  for (const name of [...formData.keys()]) formData.delete(name);
  for (const [name, value] of fields) formData.append(name, value);
});

document.addEventListener("htmx:afterOnLoad", ({ detail: { xhr } }) => {
  const query = xhr.getResponseHeader("Tabletop-Query");
  const isStillThere = xhr.responseURL === location.origin + location.pathname + location.search;
  if (query && isStillThere) history.replaceState(null, "", query === "?" ? location.pathname : query);
});
