// The map on which a place is picked. A click sets the coordinates, and brings the map closer.
/* global atlas */

import { field, fill, one, request, root } from "./page.js";

const [WIDTH, HEIGHT] = [540, 220];
/** How many degrees of latitude are in view: at the least, around a known place, and at the most. */
const [CLOSEST, USUAL, WORLD] = [0.5, 8, 130];

const KILOMETRES_PER_DEGREE = 111;
/** About how many pixels a letter of a town's name takes, and its line. */
const [LETTER, LINE] = [5.5, 13];

let degrees = WORLD;
/** Counts the drawings, so that a slow answer does not cover a later view. */
let drawings = 0;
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
  const names = (degrees > 50 ? [] : atlas.countries).map(({ name, centre }) => label(name, projection(centre)));
  one(".names", form)?.replaceChildren(...names);
  one(".towns", form)?.replaceChildren();
  const drawing = ++drawings;
  const towns = point && degrees <= 50 ? await townsAround(point, projection) : [];
  if (drawing === drawings) one(".towns", form)?.replaceChildren(...towns);
}

/** @param {string} words @param {[number, number]} at */
function label(words, [x, y]) {
  const text = document.createElementNS("http://www.w3.org/2000/svg", "text");
  text.setAttribute("transform", `translate(${x} ${y})`);
  text.textContent = words;
  return text;
}

/** The greatest towns whose names have room. @param {[number, number]} point @param {(point: [number, number]) => [number, number]} project */
async function townsAround([longitude, latitude], project) {
  const kilometres = (degrees * KILOMETRES_PER_DEGREE * WIDTH) / HEIGHT / 2;
  const answer = await request(`${root}towns?latitude=${latitude}&longitude=${longitude}&kilometres=${kilometres}`);
  /** @type {{name: string, x: number, y: number, end: number}[]} */
  const placed = [];
  for (const town of await answer.json()) {
    const [x, y] = project([town.longitude, town.latitude]);
    const end = x + LETTER * (town.name.length + 3);
    const isClear = placed.every((other) => Math.abs(other.y - y) > LINE || other.end < x || end < other.x);
    if (isClear && x > 0 && end < WIDTH && y > LINE && y < HEIGHT - LINE) placed.push({ name: town.name, x, y, end });
  }
  return placed.map(({ name, x, y }) => label(`• ${name}`, [x - 2, y + 3]));
}

/** @param {HTMLFormElement} form @param {MouseEvent} click */
export async function pickOnMap(form, { clientX, clientY }) {
  await loadAtlas();
  const { left, top, width } = /** @type {Element} */ (one("svg", form)).getBoundingClientRect();
  const [longitude, latitude] = projectionFor(form).invert([((clientX - left) * WIDTH) / width, ((clientY - top) * WIDTH) / width]);
  fill(form, { longitude: longitude.toFixed(3), latitude: latitude.toFixed(3) });
  await showMap(form, 3);
}
