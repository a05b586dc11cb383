"use strict";

/** A request to this page's own address. A refusal throws the server's sentence. */
async function ask(path, body, headers = {}) {
  let response;
  try {
    const text = JSON.stringify(body, (_, value) => value?.toWellFormed?.() ?? value);
    response = await fetch(`${location.pathname}/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Accept: "application/json", "Content-Type": "application/json", ...headers },
      body: text,
      // This lets a save outlive the page, but browsers allow it only for small requests.
      keepalive: Boolean(text) && text.length < 15_000,
      signal: AbortSignal.timeout(30_000),
    });
    if (response.ok) return await response.json();
  } catch {
    throw Object.assign(new Error("The server cannot be reached."), { passing: true });
  }
  const { error } = await response.json().catch(() => ({}));
  const passing = response.status >= 500 || response.status === 429;
  throw Object.assign(new Error(error ?? `The server answered ${response.status}.`), { passing });
}

const answersIn = (section) =>
  Object.fromEntries(partsIn(section).map((part) => [part.dataset.part, answerOf(part)]));

function addTool(part, words, action) {
  if (!part.querySelector(".tools")) {
    part.querySelector(".verdict").insertAdjacentHTML("beforebegin", '<p class="tools screen"></p>');
  }
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: words });
  button.setAttribute("aria-describedby", part.getAttribute("aria-labelledby"));
  button.addEventListener("click", action);
  part.querySelector(".tools").append(button);
  return button;
}

function offerHint(part) {
  const hint = part.querySelector(".hint");
  if (!hint) return;
  const button = addTool(part, "Hint", () => {
    hint.hidden = !hint.hidden;
    button.setAttribute("aria-expanded", !hint.hidden);
  });
  button.setAttribute("aria-expanded", false);
}

/** Show the server's verdict, if it is on what the boxes hold now; otherwise show none. */
function present(part, shown) {
  const hint = part.querySelector(".hint");
  const wasHidden = hint?.hidden;
  const stands = shown && JSON.stringify(shown.answer) === JSON.stringify(answerOf(part));
  if (stands) {
    showVerdict(part, shown.style, " ", part.dataset.form === "choice" ? [] : shown.cells);
    part.querySelector(".verdict").innerHTML = shown.html;
  } else {
    showVerdict(part);
  }
  // A verdict has the hint in it where that helps, so here only the student opens one.
  if (hint) hint.hidden = wasHidden;
  return stands ? shown.style : "blank";
}

function presentAll(section, verdicts) {
  const styles = partsIn(section).map((part) => present(part, verdicts[part.dataset.part]));
  const words = { right: "right", partly: "nearly right", wrong: "not right", unchecked: "not checked", blank: "blank" };
  const said = Object.entries(words)
    .map(([style, word]) => [styles.filter((found) => found === style).length, word])
    .filter(([count]) => count);
  return `Of ${plural(styles.length, "part")}: ${said.map((pair) => pair.join(" ")).join(", ")}.`;
}

function clearOnInput(section) {
  section.addEventListener("input", (event) => {
    present(event.target.closest(".part"));
    section.querySelector(".summary")?.replaceChildren();
  });
}

/** A long formula scrolls sideways on a phone, so the keyboard must be able to reach it. */
function reachScrollers() {
  for (const block of document.querySelectorAll('.chain, .scroll, math[display="block"]')) {
    if (block.scrollWidth > block.clientWidth) block.setAttribute("tabindex", "0");
  }
}
window.addEventListener("resize", reachScrollers);
