import { pushDescriptor, scanModule } from "@knnkit/kernels";
import type { QuantizerParameters } from "../../quantization/scalar";
import { countRowTasks, defineBuildTask, forEachTaskChunk, runBuildTasks } from "../../segments/build-tasks";
import type { VectorStorage } from "../../storage/vector-storage";
import { type CodeShape, encodeScanDescriptor, layOutCodes } from "./code-layout";

/** Encodes a range of rows. The inputs are the addresses of the descriptor and of each task's float64 error ratio. */
const encodeRowsTask = /* @__PURE__ */ defineBuildTask<{ descriptor: number; errorRatios: number }>(
  "scan-encode-rows",
  (context, { descriptor, errorRatios }, taskIndex) => {
    const { memory, base } = context;
    const kernels = memory.kernels(scanModule);
    const scratch = memory.allocate(kernels.getScratchBytes(descriptor, 4, 0));
    let errorRatio = 0;
    forEachTaskChunk(context, taskIndex, (vectors, type, firstRow, count) => {
      errorRatio = Math.max(errorRatio, kernels.encodeRows(descriptor, base, scratch, vectors, type, firstRow, count));
    });
    memory.f64[errorRatios / 8 + taskIndex] = errorRatio;
  },
);

/** Replaces the block from `storage.codesOffset` on with the codes of a full-dimension scan. */
export function buildCodes(storage: VectorStorage, quantizer: QuantizerParameters): CodeShape {
  const { spanWordCount } = quantizer;
  const shape = { codeType: quantizer.codeType, inputScale: quantizer.inputScale, spanWordCount, errorRatio: 0 };
  const layout = layOutCodes(storage, shape);
  storage.block.withWriteAccess(storage.codesOffset, layout.maxEndOffset, (memory, base) => {
    memory.f64.set(quantizer.center, (base + layout.centerOffset) / 8);
    const taskCount = countRowTasks(storage);
    const descriptor = pushDescriptor(memory, encodeScanDescriptor(layout));
    const errorRatios = memory.allocate(8 * taskCount);
    runBuildTasks({ storage, memory, base }, encodeRowsTask, { descriptor, errorRatios }, taskCount);
    shape.errorRatio = Math.max(0, ...memory.f64.subarray(errorRatios / 8, errorRatios / 8 + taskCount));
    return layout.maxEndOffset;
  });
  return shape;
}
