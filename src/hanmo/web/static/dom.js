// Small parts of a page. Text always goes in as text nodes, never as markup.

export const language = localStorage.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");
export const t = (chinese, english) => (language === "zh" ? chinese : english);

/** An element, from "tag.class.class", its properties and its children. */
export function h(kind, properties = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), careful(value));
    else if (key.startsWith("aria-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child));
  return element;
}

/** The same function, but whatever goes wrong in it is shown. */
export const careful = (act) => async (...values) => {
  try {
    return await act(...values);
  } catch (error) {
    notify(error.message);
  }
};

export function notify(message) {
  const notice = h("p.notice", {}, message);
  const place = [...document.querySelectorAll("dialog[open] .stack")].at(0) ?? document.querySelector("#notices");
  if (![...place.children].some((other) => other.textContent === message)) place.append(notice);
  setTimeout(() => notice.remove(), 9000);
}

export const button = (text, onclick, kind = "") => h(`button${kind}`, { type: "button", onclick }, text);
export const row = (...children) => h("div.row", {}, children);
export const soft = (text) => h("p.soft", {}, text);
export const card = (title, ...children) => h("section.card.stack", {}, title && h("h2", {}, title), children);
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
export const svgUrl = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
export const select = (options) => h("select", {}, options.map(([value, text]) => h("option", { value }, text)));

export function check(label) {
  const input = h("input", { type: "checkbox" });
  return [input, h("label.check", {}, input, label)];
}

/** A control that keeps its value in this browser, across reloads. */
export function remembered(key, control) {
  const property = control.type === "checkbox" ? "checked" : "value";
  if (key in localStorage) control[property] = JSON.parse(localStorage[key]);
  control.addEventListener("input", () => (localStorage[key] = JSON.stringify(control[property])));
  return control;
}

export function dialog(title, ...children) {
  const close = button(t("关闭", "Close"), () => box.close(), ".quiet");
  const box = h("dialog", { "aria-label": title, onclose: () => box.remove() },
    h("div.stack", {}, row(h("h2", {}, title), close), children));
  document.body.append(box);
  box.showModal();
  return box;
}

/** A dialog that does something only if its one button is pressed. */
export function ask(title, content, verb, act) {
  const onsubmit = async (event) => {
    event.preventDefault();
    await act();
    box.close();
  };
  const box = dialog(title, h("form.stack", { onsubmit }, content, row(h("button.primary", {}, verb))));
  box.querySelector("input")?.select();
}

export function chooser(text, take, kind = "", accept = "") {
  const onchange = () => {
    const files = [...input.files];
    input.value = "";
    return files.length && take(files);
  };
  const input = h("input", { type: "file", multiple: true, hidden: true, accept, onchange });
  return [button(text, () => input.click(), kind), input];
}

/** Runs `act` now, and once more afterwards if it was called again meanwhile. */
export function latest(act) {
  let running = false, again = false;
  return async () => {
    if (running) return void (again = true);
    running = true;
    do {
      again = false;
      await careful(act)();
    } while (again);
    running = false;
  };
}
