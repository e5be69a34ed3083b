// ESLint's configuration. Run it from `book`, as `npm run lint` does.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["src/play/", "**/node_modules/"] },
  js.configs.recommended,
  {
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // One declaration to a line, and one effect to a statement.
      "no-multi-assign": "error",
      "no-return-assign": ["error", "always"],
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-unused-expressions": "error",
      "no-void": "error",
      "one-var": ["error", "never"],
    },
  },
  {
    // Plain scripts and not modules, so that the book also works when opened as files.
    files: ["theme/**/*.js", "src/**/*.js", "workbench/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: {
        ...globals.browser,
        course: "readonly",
        storage: "readonly",
        path_to_root: "readonly",
      },
    },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
  {
    files: ["checks/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
