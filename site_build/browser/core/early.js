// This script runs before the page's body has arrived, so that Python loads while the theme does.

import { start } from "./engine.js";
import { markBook } from "./page.js";

markBook(document);
const packs = document.currentScript?.dataset.packs;
if (packs) start(packs.split(" "));
