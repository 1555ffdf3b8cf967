const byId = (id) => document.getElementById(id);
const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);
const PANEL_PADDING = 26; // between the list of results and a picture

async function call(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const reply = await fetch(path, body && { ...post, body: JSON.stringify(body) }).catch(() => {
    throw new Error("the server does not answer. Is it still running?");
  });
  if (reply.ok) return reply.json();
  if (reply.status === 413) throw new Error("the text is too long. Paste it in parts.");
  const { detail } = await reply.json().catch(() => ({}));
  throw new Error(detail ?? `the server failed (${reply.status}).`);
}

function tell(line, message) {
  const failed = message instanceof Error;
  line.textContent = failed ? `Error: ${message.message}` : message;
  line.classList.toggle("failed", failed);
  if (failed) line.scrollIntoView({ block: "nearest" });
}

function cited(text, source) {
  const line = copyOf("hit");
  line.querySelector("span").textContent = text;
  line.querySelector("small").textContent = source;
  return line;
}

const marked = (source, unreviewed) => (unreviewed ? `${source}, unreviewed` : source);

const citedRow = ({ sentence, file, line, unreviewed }) =>
  cited(sentence, marked(`${file}, line ${line}`, unreviewed));

const answerOf = ({ headline, confidence }) =>
  confidence ? `${headline} (${Math.round(100 * confidence)}%)` : headline;

/** One question on the page, and the rows that are switched off for it. */
class Item {
  off = [];
  busy = false;
  element = copyOf("item");

  constructor(question) {
    this.question = question;
    this.part(".id").textContent = question.id;
    this.part(".stem").textContent = question.stem;
    this.part(".view").addEventListener("click", ({ target }) => {
      if (target.matches("button[data-table]")) this.change([...this.off, { ...target.dataset }]);
    });
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  async solve(off = []) {
    const view = await call("page/view", {
      question: this.question,
      without: off.map(({ table, line }) => [table, Number(line)]),
      width: Math.max(byId("results").clientWidth - PANEL_PADDING, 0),
    });
    this.first ??= view;
    this.off = off;
    this.part(".view").innerHTML = view.html; // escaped by the server's templates
    this.part(".answer").textContent = answerOf(view);
    const badge = this.part(".badge");
    badge.hidden = !view.verdict;
    badge.textContent = view.verdict?.name ?? "";
    badge.className = `badge ${view.verdict?.tag ?? ""}`;
    return view;
  }

  async change(off) {
    if (this.busy) return;
    this.busy = true;
    try {
      const view = await this.solve(off);
      const verb = view.headline === this.first.headline ? "holds" : "changes";
      const rows = off.length > 1 ? "these rows" : "this row";
      this.part(".change").textContent =
        `Without ${rows}, the answer ${verb}. Before: ${answerOf(this.first)}. Now: ${answerOf(view)}.`;
      this.part(".off").hidden = !off.length;
      this.part(".off ul").replaceChildren(...off.map((row) => this.offLine(row)));
      this.part(off.length ? ".change" : "summary").focus();
    } catch (error) {
      tell(byId("status"), error);
    }
    this.busy = false;
  }

  offLine(row) {
    const line = copyOf("off-row");
    line.querySelector("s").textContent = row.sentence;
    const button = line.querySelector("button");
    button.setAttribute("aria-label", `Switch on: ${row.sentence}`);
    button.addEventListener("click", () => this.change(this.off.filter((each) => each !== row)));
    return line;
  }
}

/** Handles a form. Its work is given `current()`, which turns false once the form is sent again. */
function onSubmit(form, line, work) {
  let latest;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    latest = event;
    const current = () => latest === event;
    work(current).catch((error) => current() && tell(line, error));
  });
}

onSubmit(byId("ask"), byId("status"), async (current) => {
  tell(byId("status"), "Solving…");
  byId("results").replaceChildren();
  byId("legend").hidden = true;
  const questions = await call("page/questions", { text: byId("text").value });
  for (const [done, question] of questions.entries()) {
    const item = new Item(question);
    await item.solve();
    if (!current()) return;
    item.element.open = questions.length === 1;
    byId("results").append(item.element);
    byId("legend").hidden = false;
    tell(byId("status"), `${done + 1} of ${questions.length} done. Open an option to see why it won or lost.`);
  }
});

onSubmit(byId("search"), byId("found"), async (current) => {
  const hits = await call(`api/rows?${new URLSearchParams({ q: byId("words").value })}`);
  if (!current()) return;
  tell(byId("found"), hits.length ? "The closest rows:" : "No row holds any of these words.");
  byId("hits").replaceChildren(...hits.map(citedRow));
});

onSubmit(byId("open"), byId("open-answer"), async (current) => {
  byId("open-rows").replaceChildren();
  const { answers } = await call("api/ask", { question: byId("open-text").value });
  if (!current()) return;
  const headline = answers.map(({ text }) => text).join("; ") || "The tables don't hold the answer.";
  tell(byId("open-answer"), answerOf({ headline, confidence: answers[0]?.confidence }));
  const rows = new Map(answers.flatMap(({ rows }) => rows).map((row) => [row.file + row.line, row]));
  byId("open-rows").replaceChildren(...[...rows.values()].map(citedRow));
});

onSubmit(byId("define"), byId("defined"), async (current) => {
  const { lines } = await call(`api/define?${new URLSearchParams({ term: byId("term").value })}`);
  if (!current()) return;
  tell(byId("defined"), lines.length ? "" : "Found nothing on this term.");
  const shown = ({ text, source, unreviewed }) => cited(text, marked(source, unreviewed));
  byId("profile").replaceChildren(...lines.map(shown));
});

byId("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("ask").requestSubmit();
});
byId("example").addEventListener("click", () => {
  byId("text").value = byId("text").placeholder;
  byId("ask").requestSubmit();
});
