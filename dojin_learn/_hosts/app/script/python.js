// Python's files, from beside the page or from inside it, and a worker that runs on them.

/** The file at this address. `arrived(count)` hears of its bytes. */
async function fetched(address, arrived) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(`${answer.status} ${address}`);
  const [reader, pieces] = [answer.body.getReader(), []];
  for (let piece; (piece = (await reader.read()).value); arrived(piece.length)) pieces.push(piece);
  return new Blob(pieces);
}

/** The file that the page holds in pieces of base 64, each of which says when it has been read. */
function embedded(name, size, arrived) {
  const pieces = [];
  let missing = size;
  return new Promise((resolve, reject) => {
    function take() {
      for (const piece of document.querySelectorAll(`[data-piece="${name}"]:not(:last-child)`)) {
        const text = atob(piece.textContent);
        const bytes = new Uint8Array(text.length);
        for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
        pieces.push(bytes);
        piece.remove();
        missing -= bytes.length;
        arrived(bytes.length);
      }
      if (!missing) resolve(new Blob(pieces.splice(0)));
    }
    new MutationObserver(take).observe(document.body, { childList: true });
    document.addEventListener("DOMContentLoaded", () => (take(), reject(new Error(`${name} is cut short`))));
  });
}

/** `listed` has each file's size and, on a site, its address. `progress` hears what share has come. */
async function pythonFiles(listed, progress) {
  const whole = Object.values(listed).reduce((sum, { size }) => sum + size, 0);
  let come = 0;
  const arrived = (count) => progress((come += count) / whole);
  const get = async ([name, { address, size }]) => [name, await (address ? fetched(address, arrived) : embedded(name, size, arrived))];
  return Object.fromEntries(await Promise.all(Object.entries(listed).map(get)));
}

/** It takes one `call` at a time. From a disk, Chromium starts a module worker from `data:` and not from a blob. */
function startPython(source, files) {
  const worker = new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(`${source}\n//# sourceURL=worker.js`)}`, { type: "module" });
  let failure, waiting;
  function fail(reason) {
    failure = new Error(reason);
    waiting?.reject(failure);
  }
  worker.onerror = (event) => fail(event.message);
  worker.onmessage = ({ data }) => {
    if ("printed" in data) waiting.printed(data.printed);
    else if ("failure" in data) waiting?.reject(new Error(data.failure));
    else waiting.resolve(data.result);
  };
  worker.postMessage(files);
  return {
    call: (call, given, printed) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        waiting = { resolve, reject, printed };
        worker.postMessage({ call, given });
      }),
    end() {
      worker.terminate();
      fail("ended");
    },
  };
}
