// A team's desk: each correction through a restart into the exported row, the second reviewer, and the queue.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { promisify } from "node:util";

import { casebook, click, decide, download, figure, follow, logged, mine, press, radio, rename, reveal, rows, serve, visit, wire } from "./casebook.js";
import { assertAccessible, binary, crossread, open, save, shoot } from "./harness.js";

const named = { ...wire, text: `${wire.text} Teacher Anna Velcourt, 34, was killed. Fisherman Boris Tamm, 51, was killed.` };
const bus = { id: "bus", title: "Bus overturns", published: "2020-05-04", text: "A bus overturned in Eldoret on Monday, killing four people." };

/** Serves a casebook for some work, kills the server, and opens the same page on a new one. */
async function restartedAfter(t, book, path, work) {
  const server = await serve(t, book);
  await work(await open(t, server.url + path));
  await server.kill();
  return visit(t, book, path);
}

const pick = (row, ...columns) => columns.map((column) => row[column]);

test("the record's fields, a report and a conflict are put right, and reach the exported row", async (t) => {
  const page = await restartedAfter(t, casebook([wire, radio]), "events/1", async (page) => {
    await press(page, "1");
    await page.keyboard.type("30 February");
    await press(page, "Enter");
    assert.match(await page.locator("dialog[open] .problem").innerText(), /Write the date as/);
    await decide(page, { "Date, or first": "2021-02-27", "Last day": "2021-03-01", Why: "The port's log" });
    await press(page, "2");
    await page.keyboard.type("Kisumu, Kenya");
    await press(page, "Enter");
    await page.locator(".found").getByLabel(/^Kisumu,/).check();
    await assertAccessible(page);
    await shoot(page, "casebook-place");
    await decide(page, {});
    await press(page, "3");
    await decide(page, { Kind: "bombing" });
    await press(page, "4");
    await decide(page, { "Claimed by": "Tern Front" });
    await press(page, "5");
    await decide(page, { Blamed: "Selwick Lines" });
    await click(page, "Change report A");
    await decide(page, { Headline: "Wreck searched", Outlet: "Tern Gazette", Published: "2021-03-02T09:00" });
    await click(page, "No conflict");
    await decide(page, { Why: "One counts the missing too" });
    await press(page, "u", "u", "y", "y");
  });
  assert.match(await page.locator("#particulars").innerText(), /Changed by Ada; read as 2021-03-02/);
  await assertAccessible(page);
  await shoot(page, "casebook-amended", { fullPage: true });
  const [row] = await rows(page, "events.csv", "With the review");
  assert.deepEqual(pick(row, "date", "place", "country", "claimed_by", "conflicts"), ["2021-02-27", "Kisumu", "Kenya", "Tern Front", "0"]);
  assert.match(row.outlets, /Tern Gazette/);
  assert.match(row.review_changes, /date: 2021-02-27 to 2021-03-01 \(read as 2021-03-02\), by Ada: The port's log/);
  assert.match(row.review_changes, /headline of report B \(Tern Gazette\): Wreck searched/);
  const { record } = JSON.parse((await download(page, "jsonl")).bytes);
  assert.deepEqual([...pick(record, "kind", "blamed", "date_end"), record.location.country_code], ["bombing", "Selwick Lines", "2021-03-01", "KE"]);
  const [published] = await rows(page, "events.csv");
  assert.match(published.review_changes, /read as 2021-03-02\), by a reviewer/);
  assert.doesNotMatch(JSON.stringify(published), /Ada|port's log/);
});

test("typed coordinates take their country from the nearest town", async (t) => {
  const page = await restartedAfter(t, casebook([wire]), "events/1", async (page) => {
    await press(page, "2");
    await decide(page, { Name: "Kapsoya farm", Latitude: "0.531", Longitude: "35.301" });
  });
  const [row] = await rows(page, "events.csv");
  assert.deepEqual(pick(row, "place", "country", "latitude", "longitude"), ["Kapsoya farm", "Kenya", "0.531", "35.301"]);
});

test("what a figure covers, and its incident, reach the exported row", async (t) => {
  const text = `${wire.text} In 1994, a fire on another ferry killed 60 people.`;
  const page = await restartedAfter(t, casebook([{ ...wire, text }]), "events/1", async (page) => {
    await press(page, "j", "6");
    await assertAccessible(page);
    await decide(page, { "It is": "about another incident", "The other incident": "that of 60 killed" });
  });
  const [row] = await rows(page, "events.csv");
  assert.deepEqual(pick(row, "killed", "wounded"), ["", "30"]);
  assert.match(row.review_changes, /12 killed .*another incident, with “60 people” \(read as the whole toll\)/);
});

test("a place is picked on the map", async (t) => {
  const page = await restartedAfter(t, casebook([bus]), "events/1", async (page) => {
    await press(page, "2");
    await page.locator(".picker .pin[d^=M]").waitFor();
    // The view is 8 degrees high around Eldoret, so this is about 2 degrees to the west.
    const { width, height } = await page.locator(".picker svg").boundingBox();
    await page.locator(".picker svg").click({ position: { x: width / 2 - height / 4, y: height / 2 } });
    await page.getByText("The nearest town is").waitFor();
    assert.ok((await page.locator(".picker .towns").textContent()).includes("Kisumu"));
    assert.doesNotMatch(await page.locator("#place [name=name]").inputValue(), /Eldoret/);
    await shoot(page, "casebook-map");
    await decide(page, { Name: "The lake road" });
  });
  const [row] = await rows(page, "events.csv");
  assert.deepEqual([row.place, row.country, Math.round(row.longitude)], ["The lake road", "Uganda", 33]);
});

test("victims are corrected, added, merged and taken off, and reach the exported rows", async (t) => {
  const page = await restartedAfter(t, casebook([named]), "events/1", async (page) => {
    const line = (name) => page.locator("#people li", { hasText: name });
    await click(page, "Change", line("Anna Velcourt"));
    await decide(page, { Name: "Ana Velcour", Age: "43", Fate: "wounded" });
    for (const name of ["Cleo Marsh", "C. Marsh"]) {
      await press(page, "v");
      await decide(page, { Name: name, Fate: "missing" }, "Add");
    }
    await click(page, "Same as", line("Cleo Marsh"));
    await assertAccessible(page);
    await decide(page, { "The same person": "C. Marsh, missing" }, "Merge");
    await click(page, "Take off", line("Boris Tamm"));
    await decide(page, {}, "Take off");
  });
  assert.doesNotMatch(JSON.stringify(await rows(page, "victims.csv")), /Velcourt|Tamm/);
  const victims = await rows(page, "victims.csv", "With the review");
  assert.deepEqual(victims.map((row) => pick(row, "name", "other_names", "age", "fate")), [
    ["Ana Velcour", "", "43", "wounded"],
    ["Cleo Marsh", "C. Marsh", "", "missing"],
  ]);
  assert.match(victims[0].review_changes, /read as Anna Velcourt, 34, killed/);
});

test("any cell of a scheme's row is set, in a built-in scheme and in one's own", async (t) => {
  const book = casebook([wire]);
  const page = await restartedAfter(t, book, "events/1", async (page) => {
    await follow(page, () => press(page, "w"));
    await click(page, "Change best");
    await decide(page, { Value: "11" });
    await assertAccessible(page);
    await shoot(page, "casebook-row");
  });
  const [row] = await rows(page, "ucdp.csv", "With the review");
  assert.deepEqual(pick(row, "best", "review_changes"), ["11", "best of ucdp: 11 (read as 12), by Ada"]);

  const scheme = save("toml", 'name = "Our desk"\n[rules]\nchoose = []\nattackers = "included"\n[columns]\ndead = "{deaths}"\ncode = ""');
  const own = await open(t, `${(await serve(t, book, "--scheme", scheme)).url}events/1/row`);
  await click(own, "Change code");
  await decide(own, { Value: "007" });
  assert.deepEqual(pick((await rows(own, "our desk.csv"))[0], "dead", "code"), ["12", "007"]);
  assert.match(crossread("stories", book, "--scheme", scheme), /12,.?007,/);
});

test("a second reviewer sends an event back and signs it off, and a later change lifts that", async (t) => {
  const page = await restartedAfter(t, casebook([wire]), "events/1", async (page) => {
    const event = page.url();
    const finish = (...keys) => follow(page, () => press(page, ...keys)).then(() => page.goto(event));
    await finish("d");
    assert.equal(await page.getByRole("button", { name: "Sign off" }).count(), 0);
    await rename(page, "Bo");
    await press(page, "h");
    await page.keyboard.type("Count the crew");
    await finish("Control+Enter");
    assert.match(await page.locator("#standing").innerText(), /Bo sent the event back\s+Count the crew/);
    await rename(page, "Ada");
    await finish("d");
    await rename(page, "Bo");
    await assertAccessible(page);
    await finish("o");
  });
  assert.equal((await rows(page, "events.csv"))[0].review, "signed_off");
  await press(page, "3");
  await decide(page, { Kind: "storm" });
  assert.equal((await rows(page, "events.csv"))[0].review, "reviewed");
});

test("a dismissed event is left out of the export unless it is asked for", async (t) => {
  const page = await restartedAfter(t, casebook([wire], [mine]), "", async (page) => {
    await page.goto(`${page.url()}events/2`);
    await follow(page, () => press(page, "q", "Enter"));
    assert.match(page.url(), /events\/1$/);
  });
  const statuses = async (...boxes) => (await rows(page, "events.csv", ...boxes)).map((row) => row.review);
  assert.deepEqual([await statuses(), await statuses("With the dismissed")], [["new"], ["new", "dismissed"]]);
});

test("skip, done and the download follow the list's filter", async (t) => {
  const page = await visit(t, casebook([wire], [bus], [mine]), "?from=2021-01-01");
  assert.deepEqual((await rows(page, "events.csv")).map((row) => row.event), ["1", "3"]);
  await follow(page, () => page.getByRole("link", { name: mine.title }).click());
  const places = [];
  for (const key of ["z", "z", "d", "d"]) {
    await follow(page, () => press(page, key));
    places.push(page.url().split("/").pop());
  }
  assert.deepEqual(places, ["1", "3", "1", ""].map((event) => `${event}?from=2021-01-01`));
});

test("the sure events are accepted together", async (t) => {
  const agreeing = { ...radio, published: "2021-03-03", text: radio.text.replace(/Forty.*/, "The death toll stands at 12, the coast guard said.") };
  const sank = { ...wire, text: wire.text.replace(/Twelve.*/, "The ferry sank, killing 12 people, police said.") };
  const vague = { ...bus, text: "Dozens were hurt when a bus overturned in Eldoret." };
  const page = await restartedAfter(t, casebook([sank, agreeing], [vague]), "", async (page) => {
    await assertAccessible(page);
    await shoot(page, "casebook-sure");
    await follow(page, () => click(page, "Accept 1 sure event"));
    await follow(page, () => press(page, "u"));
    assert.deepEqual((await rows(page, "events.csv")).map((row) => row.review), ["new", "new"]);
    await follow(page, () => click(page, "Accept 1 sure event"));
  });
  assert.deepEqual((await rows(page, "events.csv")).map((row) => row.review), ["reviewed", "new"]);
});

test("a slash on an event's page begins a search, even while a decision is being saved", async (t) => {
  const page = await visit(t, casebook([wire], [mine]), "events/1");
  await press(page, "j");
  await page.keyboard.type("a/");
  await page.keyboard.type("coal quad");
  await page.locator("body:not([aria-busy])").waitFor();
  assert.equal(await page.locator("#search input").inputValue(), "coal quad");
  assert.deepEqual(await logged(page), ["Ada accepted 12 killed"]);
  await page.locator("#search input").fill("coal");
  await follow(page, () => press(page, "Enter"));
  assert.deepEqual(await page.locator(".cases tbody th a").allTextContents(), [mine.title]);
});

test("a double click is one decision, however soon the first is saved", async (t) => {
  const page = await visit(t, casebook([wire]), "events/1");
  const button = (await reveal(figure(page, "12 killed"))).getByRole("button", { name: "Accept" });
  await button.hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.locator("body:not([aria-busy])").waitFor();
    await figure(page, "12 killed").getByRole("button", { name: "Undo" }).hover();
  }
  assert.deepEqual(await logged(page), ["Ada accepted 12 killed"]);
});

