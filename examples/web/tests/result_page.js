// The tests of the page that `whom resolve --format html` writes.
import assert from "node:assert/strict";

import { PHONE, getUrl, isUncovered, runCommand, saveScreenshot, site, testInPage, waitForFrames } from "./browser.js";
import { DIALOGUE, DIALOGUE_TABLE } from "./dialogue.js";

/** @param {any} page @param {string} text */
async function openResult(page, text) {
  site.overrides["/result.html"] = runCommand(text, "resolve", "--format", "html");
  await page.goto(getUrl("result.html"));
}

/** Replaces the result with one that no model decides. @param {any} page @param {object} data */
async function drawData(page, data) {
  await page.evaluate((data) => globalThis.whomPage.draw(document.querySelector("article"), data), data);
  await waitForFrames(page);
}

/** @param {string} text @param {RegExp} pattern */
const findSpans = (text, pattern) =>
  [...text.matchAll(pattern)].map(({ index, 0: match }) => ({ start: index, end: index + match.length }));

testInPage("the result page shows clusters, speakers and line breaks, and markup stays text", {}, async (page) => {
  const lines = ['🎂 Margaret Oakes arrived with <img src=x>.', '"I am tired," said Dr. Oakes.'];
  const wrapped = "The rain had fallen on the roofs of the town for a week, and there\nwas no sign of an end to the wind.";
  await openResult(page, `${lines.join("\n")}\n\n${wrapped}`);
  assert.deepEqual(await page.locator("p").allTextContents(), [...lines, wrapped]);
  assert.deepEqual(await page.locator("q").allTextContents(), ['"I am tired,"']);
  assert.match(await page.getAttribute("cite", "data-name"), /Oakes/);
  await page.focus("cite");
  assert.match(await page.textContent(".tip"), /^\d+%Said by .*Oakes$/);

  await page.click("p span:text-is('Dr. Oakes')");
  assert.deepEqual(await page.locator(".picked").allTextContents(), ["Margaret Oakes", '"I am tired,"', "I", "Dr. Oakes"]);
  assert.match(await page.textContent(".stepper output"), /3 of 3$/);

  // A quotation over two paragraphs, in an array of code points.
  const name = "<img src=x>";
  const text = [...'🎂 Al: "One.\n\n"Two." End.'];
  const entities = [{ id: 1, name, mentions: [{ start: 2, end: 4 }] }];
  await drawData(page, { text, links: [], entities, quotes: [{ start: 6, end: 19, speaker: 1, confidence: 1 }] });
  assert.deepEqual(await page.locator("q").allTextContents(), ['"One.', '"Two."']);
  assert.equal(await page.getAttribute("cite", "data-name"), name);
  assert.equal(await page.locator("img").count(), 0);
});

testInPage("the result page shows a transcript and its network, whose state survives a redraw", PHONE, async (page) => {
  await openResult(page, "WEBVTT\n\n00:01.000 --> 00:03.000\n<v Ana Ruiz>Good morning.\n");
  assert.deepEqual(await page.locator("p").allTextContents(), ["Ana Ruiz: Good morning."]);
  await openResult(page, DIALOGUE);
  await page.click("summary");
  assert.deepEqual(await page.locator("figure text").allTextContents(), ["Anna", "Beth", "Carl"]);
  assert.deepEqual(await page.locator("td").allTextContents(), DIALOGUE_TABLE);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.viewport.width);
  await page.selectOption("select", "Carl");

  const entities = ["Anna", "Carl", "<img src=x>"].map((name, index) => ({ id: index + 1, name, mentions: [] }));
  const edges = [[1, 2, 3, 1], [2, 1, 3, 2], [1, 3, 9, 0], [3, 2, 0, 4]].map(
    ([source, target, paragraphs, answers]) => ({ source, target, paragraphs, answers }),
  );
  await drawData(page, { text: "", links: [], entities, edges });
  assert.deepEqual(await page.locator("td").allInnerTexts(), ["Carl / Anna", "3", "2 / 1", "Carl / <img src=x>", "0", "0 / 4"]);
  assert.equal(await page.locator("line").count(), 2);
});

testInPage("picking an entity lands on a mention, steps through the rest, and survives a redraw", PHONE, async (page) => {
  // Long and short paragraphs make the estimated heights of those off the screen wrong.
  const filler = `${"Rain fell all day. ".repeat(60)}\n\nNo.\n\n`.repeat(150);
  const text = `Ann left.\n\n${`${filler}Darcy came.\n\n`.repeat(3)}${filler}`;
  const [ann, darcy] = ["Ann", "Darcy"].map((name) => ({ name, mentions: findSpans(text, new RegExp(name, "g")) }));
  await openResult(page, "");
  await drawData(page, { text, links: [], entities: [{ ...darcy, id: 1 }, { ...ann, id: 2 }] });
  const assertAtMention = async (index) => {
    await waitForFrames(page);
    assert.equal(Number(await page.getAttribute(":focus", "data-start")), darcy.mentions[index].start);
    assert.ok(await isUncovered(page.locator(":focus")));
    assert.equal(await page.textContent(".stepper output"), `Darcy${index + 1} of 3`);
  };
  await page.click("nav button:has-text('Darcy')");
  await assertAtMention(0);
  await page.click(".stepper button:text-is('Previous')");
  await assertAtMention(2);
  await page.keyboard.press("p");
  await assertAtMention(1);

  await drawData(page, { text, links: [], entities: [{ ...ann, id: 1 }, { ...darcy, id: 2 }] });
  assert.equal(await page.textContent("[aria-pressed=true] span"), "Darcy");
  assert.ok(await isUncovered(page.locator(".current")));
  await page.click(".stepper button:text-is('Next')");
  await assertAtMention(2);
});

testInPage("labels neither overlap nor leave the text's column", PHONE, async (page) => {
  const name = "Lady Catherine de Bourgh of Rosings Park";
  const text = `${name}\n\nRain.\n\nWind.\n\n${"She gave her her hat, and so it was that she left. ".repeat(8)}`;
  const antecedents = [{ start: 0, end: name.length }];
  const links = findSpans(text, /\b(she|her)\b/gi).map((span) => ({ ...span, entity: 1, confidence: 1, antecedents }));
  await openResult(page, "");
  await drawData(page, { text, links, entities: [{ id: 1, name, mentions: [...antecedents, ...links] }] });
  await saveScreenshot(page, "labels");
  const measureBoxes = (elements) => elements.map((element) => element.getBoundingClientRect().toJSON());
  const [column] = await page.locator(".prose").evaluateAll(measureBoxes);
  const boxes = await page.locator(".prose text").evaluateAll(measureBoxes);
  assert.ok(boxes.length > links.length / 2);
  // Firefox's boxes include the outline that keeps a label legible.
  const tolerance = 4;
  for (const [index, box] of boxes.entries()) {
    assert.ok(box.left >= column.left - tolerance && box.right <= column.right + tolerance, `label ${index} leaves the column`);
    const next = boxes[index + 1];
    assert.ok(!next || next.top >= box.bottom || next.left >= box.right - tolerance, `label ${index} overlaps the next`);
  }
});
