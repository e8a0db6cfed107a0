// A plain file server on loopback. It sends no special header, and serves from a sub-folder.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SUB_FOLDER = "/some/where/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class FileServer {
  /** A test may change a file's contents on the way, to publish a new version. */
  edit = (name, contents) => contents;

  constructor(folder) {
    this.server = createServer(async (request, response) => {
      const path = new URL(request.url, this.address).pathname;
      const name = path.slice(SUB_FOLDER.length) || "index.html";
      const contents =
        path.startsWith(SUB_FOLDER) && (await readFile(join(folder, name)).catch(() => null));
      if (!contents) return response.writeHead(404).end();
      response.writeHead(200, {
        "content-type": TYPES[extname(name)] ?? "application/octet-stream",
      });
      response.end(await this.edit(name, contents));
    });
  }

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${this.server.address().port}${SUB_FOLDER}`;
    return this;
  }

  async close() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
