// Starts Pyodide from a bundle's archives and serves levelmill's protocol in it: in a Web Worker,
// on the page's own thread, or under Node. It tells its host of everything through `post`:
//
//   { replies | stdout | stderr: Uint8Array }   bytes for the add-on
//   { running: number }                         the request that has begun, or 0
//   { progress: number }                        the share of the start that is done
//   { ended: string }                           how Python ended, or why it did not start

const SIGINT = 2;
const SIGNAL_MSEC = 200;
// Each print is a message to the page, so a flood of them would stop the game's frames.
const MAX_OUTPUT_BYTES_PER_SECOND = 64 * 1024;
const MIN_BYTES_PER_PRINT = 64;
const GAME = "/game";

/** The files in archives that `archive_of` wrote, by path. */
async function unpack(archives) {
  const files = new Map();
  for (const archive of archives) {
    let bytes;
    try {
      const inflated = archive.stream().pipeThrough(new DecompressionStream("deflate"));
      bytes = new Uint8Array(await new Response(inflated).arrayBuffer());
    } catch {
      throw new Error("its download is damaged, or is another file");
    }
    let at = 4 + new DataView(bytes.buffer).getUint32(0, true);
    for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(4, at)))) {
      files.set(path, bytes.subarray(at, (at += size)));
    }
  }
  return files;
}

/** Pyodide's module, and the options that make it read its own files from memory. */
async function locateInMemory(files) {
  const urlOf = (name, type) => URL.createObjectURL(new Blob([files.get(name)], { type }));
  const importOf = (name) => import(urlOf(name, "text/javascript"));
  const options = {
    // Pyodide adds the file's name, which a fragment makes harmless.
    indexURL: `${urlOf("pyodide.asm.wasm", "application/wasm")}#`,
    stdLibURL: urlOf("python_stdlib.zip", "application/zip"),
    createPyodideModule: (await importOf("pyodide.asm.mjs")).default,
  };
  return [await importOf("pyodide.mjs"), options];
}

function forwardOutput(pyodide, post) {
  let allowance = 0;
  let renewAt = 0;
  const writerOf = (stream) => ({
    write(bytes) {
      if (Date.now() >= renewAt) {
        [allowance, renewAt] = [MAX_OUTPUT_BYTES_PER_SECOND, Date.now() + 1000];
      }
      if (allowance > 0) {
        post({ [stream]: bytes.slice(0, allowance) });
        allowance -= Math.max(bytes.length, MIN_BYTES_PER_PRINT);
      }
      return bytes.length;
    },
  });
  pyodide.setStdout(writerOf("stdout"));
  pyodide.setStderr(writerOf("stderr"));
}

/** Python reads this "buffer" as it runs. No other thread can write it, so it reads the clock. */
function periodicSignal() {
  let dueAt = 0;
  return {
    get 0() {
      const now = Date.now();
      if (now < dueAt) return 0;
      dueAt = now + SIGNAL_MSEC;
      return SIGINT;
    },
    set 0(_cleared) {},
  };
}

async function startServer(archives, post, locate) {
  const files = await unpack(archives);
  // Pyodide would only log this, and wait for ever.
  if (!WebAssembly.validate(files.get("pyodide.asm.wasm"))) {
    throw new Error("the browser is too old for its WebAssembly");
  }
  post({ progress: 0.2 });
  const [{ loadPyodide }, options] = await locate(files);
  const pyodide = await loadPyodide({
    ...options,
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    packageBaseUrl: options.indexURL, // or its default would be a CDN
    stdin: () => null,
  });
  post({ progress: 0.6 });
  for (const [path, bytes] of files) {
    if (path.startsWith("/")) {
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, bytes);
    }
  }
  files.clear();
  forwardOutput(pyodide, post);
  const send = (frame) => post({ replies: frame.toJs() });
  const announce = (running) => post({ running });
  const server = pyodide.pyimport("levelmill_bridge.server.browser").Server(GAME, send, announce);
  pyodide.setInterruptBuffer(periodicSignal());
  return { feed: (bytes) => server.feed(pyodide.toPy(bytes)), runNext: () => server.run_next() };
}

function lastLineOf(error) {
  return String(error?.message ?? error).trim().split("\n").pop();
}

/** Gives `feed(bytes)` and `runNext()`, which do nothing once Python has ended. */
export async function startPython(archives, post, locate = locateInMemory) {
  let server = null;
  try {
    server = await startServer(archives, post, locate);
  } catch (error) {
    post({ ended: lastLineOf(error) });
  }
  const guarded = (name) => (argument) => {
    try {
      return server?.[name](argument);
    } catch (error) {
      server = null;
      const hasCode = error?.status !== undefined;
      post({ ended: hasCode ? `ended with code ${error.status}` : `crashed (${lastLineOf(error)})` });
    }
  };
  return { feed: guarded("feed"), runNext: guarded("runNext") };
}

/** A function that takes requests at any time. Between two, it lets newer messages in. */
export function queueFor(startingPython) {
  let timer = null;
  const runSoon = (python) => {
    timer ??= setTimeout(() => {
      timer = null;
      if (python.runNext()) runSoon(python);
    });
  };
  return async (bytes) => {
    const python = await startingPython;
    python.feed(bytes);
    runSoon(python);
  };
}

// In a Worker, the first message has the archives, and the others have requests.
if (globalThis.WorkerGlobalScope) {
  let feed = null;
  onmessage = ({ data }) => {
    if (feed) feed(data);
    else feed = queueFor(startPython(data, (message) => postMessage(message)));
  };
}
