// One process runs every scenario, so that Chromium starts only once.

import "./screens/board.js";
import "./screens/play.js";
import "./screens/analyse.js";
import "./screens/review.js";
import "./screens/cheversi.js";
import "./screens/games.js";
import "./screens/learn.js";
import "./screens/server.js";
import "./screens/site.js";
