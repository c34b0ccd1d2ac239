// A coder's work from the empty casebook to the export, by mouse and by keyboard.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { casebook, click, download, drop, figure, follow, logged, mine, press, radio, recorded, rename, serve, visit, wire } from "./casebook.js";
import { assertAccessible, crossread, jsonl, open, save, shoot } from "./harness.js";

test("add, review, correct, undo, restart and export, without a terminal", async (t) => {
  const book = casebook();
  const first = await serve(t, book);
  let page = await open(t, first.url);
  await page.getByLabel("Text of one report").fill(wire.text);
  await page.getByLabel("Headline").fill(wire.title);
  await page.getByLabel("Published").fill(wire.published);
  await follow(page, () => click(page, "Add this report"));
  assert.match(await page.locator(".outcome").innerText(), /New event 1: 1 report; killed 12; wounded 30/);
  await follow(page, () => press(page, "g"));
  assert.equal(page.url(), first.url);
  await drop(page, { "mine.txt": mine.text, "empty.txt": "" });
  assert.match(await page.locator(".outcome").innerText(), /Skipped empty.txt: is empty[^]*New event 2/);
  await assertAccessible(page);
  await shoot(page, "casebook-added");

  await page.goto(`${first.url}events/1`);
  await click(page, "Correct", figure(page, "12 killed"));
  await page.getByLabel("Number", { exact: true }).first().fill("21");
  await page.locator("#correct").getByLabel("Why").fill("Digits swapped; I rang the port");
  await click(page, "Correct");
  await click(page, "Reject", figure(page, "30 wounded"));
  await click(page, "Reject");
  assert.deepEqual([await recorded(page, "Killed"), await recorded(page, "Wounded")], [21, null]);
  await click(page, "Undo", figure(page, "30 wounded"));
  await click(page, "Accept", figure(page, "30 wounded"));
  await follow(page, () => page.getByRole("button", { name: "Done, next" }).click());
  assert.match(page.url(), /events\/2$/);

  await first.kill();
  await click(page, "Accept");
  assert.match(await page.locator("#alert").innerText(), /not answering/);
  page = await visit(t, book, "events/1");
  assert.deepEqual([await recorded(page, "Killed"), await recorded(page, "Wounded")], [21, 30]);
  assert.deepEqual(await logged(page), [
    "Ada corrected 12 killed to 21 killed",
    "Ada rejected 30 wounded",
    "Ada undid decision 2",
    "Ada accepted 30 wounded",
    "Ada marked the event as reviewed",
  ]);
  assert.match(await page.locator("#log").innerText(), /I rang the port/);

  const { name, bytes } = await download(page, "events.csv");
  assert.match(name, /^desk-\d+-1-events\.csv$/);
  assert.equal(bytes.toString(), crossread("stories", `${book}#1`, "--format", "csv"));
  assert.match(bytes.toString(), /,21,/);
});

test("every decision can be made and undone with the keyboard alone", async (t) => {
  const page = await visit(t, casebook([wire, radio], [mine]));
  const type = (text) => page.keyboard.type(text);
  await follow(page, () => press(page, "j", "Enter"));
  assert.match(page.url(), /events\/1$/);

  await press(page, "j");
  assert.equal(await page.locator("mark.lit").first().textContent(), "Forty people");
  await press(page, "b", "Enter");
  assert.equal(await recorded(page, "Killed"), 40);
  await press(page, "a", "c");
  await type("21");
  await press(page, "Enter", "x", "Enter", "f", "Home");
  await type("B");
  await press(page, "Tab");
  await type("9 names");
  await press(page, "Tab");
  await type("9");
  await press(page, "Tab");
  await type("m");
  await press(page, "Control+Enter", "n");
  await type("Ask the port");
  await press(page, "Control+Enter", "p", "Space", "Tab", "Space", "Enter", "m");
  await page.getByLabel("Number of the other event").focus();
  await type("2");
  await press(page, "Enter", "s", "Tab", "Tab", "Space", "Enter");
  const decisions = [
    "chose 40 killed as best",
    "accepted 40 killed",
    "corrected 30 wounded to 21 wounded",
    "rejected 12 killed",
    "added 9 missing",
    "left a note",
    "marked 2 reports as copies",
    "merged in event 2, with 1 report",
    "split off 1 report as event 3",
  ];
  assert.deepEqual(await logged(page), decisions.map((what) => `Ada ${what}`));

  await press(page, "Shift+U");
  await type("One event after all");
  await press(page, "Enter", ...decisions.slice(1).map(() => "u"));
  assert.match(await page.locator("#log").innerText(), /undid decision 9\s+One event after all/);
  assert.equal(await page.locator("#log .undone").count(), decisions.length);
  assert.deepEqual([await recorded(page, "Wounded"), await recorded(page, "Missing")], [30, null]);
  await follow(page, () => press(page, "d"));
  assert.match(page.url(), /events\/2$/);
  await follow(page, () => press(page, "d"));
  await page.getByText("Everything is reviewed.").waitFor();
});

