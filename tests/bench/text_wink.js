// Prints wink-nlp's bytes per second of processor time for sentences and tags, at its best of five runs.
const fs = require("fs");
const nlp = require("wink-nlp")(require("wink-eng-lite-web-model"), ["sbd", "pos"]);

const text = fs.readFileSync(process.argv[2], "utf8");
let minSeconds = Infinity;
for (let run = 0; run < 5; run++) {
  const start = process.cpuUsage();
  nlp.readDoc(text);
  const usage = process.cpuUsage(start);
  minSeconds = Math.min(minSeconds, (usage.user + usage.system) / 1e6);
}
console.log(Buffer.byteLength(text) / minSeconds);
