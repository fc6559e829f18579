// The page's only script. It imports the others itself, so that it can say so if one of them does not arrive.

import("./page.js").catch((why) => {
  document.getElementById("progress")?.remove();
  document.getElementById("status")?.replaceChildren(`Shiftboss could not be loaded. Reload the page to try again.\n\n${why}`);
});
