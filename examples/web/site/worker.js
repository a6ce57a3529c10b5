// Runs the library off the main thread, one job at a time.

import { createResolver } from "./whom/index.js";

const CANDIDATE_COUNT = 5;
// WHOM_NO_PRONOUN in whom.h.
const NO_PRONOUN = 14;
const WASM_URL = new URL("whom.wasm", import.meta.url);

let largeModel;
let cachedResolver;

const createProgressReporter = (activity, loading) => (fraction) => postMessage({ activity, fraction, loading });

async function downloadLargeModel() {
  const onProgress = createProgressReporter("Loading the large model", true);
  onProgress(0);
  const response = await fetch("large.model", { cache: "no-cache" });
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  const totalBytes = Number(response.headers.get("Content-Length"));
  let receivedBytes = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      receivedBytes += chunk.length;
      onProgress(totalBytes ? Math.min(receivedBytes / totalBytes, 1) : undefined);
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

async function getResolver({ model, input }) {
  if (cachedResolver?.model === model && cachedResolver.input === input) return cachedResolver.resolver;
  try {
    if (model === "large") largeModel ??= await downloadLargeModel();
    const settings = { model: model === "large" ? largeModel : model, pronouns: "all", wasm: WASM_URL };
    // Without `input`, the library recognises a transcript by its start.
    if (input !== "text") settings.input = input;
    cachedResolver = { model, input, resolver: await createResolver(settings) };
    return cachedResolver.resolver;
  } catch (error) {
    // The bytes may be damaged, so a retry downloads them again.
    largeModel = undefined;
    throw new Error(`cannot load the ${model} model: ${error.message.replace(/\.$/, "")}`, { cause: error });
  }
}

/** A pronoun's lesson takes even a verb as its antecedent, but only a mention's head can have a lesson of its own. */
function checkIsMention(resolver, text, { offsets, unlistedWord }) {
  const { memory } = resolver;
  try {
    resolver.teach(text, offsets[0], []);
  } catch (error) {
    if (error.status !== NO_PRONOUN) throw error;
    throw new Error(`cannot teach that: “${unlistedWord}” is not the main word of a noun phrase`, { cause: error });
  }
  resolver.memory = memory;
}

const jobs = {
  analyse: (resolver, { text }) =>
    resolver.analyse(text, { candidates: CANDIDATE_COUNT, network: true, onProgress: createProgressReporter("Reading") }),
  rewrite: (resolver, { text, threshold }) => resolver.rewrite(text, { threshold, onProgress: createProgressReporter("Rewriting") }),
  teach(resolver, { text, offset, choice, note }) {
    createProgressReporter("Learning")(undefined);
    if (choice.unlistedWord) checkIsMention(resolver, text, choice);
    resolver.teach(text, offset, choice.offsets, note);
    return resolver.memory;
  },
  load(resolver, { bytes }) {
    resolver.memory = bytes; // The setter validates them.
    return bytes;
  },
};

addEventListener("message", async ({ data: job }) => {
  let resolver;
  try {
    resolver = await getResolver(job);
    resolver.memory = job.memory;
    postMessage({ result: jobs[job.kind](resolver, job) });
  } catch (error) {
    postMessage({ error: error.message, isStartup: !resolver });
  }
});
