// The package as its users call it. $WHOM names the native command, which provides the expected links.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";

import { createResolver } from "whom";

const TEXT =
  "\ufeffZoë (🎂) thanked the nurse who stayed. “The doctors and the porters left,” she said. They were tired.\r\n\r\n" +
  "It was raining. Mr. Lee found his coat in the café, which was closing.\n\n";
const LESSON_TEXT = "🎂 Anna met Beth. She smiled.";

const runCommand = (input, ...commandArguments) =>
  execFileSync(process.env.WHOM ?? "whom", commandArguments, { input, maxBuffer: Infinity }).toString();
// It uses a file, since the links of a pipe would not have their final entity numbers.
function runJsonlCommand(text, ...commandArguments) {
  const directory = mkdtempSync(join(tmpdir(), "whom-"));
  try {
    writeFileSync(join(directory, "text.txt"), text);
    const lines = runCommand("", ...commandArguments, "--format", "jsonl", join(directory, "text.txt"));
    return lines.match(/.+/g).map((line) => JSON.parse(line));
  } finally {
    rmSync(directory, { recursive: true });
  }
}
const resolveFirstPronoun = (resolver, text) => resolver.resolve(text)[0].antecedents.map((phrase) => phrase.text);
const getSpan = ({ start, end }) => [start, end];

function getByteSpan(text, phrase) {
  assert.equal(phrase.text, text.slice(phrase.start, phrase.end));
  return getSpan(phrase).map((index) => Buffer.byteLength(text.slice(0, index)));
}

for (const [model, text] of [
  ["small", TEXT.repeat(50)],
  ["large", TEXT.repeat(3)],
]) {
  test(`the ${model} model gives the native links and rewriting`, async () => {
    const resolver = await createResolver({ model });
    const links = resolver.resolve(text);
    const expected = runJsonlCommand(text, "resolve", "--model", model);
    assert.deepEqual(
      links.map((link) => getByteSpan(text, link)),
      expected.map(getSpan),
    );
    links.forEach((link, index) => {
      assert.deepEqual(
        link.antecedents.map((phrase) => getByteSpan(text, phrase)),
        expected[index].antecedents.map(getSpan),
      );
      assert.ok(Math.abs(link.confidence - expected[index].confidence) < 0.006);
      assert.equal(link.entity, expected[index].entity);
    });
    assert.deepEqual(
      resolver.entities(text).map(({ id, name, mentions }) => [id, name, mentions.map((mention) => getByteSpan(text, mention))]),
      runJsonlCommand(text, "entities", "--model", model).map(({ entity, name, mentions }) => [
        entity,
        name,
        mentions.map(getSpan),
      ]),
    );
    assert.equal(
      resolver.rewrite(text, { threshold: 0 }),
      runCommand(text, "rewrite", "--model", model, "--threshold", "0"),
    );
  });
}

test("a long text reports progress, and a callback that throws stops it", async () => {
  const resolver = await createResolver();
  const text = TEXT.repeat(4000);
  const abortAtHalf = (fraction) => assert.ok(fraction < 0.5, "stopped");
  assert.throws(() => resolver.resolve(text, { onProgress: abortAtHalf }), /stopped/);
  assert.equal(resolver.rewrite(text), runCommand(text, "rewrite"));
});

test("markup, words and candidates", async () => {
  assert.equal((await createResolver({ input: "markdown" })).resolve("Ann ran `it` on her PC.").length, 1);
  for (const [feminineName, masculineName] of [
    ["Zorblat", "Quexel"],
    ["Quexel", "Zorblat"],
  ]) {
    const resolver = await createResolver({ words: { [feminineName]: "human feminine", [masculineName]: "human masculine" } });
    assert.deepEqual(resolveFirstPronoun(resolver, "Zorblat met Quexel. She smiled."), [feminineName]);
  }
  const [{ candidates }] = (await createResolver()).resolve(LESSON_TEXT, { candidates: 2 });
  assert.deepEqual(candidates.map(({ antecedents }) => antecedents[0].text).sort(), ["Anna", "Beth"]);
  assert.ok(candidates[0].probability >= candidates[1].probability && candidates[1].probability > 0);
});

test("a chunk gains full names, or lists them", async () => {
  const resolver = await createResolver();
  const text = "Zoë Ruiz founded a bank. It rained. Later Ruiz retired.";
  /** @type {[number, number][]} */
  const spans = [
    [25, 35],
    [36, text.length],
  ];
  assert.deepEqual(resolver.rewriteChunks(text, spans), ["It rained.", "Later Zoë Ruiz retired."]);
  assert.deepEqual(resolver.findChunkEntities(text, spans), [[], [{ id: 1, name: "Zoë Ruiz", kind: "person" }]]);
  assert.throws(() => resolver.findChunkEntities(text, [[9, 4]]), /invalid spans/);
});

