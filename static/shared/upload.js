// An upload takes as long as it needs, and shows how far it has got. One that has stopped moving is given up.

const STALLED_MS = 60000;

document.addEventListener("tabletop:upload", ({ detail: xhr }) => {
  const notice = Object.assign(document.createElement("label"), { id: "uploading" });
  const words = document.createTextNode("Sending…");
  const bar = document.createElement("progress");
  notice.append(words, bar);
  document.getElementById("notices").prepend(notice);

  xhr.timeout = 0;
  let stalled = setTimeout(() => xhr.abort(), STALLED_MS);
  xhr.upload.addEventListener("progress", ({ loaded, total }) => {
    clearTimeout(stalled);
    stalled = setTimeout(() => xhr.abort(), STALLED_MS);
    bar.value = loaded / total;
  });
  xhr.upload.addEventListener("load", () => {
    clearTimeout(stalled);
    words.data = "Sent. Reading it…";
    bar.removeAttribute("value");
  });
  xhr.addEventListener("loadend", () => {
    clearTimeout(stalled);
    notice.remove();
  });
});
