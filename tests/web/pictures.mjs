// Reads the PNG files that Chromium and the engine write, and compares them.
import { inflateSync } from "node:zlib";

function paeth(left, up, corner) {
    const distance = (value) => Math.abs(left + up - corner - value);
    return [up, corner].reduce(
        (best, value) => (distance(value) < distance(best) ? value : best),
        left,
    );
}

/** Takes 8-bit RGB or RGBA that is not interlaced. Returns { width, height, at(x, y) }. */
export function decode(png) {
    const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
    const step = png[25] === 6 ? 4 : 3;
    const chunks = [];
    for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at))
        if (png.toString("latin1", at + 4, at + 8) === "IDAT")
            chunks.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));

    const bytes = inflateSync(Buffer.concat(chunks));
    const pitch = 1 + width * step;
    for (let row = 0; row < bytes.length; row += pitch) {
        const filter = bytes[row];
        for (let at = row + 1; filter && at < row + pitch; at++) {
            const hasLeft = at > row + step;
            const left = hasLeft ? bytes[at - step] : 0;
            const up = row ? bytes[at - pitch] : 0;
            bytes[at] +=
                filter === 4
                    ? paeth(left, up, hasLeft && row ? bytes[at - pitch - step] : 0)
                    : [left, up, (left + up) >> 1][filter - 1];
        }
    }
    const at = (x, y) => [0, 1, 2].map((channel) => bytes[y * pitch + 1 + x * step + channel]);
    return { width, height, at };
}

/** Returns the share of pixels in which some channel differs by more than `tolerance`. */
export function difference(first, second, tolerance) {
    let count = 0;
    for (let y = 0; y < first.height; y++) {
        for (let x = 0; x < first.width; x++) {
            const other = second.at(x, y);
            count += first
                .at(x, y)
                .some((value, channel) => Math.abs(value - other[channel]) > tolerance);
        }
    }
    return count / (first.width * first.height);
}
