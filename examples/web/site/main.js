// Joins the playground's controls to the worker and to the drawing.

import { CorrectionPanel } from "./correction.js";
import { getElement } from "./elements.js";
import { MAX_MEGABYTES, readBytes, readTextFile, saveFile } from "./files.js";
import { CancelledError, JobQueue, StartupError } from "./jobs.js";
import { MemoryHistory } from "./memory_history.js";
import { drawResult } from "./result.js";
import { formatCount, showProgress, showStatus } from "./status.js";
import { restoreSession, saveSession } from "./storage.js";

/** @import { Analysis, Choice, Subject } from "./types.js" */

const TYPING_DELAY_MS = 250;

/** Undefined while it is out of date. @type {Analysis | undefined} */
let analysis;
/** @type {number | undefined} */
let typingTimer;

const page = getElement("page");
const jobs = new JobQueue(showProgress);
const memory = new MemoryHistory();
const panel = new CorrectionPanel(
  page,
  () => /** @type {Analysis} */ (analysis), // The page is inert without one.
  (subject, choice) => reportErrors(() => teachCorrection(subject, choice)),
);

/** @param {() => unknown} action */
async function reportErrors(action) {
  try {
    await action();
  } catch (error) {
    if (error instanceof CancelledError) return;
    const canRetry = error instanceof StartupError;
    showStatus(`Sorry: ${/** @type {Error} */ (error).message}.`, { isError: true, canRetry });
  }
}

/** @param {string} id @param {string} type @param {() => unknown} handler */
function addListener(id, type, handler) {
  getElement(id).addEventListener(type, () => reportErrors(handler));
}

/** @param {{ kind: string } & Record<string, unknown>} job */
function runJob(job) {
  const [model, input] = [getElement("model").value, getElement("input").value];
  return jobs.run({ model, input, memory: memory.current?.bytes ?? null, ...job });
}

const isRewriting = () => getElement("show-rewritten").checked;

function updateControls() {
  for (const id of ["page", "hint"]) getElement(id).hidden = isRewriting();
  for (const id of ["rewritten", "copy", "default-thresholds-label"]) getElement(id).hidden = !isRewriting();
  // The model's thresholds differ by pronoun, so they are no point on the slider's scale.
  getElement("threshold").disabled = isRewriting() && getElement("default-thresholds").checked;
  getElement("threshold-value").value = getElement("threshold").disabled ? "" : `${getElement("threshold").value}%`;
  getElement("undo").disabled = !memory.canUndo;
  getElement("download").disabled = !memory.current;
}

function describeMemory() {
  const { fileName, correctionCount = 0 } = memory.current ?? {};
  return (fileName ? `, ${fileName}` : "") + (correctionCount > 0 ? `, ${formatCount(correctionCount, "correction")}` : "");
}

/** Brings the current view up to date, and returns a summary of it. */
async function showResult() {
  const [text, input] = [getElement("text").value, getElement("input").value];
  if (text.length > MAX_MEGABYTES * 1e6) throw new Error(`the text is over ${MAX_MEGABYTES} MB; use the command`);
  await memory.applyPending(runJob);
  updateControls();
  saveSession(memory.versions);
  const threshold = getElement("threshold").valueAsNumber / 100;
  if (isRewriting()) {
    const usesDefaults = getElement("threshold").disabled;
    getElement("rewritten").value = await runJob({ kind: "rewrite", text, threshold: usesDefaults ? undefined : threshold });
    getElement("copy").disabled = false;
    return usesDefaults ? "Rewritten where the model is sure" : `Rewritten at ${getElement("threshold").value}%`;
  }
  analysis = analysis?.text === text ? analysis : { text, input, ...(await runJob({ kind: "analyse", text })) };
  page.inert = false;
  return drawResult(page, /** @type {Analysis} */ (analysis), threshold);
}

/** For a change that leaves the analysis valid. */
async function refreshView() {
  clearTimeout(typingTimer);
  jobs.cancelPending();
  panel.close();
  updateControls();
  // What is shown is out of date until the worker answers.
  page.inert = getElement("copy").disabled = true;
  try {
    showStatus((await showResult()) + describeMemory());
  } catch (error) {
    if (!(error instanceof CancelledError)) page.hidden = getElement("rewritten").hidden = true;
    throw error;
  }
  const { rejection } = memory;
  memory.rejection = undefined;
  if (rejection) throw rejection;
}

function refreshAnalysis() {
  analysis = undefined;
  return refreshView();
}

/** @param {Subject} subject @param {Choice} choice */
async function teachCorrection(subject, choice) {
  const { text, input } = /** @type {Analysis} */ (analysis);
  // The note goes into the memory's file, which should hold no more of the text than a pronoun.
  memory.pending.push({ kind: "teach", text, input, offset: subject.offset, choice, note: subject.link?.text ?? "" });
  await refreshAnalysis().finally(() => panel.focusSubject(subject));
}

/** @param {string} buttonId @param {string} inputId @param {(file: File) => Promise<void>} useFile */
function addFileChooser(buttonId, inputId, useFile) {
  addListener(buttonId, "click", () => getElement(inputId).click());
  addListener(inputId, "change", async () => {
    const file = getElement(inputId).files?.[0];
    if (!file) return;
    getElement(inputId).value = "";
    await useFile(file);
    await refreshAnalysis();
  });
}

addFileChooser("open", "file", async (file) => {
  const { text, input } = await readTextFile(file);
  getElement("text").value = text;
  getElement("input").value = input;
});
addFileChooser("load", "memory-file", async (file) => {
  memory.pending.push({ kind: "load", bytes: await readBytes(file), fileName: file.name });
});
addListener("text", "input", () => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => reportErrors(refreshAnalysis), TYPING_DELAY_MS);
});
for (const id of ["input", "model"]) addListener(id, "change", refreshAnalysis);
for (const id of ["threshold", "default-thresholds", "show-links", "show-rewritten"]) addListener(id, "change", refreshView);
addListener("threshold", "input", () => (getElement("threshold-value").value = `${getElement("threshold").value}%`));
addListener("retry", "click", refreshAnalysis);
addListener("cancel", "click", () => {
  jobs.cancel();
  getElement("model").value = "small";
  getElement("model").focus({ preventScroll: true });
  return refreshAnalysis();
});
addListener("undo", "click", () => {
  memory.undo();
  return refreshAnalysis();
});
addListener("download", "click", () => {
  if (!memory.current) return;
  saveFile("lessons.whom", memory.current.bytes);
  memory.current.isInFile = true;
});
addListener("copy", "click", async () => {
  // A page that is not served securely has no clipboard, but its user can copy the selection.
  getElement("rewritten").select();
  await navigator.clipboard?.writeText(getElement("rewritten").value);
  showStatus(navigator.clipboard ? "Copied" : "Selected, for you to copy");
});
// The event does not tell a reload from closing the tab, which ends the session's storage.
addEventListener("beforeunload", (event) => {
  const isStored = saveSession(memory.versions);
  if (!isStored || memory.pending.length > 0 || memory.current?.isInFile === false) event.preventDefault();
});

memory.versions = restoreSession();
reportErrors(refreshAnalysis);
