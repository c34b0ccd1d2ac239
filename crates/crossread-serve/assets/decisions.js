// Sends decisions about the event on the page, each with the revision that the reviewer saw.

import { AMENDMENTS } from "./amendments.js";
import { forgetDraft } from "./drafts.js";
import { anchorIn, chosenPlaces, claimIn, figureOf, showClaim, showPlaces, showSelection, showWords } from "./figures.js";
import { chosenFigure, goTo, steps } from "./keys.js";
import { Refusal, all, closeDialog, field, isBusy, leave, one, post, queue, refresh, request, root, say } from "./page.js";

const CHANGED_ELSEWHERE = 409;
const LOOK_EVERY_MS = 4000;

const shown = () => one("[data-revision]")?.dataset ?? {};

/** @type {(form: HTMLFormElement) => number[]} */
const reportsIn = (form) => new FormData(form).getAll("report").filter(Boolean).map(Number);

/** What each dialog's form decides. @type {Record<string, (form: HTMLFormElement) => object>} */
const ACTIONS = {
  correct: (form) => ({ ...chosenPlaces(form), claim: claimIn(form) }),
  reject: chosenPlaces,
  add: (form) => ({ at: [anchorIn(form)], claim: claimIn(form) }),
  best: (form) => {
    const [casualty, value] = String(new FormData(form).get("count")).split(" ");
    return { casualty, value: Number(value) };
  },
  note: (form) => ({ report: reportsIn(form)[0] ?? null }),
  merge: (form) => ({ from: field(form, "from").valueAsNumber }),
  split: (form) => ({ reports: reportsIn(form) }),
  copies: (form) => ({ reports: reportsIn(form) }),
};

/**
 * Fills a dialog's form in before it opens, and returns the field to begin with.
 * @param {HTMLFormElement} form @param {Element | null} row The figure whose button was pressed.
 */
export function prepare(form, row) {
  const figure = figureOf(row ?? chosenFigure());
  const claim = figure?.holds ?? figure?.read;
  form.dataset.row = row?.getAttribute("data-row") ?? "";
  switch (form.dataset.does) {
    case "correct":
      showPlaces(form, figure);
      showClaim(form, claim);
      return field(form, claim?.bound === "vague" ? "bound" : "value");
    case "coverage":
      showPlaces(form, figure);
      return field(form, "covers");
    case "source":
      showPlaces(form, figure);
      return field(form, "speaker");
    case "dispute":
      if (!showWords(form, "first_") && figure) field(form, "first").value = JSON.stringify(figure.places[0]?.anchor);
      return field(form, "topic");
    case "reject":
      showPlaces(form, figure);
      return field(form, "why");
    case "add":
      return field(form, showSelection(form) ? "value" : "version");
    case "best": {
      const count = /** @type {HTMLInputElement | null} */ (one(`[value="${claim?.casualty} ${claim?.value}"]`, form));
      if (count) count.checked = true;
      return count;
    }
    default:
      return null;
  }
}

/** @param {HTMLFormElement} form */
export async function submit(form) {
  const [kind, why, amendment] = [form.dataset.does ?? "", field(form, "why").value, AMENDMENTS[form.dataset.does ?? ""]];
  if (kind === "dismiss" || kind === "send_back") return finish(kind, why);
  const action = amendment ? { kind: "amend", to: { of: kind, ...(await amendment(form)) } } : { kind, ...ACTIONS[kind]?.(form) };
  return decide(action, why, form.dataset.row);
}

/** @param {HTMLElement | null} row @param {string} why */
function accept(row, why) {
  const { read, places } = figureOf(row);
  return decide({ kind: "accept", at: places.map((place) => place.anchor), claim: read }, why, row?.dataset.row);
}

/** Makes a decision that finishes with the event, and goes on to the next. @param {string} kind @param {string} why */
async function finish(kind, why) {
  const { said, next } = await send({ kind }, why);
  await leave((next ? `events/${next}` : "") + queue(), next ? said : `${said} Nothing else is waiting.`);
}

