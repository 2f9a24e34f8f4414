const KEPT = 40;

/**
 * Have a screen reader say each sentence, once.
 * @param {string[]} sentences
 */
export function announce(...sentences) {
  // A modal dialog makes the rest of the page inert, so it has a live region of its own.
  const region =
    document.querySelector("dialog[open] [aria-live]") ?? document.getElementById("announcer");
  if (!region) return;
  for (const textContent of sentences) {
    region.append(Object.assign(document.createElement("p"), { textContent }));
  }
  while (region.childElementCount > KEPT) region.firstElementChild?.remove();
}

/** Leave nothing of one player's cards for the next to find. */
export function clearAnnouncements() {
  document.getElementById("announcer")?.replaceChildren();
}
