// The frame of the page. The address says what it shows: #hand/view/page.
import { Hand, call } from "./api.js";
import { ask, button, card, dialog, field, fill, h, language, latest, row, soft, svgUrl, t } from "./dom.js";
import { glyphs } from "./glyphs.js";
import { home } from "./home.js";
import { jobList } from "./jobs.js";
import { keep } from "./keep.js";
import { review } from "./review.js";
import { samples } from "./samples.js";
import { tools } from "./tools.js";
import { tryout } from "./tryout.js";

const TABS = { samples: t("字样", "Samples"), try: t("试写", "Try"), glyphs: t("选字", "Glyphs"), keep: t("下载", "Download"), tools: t("更多", "More") };
const VIEWS = { samples, review, try: tryout, glyphs, keep, tools };
const NEEDING_SAMPLES = ["try", "glyphs", "keep"];
const main = document.querySelector("main");
let hand = null;

function heading() {
  const title = h("h1"), exported = h("a.button.quiet", { href: hand.url("export") }, t("导出", "Export"));
  hand.watch((state) => state.name, (name) => ([title.textContent, exported.download] = [name, `${name}.hanmo`]));
  const rename = () => {
    const seen = hand.state.name, name = h("input", { type: "text", value: seen, maxLength: 31, required: true });
    ask(t("改名", "Rename"), field(t("字体列表里显示的名字", "Its name in font menus"), name), t("保存", "Save"),
      () => hand.change("PUT", "name", { name: name.value, seen }));
  };
  const remove = () => ask(t("删除这份笔迹？", "Delete this hand?"),
    soft(t("它的照片、字样和字体都会删除，无法恢复。", "Its photos, samples and fonts go too, and cannot be brought back.")),
    t("永久删除", "Delete for good"), async () => {
      await call("DELETE", hand.path);
      location.hash = "";
    });
  return row(title, h("div", {}, button(t("改名", "Rename"), rename, ".quiet"), exported, button(t("删除", "Delete"), remove, ".quiet")));
}

async function handPage(view, detail) {
  await hand.refresh();
  const current = view === "review" ? "samples" : view, waiting = NEEDING_SAMPLES.includes(view) && !hand.state.ready;
  const tabs = Object.entries(TABS).map(([key, text]) => h("a", { href: `#${hand.id}/${key}`, ...(key === current && { "aria-current": "page" }) }, text));
  if (waiting) hand.watch((state) => state.ready, (ready) => ready && show());
  const body = waiting
    ? card("", h("p", {}, t("先给几个字样。", "Give some samples first.")), row(h("a.button.primary", { href: `#${hand.id}` }, t("去写字", "Add samples"))))
    : await (VIEWS[view] ?? samples)(hand, detail);
  return [heading(), h("nav", {}, tabs), jobList(hand), body];
}

const show = latest(async () => {
  const [id, view = "samples", detail] = location.hash.slice(1).split("/");
  for (const open of document.querySelectorAll("dialog")) open.close();
  hand?.unwatch();
  if (id !== hand?.id) {
    hand?.close();
    hand = /^[0-9a-f]+$/.test(id) ? new Hand(id) : null;
  }
  fill(main, await (hand ? handPage(view, detail) : home()));
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
});

const other = () => {
  localStorage.language = language === "zh" ? "en" : "zh";
  location.reload();
};
const invite = ({ url, svg }) => dialog(t("用手机或平板写", "Write on a phone or tablet"),
  h("img.code", { src: svgUrl(svg), alt: url }),
  soft(t("在同一网络下扫码。拿到这个码的人都能看到并修改你的笔迹。", "Scan this on the same network. Whoever has it can see and change your hands.")));

document.documentElement.lang = t("zh-Hans", "en");
addEventListener("hashchange", show);
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault()); // a near miss must not leave the page
show();
const invitation = await call("GET", "invitation");
fill(document.querySelector("header"), h("a.brand", { href: "#" }, h("b", {}, "翰墨"), "hanmo"),
  invitation.url && button(t("连接手机", "Add a phone"), () => invite(invitation), ".quiet"), button(t("English", "中文"), other, ".quiet"));
