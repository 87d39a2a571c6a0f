// The clipboard, the language and links.

const NatinyDesktop = {
    /** A page may read the clipboard only as the user pastes, so this is the latest paste or copy. */
    readClipboard(text, room) {
        return NatinyWeb.writeText(NatinyWeb.clipboard, text, room);
    },

    writeClipboard(text) {
        NatinyWeb.clipboard = NatinyWeb.readText(text);
        navigator.clipboard?.writeText(NatinyWeb.clipboard).catch(() => {});
    },

    readLocale(text, room) {
        return NatinyWeb.writeText(navigator.language ?? "", text, room);
    },

    openUrl(address, error) {
        const url = NatinyWeb.readText(address);
        // A javascript: link would run as the page.
        if (!/^(https?|mailto):/i.test(url))
            return NatinyWeb.fail(error, "a page opens only http, https and mailto links");
        try {
            window.open(url, "_blank", "noopener");
            return true;
        } catch (failure) {
            return NatinyWeb.fail(error, failure);
        }
    },
};
