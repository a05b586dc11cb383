"use strict";

(() => {
  const PAUSE = 500;
  const RETRY = 3000;
  const credentials = { Authorization: `Bearer ${encodeURIComponent(location.hash.slice(1))}` };
  const unsaved = new Set();
  let sheet;
  let timer;
  let writing = 0;
  let queue = Promise.resolve();

  function say(text, style = "") {
    const status = document.getElementById("status");
    if (status.textContent !== text) status.textContent = text;
    status.classList.toggle("wrong", style === "wrong");
  }

  const send = (path, body) => ask(path, { variant: sheet.variant, ...body }, credentials);

  /** One write at a time, so that an old answer never overtakes a new one. */
  function inTurn(action) {
    writing += 1;
    const done = queue.then(action).finally(() => (writing -= 1));
    queue = done.catch(() => {});
    return done;
  }

  /** Send only the parts that changed, so that a forgotten tab overwrites nothing else. */
  async function flush() {
    const parts = [...unsaved];
    if (!parts.length) return;
    unsaved.clear();
    const answers = {};
    for (const part of parts) (answers[part.dataset.exercise] ??= {})[part.dataset.part] = answerOf(part);
    try {
      await send("answers", { answers });
      if (!unsaved.size) say("Saved.");
    } catch (error) {
      parts.forEach((part) => unsaved.add(part));
      say(`Not saved. ${error.message}${error.passing ? " Keep this page open; it will try again." : ""}`, "wrong");
      if (error.passing) saveIn(RETRY);
      throw error;
    }
  }

  const save = () => inTurn(flush).catch(() => {});

  function saveIn(delay) {
    timer ??= setTimeout(() => {
      timer = undefined;
      save();
    }, delay);
  }

  function offerCheck(section) {
    const { exercise } = section.dataset;
    const [button, left, summary] = [".check", ".left", ".summary"].map((name) => section.querySelector(name));
    let used = sheet.used[exercise] ?? 0;
    let checking = false;
    const spent = () => sheet.limit !== null && used >= sheet.limit;
    function showLeft() {
      if (sheet.limit !== null) left.textContent = `${plural(Math.max(sheet.limit - used, 0), "check")} left`;
      button.setAttribute("aria-disabled", spent());
    }
    button.addEventListener("click", async () => {
      if (checking || spent()) return;
      checking = true;
      try {
        const result = await inTurn(async () => {
          await flush();
          return send("check", { exercise, answers: answersIn(section) });
        });
        used = result.used;
        summary.textContent = presentAll(section, result.verdicts);
      } catch (error) {
        summary.textContent = error.message;
      }
      // The second click of a double click must not cost another check.
      setTimeout(() => (checking = false), PAUSE);
      showLeft();
    });
    presentAll(section, sheet.verdicts[exercise] ?? {});
    clearOnInput(section);
    showLeft();
  }

  function offerHandIn() {
    const dialog = document.querySelector("dialog");
    document.getElementById("hand-in").addEventListener("click", () => {
      const typed = partsIn(document).flatMap(typedIn);
      const blank = typed.filter((text) => !text).length;
      document.getElementById("blanks").textContent = `Blank boxes: ${blank} of ${typed.length}.`;
      dialog.returnValue = "";
      dialog.showModal();
    });
    dialog.addEventListener("close", async () => {
      if (dialog.returnValue !== "yes") return;
      try {
        await inTurn(async () => {
          await flush();
          await send("hand-in", {});
        });
      } catch (error) {
        return say(`Not handed in. ${error.message}`, "wrong");
      }
      await load();
      document.querySelector("h1").focus();
    });
  }

  async function load() {
    try {
      sheet = await ask("sheet", undefined, credentials);
    } catch (error) {
      return say(error.message);
    }
    const fetched = new DOMParser().parseFromString(sheet.html, "text/html");
    document.title = fetched.title;
    document.querySelector("main").replaceWith(fetched.querySelector("main"));
    document.querySelector("h1").tabIndex = -1;
    for (const part of partsIn(document)) {
      fillIn(part, sheet.answers[part.dataset.exercise]?.[part.dataset.part] ?? "");
      for (const box of sheet.open ? [] : boxesOf(part)) box[box.type === "radio" ? "disabled" : "readOnly"] = true;
      offerHint(part);
      part.addEventListener("input", () => {
        unsaved.add(part);
        if (!document.querySelector("#status.wrong")) say("Saving…");
        saveIn(PAUSE);
      });
    }
    document.querySelectorAll("section:has(.check)").forEach(offerCheck);
    if (sheet.open) offerHandIn();
    reachScrollers();
  }

  document.addEventListener("visibilitychange", save);
  window.addEventListener("beforeunload", (event) => {
    if (!unsaved.size && !writing) return;
    save();
    event.preventDefault();
  });
  // Another link pasted into this tab differs only after the #, which loads nothing by itself.
  window.addEventListener("hashchange", () => save().then(() => location.reload()));
  load();
})();