test("a figure is added from the words that are selected, wherever they stand in the text", async (t) => {
  const book = casebook([wire]);
  const page = await visit(t, book, "events/1");
  await page.locator(".pane [data-report]").evaluate((text) => {
    const nodes = [text, ...text.querySelectorAll("*")].flatMap((it) => [...it.childNodes]).filter((node) => node instanceof Text);
    const [first, last] = ["9", "names"].map((word) => nodes.find((node) => node.data.includes(word)));
    getSelection().setBaseAndExtent(first, first.data.indexOf("9"), last, last.data.indexOf("names") + "names".length);
    return new Promise((resolve) => document.addEventListener("selectionchange", resolve));
  });
  await click(page, "Add figure");
  await page.locator("#add").getByLabel("Who were").selectOption("missing");
  await click(page, "Add");
  const { figures, text } = JSON.parse(crossread("read", book, "--format", "jsonl"));
  const added = figures.find((it) => it.measure === "missing");
  assert.deepEqual([added.value, [...text].slice(...added.span).join("")], [9, "9 names"]);
});

test("two tabs on one event overwrite nothing silently", async (t) => {
  const { url } = await serve(t, casebook([wire]));
  const [one, two] = [await open(t, `${url}events/1`), await open(t, `${url}events/1`)];
  for (const [page, value] of [[one, "21"], [two, "13"]]) {
    await click(page, "Correct", figure(page, "12 killed"));
    await page.keyboard.type(value);
    await press(page, "Enter");
  }
  assert.match(await two.locator("dialog[open] .problem").innerText(), /was not saved.*Ada corrected 12 killed to 21 killed/);
  assert.equal(await recorded(two, "Killed"), 21);
  await shoot(two, "casebook-stale");
  await press(two, "Enter");
  assert.deepEqual(await logged(two), ["Ada corrected 12 killed to 21 killed", "Ada corrected 12 killed to 13 killed"]);

  await one.getByText("This event has changed elsewhere.").waitFor();
  assert.equal(await recorded(one, "Killed"), 21);
  await press(one, "r");
  assert.equal(await recorded(one, "Killed"), 13);
});

test("a report that is added beside the server puts a decision in doubt, and does not drop it", async (t) => {
  const book = casebook([wire], [mine]);
  const page = await visit(t, book, "events/1");
  await press(page, "j", "b", "Enter");
  const later = { ...radio, published: "2021-03-04", text: radio.text.replace(/Forty.*/, "The death toll rose to 19.") };
  assert.match(crossread("add", book, jsonl([later])), /1 decision in doubt/);
  await press(page, "d");
  assert.match(await page.locator("#alert").innerText(), /was not saved/);
  assert.match(await page.locator("#doubts").innerText(), /chose 12 killed as best[^]*Placeholder Radio gives 19 killed/);
  assert.equal(await recorded(page, "Killed"), 12);
  await assertAccessible(page);
  await shoot(page, "casebook-doubt");
  await click(page, "Undo", page.locator("#doubts"));
  assert.equal(await recorded(page, "Killed"), 19);
});

