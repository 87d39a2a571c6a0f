// A shared link holds a whole project after its "#", so no server keeps or sees the code.
//
// Version 1 is "#1." and then { example, edits } as JSON, deflated, in base64url. `edits` maps the
// path of each changed file to its text.

const PREFIX = "#1.";
const MOST_BYTES = 4 << 20; // Of JSON.

function convert(bytes, converter) {
    let size = 0;
    const limit = new TransformStream({
        transform(chunk, stream) {
            if ((size += chunk.length) > MOST_BYTES) throw new Error("it is over 4 MB");
            stream.enqueue(chunk);
        },
    });
    return new Response(new Blob([bytes]).stream().pipeThrough(converter).pipeThrough(limit));
}

export async function encode(project) {
    const deflated = await convert(
        JSON.stringify(project),
        new CompressionStream("deflate"),
    ).arrayBuffer();
    const base64 = btoa(
        Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""),
    );
    return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if the link is damaged, or of another version. */
export async function decode(hash) {
    if (!hash.startsWith(PREFIX)) throw new Error("it is not of version 1");
    const base64 = hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const deflated = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const { example, edits } = await convert(deflated, new DecompressionStream("deflate")).json();
    if (!Object.values(edits).every((text) => typeof text === "string"))
        throw new Error("it is damaged");
    return { example, edits };
}
