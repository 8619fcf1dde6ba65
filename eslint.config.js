import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "dist", "tests/releases/*/"] },
  js.configs.recommended,
  {
    files: ["ibgamer/**", "games/**", "tests/**", "scripts/**", "bench/planted/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["bench/**"], languageOptions: { sourceType: "script", globals: { ibgamer: "readonly" } } },
  {
    files: ["extractors/**", "ibgamer/survey/mechanics/*.js"],
    languageOptions: { sourceType: "script", globals: { helpers: "readonly" } },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^extract$", args: "none" }] },
  },
];
