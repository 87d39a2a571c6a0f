// Finds a file among those that the game stored in IndexedDB, that the page handed over, and that
// the server has, in that order.

const NatinyFiles = {
    MISSING: 0, // As FileKind has them.
    REGULAR: 1,
    FOLDER: 2,
    ON_ITS_WAY: -1,

    known: new Map(), // From a path to a promise, and then to { kind, bytes, names, failure }.
    handed: null, // From a path to its bytes, or to null if the server has those.
    stored: null, // From a path to its bytes, or to null if the database has those.
    database: null,
    starting: null,
    madeFolders: new Set(),
    opened: new Map(),
    lastNumber: 0,

    homePath() {
        return decodeURIComponent(new URL(".", document.baseURI).pathname);
    },

    /** Has no empty part, so it cannot be taken for the name of another host. */
    resolve(name) {
        const parts = [];
        for (const part of (name.startsWith("/") ? name : this.homePath() + name).split("/")) {
            if (part === "..") parts.pop();
            else if (part !== "" && part !== ".") parts.push(part);
        }
        return `/${parts.join("/")}`;
    },

    parentOf(path) {
        return path.slice(0, path.lastIndexOf("/"));
    },

    pathAt(address) {
        return this.resolve(NatinyWeb.readText(address));
    },

    // ---- The database

    /** Resolves to the result of the request that `act` makes, once that is committed. */
    transact(mode, act) {
        return new Promise((resolve, reject) => {
            const transaction = this.database.transaction("files", mode);
            const request = act(transaction.objectStore("files"));
            transaction.oncomplete = () => resolve(request.result);
            transaction.onabort = () => reject(transaction.error ?? "the browser refused");
        });
    },

    async openDatabase() {
        this.database = await new Promise((resolve, reject) => {
            const request = indexedDB.open("natiny", 1);
            request.onupgradeneeded = () => request.result.createObjectStore("files");
            request.onsuccess = () => resolve(request.result);
            request.onerror = () => reject(request.error);
        });
        return this.transact("readonly", (files) => files.getAllKeys());
    },

    async start() {
        const files = NatinyWeb.settings().files ?? {};
        const paths = NatinyWeb.settings().forgetful
            ? []
            : await this.openDatabase().catch(() => {
                  this.database = null;
                  return [];
              });
        this.handed = new Map(Object.keys(files).map((name) => [this.resolve(name), files[name]]));
        this.stored = new Map(paths.map((path) => [path, null]));
    },

    /** With no bytes it removes the file. */
    async store(address, bytes, size, error) {
        const path = this.pathAt(address);
        const contents = bytes ? HEAPU8.slice(bytes, bytes + size) : null;
        await (this.starting ??= this.start());
        if (this.childrenOf(path).size > 0) return NatinyWeb.fail(error, "it is a folder");
        if (contents && this.isSurelyAbsent(this.parentOf(path)))
            return NatinyWeb.fail(error, "its folder does not exist");
        try {
            if (this.database) {
                await this.transact("readwrite", (files) =>
                    contents ? files.put(contents, path) : files.delete(path),
                );
            } else if (!NatinyWeb.settings().forgetful) {
                NatinyWeb.warn(
                    `the browser gives this page no storage, so "${path}" will not last`,
                );
            }
        } catch (failure) {
            return NatinyWeb.fail(error, failure);
        }
        this.madeFolders.add(this.parentOf(path));
        if (contents) this.stored.set(path, this.database ? null : contents);
        else this.stored.delete(path);
        this.forget(path);
        return true;
    },

    /** Takes a file that was dropped on the page, and returns its path. */
    async receive(name, contents) {
        await (this.starting ??= this.start());
        const path = this.resolve(`/.natiny/.dropped/${name}`);
        this.handed.set(path, new Uint8Array(contents));
        this.forget(path);
        return path;
    },

    makeFolder(address) {
        this.noteFolder(this.pathAt(address));
    },

    noteFolder(path) {
        this.madeFolders.add(path);
        this.forget(path);
    },

    /** Drops what is known of a path and of the folders above it. */
    forget(path) {
        for (; path; path = this.parentOf(path)) this.known.delete(path);
    },

    // ---- Looking

    childrenOf(path) {
        const prefix = path === "/" ? path : `${path}/`;
        const paths = [...this.stored.keys(), ...this.handed.keys(), ...this.madeFolders];
        return new Set(
            paths
                .filter((other) => other.startsWith(prefix))
                .map((other) => other.slice(prefix.length).split("/")[0]),
        );
    },

    /** A page that hands over a file of a folder beside it has named all that the folder holds. */
    mayBeOnServer(path) {
        const home = this.homePath();
        const folder = `${home}${path.slice(home.length).split("/")[0]}/`;
        const listed = [...this.handed.keys()].some((other) => other.startsWith(folder));
        return !path.startsWith("/.natiny/") && !(path.startsWith(home) && listed);
    },

    /** Few servers tell whether they have a folder. */
    isSurelyAbsent(folder) {
        return (
            !this.mayBeOnServer(folder) &&
            !this.madeFolders.has(folder) &&
            !this.childrenOf(folder).size
        );
    },

    /** The names that a server's own page for a folder links to. */
    namesInIndex(html, url) {
        const links = new DOMParser()
            .parseFromString(html, "text/html")
            .querySelectorAll("a[href]");
        return [...links]
            .map((link) => /^(?:\.\/)?([^/?#:]+)\/?$/.exec(link.getAttribute("href")))
            .filter((match) => match && url.endsWith("/") && match[1] !== "..")
            .map((match) => decodeURIComponent(match[1]));
    },

    async download(path) {
        const url = new URL(path.split("/").map(encodeURIComponent).join("/"), document.baseURI);
        const response = await fetch(url, { cache: "no-cache" });
        // Object stores answer 403 for a file that they lack.
        if ([403, 404, 410].includes(response.status)) return { kind: this.MISSING };
        if (!response.ok) throw new Error(`the server answered ${response.status}`);

        const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
        if (isPage && response.url.endsWith("/")) {
            const names = this.namesInIndex(await response.text(), response.url);
            return { kind: this.FOLDER, names };
        }
        // Some hosts answer every unknown name with their front page.
        if (isPage && !/\.html?$/i.test(path)) return { kind: this.MISSING };
        return { kind: this.REGULAR, bytes: new Uint8Array(await response.arrayBuffer()) };
    },

    /** Returns the answer itself where that takes no waiting, and otherwise a promise. */
    find(path) {
        if (!this.stored) return (this.starting ??= this.start()).then(() => this.find(path));

        const regular = (bytes) => (bytes ? { kind: this.REGULAR, bytes } : { kind: this.MISSING });
        if (this.stored.has(path) && this.database)
            return this.transact("readonly", (files) => files.get(path)).then(regular);
        const bytes = this.stored.get(path) ?? this.handed.get(path);
        if (bytes) return regular(bytes);
        if (this.handed.has(path)) return this.download(path);

        const own = this.childrenOf(path);
        const addOwn = (found) =>
            own.size > 0 || this.madeFolders.has(path)
                ? { kind: this.FOLDER, names: [...own, ...(found.names ?? [])] }
                : found;
        return this.mayBeOnServer(path)
            ? this.download(path).then(addOwn)
            : addOwn({ kind: this.MISSING });
    },

    look(path) {
        if (this.known.has(path)) return this.known.get(path);
        let entry = this.find(path);
        if (entry instanceof Promise) {
            // A failure passes for a file, so that reading it gives the reason.
            entry = entry
                .catch((failure) => ({ kind: this.REGULAR, failure }))
                .then((found) => {
                    if (this.known.get(path) !== entry) return;
                    // A server that denies having the folder has just shown that it does.
                    if (found.bytes && !this.madeFolders.has(this.parentOf(path)))
                        this.noteFolder(this.parentOf(path));
                    this.known.set(path, found);
                });
        }
        this.known.set(path, entry);
        return entry;
    },

    peek(address, size) {
        const entry = this.look(this.pathAt(address));
        HEAPU32[size >> 2] = entry.bytes?.length ?? 0;
        return entry.kind ?? this.ON_ITS_WAY;
    },

    arrival(address) {
        return this.look(this.pathAt(address));
    },

    // ---- What follows a peek

    open(address, keep, error) {
        const path = this.pathAt(address);
        const { bytes, failure } = this.known.get(path);
        if (!keep || failure) this.known.delete(path);
        if (failure) return NatinyWeb.fail(error, failure);
        this.opened.set(++this.lastNumber, bytes);
        return this.lastNumber;
    },

    copy(number, position, address, size) {
        const bytes = this.opened.get(number).subarray(position, position + size);
        HEAPU8.set(bytes, address);
        NatinyWeb.onLoad?.(size);
        return bytes.length === size;
    },

    close(number) {
        this.opened.delete(number);
    },

    names(address, text, room) {
        const names = [...new Set(this.known.get(this.pathAt(address)).names)];
        return NatinyWeb.writeText(names.map((name) => `${name}\0`).join(""), text, room);
    },

    home(text, room) {
        return NatinyWeb.writeText(this.homePath(), text, room);
    },
};
