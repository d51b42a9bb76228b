// The constants of the scatter kernel that TypeScript also uses. This file is compiled as both languages.

/** The number of columns that are interleaved in the packed input of `addScatter`. */
export const SCATTER_GROUP_SIZE = 8;