test("two events that only a missing date keeps apart are offered for a merge", async (t) => {
  const blast = { id: "blast", text: "A gas explosion tore through the Kestrel Deep coal mine in Varnholt. Seven miners were killed." };
  const vigil = { id: "vigil", text: "Relatives of the miners waited for news at the gates. Rescuers worked through the night." };
  const page = await visit(t, casebook([blast], [vigil]), "events/1");
  const offer = page.getByRole("listitem").filter({ hasText: "because a date is missing" });
  assert.match(await offer.innerText(), /may be the same as event 2.*Relatives of the miners/);
  await assertAccessible(page);

  await click(page, "Merge them");
  assert.equal(await page.getByLabel("Number of the other event").inputValue(), "2");
  await click(page, "Merge");
  assert.deepEqual(await logged(page), ["Ada merged in event 2, with 1 report"]);
  assert.deepEqual([await page.locator(".pane .report").count(), await offer.count()], [2, 0]);

  await press(page, "u");
  assert.deepEqual([await page.locator(".pane .report").count(), await offer.count()], [1, 1]);
});

test("a report is removed for good", async (t) => {
  const book = casebook([wire, radio]);
  const page = await visit(t, book, "events/1");
  await follow(page, () => page.locator("#sources").getByRole("link", { name: radio.outlet }).click());
  await click(page, "Remove for good…");
  await click(page, "Remove for good");
  assert.ok(readFileSync(book).includes("Divers"), "it needs the box ticked");
  await page.getByLabel("I understand").check();
  await follow(page, () => press(page, "Enter"));
  await page.getByText("The report is removed for good.").waitFor();
  assert.equal(await page.locator(".pane .report").count(), 1);
  assert.doesNotMatch(readFileSync(book, "latin1"), /diver|Placeholder/i);
});

test("the list is searched and filtered", async (t) => {
  const page = await visit(t, casebook([mine], [wire, radio]));
  const listed = async (change) => {
    await follow(page, change);
    return (await page.locator(".cases tbody th a").allTextContents()).map((title) => title.includes("mine") ? "mine" : "ferry");
  };
  const find = (label, text) => listed(() => page.getByLabel(label).first().fill(text).then(() => page.keyboard.press("Enter")));
  const choose = (name) => listed(() => page.getByRole("link", { name }).click());
  assert.deepEqual(await choose(/^All/), ["ferry", "mine"]);
  assert.deepEqual(await find("Search the reports", "miner"), ["mine"]);
  assert.equal(await page.locator(".cases mark").textContent(), "miners");
  assert.deepEqual(await find("Place", "selwick"), []);
  assert.ok(await page.getByText("No event matches.").isVisible());
  assert.deepEqual(await find("Search the reports", ""), ["ferry"]);
  await choose("Clear the filters");
  assert.deepEqual(await find("From", "2021-09-01"), ["mine"]);
  await choose("Clear the filters");
  assert.deepEqual(await choose(/^Conflict/), ["ferry"]);
});

test("a pasted draft is checked against the event", async (t) => {
  const page = await visit(t, casebook([wire]), "events/1");
  await follow(page, () => press(page, "t"));
  await page.getByLabel("Draft").fill("Ninety people died. Thirty people were injured.");
  await follow(page, () => press(page, "Control+Enter"));
  assert.match(await page.locator(".tally").innerText(), /1 contradicted/);
  await page.locator(".margin .item.conflict .claim a").click();
  assert.match(await page.locator(".pane mark.lit").first().textContent(), /Twelve/);
});

test("every export is what the command writes", async (t) => {
  const book = casebook([wire, radio], [mine]);
  const page = await visit(t, book);
  const choices = await page.locator("#export option").evaluateAll((options) => options.map((option) => option.value));
  assert.ok(choices.length >= 20);
  for (const choice of choices.filter((name) => name !== "log.jsonl")) {
    const [extension, part] = choice.split(".").reverse();
    const path = save(extension, "");
    crossread("stories", book, "-o", path, ...(part ? [/ucdp|acled|gtd/.test(part) ? "--scheme" : "--table", part] : []));
    assert.ok((await download(page, choice)).bytes.equals(readFileSync(path)), choice);
  }
  await follow(page, () => page.getByRole("link", { name: mine.title }).click());
  await rename(page, "Bo");
  await click(page, "Accept");
  const { who, what } = JSON.parse((await download(page, "log.jsonl", "With the review")).bytes);
  assert.deepEqual([who, what.split(" ").slice(0, 2)], ["Bo", ["accepted", "7"]]);
});
