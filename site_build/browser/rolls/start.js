// This module defines the elements for dice in the text, and for tables that are keyed by a roll.

import { define } from "../core/page.js";
import { RollElement } from "./roll.js";
import { RollTableElement } from "./roll-table.js";

define("ts-roll", RollElement);
define("ts-roll-table", RollTableElement);
