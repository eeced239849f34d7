const { format, version, survey } = document.body.dataset;
const byId = (id) => document.getElementById(id);
const questions = [...byId("questions").children];
const choices = [...document.querySelectorAll("[data-answer]")];

// `at` is -1 while studying, and one past the last question when finished.
const fresh = () => ({ at: -1, answers: [], sitting: Math.random().toString(36).slice(2) });
let state = fresh();
try {
  state = JSON.parse(sessionStorage.getItem(survey)) ?? state;
} catch {} // without storage, a reload starts again

function go(at) {
  state.at = at;
  const step = at < 0 ? "study" : at < questions.length ? "judge" : "finish";
  for (const id of ["study", "judge", "finish"]) byId(id).hidden = id !== step;
  questions.forEach((picture, n) => (picture.hidden = n !== at));
  for (const choice of choices) {
    choice.setAttribute("aria-pressed", choice.dataset.answer === state.answers[at]);
  }
  byId("count").textContent = `${at + 1} / ${questions.length}`;
  document.querySelector("progress").value = state.answers.length;
  byId("next").disabled = at >= state.answers.length;
  byId("begin").hidden = step !== "study";
  byId("saved").hidden = byId("again").disabled = true;
  if (document.body.dataset.step !== step) {
    document.body.dataset.step = step;
    byId(step).focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  try {
    sessionStorage.setItem(survey, JSON.stringify(state));
  } catch {}
}

for (const choice of choices) {
  choice.onclick = () => {
    state.answers[state.at] = choice.dataset.answer;
    go(state.at + 1);
  };
}
byId("begin").onclick = byId("next").onclick = () => go(state.at + 1);
byId("back").onclick = byId("review").onclick = () => go(state.at - 1);
byId("again").onclick = () => {
  state = fresh();
  byId("name").value = "";
  go(-1);
};

byId("finish").onsubmit = (event) => {
  event.preventDefault();
  const { sitting, answers } = state;
  const record = { format, version: +version, survey, judge: byId("name").value, sitting, answers };
  const file = new Blob([JSON.stringify(record, null, 1)], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `answers-${sitting}.json`;
  link.click();
  byId("saved").hidden = byId("again").disabled = false;
};

onkeydown = (event) => {
  if (byId("judge").hidden || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`)?.click();
};

go(state.at);
