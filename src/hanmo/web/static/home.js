// The list of hands.
import { Hand, call } from "./api.js";
import { button, card, chooser, h, row, soft, t } from "./dom.js";

const create = async (name) => (await call("POST", "hands", { name })).id;

export async function home() {
  const { hands, problems } = await call("GET", "hands");
  const begin = async () => {
    location.hash = await create(t("我的字", "My hand") + (hands.length ? ` ${hands.length + 1}` : ""));
  };
  const bring = async (files) => {
    for (const file of files) {
      const name = [...file.name.replace(/\.hanmo$/i, "").trim()].slice(0, 31).join("") || "hanmo";
      const hand = new Hand(await create(name));
      hand.close();
      await hand.start({ kind: "read" }, [file]);
      location.hash = hand.id;
    }
  };
  const steps = [
    [t("一　写", "1 · Write"), t("在纸上写二十几个字，拍张照；也可以直接在屏幕上写。", "Write two dozen characters on paper and take a photo, or write on the screen.")],
    [t("二　看", "2 · Try"), t("输入任何文字，马上看到你的笔迹。", "Type anything, and see it in your own hand at once.")],
    [t("三　用", "3 · Keep"), t("下载字体装到电脑里，或写成信笺、条幅、对联。", "Install the font, or make a letter, a scroll or a couplet.")],
  ];
  return [
    h("section.hero.stack", {},
      h("h1", {}, t("把你的字，做成字体", "Your own hand, as a font")),
      h("p", {}, t("写二十几个字，得到八千多个。一切都在这台电脑上完成，笔迹不会上传。",
        "Write two dozen Chinese characters and get eight thousand. It all happens on this computer; your handwriting never leaves it.")),
      row(button(t("开始", "Start a new hand"), begin, ".primary"), chooser(t("导入 .hanmo", "Import a .hanmo"), bring, "", ".hanmo"))),
    problems.map((problem) => h("p.problem", {}, problem)),
    hands.length
      ? [h("h2", {}, t("我的笔迹", "Your hands")),
        h("div.columns", {}, hands.map((hand) => h("a.card", { href: `#${hand.id}` }, h("h3", {}, hand.name))))]
      : h("div.columns.even", {}, steps.map(([title, words]) => card(title, soft(words)))),
    h("p.soft", {}, t("模仿他人的笔迹，须先征得本人同意。", "Imitate a hand only with its writer's consent.")),
  ];
}
