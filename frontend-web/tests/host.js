// A static host on loopback, which sends no header but a file's type.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @import { AddressInfo } from "node:net" */
/** @typedef {{ body?: string | Buffer, status?: number, headers?: Record<string, string> }} Answer */

const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
]);

export class Host {
  /** @type {Map<string, Answer>} */
  answers = new Map();
  /** @type {import("node:http").IncomingMessage[]} */
  requests = [];
  #server = createServer((request, response) => {
    this.requests.push(request);
    const path = new URL(request.url ?? "", this.origin).pathname.replace(/\/$/, "/index.html");
    const { body, status = 200, headers } = this.answers.get(path) ?? { status: 404 };
    response.writeHead(status, {
      "Content-Type": TYPES.get(extname(path)) ?? "application/octet-stream",
      ...headers,
    });
    response.end(body);
  });

  static async start() {
    const host = new Host();
    await once(host.#server.listen(0, "127.0.0.1").unref(), "listening");
    return host;
  }

  get origin() {
    return `http://127.0.0.1:${/** @type {AddressInfo} */ (this.#server.address()).port}`;
  }

  /**
   * @param {string} path ends with a slash.
   * @param {string} folder
   */
  serveFolder(path, folder) {
    for (const name of readdirSync(folder)) {
      this.answers.set(path + name, { body: readFileSync(join(folder, name)) });
    }
  }
}
