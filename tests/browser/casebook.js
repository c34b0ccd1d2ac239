// A casebook with its server, for the tests of its pages. Every report is invented.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { binary, crossread, jsonl, open, scratch } from "./harness.js";

const FERRY =
  "The ferry Marigold Star capsized off Port Selwick on Tuesday, harbour master Ines Corvane said. " +
  "The Marigold Star was sailing from Port Selwick to Tern Island in a storm.";

export const wire = {
  id: "wire",
  outlet: "Example Wire",
  title: "Ferry capsizes off Port Selwick",
  published: "2021-03-02",
  text: `${FERRY}\n\nTwelve people died, police said. Thirty people were injured. 🕯 Zoë’s list has 9 names.`,
};

export const radio = {
  id: "radio",
  outlet: "Placeholder Radio",
  title: "Divers search capsized ferry off Port Selwick",
  published: "2021-03-02",
  text:
    "Divers searched the wreck of the Marigold Star, the ferry that capsized in a storm on Tuesday between Port " +
    "Selwick and Tern Island. Ines Corvane, the harbour master, has closed the port.\n\nForty people were killed, the union said.",
};

export const mine = {
  id: "mine",
  outlet: "Specimen Courier",
  title: "Explosion at Kestrel Deep mine",
  published: "2021-09-18",
  text: "A gas explosion tore through the Kestrel Deep coal mine in Varnholt on Friday. Seven miners were killed.",
};

let books = 0;

/** A new casebook's path. Each list of reports is added by itself, so the events are numbered in that order. */
export function casebook(...additions) {
  const path = join(scratch, `desk-${++books}.casebook`);
  for (const reports of additions) crossread("add", path, jsonl(reports));
  return path;
}

/** Serves a casebook until the test ends, or until `kill` is called. */
export async function serve(t, book, ...flags) {
  const server = spawn(binary, ["serve", book, "--reviewer", "Ada", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit");
  const kill = () => (server.kill("SIGKILL"), ended);
  t.after(kill);
  for await (const url of createInterface(server.stdout)) return { url, kill };
  throw new Error("serve did not start");
}

/** Serves a casebook, and opens one of its pages. */
export async function visit(t, book, path = "", options = {}) {
  return open(t, (await serve(t, book)).url + path, options);
}

/** Does what leads to another page, and waits until that page's script has started. */
export async function follow(page, action) {
  await Promise.all([page.waitForEvent("load"), action()]);
}

/** Waits until no decision is being saved. */
const settled = (page) => page.locator("body:not([aria-busy])").waitFor();

/** Presses keys, each once the one before it has had its effect. */
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

/** Opens the folds and the menu that an element is in, as a user would. */
export async function reveal(element) {
  const folds = element.locator("xpath=ancestor::details");
  for (const fold of await folds.all()) {
    if (!(await fold.evaluate((it) => it.open))) await fold.locator("> summary").click();
  }
  return element;
}

/** Clicks a button by its name, in the open dialog if there is one. */
export async function click(page, name, within = page.locator("main, .bar")) {
  const dialog = page.locator("dialog[open]");
  // The keys that stand beside a button's name are hidden from it.
  const named = new RegExp(`^${name.replace(/[.?()]/g, "\\$&")}( .)?$`);
  const button = ((await dialog.count()) ? dialog : within).getByRole("button", { name: named, includeHidden: true }).first();
  await (await reveal(button)).click();
  await settled(page);
}

/** Fills fields of the open dialog by their labels, and saves it. */
export async function decide(page, fields, verb = "Save") {
  for (const [label, value] of Object.entries(fields)) {
    const field = page.locator("dialog[open]").getByLabel(new RegExp(`^${label}`));
    await ((await field.evaluate((it) => it.matches("select"))) ? field.selectOption({ label: value }) : field.fill(value));
  }
  await click(page, verb);
  assert.deepEqual(await page.locator("dialog[open] .problem").allInnerTexts(), []);
}

/** The row of the figure with this label. */
export const figure = (page, label) => page.locator(".figure").filter({ has: page.locator(`a[data-step]:text-is("${label}")`) });

/** The record's number for an entry, or null. */
export async function recorded(page, entry) {
  const value = page.locator("#tolls .toll").filter({ has: page.locator(`dt:text-is("${entry}")`) }).locator(".value b");
  return (await value.count()) ? Number(await value.textContent()) : null;
}

/** What the log says, oldest first. */
export const logged = async (page) => (await page.locator("#log .what").allTextContents()).reverse();

/** Drops files on the page, as a file manager would. `files` maps names to their text. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await follow(page, () => page.dispatchEvent("main", "drop", { dataTransfer }));
}

/** Changes the name that signs decisions. */
export async function rename(page, name) {
  await page.getByRole("button", { name: /Reviewing as/ }).click();
  await page.getByLabel("Name for the log").fill(name);
  await press(page, "Enter");
}

/** Downloads a CSV export, and returns its rows as objects. */
export async function rows(page, choice, ...boxes) {
  const cells = (line) => [...`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g)].map(([, quoted, plain]) => quoted?.replaceAll('""', '"') ?? plain);
  const [header, ...lines] = (await download(page, choice, ...boxes)).bytes.toString().trim().split(/\r?\n/).map(cells);
  return lines.map((line) => Object.fromEntries(header.map((column, at) => [column, line[at]])));
}

/** Downloads an export through its dialog, with the boxes of these labels ticked. */
export async function download(page, choice, ...boxes) {
  await click(page, "Export");
  await page.locator("#export form").evaluate((form) => form.reset());
  for (const box of boxes) await page.getByLabel(box).check();
  await page.getByLabel("What to download").selectOption(choice);
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}