test("aliases, scopes and chunks", async () => {
  const resolver = await createResolver({ aliases: { Nell: "Helen" } });
  const [{ mentions, kind, gender, number }] = resolver.entities("Helen sang. Nell danced.");
  assert.deepEqual([mentions.length, kind, gender, number], [2, "person", "feminine", "singular"]);
  const text = "Zoë lost her keys. She left.";
  assert.equal(resolver.rewrite(text, { threshold: 0, scope: "sentence" }), "Zoë lost her keys. Zoë left.");
  const chunks = resolver.rewriteChunks(
    text,
    [
      [0, 18],
      [0, 28],
      [19, 28],
      [28, 28],
    ],
    { threshold: 0 },
  );
  assert.deepEqual(chunks, ["Zoë lost her keys.", text, "Zoë left.", ""]);
});

test("lessons can be undone, and the command reads them", async (context) => {
  const resolver = await createResolver();
  const memories = ["Anna", "Beth"].map((name) => {
    resolver.teach(LESSON_TEXT, LESSON_TEXT.indexOf("She"), [LESSON_TEXT.indexOf(name)]);
    assert.deepEqual(resolveFirstPronoun(resolver, LESSON_TEXT), [name]);
    return resolver.memory;
  });
  resolver.memory = memories[0];
  assert.deepEqual(resolveFirstPronoun(resolver, LESSON_TEXT), ["Anna"]);
  assert.ok(resolver.resolve(LESSON_TEXT)[0].taught);

  const directory = mkdtempSync(join(tmpdir(), "whom-"));
  context.after(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, "lessons"), memories[1]);
  assert.equal(runJsonlCommand(LESSON_TEXT, "resolve", "--memory", join(directory, "lessons"))[0].antecedents[0].text, "Beth");
});

test("errors name their cause", async () => {
  const resolver = await createResolver();
  assert.throws(() => resolver.resolve(null), /expected a string/);
  assert.throws(() => resolver.rewrite("", { threshold: -1 }), /from 0 to 1/);
  assert.throws(() => resolver.teach(LESSON_TEXT, LESSON_TEXT.indexOf("met"), [3]), /no pronoun/);
  assert.throws(() => resolver.teach(LESSON_TEXT, 99, []), /outside the text/);
  await assert.rejects(createResolver({ input: "pdf" }), /text, markdown, html/);
  await assert.rejects(createResolver({ markup: "html" }), /unknown setting "markup"/);
  await assert.rejects(createResolver({ model: "medium" }), /small, large/);
  await assert.rejects(createResolver({ model: new Uint8Array(99) }), /not in this format/);
  await assert.rejects(createResolver({ memory: new Uint8Array(99) }), /not in this format/);
  await assert.rejects(createResolver({ words: { "New York": "location" } }), /one word/);
});

test("the entity store is sized from the text, and warns when it is full", async (context) => {
  const encodeSyllables = (number) => [...String(number)].map((digit) => "bdgklmnprt"[digit] + "o").join("");
  const generateText = (count) =>
    Array.from({ length: count }, (_, index) => `We met A${encodeSyllables(index)}rik U${encodeSyllables(index)}vsky.\n`).join("");
  const warn = context.mock.method(console, "warn", () => {});
  const resolver = await createResolver();
  const entities = resolver.entities(generateText(10_000).repeat(2));
  assert.equal(entities.filter((entity) => entity.name.endsWith("vsky")).length, 10_000);
  assert.equal(warn.mock.callCount(), 0);
  resolver.resolve(generateText(70_000));
  assert.match(warn.mock.calls[0].arguments[0], /entity store is full/);
});

test("quotations have speakers, which can be taught, and links have final entity ids", async () => {
  const text = "🎂 Tom met Mary. “I am tired,” said Helen. Then Daisy left.";
  const resolver = await createResolver({ pronouns: "all" });
  const { links, entities, quotes } = resolver.analyse(text);
  const helen = entities.find(({ name }) => name === "Helen").id;
  assert.deepEqual(
    quotes.map(({ start, end, speaker, name }) => [text.slice(start, end), speaker, name]),
    [["“I am tired,”", helen, "Helen"]],
  );
  assert.deepEqual(
    links.map((link) => [link.text, link.entity]),
    [["I", helen]],
  );
  assert.deepEqual(resolver.resolve(text), links);
  resolver.teach(text, quotes[0].start, [text.indexOf("Daisy")]);
  const [taught] = resolver.quotes(text);
  assert.deepEqual([taught.name, taught.speaker], ["Daisy", resolver.resolve(text)[0].entity]);
});

test("workers change no link", async () => {
  const text = TEXT.repeat(8);
  const [singleThreaded, multiThreaded] = await Promise.all([1, 3].map((threads) => createResolver({ model: "large", threads })));
  assert.deepEqual([singleThreaded.threads, multiThreaded.threads, (await createResolver({ threads: 3 })).threads], [1, 3, 1]);
  assert.deepEqual(multiThreaded.resolve(text), singleThreaded.resolve(text));
  assert.throws(() => multiThreaded.teach(LESSON_TEXT, 0, []), /cannot teach the mention at offset 0: \w/);
  await assert.rejects(createResolver({ threads: 0 }), /threads must be an integer from 1 to 16/);
});
