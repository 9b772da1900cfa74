// The browser's storage: the record's events in the order received, and what the released site left there.

const DATABASE = "dojin-record";
const STORAGE_PATIENCE = 10000; // some browsers never answer

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** `create(database)` makes one that is not there. Without it, such a one is refused. */
function openDatabase(name, create) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => (create ? create(opening.result) : opening.transaction.abort());
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = (event) => (event.preventDefault(), reject(opening.error));
    setTimeout(reject, STORAGE_PATIENCE);
  });
}

function createStores(database) {
  database.createObjectStore("events", { keyPath: "position", autoIncrement: true }).createIndex("id", "id", { unique: true });
  database.createObjectStore("compiled");
}

/** Gives null where the browser keeps nothing. */
async function openStorage() {
  let database;
  let position = 0;

  /** Gives what `use(store)` gives, once all is stored. Safari drops the connection of a tab that has slept. */
  async function within(name, mode, use) {
    try {
      database ??= await openDatabase(DATABASE, createStores);
      const transaction = database.transaction(name, mode);
      const result = use(transaction.objectStore(name));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return result?.result;
    } catch (error) {
      database?.close();
      database = null;
      throw error;
    }
  }

  const twice = (...what) => within(...what).catch(() => within(...what));

  function addOnce(store, event) {
    store.add(event).onerror = (failure) => failure.target.error.name === "ConstraintError" && failure.preventDefault();
  }

  try {
    await within("compiled", "readwrite", (store) => store.put(true, "writable"));
  } catch {
    return null;
  }
  return {
    add: (events) => twice("events", "readwrite", (store) => events.forEach((event) => addOnce(store, event))),
    /** The events since the last call, from any tab. */
    async news() {
      const rows = await twice("events", "readonly", (store) => store.getAll(IDBKeyRange.lowerBound(position, true)));
      position = rows[rows.length - 1]?.position ?? position;
      return rows.map((row) => row.text);
    },
    library: () => twice("compiled", "readonly", (store) => store.get("library")),
    keepLibrary: (library) => twice("compiled", "readwrite", (store) => store.put(library, "library")),
  };
}

/** All that one store of the released site holds. It is only read. */
async function leftBehind(name, store) {
  try {
    const database = await openDatabase(name);
    return await resultOf(database.transaction(store).objectStore(store).getAll()).finally(() => database.close());
  } catch {
    return [];
  }
}

const siteFolder = () => location.pathname.replace(/[^/]*$/, "");

async function earlierHandIns() {
  const rows = await leftBehind(`dojin-work ${siteFolder()}static/pyodide/dojin.mjs`, "hand-ins");
  return rows.sort((one, other) => one.time - other.time);
}

/** The notebooks and other files that JupyterLite saved here. */
async function earlierFiles() {
  const rows = await leftBehind(`JupyterLite Storage - ${siteFolder()}`, "files");
  const bytesOf = ({ format, content }) => {
    if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
    return typeof content === "string" ? content : JSON.stringify(content, null, 1);
  };
  return rows.filter((row) => row.type !== "directory").map((row) => ({ path: row.path, content: () => bytesOf(row) }));
}
