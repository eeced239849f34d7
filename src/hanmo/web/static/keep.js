// Download the font, or a finished page.
import { card, check, field, h, remembered, row, select, soft, t } from "./dom.js";
import { download, fileUrl, outcome, starter } from "./jobs.js";
import { preview } from "./preview.js";
import { POEM } from "./tryout.js";

const INSTALLING = [
  ["Windows", /Windows/, t("右键点字体文件，选“安装”。重新打开 Word 或 WPS，在字体列表里找到它。", "Right-click the file and choose Install. Reopen Word, and find it in the font list.")],
  ["macOS", /Macintosh/, t("双击字体文件，在“字体册”里点“安装”。", "Double-click the file, and choose Install in Font Book.")],
  ["Linux", /X11/, t("双击并点“安装”，或把文件复制到 ~/.local/share/fonts。", "Open the file and choose Install, or copy it to ~/.local/share/fonts.")],
  [t("手机和平板", "Phones and tablets"), /Mobile|Android/, t("在支持自定义字体的应用里导入这个文件。", "Import the file in an app that takes your own fonts.")],
];

function fontCard(hand) {
  const chars = select([["", t("常用（推荐）", "Everyday (recommended)")], ["gb2312", "GB2312"], ["big5", t("Big5 繁体", "Big5, traditional")], ["gbk", t("GBK 简繁（较慢）", "GBK, both scripts (slower)")]]);
  const format = select([["ttf", "TTF"], ["otf", "OTF"], ["woff2", t("WOFF2（网页）", "WOFF2, for the web")]]);
  const made = (job) => {
    const name = job.files.find((file) => file.startsWith("font."));
    return [
      row(download(hand, job, name, t("下载字体", "Download the font"), name.replace("font", () => hand.state.name)),
        soft(t(`${job.result.count.toLocaleString()} 个字符`, `${job.result.count.toLocaleString()} characters`))),
      job.stamp !== hand.state.stamp && h("p.problem", {}, t("做好之后你又改过，请重新制作。", "You have changed the hand since; make the font again.")),
      h("img", { src: fileUrl(hand, job, "font-specimen.png"), alt: t("字体样张", "A specimen of the font") }),
    ];
  };
  return h("div.split", {},
    card(t("字体", "Your font"), soft(t("制作约需两分钟，期间可以继续试写。", "It takes about two minutes, and you can go on meanwhile.")),
      row(field(t("字符", "Characters"), chars), field(t("格式", "Format"), format)),
      row(starter(hand, "font", t("制作字体", "Make the font"), () => ({ chars: chars.value || null, format: format.value }), ".primary")),
      outcome(hand, "font", made)),
    card(t("怎样安装", "How to install it"), h("div", {}, INSTALLING.map(([system, sign, steps]) =>
      h("details", { open: sign.test(navigator.userAgent) }, h("summary", {}, system), soft(steps))))));
}

function pageCard(hand) {
  const [vertical, verticalLabel] = check(t("竖排", "In columns"));
  const controls = {
    text: h("textarea", { rows: 4, value: POEM }), vertical,
    preset: select([["card", t("卡片", "Card")], ["letter", t("白纸", "Letter")], ["ruled", t("信笺", "Ruled")], ["squared", t("稿纸", "Squared")],
      ["scroll", t("条幅", "Scroll")], ["couplet", t("对联", "Couplet")], ["copybook", t("描红", "Copybook")]]),
    signature: h("input", { type: "text", maxLength: 200 }), seal: h("input", { type: "text", maxLength: 9 }),
    ink: h("input", { type: "color", value: "#1c1917" }),
    convert: select([["", t("不变", "As typed")], ["traditional", t("繁体", "Traditional")], ["simplified", t("简体", "Simplified")]]),
  };
  for (const [key, control] of Object.entries(controls)) remembered(key, control);
  const options = () => ({
    ...Object.fromEntries(Object.entries(controls).map(([key, control]) => [key, control.value])),
    vertical: vertical.checked, convert: controls.convert.value || null,
  });
  const [sheet, update] = preview(hand, options, ".mounted");
  for (const control of Object.values(controls)) control.addEventListener("input", update);
  const format = select([["pdf", "PDF"], ["png", "PNG"], ["svg", "SVG"], ["svg-animated", t("动画 SVG", "Animated SVG")], ["svg-plotter", t("写字机 SVG", "Plotter SVG")]]);
  const made = (job) => row(job.files.toSorted((a, b) => a.length - b.length).map((name, n) =>
    download(hand, job, name, job.files[1] ? t(`第 ${n + 1} 页`, `Page ${n + 1}`) : t("下载作品", "Download the page"))));
  return h("div.split", {}, sheet,
    card(t("作品", "A page"), field(t("文字", "Text"), controls.text),
      row(field(t("样式", "Style"), controls.preset), field(t("字形", "Script"), controls.convert)),
      row(field(t("落款", "Signature"), controls.signature), field(t("印章", "Seal"), controls.seal)),
      row(field(t("墨色", "Ink"), controls.ink), field(t("文件", "File"), format)), verticalLabel,
      row(starter(hand, "page", t("写出来", "Write it"), () => ({ ...options(), format: format.value }))),
      outcome(hand, "page", made)));
}

export const keep = (hand) => [fontCard(hand), pageCard(hand)];
