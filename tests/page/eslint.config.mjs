import js from "@eslint/js";
import globals from "globals";

// Paths start from the root of the repository, where the check is run.
export default [
  js.configs.recommended,
  { files: ["engine/tools/page/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/page/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
