// Give samples, and see those that were taken.
import { ask, button, card, check, chooser, field, fill, h, row, select, soft, t } from "./dom.js";
import { download, outcome, starter } from "./jobs.js";
import { writeOnPad } from "./pad.js";
import { isKept } from "./review.js";
import { said } from "./words.js";

const ENOUGH = 24;

function photoCard(hand) {
  const wording = h("textarea", { rows: 2 });
  const take = async (files) => {
    await hand.start({ kind: "read", text: wording.value }, files);
    wording.value = "";
  };
  const over = (on) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", on);
    if (event.type === "drop" && event.dataTransfer.files.length) return take([...event.dataTransfer.files]);
  };
  const zone = h("div.drop.stack", { ondragover: over(true), ondragleave: over(false), ondrop: over(false) },
    chooser(t("选择照片或文件", "Choose photos or files"), take, ".primary"),
    soft(t("或拖到这里：照片、PDF、压缩包、字体", "or drop them here: photos, PDFs, zips, fonts")));
  return card(t("拍照", "From a photo"), zone, field(t("纸上写的文字（可不填，填了更准）", "What it says (optional, but it helps)"), wording));
}

function padCard(hand) {
  const [traditional, label] = check(t("繁体字", "Traditional characters"));
  const open = async () => {
    start.disabled = true;
    const { characters } = await hand.get("prompts", { traditional: traditional.checked }).finally(() => (start.disabled = false));
    const note = () => (hand.state.count < ENOUGH
      ? t(`已写 ${hand.state.count} / ${ENOUGH} 个`, `${hand.state.count} of ${ENOUGH} written`)
      : t(`已写 ${hand.state.count} 个，够用了`, `${hand.state.count} written: that is enough`));
    writeOnPad(characters, (pad) => hand.change("POST", "samples", { pad }), note);
  };
  const start = button(t("打开手写板", "Open the pad"), open);
  return card(t("手写", "On the screen"),
    soft(t("用鼠标、手指或触控笔，照着提示写最有用的字。", "Write the most useful characters as they are shown, with a mouse, finger or stylus.")),
    label, row(start));
}

function templateCard(hand) {
  const count = select([24, 48, 96].map((n) => [n, t(`${n} 个字`, `${n} characters`)]));
  count.setAttribute("aria-label", t("字数", "How many"));
  const boxes = { traditional: check(t("繁体", "Traditional")), brush: check(t("毛笔", "Brush")), punctuation: check(t("标点", "Marks")) };
  const options = () => ({ count: +count.value, ...Object.fromEntries(Object.entries(boxes).map(([key, [box]]) => [key, box.checked])) });
  return card(t("字帖", "On a printed sheet"), soft(t("打印、填好，再拍照导入。", "Print it, fill it in, and photograph it.")),
    row(Object.values(boxes).map(([, label]) => label)),
    row(h("div.grow", {}, count), starter(hand, "template", t("制作字帖", "Make a sheet"), options)),
    outcome(hand, "template", (job) => download(hand, job, "template.pdf", t("下载字帖 PDF", "Download the sheet"))));
}

function pageRow(hand, key, page) {
  const boxes = Object.values(page.boxes).filter((box) => !box.deleted);
  const kept = boxes.filter((box) => isKept(hand.state, box)).length, doubtful = boxes.length - kept;
  const summary = t(`收下 ${kept} 个字`, `${kept} taken`) + (doubtful ? t(`，${doubtful} 个待确认`, `, ${doubtful} to check`) : "");
  return row(h("img.thumb", { src: hand.url(`pages/${key}?${page.size}`), alt: "" }),
    h("div.grow", {}, h("p", {}, page.name + (page.index ? ` (${page.index + 1})` : "")),
      page.problem ? h("p.problem", {}, said(page.problem)) : soft(summary)),
    h("a.button", { href: `#${hand.id}/review/${key}` }, t("核对", "Review")));
}

function sampleTile(hand, { key, character, used }) {
  const picture = () => h("img", { src: hand.url(`samples/${key}`), alt: "", loading: "lazy" });
  const why = !used && soft(t("它与这个字的笔画不符，没有使用。", "It does not fit that character's strokes, and is not used."));
  const onclick = () => ask(character, [h("div", {}, picture()), why], t("删除这个字样", "Delete this sample"),
    () => hand.change("DELETE", `samples/${key}`));
  return h(`button.tile.sample${used ? "" : ".doubtful"}`, { onclick }, picture(), character);
}

export function samples(hand) {
  const pages = h("div.stack"), taken = h("div.stack");
  hand.watch((state) => [state.pages, state.samples], ([all]) => fill(pages,
    Object.keys(all).length && card(t("照片", "Your pages"), Object.entries(all).map(([key, page]) => pageRow(hand, key, page)))));
  hand.watch((state) => [state.samples, state.count, state.ready], ([all, count, ready]) => fill(taken, all.length && card("",
    row(h("h2", {}, t(`${count} 个字样`, `${count} sample${count === 1 ? "" : "s"}`)),
      ready && h("a.button.primary", { href: `#${hand.id}/try` }, t("试试效果 →", "Try it →"))),
    count < ENOUGH && soft(t(`写到 ${ENOUGH} 个左右会更像。`, `About ${ENOUGH} give a good likeness.`)),
    h("div.tiles", {}, all.map((sample) => sampleTile(hand, sample))))));
  return [h("div.columns.even", {}, photoCard(hand), padCard(hand), templateCard(hand)), pages, taken];
}
