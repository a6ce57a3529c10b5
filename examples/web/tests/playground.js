// The tests of the playground.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import {
  PHONE, downloadFile, getUrl, isFirefox, isUncovered, runCommand, saveScreenshot, site, testInPage, waitForFrames,
} from "./browser.js";
import { DIALOGUE, DIALOGUE_TABLE } from "./dialogue.js";

const STORY = "🎂 Anna met Beth. She smiled.";

const waitForStatus = (page, pattern) => page.locator("#status", { hasText: pattern }).waitFor();
const locatePronouns = (page) => page.locator("#page b");
const chooseFile = (page, selector, name, bytes) =>
  page.setInputFiles(selector, { name, mimeType: "text/plain", buffer: Buffer.from(bytes) });

/** @param {string} name @param {object} options @param {(page: any) => Promise<void>} body */
function testPlayground(name, options, body) {
  testInPage(name, options, async (page) => {
    await page.goto(getUrl("index.html"));
    await waitForStatus(page, /pronouns/);
    await body(page);
  });
}

async function typeText(page, text) {
  await page.fill("#text", text);
  await page.locator("#page", { hasText: text.slice(-12) }).waitFor();
}

async function readRewritten(page) {
  await page.check("#show-rewritten");
  await waitForStatus(page, /^Rewritten/);
  return page.inputValue("#rewritten");
}

async function clickWord(page, word) {
  const { x, y } = await page.evaluate((word) => {
    const nodes = document.createTreeWalker(document.querySelector("#page p"), NodeFilter.SHOW_TEXT);
    while (!nodes.nextNode().data.includes(word));
    const range = document.createRange();
    range.setStart(nodes.currentNode, nodes.currentNode.data.indexOf(word) + 1);
    range.setEnd(nodes.currentNode, range.startOffset + 1);
    const box = range.getBoundingClientRect();
    return { x: box.x, y: box.y + box.height / 2 };
  }, word);
  await page.mouse.click(x, y);
}

