"use strict";

(() => {
  const [login, launch, back, registered] = ["login", "launch", "return", "registered"].map((id) =>
    document.getElementById(id),
  );
  if (login) {
    try {
      sessionStorage.setItem(login.dataset.state, login.dataset.proof);
      location.replace(login.dataset.onward);
    } catch {
      login.hidden = false;
    }
  }
  if (launch) {
    try {
      launch.proof.value = sessionStorage.getItem(launch.state.value) ?? "";
      sessionStorage.removeItem(launch.state.value);
    } finally {
      launch.submit();
    }
  }
  back?.submit();
  if (registered) (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
})();
