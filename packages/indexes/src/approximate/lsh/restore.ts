// Validates saved tables, so that no search can read outside them. Wrong floats can only lower the recall.
import { checkInteger } from "@knnkit/core";
import { assertValidField } from "@knnkit/core/internal";
import type { VectorStorage } from "../../storage/vector-storage";
import { areAllBelow } from "../row-indices";
import {
  AXIS_GROUP_SIZE,
  createTableLayout,
  MAX_AXIS_COUNT,
  MAX_TABLE_COUNT,
  type TableLayout,
  type TableShape,
} from "./layout";

function isAscending(values: Uint32Array): boolean {
  for (let i = 1; i < values.length; i++) if (values[i] < values[i - 1]) return false;
  return true;
}

/** Returns the layout of the tables in a restored block. */
export function restoreTableLayout(storage: VectorStorage, saved: TableShape): TableLayout {
  const { block, size: rowCount } = storage;
  const { tableCount, axisCount, scale, unaryStepSize, sphereRadius } = saved;
  checkInteger("the number of tables", tableCount, 1, MAX_TABLE_COUNT);
  checkInteger("the number of axes", axisCount, AXIS_GROUP_SIZE, MAX_AXIS_COUNT);
  assertValidField(axisCount % AXIS_GROUP_SIZE === 0, "the number of axes");
  assertValidField([scale, unaryStepSize, sphereRadius].every(Number.isFinite), "the scale of the hashes");
  const layout = createTableLayout(storage, { tableCount, axisCount, scale, unaryStepSize, sphereRadius });
  assertValidField(layout.endOffset <= block.size, "the length of the hash tables");
  block.withReadAccess(({ u32 }, blockAddress) => {
    const { bucketCount } = layout;
    for (let table = 0; table < tableCount; table++) {
      const firstIndex = (blockAddress + layout.bucketStartsOffset) / 4 + table * (bucketCount + 1);
      const starts = u32.subarray(firstIndex, firstIndex + bucketCount + 1);
      assertValidField(
        starts[0] === 0 && starts[bucketCount] === rowCount && isAscending(starts),
        "the start of a bucket",
      );
    }
    const bucketRows = u32.subarray((blockAddress + layout.bucketRowsOffset) / 4).subarray(0, tableCount * rowCount);
    assertValidField(areAllBelow(bucketRows, rowCount), "a row in a bucket");
  });
  return layout;
}
