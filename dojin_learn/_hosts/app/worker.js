// A Python of its own, in a worker. The first message holds its files, and each later one is a call.

const ROOT = "/library"; // as in `archives.py`
const NOWHERE = "https://pyodide.invalid/";

const inflated = (blob) => blob.stream().pipeThrough(new DecompressionStream("gzip"));
const bytesOf = async (blob) => new Uint8Array(await new Response(inflated(blob)).arrayBuffer());

function* filesIn(archive) {
  let end = archive.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, end)))) {
    yield [name, archive.subarray(end, (end += size))];
  }
}

/** This worker has no origin, so it can't import a blob. The name keeps the whole address out of each error's stack. */
function moduleOf(name, bytes) {
  const source = new Blob([bytes, `\n//# sourceURL=${name}`], { type: "text/javascript" });
  return import(new FileReaderSync().readAsDataURL(source));
}

async function start({ python, library, lessons }) {
  // Pyodide asks for these two. Nothing else is fetched, whatever code runs here.
  const answers = {
    [`${NOWHERE}pyodide.asm.wasm`]: new Response(inflated(python), { headers: { "Content-Type": "application/wasm" } }),
    [`${NOWHERE}python_stdlib.zip`]: new Response(""),
  };
  globalThis.fetch = async (address) => answers[address] ?? Response.error();
  const archives = await Promise.all([library, lessons].map(bytesOf));
  const files = new Map(archives.flatMap((archive) => [...filesIn(archive)]));
  const [loader, machine] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => moduleOf(name, files.get(name))));
  return loader.loadPyodide({
    indexURL: NOWHERE,
    createPyodideModule: machine.default,
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    env: { PYTHONPATH: ROOT, PYTHONNODEBUGRANGES: "1" }, // columns for tracebacks are a tenth of the bytecode
    fsInit(FS) {
      for (const [name, content] of files) {
        const path = `${ROOT}/${name}`;
        FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        FS.writeFile(path, content, { canOwn: true });
      }
    },
  });
}

let started, files;

const CALLS = {
  receive: (python, message) => python.pyimport("dojin_learn._hosts.app.session").receive(message),
  run: (python, job) => python.pyimport("dojin_learn._hosts.app.running").run(job, (printed) => postMessage({ printed })),
  async compile(python) {
    const archive = python.pyimport("dojin_learn._hosts.app.archives").compiled(await bytesOf(files.library));
    return new Blob([archive.toJs()]);
  },
};

onmessage = async ({ data }) => {
  try {
    started ??= start((files = data));
    const python = await started;
    if (data.call) postMessage({ result: await CALLS[data.call](python, data.given) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
