import js from "@eslint/js";
import globals from "globals";

const nodeFilePatterns = ["**/tests/**", ".ci/**"];

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: nodeFilePatterns, languageOptions: { globals: globals.node } },
];
