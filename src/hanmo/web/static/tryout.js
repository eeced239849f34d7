// Type anything, and set weight, slant and neatness.
import { card, check, field, h, remembered, row, t } from "./dom.js";
import { preview } from "./preview.js";

const SETTINGS = [
  ["weight", t("粗细", "Weight"), 0.5, 2, 0.05, (value) => `${Math.round(100 * value)}%`],
  ["slant", t("倾斜", "Slant"), -20, 20, 1, (value) => `${value}°`],
  ["neatness", t("工整", "Neatness"), 0, 1, 0.05, (value) => `${Math.round(100 * value)}%`],
];

export const POEM = "白日依山尽，黄河入海流。\n欲穷千里目，更上一层楼。";

export function tryout(hand) {
  const text = remembered("text", h("textarea", { rows: 3, value: POEM }));
  const [vertical, verticalLabel] = check(t("竖排", "In columns"));
  const manner = { ...hand.state.manner };
  const [sheet, update] = preview(hand, () => ({ text: text.value, vertical: vertical.checked, ...manner }));
  let saving = Promise.resolve();

  const sliders = SETTINGS.map(([setting, label, min, max, step, spell]) => {
    const shown = h("output");
    const show = (value) => (shown.textContent = spell((manner[setting] = input.valueAsNumber = value)));
    const save = () => hand.change("PUT", "manner", { setting, value: manner[setting], seen: hand.state.manner[setting] });
    const input = h("input", {
      type: "range", min, max, step, "aria-label": label,
      oninput: () => update(show(input.valueAsNumber)),
      onchange: () => (saving = saving.then(save, save)).catch((error) => {
        update(show(hand.state.manner[setting]));
        throw error;
      }),
    });
    show(manner[setting]);
    hand.watch((state) => state.manner[setting], (value) => document.activeElement === input || update(show(value)));
    return h("div.field", {}, h("span", {}, label, shown), input);
  });
  for (const control of [text, vertical]) control.addEventListener("input", update);
  return h("div.split", {},
    h("div.stack", {}, sheet, field(t("输入任何文字", "Type anything"), text)),
    card("", sliders, verticalLabel, row(h("a.button.primary.grow", { href: `#${hand.id}/keep` }, t("做成字体 →", "Make the font →")))));
}
