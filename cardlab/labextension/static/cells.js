// Keeps the cells of the notebook in view as cardlab.css expects them.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const STYLED_TAGS = ["predict", "diagram", "answer"];

export function notebookPanel(app) {
  const panel = app.shell.currentWidget;
  return panel?.hasClass("jp-NotebookPanel") ? panel : null;
}

export function hasTag(cell, tag) {
  return (cell.model.getMetadata("tags") ?? []).includes(tag);
}

export function watchCells(app) {
  let isDue = false;
  function update() {
    isDue = false;
    for (const cell of notebookPanel(app)?.content.widgets ?? []) {
      for (const tag of STYLED_TAGS) cell.toggleClass(`cardlab-${tag}`, hasTag(cell, tag));
      if (cell.outputArea) showTwinsOfDeadWidgets(cell);
    }
  }
  new MutationObserver(() => {
    if (!isDue) requestAnimationFrame(update);
    isDue = true;
  }).observe(document.body, { childList: true, subtree: true });
}

// A saved widget dies with its kernel. Its output also holds a still picture.
function showTwinsOfDeadWidgets(cell) {
  cell.outputArea.widgets.forEach((area, index) => {
    const output = cell.model.outputs.get(index);
    const isWidget = output && WIDGET_VIEW in output.data;
    if (isWidget && area.node.textContent.includes("Error displaying widget: model not")) {
      const { [WIDGET_VIEW]: _, ...data } = output.data;
      cell.model.outputs.set(index, { ...output.toJSON(), data });
    }
  });
}