/** Undoes a step that was taken in another event, and goes there. @param {DOMStringMap} step @param {string} why */
async function undoElsewhere({ undoes, inEvent, atRevision }, why) {
  const action = { kind: "undo", decision: Number(undoes) };
  const { said } = await post(`events/${inEvent}/decisions`, { revision: Number(atRevision), action, why });
  await leave(`events/${inEvent}${queue()}`, said);
}

/** @param {string} mark What stands for the events that the page counted. */
async function acceptSure(mark) {
  try {
    const decisions = await post(`acceptances${queue()}`, mark);
    await leave(`${queue() || "?"}&accepted=${decisions.join("-")}`, "The sure events are accepted.");
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== CHANGED_ELSEWHERE) throw error;
    await refresh();
    throw new Refusal("One of these events has changed, so none was accepted. The list is now up to date.");
  }
}

/**
 * The decision that a button makes at one press, if it makes any.
 * @param {HTMLElement} button @returns {((why: string) => Promise<void>) | null}
 */
export function decisionOf(button) {
  const { accepts, acceptsSure, chooses, undoes, undoesSure, inEvent, redoes, finishes } = button.dataset;
  if (accepts !== undefined) return (why) => accept(button.closest(".figure"), why);
  if (chooses) return (why) => decide({ kind: "best", ...JSON.parse(chooses) }, why);
  if (undoesSure) return async () => leave(queue(), await post("acceptances/undoing", JSON.parse(undoesSure)));
  if (undoes && inEvent) return (why) => undoElsewhere(button.dataset, why);
  if (undoes) return (why) => decide({ kind: "undo", decision: Number(undoes) }, why);
  if (redoes) return (why) => decide({ kind: "redo", decision: Number(redoes) }, why);
  if (acceptsSure) return () => acceptSure(acceptsSure);
  return finishes ? (why) => finish(finishes, why) : null;
}

/** @param {object} action @param {string} why @param {string} [decided] The row of the figure that this settles. */
async function decide(action, why, decided) {
  const chosen = chosenFigure()?.dataset.row;
  const { said } = await send(action, why);
  closeDialog();
  await refresh();
  say(said);
  // On a narrow screen a chosen figure brings the reports up over the page, which nobody asked for.
  const links = chosen || matchMedia("(min-width: 64rem)").matches ? steps() : [];
  const at = links.findIndex((link) => link.closest(".figure")?.getAttribute("data-row") === (decided || chosen));
  const undecided = decided ? links.slice(at + 1).find((link) => link.closest(".figure:has([data-accepts])") && link.checkVisibility()) : null;
  if (at >= 0) goTo(undecided ?? links[at]);
  else one("main")?.focus({ preventScroll: true });
}

/** @param {object} action @param {string} why @returns {Promise<{said: string, next: number | null}>} */
async function send(action, why) {
  const { event, revision } = shown();
  try {
    const receipt = await post(`events/${event}/decisions${queue()}`, { revision: Number(revision), action, why });
    const form = /** @type {HTMLFormElement | null} */ (one("dialog[open] form[data-keeps]"));
    if (form) forgetDraft(form);
    form?.reset();
    return receipt;
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== CHANGED_ELSEWHERE) throw error;
    throw new Refusal(`${error.message} ${await catchUp()} The page is now up to date: look, and decide again.`);
  }
}

/** Refreshes the page, and says what is new on it. */
async function catchUp() {
  const known = new Set(all("[data-decision]").map((entry) => entry.dataset.decision));
  await refresh();
  const news = all("[data-decision]").filter((entry) => !known.has(entry.dataset.decision));
  return news.slice(0, 3).map((entry) => `${one(".what", entry)?.textContent}.`).join(" ") || "Reports were added.";
}

/** Offers to refresh when what the page shows changes elsewhere. It never moves the page under a reader's eyes. */
export function watchChanges() {
  setInterval(async () => {
    const { watch, revision } = shown();
    if (!watch || document.hidden || isBusy()) return;
    const latest = await request(root + watch).then((answer) => answer.text(), () => revision);
    if (!isBusy() && shown().revision === revision) one("#changed")?.toggleAttribute("hidden", latest === revision);
  }, LOOK_EVERY_MS);
}
