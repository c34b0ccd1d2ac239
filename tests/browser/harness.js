// What the browser tests share: the binary, the browser, and the checks that every page must pass.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";
// Later versions send commands that no released Firefox knows.
import { firefox } from "playwright-for-firefox";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = process.env.CROSSREAD_BIN ?? join(root, "target/debug/crossread");
/** A folder that is removed when the test file ends. */
export const scratch = mkdtempSync(join(tmpdir(), "crossread-"));
export const PHONE = { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true };
/** Scripts come late, as on a busy machine, so that a test which does not wait for them fails on every machine. */
const SCRIPT_DELAY_MS = 100;

export const IN_FIREFOX = process.env.BROWSER === "firefox";

const browsers = new Map();
let files = 0;

after(async () => {
  for (const browser of browsers.values()) await (await browser).close();
  rmSync(scratch, { recursive: true, force: true });
});

function find(variable, ...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return process.env[variable] ?? paths.find(existsSync) ?? assert.fail(`no ${names[0]} on PATH; set ${variable}`);
}

/** Firefox takes its theme when it starts, so each theme has a browser of its own. */
function browserFor({ colorScheme }) {
  const isDark = IN_FIREFOX && colorScheme === "dark";
  const launch = () =>
    IN_FIREFOX
      ? firefox.launch({
          channel: "moz-firefox",
          executablePath: find("FIREFOX", "firefox"),
          firefoxUserPrefs: { "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1 },
        })
      : chromium.launch({
          executablePath: find("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
          args: ["--disable-gpu", "--disable-quic"],
        });
  if (!browsers.has(isDark)) browsers.set(isDark, launch());
  return browsers.get(isDark);
}

/** Runs crossread, and returns its standard output. */
export function crossread(...args) {
  return execFileSync(binary, args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Writes a file into the scratch folder, and returns its path. */
export function save(extension, content) {
  const path = join(scratch, `${++files}.${extension}`);
  writeFileSync(path, content);
  return path;
}

/** Writes reports as JSON Lines, and returns the path. */
export function jsonl(reports) {
  return save("jsonl", reports.map((report) => JSON.stringify(report)).join("\n"));
}

/** Runs crossread with `--format html`, and returns the page's address. */
export function pageOf(...args) {
  return pathToFileURL(save("html", crossread(...args, "--format", "html"))).href;
}

/**
 * Opens an address for one test, with Playwright's context options. The test fails if the page
 * throws, opens an alert, breaks its content security policy or asks another origin for anything.
 */
export async function open(t, url, options = {}) {
  const context = await (await browserFor(options)).newContext({ viewport: { width: 1440, height: 900 }, ...options });
  const page = await context.newPage();
  const faults = [];
  const own = url.startsWith("file:") ? url.split("#")[0] : `${new URL(url).origin}/`;
  await context.route("**", async (route) => {
    if (route.request().resourceType() === "script") await sleep(SCRIPT_DELAY_MS);
    if (route.request().url().startsWith(own)) return route.continue();
    faults.push(`asked for ${route.request().url()}`);
    return route.abort();
  });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on("dialog", (dialog) => {
    if (dialog.type() === "beforeunload") return dialog.accept();
    faults.push(`a dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Goes back as the browser's button does, within one page. */
export function back(page) {
  return page.evaluate(() => new Promise((done) => (addEventListener("hashchange", () => done(), { once: true }), history.back())));
}

/** Lays the page out as for paper. Firefox cannot be told to, so there the style sheet's conditions are exchanged. */
export async function asPrinted(page) {
  if (!IN_FIREFOX) return page.emulateMedia({ media: "print" });
  await page.evaluate(() => {
    for (const { media } of [...document.styleSheets[0].cssRules].filter((rule) => rule.media)) {
      media.mediaText = media.mediaText.replace(/print|screen/, (type) => (type === "print" ? "screen" : "print"));
    }
  });
}

/** Fails on any violation that axe-core finds, and on a page that scrolls sideways. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), []);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `the page is ${width} pixels wide`);
}

/** Saves a screenshot, if SCREENSHOTS names a folder for them. */
export async function shoot(page, name, options = {}) {
  if (!process.env.SCREENSHOTS) return;
  mkdirSync(process.env.SCREENSHOTS, { recursive: true });
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), ...options });
}
