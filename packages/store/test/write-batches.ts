// Writes numbered batches to a collection file, and prints each number once it is acknowledged. A batch adds 50 records
// and replaces 50. After a failure it prints the error code, the record count and the batch that memory holds.
import { writeSync } from "node:fs";
import { openCollection } from "@knnkit/store/node";

const MAX_BATCH_COUNT = 2000;

await using collection = await openCollection(process.argv[2], { dimensions: 128 });
const getLastBatch = async () => (await collection.get(["shared-0"]))[0]?.metadata.batch ?? 0;
try {
  for (let batch = (await getLastBatch()) + 1; batch <= MAX_BATCH_COUNT; batch++) {
    const vector = new Float32Array(128).fill(batch);
    const createId = (i) => (i < 50 ? `shared-${i}` : `${batch}-${i}`);
    await collection.upsert(Array.from({ length: 100 }, (_, i) => ({ id: createId(i), vector, metadata: { batch } })));
    writeSync(1, `${batch}\n`);
  }
} catch (error) {
  writeSync(1, `${error.code} ${await collection.count()} ${await getLastBatch()}\n`);
}
