// Does many things to the files below its argument, and prints what it sees after each.
const fs = require("fs"), path = require("path"), { promisify } = require("util");
const top = path.resolve(process.argv[2]);
const at = (name) => path.join(top, name);
const seen = () => fs.readdirSync(top, { recursive: true }).sort().map((name) => name.endsWith(".txt") ? [name, fs.readFileSync(at(name), "utf8")] : name);

const steps = [
  () => require(at("table.json")),
  () => { fs.writeFileSync(at("new.json"), "[5]"); return require(at("new")); },
  () => require(at("no such module")),
  () => fs.appendFileSync(at("a.txt"), "new"),
  () => fs.writeFileSync(at("a.txt"), "new", { flag: "wx" }),
  () => fs.writeFileSync(at("no folder/a.txt"), "new"),
  () => fs.promises.writeFile(require("url").pathToFileURL(at("b.txt")), "promised"),
  () => promisify(fs.truncate)(at("b.txt"), 3),
  () => new Promise((done) => fs.createWriteStream(at("log.txt")).end("moved").on("close", done)),
  () => fs.writeSync(fs.openSync(at("deep/er/d.txt"), "r+"), "N"),
  () => fs.unlinkSync(at("c.txt")),
  () => fs.promises.unlink(at("c.txt")),
  () => [fs.existsSync(at("c.txt")), fs.statSync(at("a.txt")).size],
  () => fs.mkdirSync(at("deep")),
  () => fs.rmdirSync(at("deep")),
  () => void fs.mkdirSync(at("deep/new/er"), { recursive: true }),
  () => fs.copyFileSync(at("other/e.txt"), at("c.txt")),
  () => fs.promises.rename(at("c.txt"), at("b.txt")),
  () => fs.cpSync(at("deep"), at("twin"), { recursive: true }),
  () => fs.promises.rm(at("gone"), { recursive: true }),
  () => fs.mkdirSync(at("gone")),
  () => fs.readdirSync(at("no folder")),
  () => promisify(fs.readdir)(at("deep")),
  async () => (await fs.promises.readdir(top, { withFileTypes: true })).map((each) => [each.name, each.isFile()]),
  () => { process.chdir(at("deep")); fs.writeFileSync("er/d.txt", fs.readFileSync("../a.txt")); },
];
(async () => {
  for (const step of steps) {
    const outcome = await (async () => step())().catch((error) => error.code);
    console.log(JSON.stringify([outcome, seen()]));
  }
})();
