// The dialog that sets an event's place: from the gazetteer, the map, or from coordinates.

import { showMap } from "./map.js";
import { Refusal, all, field, fill, one, request, root, typed } from "./page.js";

/** @typedef {{label: string, fields: Record<string, string | number | null>}} Found */

/** @type {(asked: Record<string, string>) => Promise<Found[]>} */
const find = async (asked) => (await request(`${root}places?${new URLSearchParams(asked)}`)).json();

/** Lists the places that bear the typed name. @param {HTMLFormElement} form */
export async function lookUp(form) {
  const found = await find({ q: field(form, "q").value });
  for (const old of all(".found label", form)) old.remove();
  one(".found", form)?.toggleAttribute("hidden", found.length === 0);
  if (found.length === 0) throw new Refusal("The gazetteer has no such place. Give its name and its coordinates below.");
  for (const { label, fields } of found) {
    const choice = Object.assign(document.createElement("label"), { className: "choice" });
    const radio = Object.assign(document.createElement("input"), { type: "radio", name: "found" });
    radio.addEventListener("change", () => {
      fill(form, { ...fields, near: "" });
      showMap(form);
    });
    choice.append(radio, Object.assign(document.createElement("span"), { textContent: label }));
    one(".found", form)?.append(choice);
  }
  one(".found input", form)?.focus();
}

/** The look-up that the latest coordinates began. A decision waits for it. @type {Promise<unknown>} */
let locating = Promise.resolve();

/** A point this many degrees from a town is in it. */
const IN_TOWN = 0.03;

/** @type {(form: HTMLFormElement) => boolean} */
const isNameAsFilled = (form) => typed(form, "name") === (JSON.parse(form.dataset.filled ?? "{}").name ?? null);

/** Makes the coordinates a place of their own, named after the nearest town unless a name was typed. @param {HTMLFormElement} form */
export function locate(form) {
  const [latitude, longitude] = [field(form, "latitude").value, field(form, "longitude").value];
  if (!latitude || !longitude) return;
  const place = async () => {
    const [town] = await find({ latitude, longitude });
    const { division = "", country = "", district = "" } = town?.fields ?? {};
    const near = town ? `The nearest town is ${town.label}.` : "The gazetteer has no town within 100 km.";
    const away = Math.hypot(Number(town?.fields.latitude) - Number(latitude), Number(town?.fields.longitude) - Number(longitude));
    const name = town ? `${away < IN_TOWN ? "" : "near "}${town.fields.name}` : `${latitude}, ${longitude}`;
    fill(form, { division, country, district, location: "", level: "settlement", near, ...(isNameAsFilled(form) && { name }) });
  };
  locating = locating.then(place).catch(() => fill(form, { near: "The nearest town could not be looked up." }));
}

/** @param {HTMLFormElement} form */
export async function placeIn(form) {
  await locating;
  const [name, division, country] = ["name", "division", "country"].map((it) => typed(form, it));
  const [latitude, longitude] = ["latitude", "longitude"].map((it) => (typed(form, it) ? field(form, it).valueAsNumber : null));
  if (!division && !country && latitude === null && longitude === null) return { name, location: null };
  const known = country ? (await find({ q: country })).find(({ fields }) => fields.level === "country") : undefined;
  const location = {
    name: (isNameAsFilled(form) && typed(form, "location")) || name || division || country || "",
    level: field(form, "level").value,
    country: country ?? "",
    country_code: known?.fields.country_code ?? "",
    district: typed(form, "district"),
    ...{ division, latitude, longitude },
  };
  return { name, location };
}
