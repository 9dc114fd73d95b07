// A lesson is complete without scripts. This adds the readings of its charts.

import { followPointer } from "./pointer.js";

followPointer();
