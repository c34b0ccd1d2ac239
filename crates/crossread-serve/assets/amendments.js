// What each dialog's form puts right, other than a figure's number.

import { anchorIn, chosenPlaces } from "./figures.js";
import { field, typed } from "./page.js";
import { placeIn } from "./places.js";

/** @type {(form: HTMLFormElement, name: string) => object} */
const parsed = (form, name) => JSON.parse(field(form, name).value);

/** @type {(form: HTMLFormElement, ...names: string[]) => Record<string, string | null>} */
const texts = (form, ...names) => Object.fromEntries(names.map((name) => [name, typed(form, name)]));

/** @type {(form: HTMLFormElement) => object} */
const particulars = (form) => ({ ...texts(form, "name", "fate"), age: typed(form, "age") ? field(form, "age").valueAsNumber : null });

/** @type {Record<string, (form: HTMLFormElement) => object | Promise<object>>} */
export const AMENDMENTS = {
  date: (form) => texts(form, "first", "last"),
  place: placeIn,
  kind: (form) => texts(form, "value"),
  claimed_by: (form) => texts(form, "value"),
  blamed: (form) => texts(form, "value"),
  report: (form) => ({ report: Number(typed(form, "report")), fields: texts(form, "title", "outlet", "published") }),
  coverage: (form) => ({ at: chosenPlaces(form).at, ...texts(form, "covers"), with: parsed(form, "with") }),
  victim: (form) => ({ who: parsed(form, "who"), is: particulars(form) }),
  add_victim: (form) => ({ is: particulars(form) }),
  remove_victim: (form) => ({ who: parsed(form, "who") }),
  merge_victims: (form) => ({ who: parsed(form, "who"), other: parsed(form, "other") }),
  no_conflict: (form) => parsed(form, "amendment"),
  source: (form) => ({ at: chosenPlaces(form).at, ...texts(form, "speaker") }),
  dispute: (form) => ({
    topic: field(form, "topic").value,
    sides: ["first", "second"].map((side) => (typed(form, side) ? parsed(form, side) : anchorIn(form, `${side}_`))),
  }),
  cell: (form) => ({ scheme: field(form, "scheme").value, column: field(form, "column").value, ...texts(form, "value") }),
};
