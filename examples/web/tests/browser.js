// Runs tests in the browser that $BROWSER names, chromium or firefox, against a local server of the site.
// $PLAYGROUND names the site's directory and $WHOM the command. playwright-core must be on $NODE_PATH.
// Screenshots go to $SCREENSHOTS, if it is set.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const { chromium, firefox } = createRequire(import.meta.url)("playwright-core");

const CONTENT_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const OFFLINE_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const FIREFOX_PREFERENCES = {
  // Playwright cannot emulate a colour scheme in Firefox, so there every page is dark.
  "layout.css.prefers-color-scheme.content-override": 0,
  // The downloads panel would take the keyboard's focus.
  "browser.download.alwaysOpenPanel": false,
  "browser.download.panel.shown": true,
};
const TIMEOUT_MS = 60_000;

export const isFirefox = process.env.BROWSER === "firefox";
/** Playwright emulates touch only in Chromium. */
export const PHONE = { viewport: { width: 360, height: 740 }, ...(!isFirefox && { isMobile: true, hasTouch: true }) };

/** The server's state, which each test starts afresh. */
export const site = {
  /** @type {string[]} */
  requests: [],
  /** By path, the contents or a handler in place of the file. @type {Record<string, string | Function>} */
  overrides: {},
  /** @type {Record<string, string>} */
  headers: {},
};

const downloadsPath = mkdtempSync(join(tmpdir(), "whom-"));
let browser;
const server = createServer(async (request, response) => {
  site.requests.push(`${request.method} ${request.url}`);
  const { pathname } = new URL(request.url, "http://localhost");
  const override = site.overrides[pathname];
  const file = await readFile(join(process.env.PLAYGROUND, pathname)).catch(() => null);
  const bytes = typeof override === "string" ? Buffer.from(override) : file;
  if (!bytes) return response.writeHead(404).end();
  const type = CONTENT_TYPES[extname(pathname)] ?? "application/octet-stream";
  for (const header of Object.entries({ "Content-Type": type, "Content-Length": bytes.length, ...site.headers })) {
    response.setHeader(...header);
  }
  if (typeof override === "function") override(response, bytes);
  else response.end(bytes);
});

/** @param {string[]} names */
const findProgram = (...names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")]).toString().trim();

before(async () => {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const executablePath = isFirefox ? findProgram("firefox-esr", "firefox") : findProgram("chromium");
  // This channel drives a stock Firefox through WebDriver BiDi. Playwright 1.65 sends a command that Firefox 153 lacks.
  browser = await (isFirefox
    ? firefox.launch({ executablePath, downloadsPath, channel: "moz-firefox", firefoxUserPrefs: FIREFOX_PREFERENCES })
    : chromium.launch({ executablePath, downloadsPath, args: OFFLINE_FLAGS }));
});

after(async () => {
  await browser?.close();
  server.closeAllConnections();
  server.close();
  rmSync(downloadsPath, { recursive: true, force: true });
});

/** @param {string} path */
export const getUrl = (path) => `http://127.0.0.1:${server.address().port}/${path}`;

/**
 * A test in a new blank page, which must raise no error and request nothing but the site's files.
 * @param {string} name @param {object} options The browser context's. @param {(page: any) => Promise<void>} body
 */
export function testInPage(name, options, body) {
  test(name, async () => {
    Object.assign(site, { requests: [], overrides: {}, headers: {} });
    const context = await browser.newContext(options);
    context.setDefaultTimeout(TIMEOUT_MS);
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("request", (request) => {
      if (!request.url().replace(/^blob:/, "").startsWith(getUrl("")) && request.url() !== "data:,") errors.push(request.url());
    });
    try {
      await body(page);
      assert.deepEqual(errors, []);
      for (const request of site.requests) assert.match(request, /^GET [\w./]+$/);
    } finally {
      await context.close();
    }
  });
}

/** @param {string} input @param {string[]} commandArguments */
export const runCommand = (input, ...commandArguments) =>
  execFileSync(process.env.WHOM, commandArguments, { input, maxBuffer: 1 << 28 }).toString();

/** @param {any} page @param {string} name */
export async function saveScreenshot(page, name) {
  const fileName = `${name}${isFirefox ? "-firefox" : ""}.png`;
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, fileName), caret: "initial" });
}

/**
 * Returns the path of the file that a click downloads. It polls, since Firefox reports no download of a blob.
 * @param {any} page @param {string} selector
 */
export async function downloadFile(page, selector) {
  const earlierNames = readdirSync(downloadsPath);
  const isComplete = (name) => !/\.(part|crdownload)$/.test(name) && statSync(join(downloadsPath, name)).size > 0;
  await page.click(selector);
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(50)) {
    const name = readdirSync(downloadsPath).find((fileName) => !earlierNames.includes(fileName) && isComplete(fileName));
    if (name) return join(downloadsPath, name);
  }
  throw new Error(`${selector} downloaded no file within ${TIMEOUT_MS} ms`);
}

/** Lets observers and the layout of newly visible paragraphs settle. @param {any} page */
export const waitForFrames = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  });

/** Whether the element's centre is on the screen with nothing over it. @param {any} locator */
export const isUncovered = (locator) =>
  locator.evaluate((element) => {
    const [box] = element.getClientRects();
    return element.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
  });
