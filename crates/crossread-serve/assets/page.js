// Talks to the server, tells the user what came of it, and keeps the page up to date.

/** What every address of this casebook begins with. */
export const root = document.documentElement.dataset.root ?? "/";

const UNREACHABLE =
  "crossread is not answering, so this may not have been saved. Start it again, and open the link that it prints.";
const TO_BE_CONFIRMED = 428;
const SHOWN_FOR_MS = 6000;

/** A request that the server turned down, or a form that cannot be sent. Its message is for the user. */
export class Refusal extends Error {
  /** @param {string} message @param {number} [status] */
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/** @type {(selector: string, within?: ParentNode) => HTMLElement | null} */
export const one = (selector, within = document) => within.querySelector(selector);

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @type {(form: HTMLFormElement, name: string) => HTMLInputElement} */
export const field = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** A field's text; null if it is empty. @type {(form: HTMLFormElement, name: string) => string | null} */
export const typed = (form, name) => field(form, name).value.trim() || null;

/** Sets those of the fields that the form has. @param {HTMLFormElement} form @param {Record<string, unknown>} values */
export function fill(form, values) {
  for (const [name, value] of Object.entries(values)) {
    if (form.elements.namedItem(name)) field(form, name).value = String(value ?? "");
  }
  form.dataset.filled = JSON.stringify({ ...JSON.parse(form.dataset.filled ?? "{}"), ...values });
}

/** The end of an address that keeps the filter of the list which is being worked through. */
export function queue() {
  const filter = [...new URLSearchParams(location.search)].filter(([name, value]) => value && /^(q|place|from|to|status)$/.test(name));
  return filter.length > 0 ? `?${new URLSearchParams(filter)}` : "";
}

/** Asks a question, and gives whether the answer was to go on. @param {string} question */
export function ask(question) {
  const dialog = /** @type {HTMLDialogElement} */ (one("#confirm"));
  one("#question")?.replaceChildren(question);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }));
}

/**
 * Every request bears the name that this tab shows.
 * @param {string} address @param {{method?: string, body?: string}} [options] @returns {Promise<Response>}
 */
export async function request(address, options, confirmed = false) {
  const signing = new URLSearchParams({ who: one("#reviewer-name")?.textContent ?? "", confirmed: String(confirmed) });
  const headers = { "content-type": "application/json", "x-signing": String(signing) };
  const response = await fetch(address, { ...options, headers }).catch(() => {
    throw new Refusal(UNREACHABLE);
  });
  if (response.ok) return response;
  const text = await response.text();
  if (response.status === TO_BE_CONFIRMED) {
    if (await ask(text)) return request(address, options, true);
    throw new Refusal("");
  }
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  throw new Refusal(isPage ? (one(".lede", parse(text))?.textContent ?? "") : text, response.status);
}

/** @param {string} path @param {unknown} body */
export async function post(path, body) {
  return (await request(root + path, { method: "POST", body: JSON.stringify(body) })).json();
}

/** @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** Shows the page as the server now has it. A dialog that is open keeps what was typed into it. */
export async function refresh() {
  const response = await request(location.href);
  const fresh = parse(await response.text());
  if (response.redirected) history.replaceState(null, "", response.url);
  const scrolled = all(".scroll").map((box) => box.scrollTop);
  const unfolded = all("details[id][open]").map((fold) => fold.id);
  for (const old of all("main, dialog:not([open], #keys)")) {
    const replacement = fresh.getElementById(old.id);
    if (replacement) old.replaceWith(replacement);
  }
  document.title = fresh.title;
  all(".scroll").forEach((box, index) => box.scrollTo(0, scrolled[index] ?? 0));
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  one("#changed")?.setAttribute("hidden", "");
  document.dispatchEvent(new Event("refreshed"));
}

let fading = 0;

/** Says what was done. @param {string} message */
export function say(message) {
  complain("");
  one("#said")?.replaceChildren(message);
  clearTimeout(fading);
  fading = window.setTimeout(() => one("#said")?.replaceChildren(), SHOWN_FOR_MS);
}

/** Says what went wrong, in the open dialog if there is one, until something else is said. @param {string} message */
export function complain(message) {
  for (const place of all("#said, #alert, .problem")) place.replaceChildren();
  if (message) (one("dialog[open] .problem") ?? one("#alert"))?.append(message);
}

/** Goes to another page, and says something there. It never settles. @param {string} path @param {string} message */
export function leave(path, message) {
  sessionStorage.setItem("said", message);
  location.assign(root + path);
  return new Promise(() => {});
}

/** Says what the page before this one left to be said. */
export function arrive() {
  const message = sessionStorage.getItem("said");
  sessionStorage.removeItem("said");
  if (message) say(message);
}

/** Keeps this tab's reviewer from page to page, whoever another tab names. */
export function keepReviewer() {
  const [shown, own] = [one("#reviewer-name"), sessionStorage.getItem("reviewer")];
  if (!own) sessionStorage.setItem("reviewer", shown?.textContent ?? "");
  if (!own || own === shown?.textContent) return;
  shown?.replaceChildren(own);
  if (one("[data-event]")) attempt(refresh);
}

export const isBusy = () => document.body.ariaBusy === "true";

/** Runs one piece of work at a time, and reports its failure. @param {() => Promise<unknown>} work */
export async function attempt(work) {
  if (isBusy()) return;
  document.body.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    complain(error instanceof Error ? error.message : String(error));
  } finally {
    document.body.ariaBusy = null;
    document.dispatchEvent(new Event("idle"));
  }
}

export function closeDialog() {
  document.querySelector(/** @type {"dialog"} */ ("dialog[open]"))?.close();
}
