// A transcript whose labels alone decide its network, and the cells of that network's table.
export const DIALOGUE = ["Anna", "Beth", "Anna", "Beth", "Anna", "Carl"]
  .map((name, index) => `[00:0${index}] ${name}: Good morning.\n`)
  .join("");
export const DIALOGUE_TABLE = ["Anna / Beth", "0", "2 / 2", "Carl / Anna", "0", "1 / 0"];
