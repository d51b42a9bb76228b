// Connects the controllers to each other and to the page.
import { DataController, type DatasetView } from "./data-controller";
import { PlotController } from "./plot-controller";
import { bindPlotInput } from "./plot-input";
import { applyUrlSettings, writeUrlSettings } from "./url-settings";
import { getElement } from "./view/dom";

let currentView: DatasetView;
const plotController = new PlotController();
const dataController = new DataController((scene, view) => {
  currentView = view;
  plotController.showScene(scene);
  writeUrlSettings(view);
});

bindPlotInput(plotController);
getElement("model-panel").addEventListener("input", () => plotController.scheduleRedraw());
// Not on "input": browsers limit the rate of `history.replaceState`, which a drag of the slider would exceed.
getElement("model-panel").addEventListener("change", () => writeUrlSettings(currentView));
window.addEventListener("resize", () => plotController.scheduleRedraw());

const fileInput = getElement<HTMLInputElement>("file");
fileInput.addEventListener("change", () => {
  if (fileInput.files?.[0]) dataController.openFile(fileInput.files[0]);
  // Otherwise, choosing the same file again after correcting it would fire no event.
  fileInput.value = "";
});
for (const type of ["dragover", "dragleave", "drop"] as const) {
  window.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("drop-target", type === "dragover");
    if (type === "drop" && event.dataTransfer?.files[0]) dataController.openFile(event.dataTransfer.files[0]);
  });
}

applyUrlSettings(dataController);
