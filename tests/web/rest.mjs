// All of the browser's tests but those of api_test.mjs, in one browser.
import "./drawing_test.mjs";
import "./input_test.mjs";
import "./files_test.mjs";
import "./sound_test.mjs";
import "./games_test.mjs";
import "./sandbox_test.mjs";
