// Runs in the browser when a panel's style sheet loads. `this` is that sheet.
const panel = this.closest(".cardlab-panel");
if (panel && !panel.dataset.isReady) {
  panel.dataset.isReady = "yes";

  // Keys are the panel's own, wherever it was clicked: to the notebook, x means "cut".
  panel.tabIndex = -1;
  panel.addEventListener("keydown", (event) => event.stopPropagation());

  // A text box keeps its keys to itself, so these are caught on their way down to it.
  panel.addEventListener("keydown", (event) => {
    const cell = panel.closest(".jp-Cell");
    if (event.key === "Escape") cell?.focus();
    if (cell && (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
      event.preventDefault();
      cell.dispatchEvent(new KeyboardEvent("keydown", event));
    }
    if (event.key === "Enter" && event.target.matches("[type=text]")) enter(event.target);
  }, true);

  // Leaving a box sends its text, so the kernel has that before the button is clicked.
  function enter(box) {
    box.blur();
    box.focus();
    chooseRowOf(box);
    panel.querySelector("button.on-enter")?.click();
  }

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
  panel.addEventListener("input", (event) => chooseRowOf(event.target));

  function chooseRowOf(box) {
    const radio = radios()[boxes().indexOf(box)];
    if (radio && !radio.checked) radio.click();
  }
}
