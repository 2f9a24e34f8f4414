/**
 * Add one of this folder's style sheets to the page, and wait for it.
 * @param {string} name
 */
export function loadStyles(name) {
  const href = new URL(name, import.meta.url).href;
  return new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}
