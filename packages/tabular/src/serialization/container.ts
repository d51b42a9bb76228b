// A table model as bytes.
import { readContainer, type SavedBytes, writeContainer } from "@knnkit/core";
import type { TableModelState } from "../model-state";
import { migrateTableModelV1 } from "./v1/migrate";
import { deserializeTableModel } from "./v2/deserialize";
import { serializeTableModel } from "./v2/serialize";

/** Saves a model in the current format. */
export function writeTableModel(model: TableModelState): Uint8Array<ArrayBuffer> {
  return writeContainer("TableModel", serializeTableModel(model));
}

/** Loads a model from any format version. */
export function readTableModel(bytes: SavedBytes): TableModelState {
  return readContainer(bytes, {
    TableModel: (data, formatVersion) => deserializeTableModel(formatVersion === 1 ? migrateTableModelV1(data) : data),
  });
}
