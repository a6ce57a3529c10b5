// Opens and saves the user's files.

export const MAX_MEGABYTES = 10;

const INPUT_BY_EXTENSION = new Map(
  Object.entries({ md: "markdown", markdown: "markdown", html: "html", htm: "html", vtt: "transcript", srt: "transcript" }),
);

/** @param {File} file */
export async function readBytes(file) {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`${file.name} is over ${MAX_MEGABYTES} MB; use the command`);
  return new Uint8Array(await file.arrayBuffer());
}

/** @param {File} file */
export async function readTextFile(file) {
  const bytes = await readBytes(file);
  const encodingError = new Error(`${file.name} is not UTF-8 text; save it as that, or paste what it says`);
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw encodingError;
  }
  if (text.includes("\0")) throw encodingError;
  return { text, input: INPUT_BY_EXTENSION.get(file.name.replace(/.*\./, "").toLowerCase()) ?? "text" };
}

/** @param {string} name @param {BlobPart} contents */
export function saveFile(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
