// On a long page, the line that tells of this device's own tap stays in sight, with its Undo, until the next change.

const dockLatest = (docked) => document.querySelector("#latest[data-docks]")?.classList.toggle("dock", docked);

document.addEventListener("tabletop:redrawn", () => dockLatest(false));
document.addEventListener("tabletop:sent", () => dockLatest(true));
