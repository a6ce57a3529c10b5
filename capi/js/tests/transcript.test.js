// Transcripts, a program's turns, and the network.
import assert from "node:assert/strict";
import test from "node:test";

import { createResolver, splitTurns } from "whom";

const resolver = await createResolver({ pronouns: "all" });

test("I is the speaker of its turn", () => {
  const { text, starts } = resolver.joinTurns([
    ["user", "🎂 I met Helen. She left."],
    ["assistant", "I see."],
  ]);
  const links = resolver.resolve(text).filter((link) => link.text === "I");
  assert.deepEqual(
    links.map((link, turn) => [link.antecedents[0].text, link.start - starts[turn]]),
    [["user", 3], ["assistant", 0]],
  );
  assert.deepEqual(splitTurns(resolver.rewrite(text)), [["user", "🎂 I met Helen. Helen left."], ["assistant", "I see."]]);
  assert.throws(() => resolver.joinTurns([["a".repeat(97), ""]]), /speaker size 97 bytes/);
});

test("the signature selects the reader", () => {
  const entities = resolver.entities("WEBVTT\n\n00:01.000 --> 00:02.000\n<v Zoë Ruiz>I left.\n");
  assert.deepEqual(entities.map(({ name }) => name), ["Zoë Ruiz"]);
});

test("analyse gives the network only on request", () => {
  const text = "Helen Park met Tom Baker.";
  assert.deepEqual(resolver.analyse(text, { network: true }).network, resolver.network(text));
  assert.equal(resolver.analyse(text).network, undefined);
});

test("the network has people and edges", () => {
  const { nodes, edges, csv, graphml } = resolver.network(
    '🎂 Helen Park met Tom Baker.\n\n"Ready?" asked Helen.\n\n"Not yet," said Tom.\n',
  );
  const [helen, tom] = nodes;
  assert.deepEqual([helen.names, helen.quotations], [[{ text: "Helen Park", count: 1 }, { text: "Helen", count: 1 }], 1]);
  assert.deepEqual(edges, [
    { source: helen.id, target: tom.id, paragraphs: 1, answers: 0 },
    { source: tom.id, target: helen.id, paragraphs: 1, answers: 1 },
  ]);
  assert.ok(csv.endsWith('"Tom Baker","Helen Park",2,1,1\n'));
  assert.ok(graphml.includes('<data key="label">Helen Park</data>'));
});
