// Runs a web bundle under Node, as a server like the desktop's: a token on stdin, then a socket.
//
//   node node.mjs ARCHIVE...

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { queueFor, startPython } from "./python.mjs";

const folder = mkdtempSync(join(tmpdir(), "levelmill"));
let client = null;

/** Under Node, Pyodide reads its own files only from a folder. */
async function locateOnDisk(files) {
  for (const [path, bytes] of files) {
    if (!path.startsWith("/")) writeFileSync(join(folder, path), bytes);
  }
  return [await import(pathToFileURL(join(folder, "pyodide.mjs"))), { indexURL: folder }];
}

function post({ replies, stderr, ended }) {
  if (replies) client.write(replies);
  if (stderr) process.stderr.write(stderr);
  if (ended) {
    rmSync(folder, { recursive: true, force: true });
    console.error(`Python in Pyodide: ${ended}`);
    process.exit(1);
  }
}

const archives = process.argv.slice(2).map((path) => new Blob([readFileSync(path)]));
const feed = queueFor(await startPython(archives, post, locateOnDisk));
rmSync(folder, { recursive: true, force: true });

const stdin = createInterface({ input: process.stdin }).on("close", () => process.exit(0));
const token = await new Promise((resolve) => stdin.once("line", resolve));

const server = createServer({ noDelay: true }, (socket) => {
  socket.on("error", () => {});
  socket.once("data", (bytes) => {
    const end = bytes.length < 4 ? 0 : 4 + bytes.readUInt32LE(0);
    if (client || !bytes.subarray(0, end).toString("latin1").endsWith(token)) {
      socket.destroy();
      return;
    }
    client = socket.on("data", (more) => feed(new Uint8Array(more)));
    feed(new Uint8Array(bytes.subarray(end)));
  });
});
server.listen(0, "127.0.0.1", () => console.log(`levelmill port ${server.address().port}`));
