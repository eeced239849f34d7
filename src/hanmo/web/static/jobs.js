// Long work: its progress, its mistakes and its files.
import { button, fill, h, row, t } from "./dom.js";
import { said, stage } from "./words.js";

const TITLES = {
  read: t("读取字样", "Reading your samples"), template: t("制作字帖", "Making the sheet"),
  font: t("制作字体", "Making your font"), page: t("书写作品", "Writing the page"),
  survey: t("制作问卷", "Making the survey"), score: t("统计答案", "Scoring answers"),
  verify: t("比对笔迹", "Comparing hands"), tutor: t("批改", "Marking"), beautify: t("美化", "Beautifying"),
};

/** Running jobs, and those that have something to say. Only their bars change as they run. */
export function jobList(hand) {
  const list = h("div.stack.jobs"), bars = new Map();
  const notes = (job) => (job.error ? [job.error] : job.kind === "read" && !job.seen ? job.result?.notes ?? [] : []);
  const dismiss = (id, text) => button(text, () => hand.change("DELETE", `jobs/${id}`), ".quiet");
  const running = (id, title) => {
    const bar = h("progress", { "aria-label": title }), words = h("span.soft");
    bars.set(id, { bar, words });
    return h("div.card.job.stack", {}, row(h("span.grow", {}, title), words, dismiss(id, t("取消", "Cancel"))), bar);
  };
  const ended = (job) => h("div.card.job.stack", { role: "alert" },
    row(h("span.grow", {}, TITLES[job.kind]), dismiss(job.id, t("知道了", "Dismiss"))),
    job.notes.map((note) => h("p.problem", {}, said(note))));

  hand.watch(
    (state) => [hand.uploading?.id, state.jobs.filter((job) => job.running || notes(job).length)
      .map((job) => ({ id: job.id, kind: job.kind, running: job.running, notes: notes(job) }))],
    ([upload, jobs]) => fill(list, upload && running(upload, t("正在导入文件", "Taking in your files")),
      jobs.map((job) => (job.running ? running(job.id, TITLES[job.kind]) : ended(job)))),
  );
  hand.watch(
    (state) => [...state.jobs.filter((job) => job.running && job.progress).map((job) => [job.id, ...job.progress]),
      ...(hand.uploading ? [[hand.uploading.id, "Reading", hand.uploading.done, hand.uploading.total]] : [])],
    (steps) => steps.forEach(([id, name, done, total]) => {
      const { bar, words } = bars.get(id);
      Object.assign(bar, { max: total, value: done });
      words.textContent = total > 1 ? `${stage(name)} ${Math.floor((100 * done) / total)}%` : stage(name);
    }),
  );
  return list;
}

export const finished = (state, kind) => state.jobs.findLast((job) => job.kind === kind && job.result);
export const fileUrl = (hand, job, name) => hand.url(`jobs/${job.id}/files/${encodeURIComponent(name)}`);

export function download(hand, job, name, text, as = name, kind = ".primary") {
  return h(`a.button${kind}`, { href: fileUrl(hand, job, name), download: as }, text);
}

/** A place that shows the latest result of a kind. */
export function outcome(hand, kind, show) {
  const place = h("div.stack");
  hand.watch((state) => [finished(state, kind), state.stamp, state.name], ([job]) => fill(place, job && show(job)));
  return place;
}

/** A button that starts work, and rests while that kind runs. */
export function starter(hand, kind, text, options, look = "") {
  const start = button(text, () => hand.start({ kind, ...options() }), look);
  hand.watch((state) => state.jobs.some((job) => job.kind === kind && job.running), (busy) => (start.disabled = busy));
  return start;
}
