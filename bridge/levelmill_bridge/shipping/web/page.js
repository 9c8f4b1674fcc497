// The page's side of Python in a browser. An export appends a call of this function to the game's
// script, and the add-on's transports/browser.gd polls the links that it makes.
//
// Everything runs from blobs, so no host needs to know a MIME type, and a restart needs no network.
//
//   source                  the text of python.mjs
//   options.archives        the `name` and `size` of each, which lie beside this script
//   options.stallSeconds    how long a download may stand still
//   options.blocks          whether the game has blocking calls, and so needs Python on the page
function installLevelmillPython(source, options) {
  "use strict";
  if (typeof document === "undefined") return; // Godot's threads run this script too

  const DOWNLOAD_SHARE = 0.8;
  const NOT_ON_PAGE =
    "a browser can't wait for its Web Worker, and the export found no script that names " +
    "generate_now or generate_from_now. Name it in a script, or await generate";
  const base = document.currentScript?.src || document.baseURI;
  const moduleUrl = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

  /** The archives, once they have come whole and Python has started from them. */
  let kept = null;

  async function fetchArchive(name, signal, onBytes) {
    // Always revalidated, since an update of the game keeps the names.
    const response = await fetch(new URL(encodeURIComponent(name), base), {
      cache: "no-cache",
      signal,
    });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        onBytes(chunk.length);
        output.enqueue(chunk);
      },
    });
    return new Blob([await new Response(response.body.pipeThrough(counter)).arrayBuffer()]);
  }

  async function download(aborter, onProgress) {
    const total = options.archives.reduce((sum, { size }) => sum + size, 0);
    let received = 0;
    let timer;
    const onBytes = (count) => {
      received += count;
      onProgress(Math.min(received / total, 1));
      clearTimeout(timer);
      const stalled = new Error(`nothing came for ${options.stallSeconds} seconds`);
      timer = setTimeout(() => aborter.abort(stalled), options.stallSeconds * 1000);
    };
    const fetchOne = ({ name }) =>
      fetchArchive(name, aborter.signal, onBytes).catch((error) => {
        const cause = (aborter.signal.reason ?? error).message;
        throw new Error(`the download of ${name} failed: ${cause}`);
      });
    onBytes(0);
    try {
      return await Promise.all(options.archives.map(fetchOne));
    } finally {
      aborter.abort();
      clearTimeout(timer);
    }
  }

  /** One start of Python, as the add-on sees it. */
  class Link {
    progress = 0;
    running = 0;
    ended = "";
    #chunks = { replies: [], stdout: [], stderr: [] };

    receive(message) {
      const [[kind, value]] = Object.entries(message);
      if (kind in this.#chunks) this.#chunks[kind].push(value);
      else if (kind === "progress") this.progress = DOWNLOAD_SHARE + value * (1 - DOWNLOAD_SHARE);
      else this[kind] = value;
    }

    /** All that has come on a stream, or null. */
    take(stream) {
      const chunks = this.#chunks[stream].splice(0);
      if (chunks.length < 2) return chunks[0] ?? null;
      const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
      chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
      return bytes;
    }

    write(base64) {
      const text = atob(base64);
      const bytes = new Uint8Array(text.length);
      for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
      this.send(bytes);
    }
  }

  class WorkerLink extends Link {
    #aborter = new AbortController();
    #worker = null;
    #isClosed = false;
    #unsent = [];

    constructor() {
      super();
      this.#start().catch((error) => (this.ended = error.message));
    }

    async #start() {
      const onProgress = (done) => (this.progress = done * DOWNLOAD_SHARE);
      const archives = kept ?? (await download(this.#aborter, onProgress));
      if (this.#isClosed) return;
      onProgress(1);
      this.#worker = new Worker(moduleUrl, { type: "module", name: "levelmill" });
      this.#worker.onmessage = ({ data }) => {
        if (data.replies) kept = archives;
        this.receive(data);
      };
      this.#worker.onerror = ({ message }) => {
        this.ended ||= message ? `crashed (${message})` : "the page may start no Web Worker";
      };
      for (const message of [archives, ...this.#unsent.splice(0)]) this.#worker.postMessage(message);
    }

    send(bytes) {
      if (this.#worker) this.#worker.postMessage(bytes);
      else this.#unsent.push(bytes);
    }

    close() {
      this.#isClosed = true;
      this.#aborter.abort();
      this.#worker?.terminate();
    }
  }

  /** The Python on the page's own thread. It can't be started in a blocking call, so it is ready
   * ahead of time, and outlives its links. */
  const onPage = {
    python: null,
    link: null,
    fault: NOT_ON_PAGE,
    isStarting: false,

    async start() {
      let hasEnded = false;
      const post = (message) => {
        this.link?.receive(message);
        if (message.ended) [hasEnded, this.python, this.fault] = [true, null, message.ended];
      };
      this.isStarting = true;
      try {
        const archives = kept ?? (await download(new AbortController(), () => {}));
        const python = await (await import(moduleUrl)).startPython(archives, post);
        if (!hasEnded) [kept, this.python] = [archives, python];
      } catch (error) {
        this.fault = error.message;
      }
      this.isStarting = false;
    },
  };

  class PageLink extends Link {
    constructor() {
      super();
      this.ended = onPage.python ? "" : onPage.fault;
      onPage.link = onPage.python && this;
      if (options.blocks && !onPage.python && !onPage.isStarting) onPage.start();
    }

    send(bytes) {
      onPage.python?.feed(bytes);
      while (onPage.python?.runNext());
    }

    close() {
      onPage.link = null;
    }
  }

  /** The first scene may make a blocking call in its _ready, so the game starts after Python. */
  function holdEngineUntil(started) {
    const loadEngine = window.Godot;
    window.Godot = async (config) => (await Promise.all([loadEngine(config), started]))[0];
  }

  if (options.blocks) holdEngineUntil(onPage.start());
  window.levelmillPython = {
    linkToWorker: () => new WorkerLink(),
    linkOnPage: () => new PageLink(),
  };
}
