// Run from `book`, as `npm run lint` does.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["src/play/", "**/node_modules/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    // Plain scripts and not modules, so that the book also works when opened as files.
    files: ["theme/**/*.js", "src/**/*.js", "workbench/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, course: "readonly", path_to_root: "readonly" },
    },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
  { files: ["checks/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
