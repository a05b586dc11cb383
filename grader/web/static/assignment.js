// A served assignment. Everything shown is worked out from the server's last state and the changes
// that are waiting, so the page cannot go on saying what has stopped being true.

const SAVE_PAUSE = 500;
const RETRY_PAUSE = 3000;
const POLL_PAUSE = 30_000;

const keeper = new ServerKeeper(ownToken, typed, heard);
const judge = { check };
let sections = [];
// "" until Hand in is pressed; then "sending", "unknown" if no answer came, or why it was refused.
let handIn = "";
let timer = null;
let dueTimer = null;

const untilDue = () => (keeper.state?.due ?? Infinity) - keeper.now();
const allAnswers = () => sections.map((section) => section.answers());
const allParts = () => sections.flatMap((section) => section.parts);
const isKept = ({ exercise, name }) => keeper.recordOf({ exercise, part: name, at: 0 }).kept;

/** Catch up with the server after `delay`, unless that is already to happen sooner. */
function syncIn(delay) {
  if (timer && timer.at <= performance.now() + delay) return;
  clearTimeout(timer?.id);
  timer = { at: performance.now() + delay, id: setTimeout(sync, delay) };
}

let syncWaits = false;
async function sync() {
  clearTimeout(timer?.id);
  timer = null;
  if (syncWaits) return;
  syncWaits = true;
  await keeper.inTurn(async () => {
    syncWaits = false;
    try {
      await keeper.catchUp();
      if (handIn === "unknown") handIn = "pressAgain";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A conflict has already brought the new state, which says all that there is to say.
      keeper.failure = error.status === 409 ? null : error;
      if (!error.status || error.status >= 500 || [409, 429].includes(error.status)) syncIn(RETRY_PAUSE);
    }
  });
  showStatus();
}

function typed() {
  syncIn(untilDue() < 10 * SAVE_PAUSE ? 0 : SAVE_PAUSE);
  showStatus();
}

function heard(before) {
  const { state } = keeper;
  if (state.html) build(state, before);
  if (!state.open) handIn = "";
  judge.limited = state.limit !== null;
  for (const section of sections) {
    section.verdicts = state.verdicts[section.id] ?? {};
    section.refill();
    const count = Math.max(state.limit - (state.used[section.id] ?? 0), 0);
    if (judge.limited) setText(section.root.querySelector(".left"), say("checksLeft", { count }));
    section.button?.setAttribute("aria-disabled", judge.limited && !count);
  }
  clearTimeout(dueTimer);
  // A timer cannot be set for more than 24 days, and the next state will set it again.
  if (untilDue() >= 0 && untilDue() < 2 ** 30) dueTimer = setTimeout(wake, untilDue() + 50);
  if (state.open && untilDue() < 0) syncIn(SAVE_PAUSE);
  showStatus();
}

/** Put a new edition of the page in place, with the cursor where it was. */
function build(state, before) {
  const { name, selectionStart } = document.activeElement;
  showPage(state.html);
  sections = sectionRoots().map((root) => new Section(root, keeper, judge));
  const heading = Object.assign(document.querySelector("h1"), { tabIndex: -1 });
  // New data that come with a further attempt were the student's own wish, perhaps on another device.
  const isSameAttempt = before?.open && before.attempt === state.attempt;
  const redrawn = sections.filter(({ id }) => isSameAttempt && before.places[id] !== state.places[id]);
  const names = redrawn.map(({ root }) => root.querySelector("h2 span").textContent).join(", ");
  const notices = names ? [element("p", { className: "notice" }, say("newData", { names }))] : [];
  heading.closest("header").after(...notices, element("div", { id: "late", className: "notice", hidden: true }));
  if (state.open) {
    offerHandIn();
    // A change to a part that is no longer asked could never be saved, and would stop Hand in.
    const isAsked = (edit) => sections.some((own) => own.id === edit.exercise && own.part(edit.part)?.boxes[edit.at]);
    for (const edit of keeper.waiting()) if (!isAsked(edit)) storage.set(keeper.keyOf(edit), null);
  }
  for (const part of allParts().filter(isKept)) part.tools.before(byId("kept").content.cloneNode(true));
  if (byId("again")) offerAttempt(state.variant);
  reachScrollers();
  const [input] = name ? document.getElementsByName(name) : [];
  if (before) (state.open && input ? input : heading).focus();
  if (typeof selectionStart === "number") input?.setSelectionRange(selectionStart, selectionStart);
}

