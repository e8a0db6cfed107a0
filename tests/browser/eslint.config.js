// Run from the top of the project, so that it covers all of its JavaScript.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
  {
    // The board knows nothing of the page around it.
    files: ["web/page/board/**"],
    rules: { "no-restricted-imports": ["error", { patterns: ["../*"] }] },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
