// Adapts mdBook's Rust Playground button to the exercises. `theme/head.hbs` loads it in every page.
//
// mdBook asks the Playground for its list of crates as soon as a page loads. That is answered here,
// so that nothing is sent until the button is pressed. And an exercise has no `main`, so the
// request to run one is changed to ask for its tests.

/* exported removeEditorsInPrint */

/** A page calls this after its exercises. The whole book would be slow with an editor for each. */
function removeEditorsInPrint() {
  if (!/\/print(\.html)?$/.test(location.pathname)) return;
  for (const part of document.querySelectorAll(".editable, .playground")) {
    part.classList.remove("editable", "playground");
  }
}

(() => {
  const PLAYGROUND = "https://play.rust-lang.org";
  const send = window.fetch.bind(window);
  window.fetch = (address, options) => {
    if (address === `${PLAYGROUND}/meta/crates`) return Promise.resolve(Response.json({ crates: [] }));
    if (address !== `${PLAYGROUND}/evaluate.json`) return send(address, options);
    const body = JSON.stringify({ ...JSON.parse(`${options?.body}`), tests: true });
    return send(address, { ...options, body });
  };

  addEventListener("DOMContentLoaded", () => {
    for (const exercise of document.querySelectorAll(".exercise")) {
      const label = `The code of ${exercise.getAttribute("data-exercise")}. Escape leaves it.`;
      const editor = exercise.querySelector("textarea");
      editor?.setAttribute("aria-label", label);
      // Tab indents, so there must be another way out.
      editor?.addEventListener("keydown", ({ key }) => {
        if (key === "Escape") exercise.querySelector("button")?.focus();
      });
    }
  });
})();
