// What the server says, in the person's language.
import { language, t } from "./dom.js";

const STAGES = {
  Reading: "正在读取", Checking: "正在核对", Learning: "正在学习", Studying: "正在揣摩", Writing: "正在书写",
  Saving: "正在保存", Packing: "正在打包", Setting: "正在排版", Choosing: "正在选字", Drawing: "正在绘制",
  Tracing: "正在描摹", Tutoring: "正在批改", Beautifying: "正在美化", Comparing: "正在比对", Scoring: "正在计分",
};
const FAULTS = {
  missing: "漏写了", extra: "旁边多了一笔", joined: "与下一笔连在了一起", order: "笔顺不对", backwards: "方向写反了", short: "太短",
  long: "太长", steep: "太陡", flat: "太平", tilted: "写歪了", left: "偏左", right: "偏右", high: "偏高",
  low: "偏低", shape: "弯折与范字不同",
};
const TRAITS = {
  slant: "倾斜", proportion: "比例", reach: "笔画伸展", curvature: "弧度", pressure: "提按", joins: "连笔",
  direction: "走向", weight: "粗细",
};

// A message is known by a phrase, and $1 carries over the name that it starts with.
const MESSAGES = [
  [/another window/, "另一个窗口刚改过这里。请看一下，再试一次。"],
  [/has been (deleted|removed|replaced)/, "这项内容已被删除或替换。"],
  [/no Chinese character to learn from/, "还没有可学的汉字，请先写几个字。"],
  [/shows no Chinese writing/, "没找到手写的汉字。请拍清楚些，让纸面占满画面。"],
  [/does not say what its wording says/, "输入的文字与纸上的不符。请输入这一页的文字，或留空。"],
  [/cannot be read for certain/, "认不准这些字。请输入纸上写的文字，再读一次。"],
  [/too blurred/, "照片太模糊。请在光线好的地方靠近些重拍。"],
  [/shows print, not handwriting/, "这像是印刷体。若仍要使用，请输入它的文字。"],
  [/^(.*) does not fit the strokes of (.)/u, "$1 与“$2”的笔画不符。"],
  [/^does not fit its strokes/, "与这个字的笔画不符"],
  [/^looks more like (.)/u, "更像“$1”"],
  [/^could not be (read|placed) for certain/, "认不准"],
  [/^has no strokes to confirm/, "无法核对"],
  [/^is not in the wording/, "不在输入的文字里"],
  [/^is crossed out/, "已划掉"],
  [/^is cut off/, "被照片边缘截断"],
  [/^is a blot/, "是一团墨"],
  [/^(.*) is damaged/, "$1 已损坏，或不是这种文件。请重新保存或换一个。"],
  [/^(.*) is not a kind of file/, "$1 里没有字样。请给照片、PDF、压缩包、字体或 .hanmo 文件。"],
  [/^(.*) is over (\d+) MB/, "$1 超过了 $2 MB，请换小一些的文件。"],
  [/is not one character/, "请只填一个字。"],
  [/^That box/, "这个框里没有完整的字，请重新框选。"],
  [/The text is empty/, "请输入要写的文字。"],
  [/A couplet is two lines/, "对联要有上下两句（可再加横批），请用空格或换行分开。"],
  [/can be written in this hand/, "这些字符写不出来，请输入汉字或拉丁字母。"],
];

export const stage = (name) => t(STAGES[name.split(" ")[0]] ?? "正在处理", name);
export const advice = (item) => t(`第 ${item.stroke} 笔${FAULTS[item.fault] ?? ""}`, item.text);
export const trait = (name) => t(TRAITS[name] ?? name, name[0].toUpperCase() + name.slice(1));

export function said(message) {
  for (const [pattern, chinese] of language === "zh" ? MESSAGES : []) {
    const match = message.match(pattern);
    if (match) return chinese.replace(/\$(\d)/g, (_, n) => match[n]);
  }
  return message.replace("give what it says with --text", "type what it says");
}
