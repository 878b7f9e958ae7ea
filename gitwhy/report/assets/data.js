// The records and the tree of files, from the JSON that page.py and files.py write.

const data = JSON.parse(document.querySelector("script[type='application/json']").textContent);
const articles = document.querySelectorAll("main > article");

/** Every record, in the order of the page. */
const records = data.records.map((record, position) => ({ ...record, position, article: articles[position] }));
const recordsById = new Map(records.map((record) => [record.id, record]));

/** The ways in which a record relates to a file, the strongest first. Only the first binds. */
const LINK_KINDS = ["governs", "names", "guess"];

const linkLists = data.files.links.map((list) =>
  list.map(([position, kind, reason, specificity]) => ({ record: records[position], kind, reason, specificity })),
);

/** Every file and folder by its path. A folder has `children`, and a file `links` and maybe its own `record`. The root's path is "". */
const places = new Map([["", { path: "", name: "", children: [] }]]);

function addPlace(path, details) {
  const cut = path.lastIndexOf("/");
  const folderPath = path.slice(0, Math.max(cut, 0));
  const folder = places.get(folderPath) ?? addPlace(folderPath, { children: [] });
  const place = { path, name: path.slice(cut + 1), folder, ...details };
  folder.children?.push(place);
  places.set(path, place);
  return place;
}

for (const [folder, files] of Object.entries(data.files.folders)) {
  for (const [name, commits, links] of files) {
    addPlace(folder ? `${folder}/${name}` : name, { commits, links: linkLists[links] });
  }
}

for (const [path, commits] of Object.entries(data.files.folder_commits)) Object.assign(places.get(path) ?? {}, { commits });
for (const record of records) Object.assign(places.get(record.path) ?? {}, { record });

/** Returns the files at or below a place. */
function filesIn(place) {
  return (place.files ??= place.children ? place.children.flatMap(filesIn) : [place]);
}

/** Returns each record that relates to any of the files, by its strongest link, with the files that have that link. */
function linksOf(files) {
  const found = new Map();
  for (const file of files) {
    for (const link of file.links) {
      const known = found.get(link.record);
      const weaker = known ? LINK_KINDS.indexOf(link.kind) - LINK_KINDS.indexOf(known.kind) : -1;
      if (weaker < 0) found.set(link.record, { ...link, files: [file] });
      else if (weaker === 0) known.files.push(file);
    }
  }
  return [...found.values()];
}

/** Returns the folder that a path would be in, or the nearest one above it that exists. */
function nearestFolder(path) {
  const names = path.split("/");
  while (!places.get(names.join("/"))?.children) names.pop();
  return places.get(names.join("/"));
}
