// A square to write one character in, with a mouse, finger or stylus.
import { button, dialog, field, h, remembered, row, select, soft, t } from "./dom.js";

const SIDE = 900;
const round = (value) => Math.round(value * 1e4) / 1e4;

class Pad {
  strokes = [];
  #pointer = null;

  constructor(pen, changed) {
    Object.assign(this, { pen, changed });
    const end = (event) => event.pointerId === this.#pointer && (this.#pointer = null);
    this.canvas = h("canvas.pad", {
      width: SIDE, height: SIDE, "aria-label": t("手写板", "Writing pad"),
      onpointerdown: (event) => this.#begin(event), onpointermove: (event) => this.#extend(event),
      onpointerup: end, onpointercancel: end,
    });
  }

  #begin(event) {
    if (event.button || (this.#pointer !== null && event.pointerType === "touch")) return; // a resting palm
    if (this.#pointer !== null) this.strokes.pop();
    this.#pointer = event.pointerId;
    this.canvas.setPointerCapture(event.pointerId);
    this.strokes.push([this.#point(event)]);
    this.draw();
  }

  #extend(event) {
    const stroke = this.strokes.at(-1);
    if (event.pointerId !== this.#pointer || !stroke) return;
    const moves = event.getCoalescedEvents?.() ?? [];
    for (const point of (moves.length ? moves : [event]).map((move) => this.#point(move))) {
      const [x, y] = stroke.at(-1);
      if (Math.hypot(point[0] - x, point[1] - y) > 0.003) stroke.push(point);
    }
    this.draw();
  }

  #point(event) {
    const box = this.canvas.getBoundingClientRect(), within = (value) => round(Math.min(Math.max(value, 0), 1));
    const pressure = event.pointerType === "pen" && event.pressure ? event.pressure : 0.5;
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height, pressure].map(within);
  }

  draw() {
    const paper = Object.assign(this.canvas.getContext("2d"), { lineCap: "round", strokeStyle: "#1c1917" });
    paper.clearRect(0, 0, SIDE, SIDE);
    for (const stroke of this.strokes) {
      stroke.forEach(([x, y, pressure], n) => {
        const [fromX, fromY] = stroke[n - 1] ?? [x - 1e-4, y];
        paper.lineWidth = SIDE * this.pen.value * (0.4 + 1.2 * pressure);
        paper.beginPath();
        paper.moveTo(SIDE * fromX, SIDE * fromY);
        paper.lineTo(SIDE * x, SIDE * y);
        paper.stroke();
      });
    }
    this.changed();
  }

  keep(count) {
    this.strokes = this.strokes.slice(0, count);
    this.#pointer = null;
    this.draw();
  }
}

/** Ask for each character in turn. `take` gets a pad file's contents, and `note` says how it goes. */
export function writeOnPad(characters, take, note = () => "") {
  const queue = [...characters], prompt = h("span.prompt"), words = soft("");
  const pen = remembered("pen", select([[0.045, t("钢笔", "Pen")], [0.028, t("细笔", "Fine pen")], [0.065, t("粗笔", "Broad pen")]]));
  const pad = new Pad(pen, () => (done.disabled = undo.disabled = clear.disabled = !pad.strokes.length));
  const next = () => {
    if (!queue.length) return box.close();
    prompt.textContent = queue.shift();
    words.textContent = note();
    pad.keep(0);
  };
  const save = async () => {
    done.disabled = true;
    try {
      await take({ format: "hanmo-pad", version: 1, character: prompt.textContent, strokes: pad.strokes, pen: +pen.value });
      next();
    } finally {
      pad.draw();
    }
  };
  const done = button(queue[1] ? t("下一个字", "Next") : t("完成", "Done"), save, ".primary.grow");
  const undo = button(t("撤销", "Undo"), () => pad.keep(-1)), clear = button(t("清除", "Clear"), () => pad.keep(0));
  const box = dialog(t("照着写", "Write this character"),
    row(prompt, h("div.grow", {}, words), field(t("笔", "Nib"), pen)), pad.canvas,
    row(undo, clear, queue[1] && button(t("跳过", "Skip"), next), done));
  pen.addEventListener("input", () => pad.draw());
  box.addEventListener("keydown", (event) => {
    if (event.key === "z" && (event.ctrlKey || event.metaKey)) pad.keep(-1);
    if (event.key === "Enter" && [box, pad.canvas].includes(event.target)) done.click();
  });
  pad.canvas.tabIndex = -1;
  next();
}
