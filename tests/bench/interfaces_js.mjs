// The JavaScript side of interfaces_c.c.
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";

import { createResolver } from "../../capi/js/src/index.js";

const [file, model, repeats, ...names] = process.argv.slice(2);
const repeatCount = Number(repeats);
// The first passes also pay for compiling.
const roundCount = model === "small" ? 10 : 3;
const text = readFileSync(file, "utf8");
const paragraphs = [...text.matchAll(/.*?\n\n|.+/gs)].map((match) => [match.index, match.index + match[0].length]);
const resolver = await createResolver({ model: model === "small" ? model : readFileSync(model), threads: 1 });
const operations = {
  resolve: () => resolver.resolve(text).length,
  quotes: () => resolver.quotes(text).length,
  network: () => resolver.network(text).edges.length,
  chunks: () => resolver.rewriteChunks(text, paragraphs).reduce((sum, chunk) => sum + Buffer.byteLength(chunk), 0),
};
for (const name of names) {
  let minSeconds = Infinity;
  let count;
  for (let round = 0; round < roundCount; round++) {
    const start = process.cpuUsage();
    for (let repeat = 0; repeat < repeatCount; repeat++) count = operations[name]();
    const { user, system } = process.cpuUsage(start);
    minSeconds = Math.min(minSeconds, (user + system) / 1e6 / repeatCount);
  }
  console.log(`${name}_seconds ${minSeconds}\n${name}_count ${count}`);
}
