export { type ClusterOptions, createCluster, type Shard, type ShardConnection } from "./cluster";
export { connectCollection } from "./connect-collection";
export type { PostgresClient, PostgresPool, Queryable } from "./connection";
