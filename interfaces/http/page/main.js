// Starting the page, and joining its parts.

import { homeScreen } from "./browse/home.js";
import { wordScreen } from "./browse/word.js";
import { showEditBar, startEditBar } from "./edit/bar.js";
import { filesScreen, startDrops } from "./keep/files.js";
import { historyScreen } from "./keep/history.js";
import { reviewScreen } from "./keep/review.js";
import { startArrows } from "./parts/focus.js";
import { showHeader, startHeader } from "./shell/header.js";
import { follow } from "./shell/live.js";
import { startToasts } from "./shell/notices.js";
import { startPressGuards } from "./shell/presses.js";
import { refresh, startRouter } from "./shell/router.js";
import { onSessionChange, takeToken } from "./shell/session.js";
import { writeScreen } from "./write/screen.js";

function showSession() {
  showHeader();
  return showEditBar();
}

takeToken();
startPressGuards();
startArrows();
startToasts();
startHeader();
startEditBar();
startDrops();
onSessionChange(showSession);
startRouter({
  home: homeScreen,
  word: wordScreen,
  write: writeScreen,
  history: historyScreen,
  review: reviewScreen,
  files: filesScreen,
});
follow(() => Promise.all([refresh(), showEditBar()]));
