// Runs in the browser when a panel's style sheet loads. `this` is that sheet.
const panel = this.closest(".cardlab-panel");
if (panel && !panel.dataset.isReady) {
  panel.dataset.isReady = "yes";

  // Keys are the panel's own: to the notebook, x would mean "cut the cell".
  panel.addEventListener("keydown", (event) => {
    const isSave = (event.ctrlKey || event.metaKey) && event.key === "s";
    if (!isSave) event.stopPropagation();
    if (event.key === "Escape") panel.closest(".jp-Cell")?.focus();

    // Leaving a box sends its text, which must reach the kernel before Enter does.
    if (event.key === "Enter" && event.target.matches("[type=text]")) {
      event.target.blur();
      event.target.focus();
    }
  });

  // In a form, choosing a row puts the caret in its box, and typing chooses the row.
  const radios = () => [...panel.querySelectorAll("[type=radio]")];
  const boxes = () => [...panel.querySelectorAll(".by-row input")];
  let isPassing = false; // Arrow keys only pass through the rows.
  panel.addEventListener("keydown", (e) => (isPassing = e.key.startsWith("Arrow")));
  panel.addEventListener("pointerdown", () => (isPassing = false));
  panel.addEventListener("click", (event) => {
    const box = boxes()[radios().indexOf(event.target)];
    if (box && event.isTrusted && !isPassing) {
      box.focus();
      box.select();
    }
  });
  panel.addEventListener("input", (event) => {
    const radio = radios()[boxes().indexOf(event.target)];
    if (radio && !radio.checked) radio.click();
  });
}