function savingStatus() {
  const waiting = keeper.waiting();
  const refused = waiting.find((edit) => edit.refused);
  if (waiting.some((edit) => !edit.refused)) {
    if (!keeper.failure) return [say("saving"), false];
    return [`${say("notSaved", { cause: keeper.failure.message })} ${say(storage.lasts() ? "keptHere" : "keepOpen")}`, true];
  }
  if (refused) return [say("refused", { label: refused.label, cause: refused.refused }), true];
  if (keeper.failure?.status === 403) return [keeper.failure.message, true];
  return [Object.keys(keeper.state.boxes).length ? say("saved") : "", false];
}

/** The sentence beside Hand in, and whether it is a warning. */
function status() {
  if (!keeper.state) return [keeper.failure?.message ?? "", true];
  if (handIn === "sending") return [say("handingIn"), false];
  if (handIn === "unknown") return [say("handInUnknown"), true];
  if (untilDue() < 0) return [say("pastDue"), true];
  const [text, warns] = savingStatus();
  return handIn ? [`${say("notHandedIn")} ${warns ? text : say(handIn)}`, true] : [text, warns];
}

function showStatus() {
  const [text, warns] = status();
  setText(byId("status"), text);
  byId("status")?.classList.toggle("wrong", warns);
  if (!keeper.state) return;
  const closed = !keeper.state.open || untilDue() < 0;
  const locked = closed || handIn === "sending" || handIn === "unknown";
  for (const part of allParts()) part.lock(locked || Boolean(isKept(part)));
  if (byId("hand-in")) byId("hand-in").disabled = locked;
  const late = keeper.state.open ? [] : keeper.waiting();
  const entries = late.map(({ label, value }) => element("li", {}, `${label}: ${textsOf(value).join(", ") || say("emptied")}`));
  byId("late").replaceChildren(...(late.length ? [say("tooLate"), element("ul", {}, ...entries)] : []));
  byId("late").hidden = !late.length;
}

async function check(section) {
  try {
    return await keeper.inTurn(async () => {
      // Changes normally go with the check. Only a great many need requests of their own.
      while (keeper.sendable().length < keeper.waiting().filter((edit) => !edit.refused).length && keeper.state.open) {
        await keeper.post("answers");
      }
      const state = await keeper.post("check", { exercise: section.id });
      return state.verdicts[section.id] ?? {};
    });
  } catch (error) {
    // If only the reply was lost, the verdicts come with the next state.
    syncIn(0);
    throw error;
  }
}

/** Hand in the answers that were `shown` when the student asked to, and no others. */
async function handInShown(shown) {
  handIn = "sending";
  showStatus();
  handIn = await keeper.inTurn(async () => {
    let asked = false;
    try {
      await keeper.catchUp();
      if (!keeper.state.open) return "";
      if (keeper.waiting().length) return "pressAgain";
      if (!same(shown, allAnswers())) return "changedElsewhere";
      asked = true;
      await keeper.post("hand-in", { seen: keeper.state.stamp });
      return keeper.state.open ? "changedElsewhere" : "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      syncIn(RETRY_PAUSE);
      if (!keeper.state.open) return "";
      keeper.failure = error.status === 409 ? null : error;
      return asked && (!error.status || error.status >= 500) ? "unknown" : "pressAgain";
    }
  });
  showStatus();
}

function offerHandIn() {
  const dialog = document.querySelector("dialog");
  byId("hand-in").onclick = () => {
    const shown = allAnswers();
    setText(byId("blanks"), blanksIn(sections));
    byId("keep-working").onclick = () => dialog.close();
    byId("confirm").onclick = () => {
      dialog.close();
      handInShown(shown);
    };
    dialog.showModal();
  };
}

/** The request names the attempt that was shown, so pressing twice starts only one more. */
function offerAttempt(variant) {
  const dialog = document.querySelector("dialog");
  byId("again").onclick = () => dialog.showModal();
  byId("not-now").onclick = () => dialog.close();
  byId("confirm").onclick = async () => {
    dialog.close();
    try {
      await keeper.inTurn(() => ask("attempt", { variant }, ownToken));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText(byId("again-status"), error.message);
    }
    sync();
  };
}

function wake() {
  if (keeper.state) showStatus();
  sync();
}

whenBack((event) => {
  if (event.type !== "storage") return wake();
  // Another tab has typed, or has sent what it typed. It sends its own changes.
  if (keeper.state && event.key?.startsWith("byhand waiting")) syncIn(event.newValue ? RETRY_PAUSE : 0);
  if (!keeper.state || !event.newValue) return;
  for (const section of sections) section.refill();
  showStatus();
});
setInterval(() => sections.length && !document.hidden && sync(), POLL_PAUSE);
window.addEventListener("beforeunload", (event) => {
  if (!keeper.state?.open || !keeper.waiting().length) return;
  sync();
  event.preventDefault();
});
sync();