/** Tabs to the button whose text matches, and presses it. */
async function pressButton(page, pattern) {
  for (let tabCount = 0; !pattern.test(await page.evaluate(() => document.activeElement.textContent)); tabCount++) {
    assert.ok(tabCount < 12, `no button matches ${pattern}`);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
}

/** What the command gives as the first pronoun's antecedent, with the downloaded memory. */
async function readTaughtAnswer(page, text = STORY) {
  const memoryPath = await downloadFile(page, "#download");
  const link = JSON.parse(runCommand(text, "resolve", "--format", "jsonl", "--memory", memoryPath).split("\n")[0]);
  return link.antecedents.map(({ text }) => text).join();
}

async function readQuestion(page, selector) {
  await page.press(selector, "Enter");
  const question = await page.textContent("#question");
  await page.keyboard.press("Escape");
  return question;
}

const clipboard = isFirefox ? {} : { permissions: ["clipboard-read", "clipboard-write"] };
testPlayground("it opens resolved, and raising the confidence only removes links and replacements", clipboard, async (page) => {
  await saveScreenshot(page, "desktop");
  const pronounCount = await locatePronouns(page).count();
  assert.ok(pronounCount >= 10);
  assert.ok(!site.requests.includes("GET /large.model"));
  await page.click("nav button:has-text('Daniel')");
  await page.fill("#threshold", "95");
  await waitForStatus(page, /\d of \d/);
  assert.ok((await locatePronouns(page).count()) < pronounCount);
  assert.match(await page.textContent("[aria-pressed=true]"), /Daniel/);

  const text = await page.inputValue("#text");
  assert.equal(await readRewritten(page), runCommand(text, "rewrite"));
  assert.ok(await page.isDisabled("#threshold"));
  await page.uncheck("#default-thresholds");
  const keptCounts = [];
  for (const percent of [0, 5, 50, 95]) {
    await page.fill("#threshold", String(percent));
    await waitForStatus(page, `Rewritten at ${percent}%`);
    const rewritten = await page.inputValue("#rewritten");
    assert.equal(rewritten, runCommand(text, "rewrite", "--threshold", String(percent / 100)));
    keptCounts.push(rewritten.match(/\b(he|him|his|she|her|it|they)\b/gi).length);
  }
  assert.deepEqual(keptCounts, keptCounts.toSorted((left, right) => left - right));
  assert.ok(keptCounts[0] < keptCounts[3]);

  await page.click("#copy");
  await waitForStatus(page, /Copied/);
  const expected = await page.inputValue("#rewritten");
  await page.fill("#text", "");
  await page.keyboard.press("ControlOrMeta+v");
  assert.equal(await page.inputValue("#text"), expected);
});

testPlayground("a clicked word is saved once it is confirmed, unless it is a verb, and can be undone", {}, async (page) => {
  await typeText(page, STORY);
  await locatePronouns(page).click();
  await clickWord(page, "met");
  await page.waitForSelector("#confirm");
  assert.ok(await page.isDisabled("#undo"));
  await page.click("#confirm");
  await waitForStatus(page, /“met” is not the main word of a noun phrase/);
  assert.ok(await page.isDisabled("#undo"));

  await locatePronouns(page).click();
  await clickWord(page, "Beth");
  await page.click("#confirm");
  await waitForStatus(page, /1 correction/);
  assert.equal(await readTaughtAnswer(page), "Beth");

  await locatePronouns(page).press("Enter");
  await page.press("#no-answer", "Enter");
  await waitForStatus(page, /2 corrections/);
  assert.equal(await page.textContent(":focus"), "She");
  assert.equal(await readTaughtAnswer(page), "");

  await page.click("#undo");
  await waitForStatus(page, /1 correction/);
  assert.equal(await readTaughtAnswer(page), "Beth");
});

testPlayground("the keyboard reaches any entity or word, for a pronoun, a name or a speaker", {}, async (page) => {
  const names = ["Anna", "Beth", "Carl", "David", "Edward", "Frank", "George", "Henry", "James", "Peter"];
  const text = `A lorry stopped. ${names.map((name) => `${name} came.`).join(" ")} It was seen. "Good night," said Peter.`;
  await typeText(page, text);
  await locatePronouns(page).press("Enter");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.type("lor");
  await pressButton(page, /\[lorry\]/);
  await waitForStatus(page, /1 correction/);
  assert.equal(await readTaughtAnswer(page, text), "A lorry");

  await page.press("cite", "Enter");
  await pressButton(page, /^More/);
  await pressButton(page, /^Anna$/);
  await waitForStatus(page, /2 corrections/);
  assert.equal(await page.getAttribute("cite", "data-name"), "Anna");

  await page.press("nav button:has-text('Carl')", "Enter");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.type("david");
  await pressButton(page, /^David$/);
  await waitForStatus(page, /3 corrections/);
  assert.deepEqual(await page.locator("span.picked").allTextContents(), ["Carl", "David"]);
});

testPlayground("a correction survives a change of view and a reload, and a memory loads back", {}, async (page) => {
  await typeText(page, STORY);
  await locatePronouns(page).click();
  // In one task, so that the worker cannot answer in between.
  await page.locator("#answers button:text-is('Beth')").evaluate((button) => {
    button.click();
    document.getElementById("show-rewritten").click();
  });
  await waitForStatus(page, /^Rewritten.*1 correction/);
  assert.equal(await page.inputValue("#rewritten"), "🎂 Anna met Beth. Beth smiled.");

  const warnsOnUnload = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.ok(await warnsOnUnload());
  const memory = readFileSync(await downloadFile(page, "#download"));
  assert.ok(!(await warnsOnUnload()));
  await page.reload();
  await waitForStatus(page, /^1 pronoun, 1 correction/);
  assert.equal(await page.inputValue("#text"), STORY);
  assert.match(await readQuestion(page, "#page b"), /→ Beth \(100%\)/);

  await page.click("#undo");
  await waitForStatus(page, /^1 pronoun$/);
  await chooseFile(page, "#memory-file", "notes.txt", "This is no memory. ".repeat(9));
  await waitForStatus(page, /cannot use the memory/);
  await chooseFile(page, "#memory-file", "lessons.whom", memory);
  await waitForStatus(page, /^1 pronoun, lessons.whom$/);
  assert.match(await readQuestion(page, "#page b"), /→ Beth \(100%\)/);
});

testPlayground("files open, markup stays text, a conjunction is not counted, and binary input is rejected", {}, async (page) => {
  await chooseFile(page, "#file", "notes.MD", "\ufeffAnn said that Tom ran `it` on her <img src=x> laptop.\r\n");
  await waitForStatus(page, /^1 pronoun$/);
  assert.deepEqual(await locatePronouns(page).allTextContents(), ["her"]);
  assert.equal(await page.locator("#page img").count(), 0);
  await chooseFile(page, "#file", "old.txt", [0x5a, 0x6f, 0xeb, 0x20]);
  await waitForStatus(page, /not UTF-8/);
  await page.fill("#text", "");
  await waitForStatus(page, /^0 pronouns/);
});

testPlayground("a pasted transcript keeps its lines, and shows its network", {}, async (page) => {
  await typeText(page, DIALOGUE);
  assert.deepEqual(await page.locator("#page p").allTextContents(), DIALOGUE.trim().split("\n"));
  await page.click("summary");
  assert.deepEqual(await page.locator("td").allInnerTexts(), DIALOGUE_TABLE);
});

testPlayground("on a phone, the large model's download shows progress, and can be cancelled or retried", PHONE, async (page) => {
  await typeText(page, STORY);
  site.overrides["/large.model"] = (response, bytes) => response.write(bytes.subarray(0, bytes.length / 4));
  await page.selectOption("#model", "large");
  await page.waitForFunction(() => document.getElementById("progress").value > 0.2);
  await saveScreenshot(page, "phone-loading");
  assert.ok(await isUncovered(page.locator("#progress")));
  await page.click("#cancel");
  await waitForStatus(page, /pronoun/);
  assert.equal(await page.inputValue("#model"), "small");

  site.overrides["/large.model"] = "<p>A proxy's error page";
  await page.selectOption("#model", "large");
  await waitForStatus(page, /cannot load the large model/);
  await saveScreenshot(page, "phone-error");
  assert.ok(await page.isHidden("#page"));
  assert.ok(await isUncovered(page.locator("#status")));

  delete site.overrides["/large.model"];
  await page.click("#retry");
  await waitForStatus(page, /^1 pronoun/);
  assert.ok(await page.isVisible("#page"));
  assert.equal(await readRewritten(page), runCommand(STORY, "rewrite", "--model", "large"));
});

testPlayground("a correction deep in a long text keeps the scroll position", {}, async (page) => {
  const half = `${await page.inputValue("#text")}\n\n`.repeat(100);
  await chooseFile(page, "#file", "novel.txt", `${half}${STORY}\n\n${half}`);
  await waitForStatus(page, /\d,\d\d\d pronouns/);
  const pronoun = page.locator(`#page b[data-start="${half.length + STORY.indexOf("She")}"]`);
  await pronoun.click();
  await waitForFrames(page);
  const { y } = await pronoun.boundingBox();
  await page.click("#answers button:has-text('Beth')");
  await waitForStatus(page, /1 correction/);
  await waitForFrames(page);
  assert.ok(Math.abs((await pronoun.boundingBox()).y - y) < 40);
});

testPlayground("it fits a phone in the dark, with the pronoun and Undo in view", { ...PHONE, colorScheme: "dark" }, async (page) => {
  await saveScreenshot(page, "phone");
  const pronoun = locatePronouns(page).last();
  await pronoun.evaluate((element) => element.scrollIntoView({ block: "end" }));
  await pronoun[isFirefox ? "click" : "tap"]();
  await page.waitForSelector("#correction");
  await saveScreenshot(page, "phone-correcting");
  assert.ok(await isUncovered(pronoun));
  await page.click("#no-answer");
  await waitForStatus(page, /1 correction/);
  for (const selector of ["#undo", "#status"]) assert.ok(await isUncovered(page.locator(selector)));
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.viewport.width);
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(background.match(/\d+/g).every((level) => level < 64));
});

testInPage("on an isolated page, workers and the relaxed SIMD kernel give the command's rewriting", {}, async (page) => {
  const text = "Helen lost her keys. The farmers sold their land. ".repeat(10);
  site.headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  site.overrides["/isolated.js"] = `
    import { createResolver } from "./whom/index.js";
    import { loadKernel } from "./whom/kernel.js";
    const wasm = await (await fetch("./whom.wasm")).arrayBuffer();
    const kernel = await loadKernel(await WebAssembly.compile(wasm), false);
    const resolver = await createResolver({ model: new URL("large.model", location), wasm, threads: 2 });
    postMessage([kernel !== null, resolver.threads, resolver.rewrite("${text}")]);`;
  await page.goto(getUrl("index.html"));
  const result = await page.evaluate(() => {
    const worker = new Worker("isolated.js", { type: "module" });
    return new Promise((resolve) => (worker.onmessage = worker.onerror = (event) => resolve(event.data ?? event.message)));
  });
  assert.deepEqual(result, [true, 2, runCommand(text, "rewrite", "--model", "large")]);
});
