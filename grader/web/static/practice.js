"use strict";

(() => {
  const section = document.querySelector("section[data-exercise]");
  const summary = section.querySelector(".summary");
  const solution = document.getElementById("solution");
  const reporting = (action) => () => action().catch((error) => (summary.textContent = error.message));
  // Every answer is sent, since one part may follow from another.
  const verdicts = async () => (await ask("check", { answers: answersIn(section) })).verdicts;

  for (const part of partsIn(section)) {
    const verdict = part.querySelector(".verdict");
    verdict.setAttribute("role", "alert");
    async function checkPart() {
      try {
        const shown = (await verdicts())[part.dataset.part];
        if (shown) present(part, shown);
        else showVerdict(part, "unchecked", "Give an answer first.");
      } catch (error) {
        showVerdict(part, "unchecked", error.message);
      }
    }
    if (part.dataset.form !== "manual") addTool(part, "Check", checkPart);
    offerHint(part);
    part.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target.matches("input")) checkPart();
    });
  }
  clearOnInput(section);
  section.querySelector(".check").addEventListener(
    "click",
    reporting(async () => (summary.textContent = presentAll(section, await verdicts()))),
  );
  document.getElementById("reveal").addEventListener(
    "click",
    reporting(async () => {
      solution.innerHTML = (await ask("solution")).html;
      solution.hidden = false;
      reachScrollers();
      solution.focus();
    }),
  );
  reachScrollers();
})();
