import * as knnkit from "knnkit";
import jobs from "./jobs.cjs";

jobs.knnkit(knnkit).then((hasPassed) => console.log(hasPassed ? "passed" : "failed"));
