// Tutoring, beautifying, verifying and the Turing survey.
import { call } from "./api.js";
import { button, card, chooser, field, h, row, select, soft, t } from "./dom.js";
import { download, fileUrl, finished, outcome, starter } from "./jobs.js";
import { writeOnPad } from "./pad.js";
import { advice, said, trait } from "./words.js";

const MOST_ADVICE = 5; // the gravest
const percent = (share) => `${Math.round(100 * share)}%`;
const table = (rows) => h("table", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell)))));
const notes = (job) => job.result.notes.map((note) => soft(said(note)));
const masters = (hands) => select([["", t("标准楷书", "The standard form")], ...hands.map(({ id, name }) => [id, name])]);

function tutor(hand, hands) {
  const master = masters(hands), text = h("input", { type: "text", value: "永" });
  const start = (files, words) => hand.start({ kind: "tutor", master: master.value || null, text: words }, files);
  const write = () => writeOnPad([...text.value.trim()].slice(0, 1), (pad) => start([new File([JSON.stringify(pad)], "drawing.pad")], ""));
  const lesson = (each) => h("div", {}, h("h3", {}, `${each.character}　${Math.round(each.score)} / 100`),
    each.advice.length ? h("ul", {}, each.advice.slice(0, MOST_ADVICE).map((item) => h("li", {}, advice(item)))) : soft(t("写得很好。", "Nothing to mend.")));
  return card(t("练字", "Tutor"), soft(t("写一个字，逐笔得到点评。", "Write a character, and get advice stroke by stroke.")),
    row(field(t("要练的字", "Character"), text), field(t("范字", "Model"), master)),
    row(button(t("写一个", "Write it"), write), chooser(t("用照片", "Use a photo"), (files) => start(files, ""))),
    outcome(hand, "tutor", (job) => [h("img", { src: fileUrl(hand, job, "lesson.png"), alt: t("与范字的对照", "Yours over the model") }),
      job.result.lessons.map(lesson), notes(job)]));
}

function beautify(hand, hands) {
  const master = masters(hands.filter(({ id }) => id !== hand.id)), amount = h("input", { type: "range", min: 0, max: 1, step: 0.05, value: 0.5 });
  const options = () => ({ master: master.value || null, amount: amount.valueAsNumber, name: [...hand.state.name].slice(0, 20).join("") + t("（美化）", " (tidier)") });
  return card(t("美化", "Beautify"), soft(t("让你的字向范字靠拢，另存为一份新笔迹。", "Move your writing toward a model, as a new hand.")),
    row(field(t("范字", "Model"), master), field(t("程度", "How far"), amount)), row(starter(hand, "beautify", t("美化", "Beautify"), options)),
    outcome(hand, "beautify", (job) => [h("img", { src: fileUrl(hand, job, "tidier-beautified.png"), alt: t("前后对照", "Before and after") }),
      row(h("a.button.primary", { href: `#${job.id}/try` }, t("打开新笔迹", "Open the new hand")))]));
}

function verify(hand) {
  const text = h("input", { type: "text" }), start = (files) => hand.start({ kind: "verify", text: text.value }, files);
  const leaning = (ratio) => `${ratio > 0 ? t("相符", "alike") : t("不符", "unlike")} ${Math.abs(ratio).toFixed(1)}`;
  return card(t("笔迹比对", "Verify"), soft(t("另一些字是同一个人写的吗？结果仅供参考，不能作为司法鉴定。", "Did this writer write some other characters? The answer is not forensic proof.")),
    field(t("照片上的文字（可不填）", "What the photo says (optional)"), text), row(chooser(t("选择照片或文件", "Choose what to compare"), start)),
    outcome(hand, "verify", ({ result }) => [
      row(h("span.figure", {}, percent(Math.min(Math.max(result.probability, 0.01), 0.99))), soft(t(`为同一人所写（据 ${result.count} 个字）`, `likely the same writer, from ${result.count} characters`))),
      table(result.evidence.map((each) => [trait(each.trait), leaning(each.log_ratio)]))]));
}

function survey(hand) {
  const score = (files) => hand.start({ kind: "score", survey: finished(hand.state, "survey").id }, files);
  const made = (job) => [row(download(hand, job, "survey.html", t("下载问卷", "Download the survey")), chooser(t("导入答案", "Score answers"), score)),
    h("p.soft", {}, h("a", { href: fileUrl(hand, job, job.result.key), download: job.result.key }, t("答案表（勿给答题人）", "Its key (not for the judges)")))];
  return card(t("真假难辨", "Survey"), soft(t("做一份问卷发给朋友，看他们能否分出真迹与仿写。", "Send friends a page, and see whether they can tell your writing from hanmo's.")),
    row(starter(hand, "survey", t("制作问卷", "Make a survey"), () => ({}))), outcome(hand, "survey", made),
    outcome(hand, "score", (job) => [
      row(h("span.figure", {}, percent(job.result.accuracy)), soft(t("答对，瞎猜是 50%。95% 区间：", "right, where guessing gets 50%. 95% interval: ") + job.result.interval.map(percent).join("–"))),
      h("img", { src: fileUrl(hand, job, "scores.png"), alt: t("得分分布", "A histogram of the scores") }),
      [[t("按人", "By person"), job.result.people], [t("按字", "By character"), job.result.characters]].map(([title, shares]) =>
        h("details", {}, h("summary", {}, title), table(Object.entries(shares).map(([name, share]) => [name, percent(share)])))),
      notes(job)]));
}

export async function tools(hand) {
  const { hands } = await call("GET", "hands");
  return h("div.columns.pairs", {}, h("div.stack", {}, tutor(hand, hands), verify(hand)), h("div.stack", {}, beautify(hand, hands), survey(hand)));
}
