// Every test of the browser's engine, in one browser. ./dev test web builds for them and runs this.
import "./drawing_test.mjs";
import "./input_test.mjs";
import "./files_test.mjs";
import "./sound_test.mjs";
import "./games_test.mjs";
import "./sandbox_test.mjs";
