// Browse the font, and choose another form of any glyph.
import { button, card, dialog, fill, h, latest, row, soft, svgUrl, t } from "./dom.js";
import { finished, starter } from "./jobs.js";
import { writeOnPad } from "./pad.js";

const tile = (kind, svg, text, onclick) => h(`button.tile${kind}`, { onclick }, svg ? h("img", { src: svgUrl(svg), alt: "" }) : h("i"), text);

async function choose(hand, character) {
  const tiles = h("div.tiles.large", {}, soft(t("正在写…", "Writing…")));
  const pick = (number, stamp) => async () => {
    await hand.change("PUT", "pick", { character, number, stamp });
    box.close();
  };
  const own = () => {
    box.close();
    writeOnPad(character, (pad) => hand.change("POST", "samples", { pad, swap: true }));
  };
  const box = dialog(t(`挑一个“${character}”`, `Choose a form of ${character}`), tiles,
    row(button(t("我自己写", "Write it myself"), own),
      hand.state.picks.includes(character) && button(t("撤销选择", "Forget my choice"), pick(null, hand.state.stamp), ".quiet")));
  const { candidates, stamp } = await hand.get("candidates", { character });
  fill(tiles, candidates.map((svg, n) => tile("", svg, `${n + 1}`, pick(n + 1, stamp))));
}

export function glyphs(hand) {
  const tiles = h("div.tiles"), place = h("span.soft"), about = h("div.row");
  const doubts = () => [...(finished(hand.state, "font")?.result.doubtful ?? "")];
  let start = 0, step = 0;
  const show = latest(async () => {
    const only = Boolean(search.value.trim()), doubtful = doubts();
    const sheet = await hand.get("glyphs", { first: only ? search.value : doubtful.slice(0, 600).join(""), only, start });
    const kind = (character) => (hand.state.picks.includes(character) ? ".picked" : doubtful.includes(character) ? ".doubtful" : "");
    const focused = [...tiles.children].indexOf(document.activeElement);
    fill(tiles, sheet.glyphs.map(({ character, svg }) => tile(kind(character), svg, character, () => choose(hand, character))));
    tiles.children[focused]?.focus();
    step = sheet.step;
    place.textContent = `${start + 1}–${start + sheet.glyphs.length} / ${sheet.total.toLocaleString()}`;
    [back.disabled, onward.disabled] = [!start, start + step >= sheet.total];
  });
  const search = h("input", {
    type: "text", maxLength: 200, placeholder: t("查找字", "Find characters"), "aria-label": t("查找字", "Find characters"),
    oninput: () => show((start = 0)),
  });
  const back = button(t("上一页", "Previous"), () => show((start = Math.max(0, start - step))));
  const onward = button(t("下一页", "Next"), () => show((start += step)));
  const checkAll = starter(hand, "font", t("检查所有字", "Check every glyph"), () => ({}));
  hand.watch((state) => [state.stamp, finished(state, "font")?.id], ([, checked]) => {
    const words = checked
      ? t(`${doubts().length} 个没把握的字排在最前，标为橙色。点任何一个字可以换。`, `The ${doubts().length} doubtful glyphs come first, in orange. Choose any glyph to change it.`)
      : t("点任何一个字可以换。检查之后，没把握的字会排在最前。", "Choose any glyph to change it. After a check, the doubtful ones come first.");
    fill(about, h("p.soft.grow", {}, words), !checked && checkAll);
    show();
  });
  return card("", about, search, tiles, row(back, onward, place));
}
