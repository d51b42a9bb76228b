// Validates everything in a saved graph that the kernels use as an address. Wrong codes can only lower the recall.
import { checkBoolean, checkNumber } from "@knnkit/core";
import { assertValidField } from "@knnkit/core/internal";
import { MANHATTAN } from "@knnkit/kernels";
import type { VectorStorage } from "../../storage/vector-storage";
import { areAllBelow } from "../row-indices";
import { PROJECTED_DIMENSIONS } from "./code-plan";
import { createGraphLayout, type GraphLayout, type GraphShape } from "./layout";

/** Returns the layout of the graph in a restored block. */
export function restoreGraphLayout(storage: VectorStorage, maxDegree: number, saved: GraphShape): GraphLayout {
  const { size: nodeCount, block, transform } = storage;
  const { projectedDimension } = saved;
  const scale = checkNumber("the scale of the codes", saved.scale, Number.MIN_VALUE);
  const uses4BitCodes = checkBoolean("uses4BitCodes", saved.uses4BitCodes);
  const isPacked = checkBoolean("isPacked", saved.isPacked);
  assertValidField(
    projectedDimension === 0 ||
      (PROJECTED_DIMENSIONS.includes(projectedDimension) && projectedDimension <= transform.cols),
    "the projected dimension",
  );
  assertValidField(
    Number(uses4BitCodes) + Number(isPacked) + Number(projectedDimension > 0 || transform.norm === MANHATTAN) <= 1,
    "the type of the codes",
  );
  const layout = createGraphLayout(storage, maxDegree, { scale, projectedDimension, uses4BitCodes, isPacked });
  assertValidField(nodeCount > 1 && layout.endOffset <= block.size, "the length of the graph");
  block.withReadAccess(({ u32 }, blockAddress) => {
    let start = (blockAddress + layout.neighborListsOffset) / 4;
    // The kernel clamps the ids in a packed graph as it reads them, which spares a pass over the whole block.
    for (const [layer, layerSize] of isPacked ? [] : layout.layerSizes.entries()) {
      const end = start + layerSize * maxDegree;
      assertValidField(areAllBelow(u32.subarray(start, end), layerSize), `a neighbor id in layer ${layer}`);
      start = end;
    }
    const nodeRows = u32.subarray((blockAddress + layout.nodeRowsOffset) / 4);
    const rowNodes = u32.subarray((blockAddress + layout.rowNodesOffset) / 4).subarray(0, nodeCount);
    assertValidField(
      rowNodes.every((node, row) => node < nodeCount && nodeRows[node] === row),
      "the order of the nodes",
    );
  });
  return layout;
}
