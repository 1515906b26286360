import { read, remove, write } from "../storage.js";

const KEY = "teamgen:test";
const stores = write(KEY, true) && read(KEY);
const reopens = "serviceWorker" in navigator;
remove(KEY);

const shown = { ready: stores, "not-ready": !stores, "no-scripts": false, stores, "no-storage": !stores, reopens, "stays-open": !reopens };
for (const [id, isShown] of Object.entries(shown)) document.getElementById(id).hidden = !isShown;
