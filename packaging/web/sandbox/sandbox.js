// The sandbox: edits the examples, and runs them in a frame that holds the Lua bundle's page.
import { Editor } from "./editor.js";
import { decode, encode } from "./links.js";

const MOST_LOG_LINES = 500;
const DRAFTS = "natiny sandbox 1";
const PLACE = /([\w./-]+\.(?:lua|nsl)):(\d+)/;

const element = (id) => document.getElementById(id);
const say = (text) => {
    element("status").textContent = text;
};

async function download(path) {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`${path}: the server answered ${response.status}`);
    return response.text();
}

const paths = (await download("examples.txt")).trim().split("\n");
const examples = paths.flatMap((path) => /^examples\/([^/]+)\/main\.lua$/.exec(path)?.[1] ?? []);

/** `edits` maps the path of each changed file to its text. A shared project is kept only in its link. */
let project = { example: "hello", edits: {}, isShared: false };
let shownPath = "";

// ---- Drafts, which the browser may refuse to keep

function readDraft(example) {
    try {
        return JSON.parse(localStorage.getItem(`${DRAFTS} ${example}`)) ?? {};
    } catch {
        return {};
    }
}

async function keepDraft() {
    try {
        if (project.isShared) await updateLink();
        else localStorage.setItem(`${DRAFTS} ${project.example}`, JSON.stringify(project.edits));
    } catch {
        say("The browser does not keep your changes; use Share.");
    }
}

const editor = new Editor(element("editor"), (text) => {
    project.edits[shownPath] = text;
    keepDraft();
});

// ---- Files

const folder = () => `examples/${project.example}/`;

function sources() {
    const own = paths.filter((path) => path.startsWith(folder()));
    return [...new Set([...own, ...Object.keys(project.edits)])].filter((path) =>
        /\.(lua|nsl)$/.test(path),
    );
}

async function showFile(path) {
    element("file").value = path;
    const text = project.edits[path] ?? (await download(path));
    if (element("file").value !== path) return; // Another was chosen meanwhile.
    shownPath = path;
    editor.show(path, text);
}

function openProject(opened) {
    project = opened;
    element("example").value = project.example;
    element("file").replaceChildren(
        ...sources().map((path) => new Option(path.replace(folder(), ""), path)),
    );
    return showFile(`${folder()}main.lua`);
}

// ---- Running

/** Returns what brings up the place that a message names, if that is in this project. */
function findPlace(name, line) {
    const path = sources().find((source) => source === name || source === folder() + name);
    return (
        path &&
        (async () => {
            if (path !== shownPath) await showFile(path);
            editor.pointAt(Number(line));
        })
    );
}

function print(text, isError) {
    const log = element("log");
    const row = Object.assign(document.createElement("div"), { className: isError ? "error" : "" });
    const match = PLACE.exec(text);
    const visit = match && findPlace(match[1], match[2]);
    if (visit) {
        const link = Object.assign(document.createElement("a"), {
            href: "#",
            textContent: match[0],
        });
        link.onclick = (event) => {
            event.preventDefault();
            visit();
        };
        row.append(text.slice(0, match.index), link, text.slice(match.index + match[0].length));
    } else {
        row.append(text);
    }
    if (visit && text.startsWith("natiny: ")) visit();
    log.append(row);
    if (log.childElementCount > MOST_LOG_LINES) log.firstChild.remove();
    log.scrollTop = log.scrollHeight;
}

function run() {
    const encoder = new TextEncoder();
    const frame = Object.assign(document.createElement("iframe"), {
        src: `natiny.html${location.search}`,
        title: "The game",
    });
    frame.natinyGame = {
        arguments: [`${folder()}main.lua`],
        files: Object.fromEntries(
            [...paths, ...sources()].map((path) => [
                path,
                path in project.edits ? encoder.encode(project.edits[path]) : null,
            ]),
        ),
        forgetful: true,
        layout: "scaled",
        onPrint: print,
    };
    element("log").replaceChildren();
    element("stage").replaceChildren(frame);
    say("");
    return frame;
}

// ---- Links

async function updateLink() {
    history.replaceState(
        null,
        "",
        await encode({ example: project.example, edits: project.edits }),
    );
}

async function share() {
    project.isShared = true;
    await updateLink();
    try {
        await navigator.clipboard.writeText(location.href);
        say("The link is on the clipboard.");
    } catch {
        say("The link is in the address bar.");
    }
}

/** Changed code waits for Run: it may be a stranger's, or the endless loop that hung the page. */
async function openExample(example) {
    history.replaceState(null, "", location.pathname + location.search);
    element("stage").replaceChildren();
    await openProject({ example, edits: readDraft(example), isShared: false });
    if (Object.keys(project.edits).length === 0) run();
    else say("These are your earlier changes. Press Run.");
}

async function openLink() {
    try {
        const shared = await decode(location.hash);
        if (!examples.includes(shared.example)) throw new Error("its example is unknown");
        element("stage").replaceChildren();
        await openProject({ ...shared, isShared: true });
        say("This code came with the link. Press Run.");
    } catch (failure) {
        await openExample("hello");
        say(`The link cannot be opened: ${failure.message}`);
    }
}

// ---- Controls

element("example").append(...examples.map((name) => new Option(name)));
element("example").onchange = (event) => openExample(event.target.value);
element("file").onchange = (event) => showFile(event.target.value);
element("run").onclick = () => run().focus();
element("stop").onclick = () => element("stage").replaceChildren();
element("share").onclick = share;
element("reset").onclick = async () => {
    if (Object.keys(project.edits).length > 0 && !confirm("Throw away your changes?")) return;
    project.edits = {};
    await keepDraft();
    await openExample(project.example);
};
addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
});
addEventListener("hashchange", openLink);
addEventListener("unhandledrejection", (event) => say(event.reason.message));

await (location.hash ? openLink() : openExample("hello"));
