// Validates saved lists, so that no search can read outside them or list a row twice. Wrong codes can only lower the recall.
import { checkInteger, checkNumber } from "@knnkit/core";
import { assertValidField } from "@knnkit/core/internal";
import { BLOCK_POINT_COUNT, EUCLIDEAN } from "@knnkit/kernels";
import { listCodeTypes } from "../../quantization/scalar";
import type { VectorStorage } from "../../storage/vector-storage";
import { MAX_PROJECTED_DIMENSION } from "./code-plan";
import { createListLayout, type ListLayout, type ListShape, MAX_LIST_COUNT } from "./layout";
import { validatePositions, viewPositionTables } from "./positions";

function checkBlockMultiple(name: string, value: number, min: number, max: number): number {
  assertValidField(checkInteger(name, value, min, max) % BLOCK_POINT_COUNT === 0, name);
  return value;
}

/** Returns the layout of the lists in a restored block. */
export function restoreListLayout(storage: VectorStorage, saved: ListShape): ListLayout {
  const { block, size: rowCount, transform } = storage;
  assertValidField(listCodeTypes(EUCLIDEAN, transform.cols).includes(saved.codeType), "codeType");
  const layout = createListLayout(storage, {
    codeType: saved.codeType,
    projectedDimension: checkBlockMultiple("projectedDimension", saved.projectedDimension, 0, MAX_PROJECTED_DIMENSION),
    inputScale: checkNumber("inputScale", saved.inputScale, Number.MIN_VALUE),
    quantizationStep: checkNumber("quantizationStep", saved.quantizationStep, 0),
    listCount: checkBlockMultiple("listCount", saved.listCount, BLOCK_POINT_COUNT, MAX_LIST_COUNT),
    positionCount: checkBlockMultiple("positionCount", saved.positionCount, rowCount, block.size),
  });
  assertValidField(layout.endOffset <= block.size, "the length of the lists");
  block.withReadAccess((memory, blockAddress) =>
    validatePositions(viewPositionTables(memory, blockAddress, layout), rowCount),
  );
  return layout;
}
