// A small code editor: a text area over a coloured copy of its text.

const INDENT = "    ";
const STRING = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/.source;

function grammar(comment, string, keywords) {
    return new RegExp(
        [
            `(?<comment>${comment.source})`,
            `(?<string>${string})`,
            `(?<number>\\b\\d[\\w.]*)`,
            `(?<keyword>\\b(?:${keywords.replaceAll(" ", "|")})\\b)`,
            `(?<call>\\b\\w+(?=\\())`,
        ].join("|"),
        "g",
    );
}

const LUA = grammar(
    /--\[=*\[[\s\S]*?\]=*\]|--.*/,
    `${STRING}|\\[=*\\[[\\s\\S]*?\\]=*\\]`,
    "and break do else elseif end false for function goto if in local nil not or repeat return " +
        "then true until while",
);
const NSL = grammar(
    /\/\*[\s\S]*?\*\/|\/\/.*/,
    STRING,
    "attribute uniform varying const struct void bool u?int float [biu]?vec[234] mat[234] " +
        "sampler2D samplerCube if else for while do break continue return discard true false",
);

/** Returns an element for each line. */
function colour(text, tokens) {
    const lines = [document.createElement("div")];
    const add = (piece, className) =>
        piece.split("\n").forEach((textContent, index) => {
            if (index > 0) lines.push(document.createElement("div"));
            lines
                .at(-1)
                .append(
                    className
                        ? Object.assign(document.createElement("span"), { className, textContent })
                        : textContent,
                );
        });
    let end = 0;
    for (const match of text.matchAll(tokens)) {
        add(text.slice(end, match.index));
        add(
            match[0],
            Object.keys(match.groups).find((kind) => match.groups[kind]),
        );
        end = match.index + match[0].length;
    }
    add(text.slice(end));
    return lines;
}

export class Editor {
    tokens = LUA;
    letsTabLeave = false;

    /** `onChange` gets the text after each of the user's edits. */
    constructor(element, onChange) {
        this.area = element.querySelector("textarea");
        this.copy = element.querySelector("pre");
        this.area.addEventListener("keydown", (event) => this.onKey(event));
        this.area.addEventListener("scroll", () => this.follow());
        this.area.addEventListener("input", () => {
            this.paint();
            onChange(this.area.value);
        });
    }

    show(name, text) {
        this.tokens = name.endsWith(".nsl") ? NSL : LUA;
        this.area.value = text;
        this.area.scrollTo(0, 0);
        this.paint();
    }

    paint() {
        const lines = document.createDocumentFragment();
        for (const line of colour(this.area.value, this.tokens)) lines.append(line);
        this.copy.replaceChildren(lines);
        this.follow();
    }

    follow() {
        this.copy.style.translate = `${-this.area.scrollLeft}px ${-this.area.scrollTop}px`;
    }

    /** Marks a line, counting from 1, and brings it and the caret into view. */
    pointAt(number) {
        this.paint();
        const line = this.copy.children[number - 1] ?? this.copy.lastChild;
        line.className = "faulty";
        const start = this.area.value
            .split("\n", number - 1)
            .reduce((sum, text) => sum + text.length + 1, 0);
        this.area.setSelectionRange(start, start);
        this.area.scrollTo(0, line.offsetTop - this.area.clientHeight / 3);
    }

    onKey(event) {
        const leaves = this.letsTabLeave || event.shiftKey;
        this.letsTabLeave = event.key === "Escape";
        if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;

        const before = this.area.value.slice(0, this.area.selectionStart);
        const indent = /^[ \t]*/.exec(before.slice(before.lastIndexOf("\n") + 1))[0];
        const text = new Map([
            ["Enter", `\n${indent}`],
            ["Tab", leaves ? "" : INDENT],
        ]).get(event.key);
        if (!text) return;
        event.preventDefault();
        document.execCommand("insertText", false, text); // The only way that keeps the undo history.
    }
}
