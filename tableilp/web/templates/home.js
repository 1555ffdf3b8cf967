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
  const lines = hits.map((hit) => {
    const line = copyOf("hit");
    line.querySelector("span").textContent = hit.sentence;
    line.querySelector("small").textContent = `${hit.file}, line ${hit.line}`;
    return line;
  });
  byId("hits").replaceChildren(...lines);
});

byId("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("ask").requestSubmit();
});
byId("example").addEventListener("click", () => {
  byId("text").value = byId("text").placeholder;
  byId("ask").requestSubmit();
});
