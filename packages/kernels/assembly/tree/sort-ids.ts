// Sorts distinct ids in time linear in their count, by a bitset of two levels. A bit of the summary says that a word of
// the bitset is in use, so only the summary needs clearing.
//
//   scratch: | summary: a u64 for 4096 ids | bitset: a u64 for 64 ids |
import { idsAddress, loadDescriptor, rowCount } from "./layout";

/** Returns the scratch bytes that `convertRowsToSortedIds` needs for a tree of `treeRowCount` rows. */
export function getIdSortScratchBytes(treeRowCount: i32): usize {
  return 8 * ((treeRowCount >> 12) + (treeRowCount >> 6) + 2);
}

/** Replaces `count` distinct uint32 rows in `list` with their ids, ascending. */
export function convertRowsToSortedIds(descriptor: usize, block: usize, list: usize, count: i32, scratch: usize): void {
  loadDescriptor(descriptor, block);
  const summaryLength = (rowCount >> 12) + 1;
  const bitset = scratch + (summaryLength << 3);
  memory.fill(scratch, 0, summaryLength << 3);
  for (let i = 0; i < count; i++) {
    const id = load<u32>(idsAddress + (load<usize>(list + (i << 2)) << 2));
    const summaryAddress = scratch + ((id >> 12) << 3);
    const wordAddress = bitset + ((id >> 6) << 3);
    const summary = load<u64>(summaryAddress);
    // A shift of a u64 takes its count modulo 64.
    const inUseMask = -((summary >> (id >> 6)) & 1);
    store<u64>(wordAddress, (load<u64>(wordAddress) & inUseMask) | (u64(1) << id));
    store<u64>(summaryAddress, summary | (u64(1) << (id >> 6)));
  }
  for (let i = 0; i < summaryLength; i++) {
    for (let summary = load<u64>(scratch + (i << 3)); summary !== 0; summary &= summary - 1) {
      const wordIndex = (i << 6) + i32(ctz(summary));
      for (let word = load<u64>(bitset + (wordIndex << 3)); word !== 0; word &= word - 1, list += 4) {
        store<i32>(list, (wordIndex << 6) + i32(ctz(word)));
      }
    }
  }
}
