import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "**/.venv/", "**/*.min.js"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["crates/**/*.js"], languageOptions: { globals: globals.browser } },
  // These are joined into one script.
  { files: ["crates/crossread-output/**/*.js"], languageOptions: { sourceType: "script" } },
  // Tests run in Node, and pass functions to the page.
  { files: ["tests/**/*.js", "scripts/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
