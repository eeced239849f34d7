// Talk to the server, and keep the open hand's state fresh.
import { t } from "./dom.js";
import { said } from "./words.js";

const BUSY_MS = 400, IDLE_MS = 2000;

export async function call(method, path, body) {
  const json = body !== undefined && !(body instanceof Blob);
  const options = { method, body: json ? JSON.stringify(body) : body, headers: json ? { "Content-Type": "application/json" } : {} };
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error(t("连不上翰墨。请重新启动它，你的内容都还在。", "hanmo is not answering. Start it again; your work is safe."));
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const message = answer?.error ?? t("出了点问题，请再试一次。", "Something went wrong; try again.");
  throw Object.assign(new Error(said(message)), { status: response.status });
}

export class Hand {
  #watchers = [];
  #asked = 0;
  #timer;
  #closed = false;
  uploading = null;

  constructor(id) {
    this.id = id;
    this.path = `hands/${id}`;
  }

  url(path) {
    return `api/${this.path}/${path}`;
  }

  get(path, query = {}) {
    return call("GET", `${this.path}/${path}?${new URLSearchParams(query)}`);
  }

  /** Change something, and then show how things stand, even if that was refused. */
  async change(method, path, body) {
    try {
      return await call(method, `${this.path}/${path}`, body);
    } finally {
      await this.refresh().catch(() => {});
    }
  }

  async refresh() {
    const asked = ++this.#asked;
    try {
      const state = await call("GET", this.path);
      if (asked < this.shown) return;
      [this.state, this.shown] = [state, asked];
      this.#tell();
    } catch (error) {
      if (error.status === 404 && !this.#closed) location.hash = "";
      throw error;
    } finally {
      clearTimeout(this.#timer);
      const wait = this.state?.jobs.some((job) => job.running) ? BUSY_MS : IDLE_MS;
      if (!this.#closed) this.#timer = setTimeout(() => this.refresh().catch(() => {}), wait);
    }
  }

  /** Call `show` now, and whenever what `pick` takes from the state has changed. */
  watch(pick, show) {
    let last;
    const look = () => {
      const value = pick(this.state), text = JSON.stringify(value ?? null);
      if (text !== last) show(value, (last = text));
    };
    this.#watchers.push(look);
    look();
  }

  unwatch() {
    this.#watchers = [];
  }

  close() {
    this.#closed = true;
    this.unwatch();
  }

  /** Send any files, and start long work on them. */
  async start(options, files = []) {
    const job = await call("POST", `${this.path}/jobs`);
    const path = `jobs/${job.id}`;
    try {
      const large = files.find((file) => file.size > job.most_mb * 2 ** 20);
      if (large) throw new Error(said(`${large.name} is over ${job.most_mb} MB; give a smaller file.`));
      for (const [done, file] of files.entries()) {
        this.uploading = { id: job.id, done, total: files.length };
        this.#tell();
        await call("PUT", `${this.path}/${path}/upload?${new URLSearchParams({ name: file.name })}`, file);
      }
      this.uploading = null;
      await this.change("PUT", path, options);
    } catch (error) {
      this.uploading = null;
      await this.change("DELETE", path).catch(() => {});
      throw error;
    }
  }

  #tell() {
    for (const look of [...this.#watchers]) look();
  }
}
