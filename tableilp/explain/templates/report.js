
const items = [...document.querySelectorAll(".item")];
const filters = document.getElementById("filters");

async function unpack(holder) {
  const bytes = Uint8Array.from(atob(holder.dataset.packed), (letter) => letter.charCodeAt(0));
  delete holder.dataset.packed;
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  holder.innerHTML = await new Response(stream).text(); // escaped when the report was written
}

function filter() {
  const { tag, words, shown } = filters.elements;
  const wanted = words.value.toLowerCase().split(/\s+/);
  for (const item of items) {
    const text = item.querySelector(".findable").textContent.toLowerCase();
    const tagged = !tag.value || item.dataset.tags.split(" ").includes(tag.value);
    item.hidden = !(tagged && wanted.every((word) => text.includes(word)));
  }
  const count = items.filter((item) => !item.hidden).length;
  shown.value = count < items.length ? `${count} of ${items.length} shown` : "";
}

document.addEventListener(
  "toggle",
  ({ target }) => target.querySelectorAll(":scope[open] > [data-packed]").forEach(unpack),
  true,
);
filters.addEventListener("input", filter);
filters.addEventListener("submit", (event) => event.preventDefault());
// A link to an item must find it, whatever the filter hides.
document.getElementById("score").addEventListener("click", ({ target }) => {
  if (!target.matches("a")) return;
  filters.reset();
  filter();
});
if (items.length === 1 && items[0].matches("details")) items[0].open = true;
