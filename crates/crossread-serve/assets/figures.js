// Moves figures into and out of the dialogs, and turns selected or typed words into an anchor.

import { Refusal, all, field, one } from "./page.js";

/**
 * @typedef {{casualty: string, value: number | null, bound: string, role: string, up_to?: number, group?: string}} Claim
 * @typedef {{version: number, span: [number, number]}} Anchor
 * @typedef {{read: Claim | null, holds: Claim | null, places: {anchor: Anchor, label: string}[]}} Figure
 */

/** @type {(row: Element | null) => Figure} */
export const figureOf = (row) => JSON.parse(row?.getAttribute("data-figure") ?? "null");

/** @type {(text: string) => number} */
const codePoints = (text) => [...text].length;

/** @type {(text: string) => string} */
const oneLine = (text) => text.replace(/\s+/g, " ").trim();

/** Lists a figure's passages in a form, so that some can be left out. @param {HTMLFormElement} form @param {Figure} figure */
export function showPlaces(form, figure) {
  const choices = figure.places.map(({ anchor, label }) => {
    const box = Object.assign(document.createElement("input"), { type: "checkbox", name: "place", checked: true });
    box.value = JSON.stringify(anchor);
    const choice = Object.assign(document.createElement("label"), { className: "choice" });
    choice.append(box, Object.assign(document.createElement("span"), { textContent: label }));
    return choice;
  });
  for (const old of all(".places label", form)) old.remove();
  one(".places", form)?.append(...choices);
  form.dataset.was = JSON.stringify(figure.read);
}

/** @type {(form: HTMLFormElement) => {at: Anchor[], was: Claim}} */
export const chosenPlaces = (form) => ({
  at: new FormData(form).getAll("place").map((anchor) => JSON.parse(String(anchor))),
  was: JSON.parse(form.dataset.was ?? "null"),
});

/** @param {HTMLFormElement} form @param {Partial<Claim> | null} claim */
export function showClaim(form, claim) {
  for (const [name, value] of Object.entries(claim ?? {})) field(form, name).value = String(value ?? "");
  fitToBound(form);
}

/** Offers the numbers that the chosen bound has. @param {HTMLFormElement} form */
export function fitToBound(form) {
  const bound = field(form, "bound").value;
  field(form, "value").disabled = bound === "vague";
  field(form, "up_to").disabled = bound !== "range";
  field(form, "up_to").closest("label")?.toggleAttribute("hidden", bound !== "range");
}

/** @param {HTMLFormElement} form @returns {Claim} */
export function claimIn(form) {
  /** @type {(name: string) => number | undefined} */
  const number = (name) => (field(form, name).disabled ? undefined : field(form, name).valueAsNumber);
  return {
    casualty: field(form, "casualty").value,
    value: number("value") ?? null,
    bound: field(form, "bound").value,
    role: field(form, "role").value,
    up_to: number("up_to"),
    group: field(form, "group").value || undefined,
  };
}

/** The words last selected in a report. A tap on a button can clear the selection itself. */
let selected = /** @type {{text: Element, start: number, words: string} | null} */ (null);

export function watchSelection() {
  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    if (!selection?.rangeCount || one("dialog[open]")) return;
    const range = selection.getRangeAt(0).cloneRange();
    const text = all(".pane [data-report]").find((it) => it.contains(range.startContainer));
    if (!text) return;
    if (!text.contains(range.endContainer)) range.setEnd(text, text.childNodes.length);
    const before = new Range();
    before.setStart(text, 0);
    before.setEnd(range.startContainer, range.startOffset);
    const words = range.toString();
    const start = codePoints(before.toString()) + (words.length - words.trimStart().length);
    selected = words.trim() ? { text, start, words: words.trim() } : null;
  });
}

/** Begins a new figure from the selected words. Returns whether there are any. @param {HTMLFormElement} form */
export function showSelection(form) {
  const hasWords = showWords(form);
  field(form, "value").value = field(form, "words").value.match(/\d[\d,]*/)?.[0].replaceAll(",", "") ?? "";
  fitToBound(form);
  return hasWords;
}

/** Puts the selected words into the fields whose names begin with `side`. @param {HTMLFormElement} form */
export function showWords(form, side = "") {
  const index = all(".pane [data-report]").findIndex((text) => text === selected?.text);
  if (selected && index >= 0) {
    const version = Number(all("#sources [data-version]")[index]?.dataset.version);
    field(form, `${side}version`).value = String(version);
    field(form, `${side}words`).value = oneLine(selected.words);
    const anchor = { version, span: [selected.start, selected.start + codePoints(selected.words)] };
    form.dataset.selected = JSON.stringify({ words: oneLine(selected.words), anchor });
  }
  return index >= 0;
}

/** Where the form's words are: as selected, or else the one place that has them. @param {HTMLFormElement} form @returns {Anchor} */
export function anchorIn(form, side = "") {
  const [version, words] = [Number(field(form, `${side}version`).value), oneLine(field(form, `${side}words`).value)];
  if (!words) throw new Refusal("Choose a count, or give the words.");
  const chosen = JSON.parse(form.dataset.selected ?? "null");
  if (chosen?.words === words && chosen.anchor.version === version) return chosen.anchor;

  const index = all("#sources [data-version]").findIndex((line) => Number(line.dataset.version) === version);
  const text = all(".pane [data-report]")[index]?.textContent ?? "";
  const pattern = words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "\\s+").replace(/['’]/g, "['’]");
  const [match, another] = text.matchAll(new RegExp(`(?<![\\p{L}\\p{N}])${pattern}(?![\\p{L}\\p{N}])`, "giu"));
  if (!match) throw new Refusal("Those words are not in that report.");
  if (another) throw new Refusal("The report has those words more than once. Give a few more, or select them.");
  const start = codePoints(text.slice(0, match.index));
  return { version, span: [start, start + codePoints(match[0])] };
}
