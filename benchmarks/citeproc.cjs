// node citeproc.cjs LOCALES STYLE ITEMS [CITATIONS]
// Prints citeproc-js's bibliography of the items, or as JSON each of the citations as a first mention.
const fs = require("fs");
const CSL = require("citeproc");

const [locales, style, itemsFile, citationsFile] = process.argv.slice(2);
const read = (path) => fs.readFileSync(path, "utf8");
const items = new Map(JSON.parse(read(itemsFile)).map((item) => [item.id, item]));
const system = { retrieveItem: (id) => items.get(id), retrieveLocale: (tag) => read(`${locales}/locales-${tag}.xml`) };
const engine = new CSL.Engine(system, read(style));
engine.setOutputFormat("text");
engine.updateItems([...items.keys()]);
if (citationsFile) {
  console.log(JSON.stringify(JSON.parse(read(citationsFile)).map((cites) => engine.makeCitationCluster(cites))));
} else {
  console.log(engine.makeBibliography()[1].join(""));
}
