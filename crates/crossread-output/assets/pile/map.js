/* global atlas */
/* exported drawMap */

/**
 * Draws events on a map that fits them. Those that lie close together share a button.
 * @param {HTMLElement} figure
 * @param {PileEvent[]} events
 * @param {(area: Area, positions: [number, number][]) => void} choose
 */
function drawMap(figure, events, choose) {
  const MARGIN = 36;
  /** The least distance between two buttons, in pixels, and the least view, in degrees. */
  const APART = 30;
  const LEAST_VIEW = 3;
  const plot = /** @type {HTMLElement} */ (figure.querySelector(".plot"));
  const [width, height] = [plot.clientWidth, plot.clientHeight];
  const placed = events.flatMap(({ position, place }) => (position ? [{ position, place }] : []));

  /** @type {(some: typeof placed) => Area} */
  const around = (some) =>
    some.reduce(
      /** @returns {Area} */
      ([west, south, east, north], { position: [x, y] }) => [Math.min(west, x), Math.min(south, y), Math.max(east, x), Math.max(north, y)],
      /** @type {Area} */ ([180, 90, -180, -90]),
    );
  const [west, south, east, north] = placed.length ? around(placed) : [-150, -50, 150, 70];
  const [x, y] = [(west + east) / 2, (south + north) / 2];
  const isWide = east - west > 90 || Math.max(north, -south) > 75;
  const view = [...placed.map(({ position }) => position), [x, y - LEAST_VIEW / 2], [x, y + LEAST_VIEW / 2]];
  const projection = (isWide ? atlas.geoNaturalEarth1() : atlas.geoMercator().rotate([-x, 0]))
    .fitExtent([[MARGIN, MARGIN], [width - MARGIN, height - MARGIN]], placed.length ? { type: "MultiPoint", coordinates: view } : atlas.land)
    .clipExtent([[-2, -2], [width + 2, height + 2]]);
  const path = atlas.geoPath(projection);
  figure.querySelector("svg")?.setAttribute("viewBox", `0 0 ${width} ${height}`);
  figure.querySelector(".land")?.setAttribute("d", path(atlas.land) ?? "");
  figure.querySelector(".borders")?.setAttribute("d", path(atlas.borders) ?? "");

  /** @type {{ at: [number, number], members: typeof placed }[]} */
  const clusters = [];
  for (const event of placed) {
    const at = projection(event.position);
    const near = clusters.find((cluster) => Math.hypot(cluster.at[0] - at[0], cluster.at[1] - at[1]) < APART);
    if (near) near.members.push(event);
    else clusters.push({ at, members: [event] });
  }

  /** @type {<K extends "button" | "span">(tag: K, text: string, at: [number, number]) => HTMLElementTagNameMap[K]} */
  const put = (tag, text, [left, top]) => {
    const element = document.createElement(tag);
    element.textContent = text;
    element.style.left = `${(100 * left) / width}%`;
    element.style.top = `${(100 * top) / height}%`;
    return element;
  };
  const buttons = clusters.sort((a, b) => a.at[0] - b.at[0]).map(({ at, members }) => {
    const button = put("button", String(members.length), at);
    const places = [...new Set(members.map(({ place }) => place))];
    const others = places.length > 1 ? ` and ${places.length - 1} more ${places.length > 2 ? "places" : "place"}` : "";
    button.title = button.ariaLabel = `${members.length} ${members.length > 1 ? "events" : "event"} in ${places[0]}${others}`;
    button.classList.toggle("many", members.length > 9);
    button.addEventListener("click", () => choose(around(members), members.map(({ position }) => position)));
    return button;
  });

  // Where a name has room, it is shown: first under the events of one place, and then on the largest countries.
  const taken = clusters.map(({ at }) => ({ at, half: 14 }));
  const towns = clusters.flatMap(({ at: [left, top], members: [first, ...rest] }) =>
    first && rest.every(({ place }) => place === first.place) ? [{ name: first.place.split(",")[0] ?? "", at: [left, top + 23], className: "town" }] : [],
  );
  const countries = atlas.countries.map(({ name, centre }) => ({ name, at: projection(centre), className: "" }));
  const names = (isWide ? [] : [...towns, ...countries]).flatMap(({ name, at: [left = 0, top = 0], className }) => {
    const [at, half] = [/** @type {[number, number]} */ ([left, top]), name.length * 3.5];
    const isInside = at[0] > half && at[0] < width - half && at[1] > 10 && at[1] < height - 10;
    const isClear = taken.every((other) => Math.abs(other.at[0] - at[0]) > other.half + half || Math.abs(other.at[1] - at[1]) > 22);
    if (!isInside || !isClear) return [];
    taken.push({ at, half });
    return [Object.assign(put("span", name, at), { ariaHidden: "true", className })];
  });
  figure.querySelector(".marks")?.replaceChildren(...names, ...buttons);
  const lacking = events.length - placed.length;
  /** @type {HTMLElement} */ (figure.querySelector(".lacking")).textContent = lacking ? `${lacking} not on the map` : "";
}
