export {
  FILL_ROUND_COUNT,
  GRAPH_RECORD_HEADER_BYTES,
  GraphField,
  LAYER_SHIFT,
  LINK_GROUP_HEADER_BYTES,
  LINK_GROUP_SIZE,
  MIN_LAYER_NODE_COUNT,
} from "../assembly/hnsw/constants";
export {
  BUDGET_PER_GUARANTEED_PROBE,
  IvfCounter,
  IvfField,
  RESCORING_HEADER_BYTES,
  SECOND_LIST_RANK_SHIFT,
} from "../assembly/ivf/constants";
export {
  LshField,
  MIXING_ROUND_COUNT,
  READS_PER_CODE_COMPARISON,
  SIGNATURE_BITS,
  SIGNATURE_BYTES,
  UNARY_FEATURE_COUNT,
} from "../assembly/lsh/constants";
export { PRODUCT_GROUP_SIZE } from "../assembly/product/constants";
export {
  BIT_CODES,
  BLOCK_FOOTER_BYTES,
  BLOCK_POINT_COUNT,
  BLOCK_ROW_BYTES,
  BOX_DIMENSION,
  BOX_GROUP_BYTES,
  CHEBYSHEV_CODES,
  HASH_CODES,
  INT8_CODES,
  INT16_CODE_NORM,
  INT16_CODES,
  MANHATTAN_CODES,
  MAX_DIFFERENCE_CODE,
  MAX_INT8_POINT_CODE,
  MAX_LANE_NORM,
  MAX_RUN_LENGTH,
  MAX_SPAN_WORD_COUNT,
  MIN_GATHER_QUERY_COUNT,
  RECORD_HEADER_BYTES,
  ScanField,
} from "../assembly/scan/constants";
export { SCATTER_GROUP_SIZE } from "../assembly/scatter/constants";
export {
  ABSOLUTE_TOLERANCE,
  BIT_HAMMING,
  CANDIDATE_BUFFER_COUNT,
  CANDIDATE_BUFFER_HEADER_BYTES,
  CANDIDATE_BUFFER_QUERY,
  CANDIDATE_BUFFER_THRESHOLD,
  CANDIDATE_BYTES,
  CHEBYSHEV,
  COSINE,
  EUCLIDEAN,
  FLOAT16,
  FLOAT32,
  FLOAT64,
  HAMMING,
  INNER_PRODUCT,
  INT8,
  JACCARD,
  MANHATTAN,
  MAX_SCALED_VALUE,
  MAX_SORTED_CANDIDATES,
  NO_FORMULA,
  RELATIVE_TOLERANCE,
  SAFE_SQUARE_MAX,
  SAFE_SQUARE_MIN,
  UINT8,
} from "../assembly/shared/constants";
export {
  CUSTOM_METRIC_TOLERANCE,
  DUPLICATE_LEAF,
  KD_NODE_BYTES,
  LEAF,
  LEAF_CHUNK_ROW_COUNT,
  MAX_TREE_DEPTH,
  NODE_CENTERS,
  NODE_COUNT,
  NODE_HEADER_BYTES,
  NODE_MINIMA,
  NODE_RADII,
  NODE_RIGHT,
  NODE_START,
  NODE_TYPE,
  PADDING_ROW_COUNT,
  QUERY_SORT_SCRATCH_BYTES,
  TreeField,
} from "../assembly/tree/constants";
export { withScratch } from "./arena";
export { Block, enableSharedWrites, type SharedBlock } from "./block";
export { type DescriptorValues, encodeDescriptor, pushDescriptor } from "./descriptor";
export { getElementSize, getElementType, getElementView } from "./elements";
export { isComputedInKernel } from "./formulas";
export { type ColumnsKernels, columnsModule } from "./generated/columns";
export { type HnswKernels, hnswModule } from "./generated/hnsw";
export { type IvfKernels, ivfModule } from "./generated/ivf";
export { type LshKernels, lshModule } from "./generated/lsh";
export { type MeasureKernels, measureModule } from "./generated/measure";
export { pairwiseModule } from "./generated/pairwise";
export { type ProductKernels, productModule } from "./generated/product";
export { type ScanKernels, scanModule } from "./generated/scan";
export { type ScatterKernels, scatterModule } from "./generated/scatter";
export { type TreeKernels, treeModule } from "./generated/tree";
export { alignToCacheLine, type KernelHost, LinearMemory, MAX_MEMORY_BYTES } from "./linear-memory";
export { hasKernels, type KernelModule, requireKernels } from "./module";
