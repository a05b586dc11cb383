"use strict";

// Browsers that block a frame's cookies still allow one of these: Safari and Firefox give the frame
// session storage of its own, and Chrome allows a cookie that is partitioned.
const cookieFor = (seconds) => `; Max-Age=${seconds}; Path=/lti; Secure; SameSite=None; Partitioned`;

function keep(state, proof) {
  try {
    sessionStorage.setItem(state, proof);
  } catch {
    document.cookie = `${state}=${proof}${cookieFor(600)}`;
  }
}

function kept(state) {
  try {
    return sessionStorage.getItem(state) ?? "";
  } catch {
    const pairs = document.cookie.split("; ").map((pair) => pair.split("="));
    return pairs.find(([name]) => name === state)?.[1] ?? "";
  }
}

const [login, launch, back, registered] = ["login", "launch", "return", "registered"].map((id) =>
  document.getElementById(id),
);
if (login) {
  const { state, proof, onward } = login.dataset;
  login.hidden = false;
  keep(state, proof);
  if (kept(state) === proof) {
    login.hidden = true;
    location.replace(onward);
  }
}
if (launch) {
  launch.proof.value = kept(launch.state.value);
  launch.submit();
}
back?.submit();
if (registered) (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