test("a note or a pasted report outlasts leaving and reloading, until it is saved", async (t) => {
  const page = await visit(t, casebook([wire]), "events/1");
  const [event, warnings] = [page.url(), []];
  page.on("dialog", (dialog) => warnings.push(dialog.type()));
  const [note, pasted] = [page.locator("#note textarea"), page.getByLabel("Text of one report")];
  await press(page, "n");
  await page.keyboard.type("Ask the port");
  await press(page, "Escape", "j", "a");
  await follow(page, () => press(page, "i"));
  await pasted.fill(mine.text);
  assert.deepEqual(warnings, []);
  await page.reload();
  assert.deepEqual([await pasted.inputValue(), warnings], [mine.text, ["beforeunload"]]);
  await follow(page, () => click(page, "Add this report"));
  assert.equal(await pasted.inputValue(), "");

  await page.goto(event);
  await press(page, "n");
  assert.equal(await note.inputValue(), "Ask the port");
  await click(page, "Save the note");
  await page.reload();
  assert.deepEqual([await note.inputValue(), warnings.length], ["", 1]);
});

test("what a feed brings is offered to a page that is open", async (t) => {
  const feed = `<rss><channel><title>Example Wire</title><item><title>${mine.title}</title><link>/mine</link></item></channel></rss>`;
  const pages = { "/feed": feed, "/mine": `<html><article><p>${mine.text}</p></article></html>` };
  const site = createServer(({ url }, response) => response.end(pages[url] ?? "")).listen(0, "127.0.0.1");
  t.after(() => site.close());
  await once(site, "listening");
  const book = casebook([wire]);
  const page = await visit(t, book, "feeds");
  await promisify(execFile)(binary, ["follow", book, `http://127.0.0.1:${site.address().port}/feed`, "--pause", "0s"]);
  await page.getByText("Feeds have brought something new.").waitFor();
  await press(page, "r");
  assert.match(await page.locator("#arrivals").innerText(), /Kestrel Deep[^]*new event: 1 report; killed 7/);
  await assertAccessible(page);
  await shoot(page, "casebook-feeds");
});
