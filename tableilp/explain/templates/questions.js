"use strict";

// A click on an option in a picture opens that option's own graph.
document.addEventListener("click", ({ target }) => {
  const choice = target.closest("[data-option]");
  if (!choice) return;
  const panel = choice.closest(".result").querySelectorAll("details.option")[choice.dataset.option];
  panel.open = true;
  panel.querySelector("summary").focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
});
