// The constants of the product kernels that TypeScript also uses. This file is compiled as both languages.

/** The number of rows that are interleaved in a packed operand of `addProduct`, and the side of its tile. */
export const PRODUCT_GROUP_SIZE = 4;
