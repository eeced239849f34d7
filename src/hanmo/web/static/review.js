// Check what was read, on the photo: mend labels, and move, add or delete boxes.
import { ask, button, card, field, fill, h, row, soft, t } from "./dom.js";
import { starter } from "./jobs.js";
import { said } from "./words.js";

const LEAST_PX = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const isKept = (state, box) => Boolean(box.sample) && !state.dropped.includes(box.sample);
const newKey = () => [...crypto.getRandomValues(new Uint8Array(8))].map((n) => n.toString(16).padStart(2, "0")).join("");

export function review(hand, key) {
  const page = () => hand.state.pages[key];
  if (!page()) return soft(t("这一页已被删除。", "That page has been removed."));
  const image = h("img", { alt: page().name, draggable: false }), layer = h("div");
  const photo = h("div.photo", { onpointerdown: (event) => photo.classList.contains("drawing") && drawBox(event) }, image, layer);
  const editor = h("div.card.stack.side"), problem = h("p.problem");
  let chosen = null; // a copy of the box that is being edited, with its key

  const place = (element, [left, top, right, bottom]) => {
    const [width, height] = page().size, share = (length, whole) => `${(100 * length) / whole}%`;
    Object.assign(element.style, { left: share(left, width), top: share(top, height), width: share(right - left, width), height: share(bottom - top, height) });
  };
  const chosenElement = () => layer.querySelector("[aria-pressed=true]");
  const shift = (from, [x, y], resizing) => {
    const [width, height] = page().size, within = (value, low, high) => Math.round(Math.min(Math.max(value, low), high));
    const [across, down] = [from[2] - from[0], from[3] - from[1]];
    const [left, top] = resizing ? from : [within(from[0] + x, 0, width - across), within(from[1] + y, 0, height - down)];
    chosen.edges = [left, top, within(left + across + x * resizing, left + LEAST_PX, width), within(top + down + y * resizing, top + LEAST_PX, height)];
    place(chosenElement(), chosen.edges);
  };
  const scale = () => page().size[0] / photo.clientWidth;
  const drag = (event, resizing) => {
    const from = chosen.edges, over = new AbortController(), { signal } = over;
    const moved = (move) => shift(from, [(move.clientX - event.clientX) * scale(), (move.clientY - event.clientY) * scale()], resizing);
    addEventListener("pointermove", moved, { signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => over.abort(), { signal });
  };
  const add = (x, y, side) => choose(newKey(), { character: "", mended: 0, edges: [x, y, x + side, y + side].map(Math.round) });
  const drawBox = (event) => {
    event.preventDefault();
    const corner = photo.getBoundingClientRect();
    add((event.clientX - corner.left) * scale(), (event.clientY - corner.top) * scale(), LEAST_PX);
    drag(event, true);
  };

  const boxElement = (boxKey, box) => {
    const own = boxKey === chosen?.key;
    const element = h(`button.box${isKept(hand.state, box) ? "" : ".doubtful"}`, {
      "aria-pressed": own, "aria-label": `${box.character || "?"} ${said(box.fault ?? "")}`.trim(),
      onclick: () => own || choose(boxKey, box),
      onpointerdown: (event) => own && drag(event, event.target.tagName === "I"),
      onkeydown: (event) => {
        if (!own || !ARROWS[event.key]) return;
        event.preventDefault();
        shift(chosen.edges, ARROWS[event.key].map((way) => 2 * way * scale()), event.shiftKey);
      },
    }, h("b", {}, box.character || "?"), h("i"));
    place(element, box.edges);
    return element;
  };
  const showBoxes = () => {
    const boxes = { ...page().boxes, ...(chosen && { [chosen.key]: chosen }) };
    fill(layer, Object.entries(boxes).filter(([, box]) => !box.deleted).map((entry) => boxElement(...entry)));
  };

  const save = async (method, query, body) => {
    try {
      await hand.change(method, `pages/${key}/${chosen.key}${query}`, body);
    } catch (error) {
      if (error.status === 409) choose(null);
      throw error;
    }
    choose(...(Object.entries(page().boxes).find(([, box]) => !box.deleted && !isKept(hand.state, box)) ?? [null]));
  };
  function choose(boxKey, box) {
    chosen = boxKey && { ...box, key: boxKey };
    photo.classList.remove("drawing");
    editor.classList.toggle("open", Boolean(chosen));
    showBoxes();
    if (!chosen) {
      const draw = (event) => (event.detail ? photo.classList.add("drawing") : add(0, 0, Math.min(...page().size) / 8));
      return fill(editor, soft(t("绿框已收下，红框待确认。点一个框来改字、移动或删除。", "Green boxes were taken; red ones need you. Choose a box to relabel, move or delete it.")),
        row(button(t("框出一个字", "Draw a new box"), draw)));
    }
    const label = h("input", { type: "text", value: box.character, required: true });
    const onsubmit = (event) => {
      event.preventDefault();
      return save("PUT", "", { seen: box.mended, character: label.value, edges: chosen.edges });
    };
    fill(editor, box.fault && h("p.problem", {}, said(box.fault)),
      h("form.stack", { onsubmit }, field(t("这个字是", "This character is"), label),
        row(h("button.primary", {}, t("确认", "Confirm")),
          page().boxes[boxKey] && button(t("删除", "Delete"), () => save("DELETE", `?seen=${box.mended}`)),
          button(t("返回", "Back"), () => choose(null), ".quiet"))),
      soft(t("拖动框或圆点来调整；也可用方向键，按住 Shift 改大小。", "Drag the box or its dot to adjust it, or use the arrow keys, with Shift to resize.")));
    chosenElement().focus();
  }

  const wording = h("textarea", { rows: 5, value: page().text });
  const remove = () => ask(t("删除这一页？", "Remove this page?"), soft(t("从这一页取得的字样会一并删除。", "The samples taken from it go too.")),
    t("删除", "Remove"), async () => {
      await hand.change("DELETE", `pages/${key}`);
      location.hash = hand.id;
    });
  hand.watch((state) => [state.pages[key], state.dropped], ([now]) => {
    if (!now) return void (location.hash = hand.id);
    image.src = hand.url(`pages/${key}?${now.size}`);
    problem.textContent = said(now.problem);
    showBoxes();
  });
  choose(null);
  return [
    row(h("h2", {}, page().name), button(t("删除这一页", "Remove page"), remove, ".quiet"), h("a.button.primary", { href: `#${hand.id}` }, t("完成", "Done"))),
    problem,
    h("div.split", {}, photo, h("div.stack.side", {}, editor,
      card("", field(t("纸上写的文字", "What the page says"), wording),
        row(starter(hand, "read", t("按这些文字重读", "Read it again"), () => ({ page: key, text: wording.value })))))),
  ];
}
