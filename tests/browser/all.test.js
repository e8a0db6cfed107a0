// One process runs every scenario, so that Chromium starts only once.

import "./screens/board.js";
import "./screens/play.js";
import "./screens/rating.js";
import "./screens/correspondence.js";
import "./screens/analyse.js";
import "./screens/comments.js";
import "./screens/editor.js";
import "./screens/designer.js";
import "./screens/review.js";
import "./screens/explorer.js";
import "./screens/openings.js";
import "./screens/puzzles.js";
import "./screens/cheversi.js";
import "./screens/games.js";
import "./screens/learn.js";
import "./screens/layout.js";
import "./screens/tabs.js";
import "./screens/unsaved.js";
import "./screens/migration.js";
import "./screens/chaos.js";
import "./screens/server.js";
import "./screens/site.js";
