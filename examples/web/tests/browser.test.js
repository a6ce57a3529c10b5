// Every browser test, in one process so that the browser starts once. browser.js lists the settings.
import "./playground.js";
import "./result_page.js";
