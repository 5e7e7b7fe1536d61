// The elements of `index.html`.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${type.name} called ${id}`);
  }
  return found;
}

export const canvas = element("game", HTMLCanvasElement);

/** The page's own address, without any link in it. */
export function plainAddress() {
  const address = new URL(location.href);
  address.search = "";
  address.hash = "";
  return address;
}
