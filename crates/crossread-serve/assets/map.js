// The map on which a place is picked. A click sets the coordinates, and brings the map closer.
/* global atlas */

import { field, fill, one, root } from "./page.js";

const [WIDTH, HEIGHT] = [540, 220];
/** How many degrees of latitude are in view: at the least, around a known place, and at the most. */
const [CLOSEST, USUAL, WORLD] = [0.5, 8, 130];

let degrees = WORLD;
/** @type {Promise<unknown> | undefined} */
let loading;

/** The outlines are large, so they come only when a map is first shown. */
const loadAtlas = () =>
  (loading ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: `${root}assets/atlas.js`, onload, onerror }));
  }));

/** @param {HTMLFormElement} form @returns {[number, number] | null} */
function pointIn(form) {
  const [x, y] = [field(form, "longitude").valueAsNumber, field(form, "latitude").valueAsNumber];
  return Math.abs(x) <= 180 && Math.abs(y) <= 90 ? [x, y] : null;
}

/** @param {HTMLFormElement} form */
function projectionFor(form) {
  const [x, y] = pointIn(form) ?? [10, 10];
  const middle = Math.max(Math.min(y, 80 - degrees / 2), degrees / 2 - 80);
  const view = { type: "MultiPoint", coordinates: [[x, middle - degrees / 2], [x, middle + degrees / 2]] };
  return atlas.geoMercator().rotate([-x, 0]).fitExtent([[0, 0], [WIDTH, HEIGHT]], view).clipExtent([[-2, -2], [WIDTH + 2, HEIGHT + 2]]);
}

/** Draws the map around the form's coordinates. @param {HTMLFormElement} form @param {number} [zoom] By how much to come closer. */
export async function showMap(form, zoom) {
  await loadAtlas();
  const point = pointIn(form);
  degrees = zoom ? Math.min(Math.max(degrees / zoom, CLOSEST), WORLD) : point ? Math.min(degrees, USUAL) : WORLD;
  const projection = projectionFor(form);
  const path = atlas.geoPath(projection);
  const marked = { land: atlas.land, borders: atlas.borders, pin: { type: "MultiPoint", coordinates: point ? [point] : [] } };
  for (const [name, shape] of Object.entries(marked)) one(`.${name}`, form)?.setAttribute("d", path(shape) ?? "");
  const names = (degrees > 50 ? [] : atlas.countries).map(({ name, centre }) => {
    const [text, [x, y]] = [document.createElementNS("http://www.w3.org/2000/svg", "text"), projection(centre)];
    text.setAttribute("transform", `translate(${x} ${y})`);
    text.textContent = name;
    return text;
  });
  one(".names", form)?.replaceChildren(...names);
}

/** @param {HTMLFormElement} form @param {MouseEvent} click */
export async function pickOnMap(form, { clientX, clientY }) {
  await loadAtlas();
  const { left, top, width } = /** @type {Element} */ (one("svg", form)).getBoundingClientRect();
  const [longitude, latitude] = projectionFor(form).invert([((clientX - left) * WIDTH) / width, ((clientY - top) * WIDTH) / width]);
  fill(form, { longitude: longitude.toFixed(3), latitude: latitude.toFixed(3) });
  await showMap(form, 3);
}
