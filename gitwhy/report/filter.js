const byId = (id) => document.getElementById(id);
const records = [...document.querySelectorAll("article")].map((node) => [node, node.textContent.toLowerCase()]);

function filter() {
  const words = byId("words").value.toLowerCase().split(/\s+/);
  const authority = byId("authority").value;
  for (const [node, text] of records) {
    node.hidden = Boolean(authority && node.dataset.authority !== authority) || !words.every((word) => text.includes(word));
  }
  byId("shown").textContent = `${records.filter(([node]) => !node.hidden).length} of ${records.length}`;
}

document.addEventListener("input", filter);
document.addEventListener("pointerover", (event) => {
  const tile = event.target.closest(".tile");
  if (tile) byId("pointed").textContent = tile.title;
});
// A link to a record that the filter hides would lead nowhere.
document.addEventListener("click", (event) => {
  if (event.target.closest('a[href^="#record-"]')) {
    byId("words").value = byId("authority").value = "";
    filter();
  }
});
if (records.length) filter();
