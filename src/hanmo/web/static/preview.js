// A sheet that shows text in the hand as it is typed.
import { call } from "./api.js";
import { h, latest, soft, svgUrl, t } from "./dom.js";

/** Returns the sheet, and a function to call whenever `options` would give something else. */
export function preview(hand, options, kind = "") {
  const image = h("img", { alt: "", hidden: true }), note = soft(t("正在揣摩你的字…", "Studying your hand…"));
  const update = latest(async () => {
    const asked = options();
    try {
      const { svg, missing, cut } = await call("POST", `${hand.path}/preview`, asked);
      Object.assign(image, { src: svgUrl(svg), alt: asked.text.slice(0, 300), hidden: false });
      note.textContent = (missing.length ? t("写不出：", "Cannot be written: ") + missing.join(" ") : "")
        + (cut ? t(" 这里只显示开头。", " Only the start is shown here.") : "");
    } catch (error) {
      image.hidden = true;
      note.textContent = error.message;
    }
  });
  hand.watch((state) => state.stamp, update);
  return [h(`div.card.sheet${kind}`, {}, image, note), update];
}
