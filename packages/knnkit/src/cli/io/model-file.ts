import { LoadError } from "@knnkit/core";
import { loadFile } from "@knnkit/core/node";
import { readTableModel, type TableModelState } from "@knnkit/tabular/internal";
import { withInputPath } from "./input-error";

/** Loads the file that `train --out` or `TableModel.toBytes` wrote. */
export function loadModelFile(path: string): Promise<TableModelState> {
  return withInputPath(path, async () => {
    try {
      return readTableModel(await loadFile(path));
    } catch (cause) {
      if (!(cause instanceof LoadError && ["foreign", "other-kind"].includes(cause.fault))) throw cause;
      throw new LoadError(cause.fault, "the file is not a model from `knnkit train --out`", { cause });
    }
  });
}
