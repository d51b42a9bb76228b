export { openCollection } from "./sqlite/open-collection";
