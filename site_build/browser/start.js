// This module lists what runs on every page. A feature loads the rest of its code by `import()` when it is first
// wanted.

import "./core/early.js";
import "./core/double-taps.js";
import "./calculators/start.js";
import "./creatures/start.js";
import "./sheets/start.js";
import "./shell/material.js";
import "./shell/menu.js";
import "./shell/navigation.js";
import "./offline/start.js";
import "./pins/start.js";
import "./previews/start.js";
import "./printing/start.js";
import "./rolls/start.js";
import "./search/start.js";
import "./shell/stylesheets.js";
import "./calculators/switches.js";
import "./text/long-tables.js";
import "./shell/theme.js";
import "./shell/keys.js";
import "./shell/caveats.js";
