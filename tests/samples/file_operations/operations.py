"""Does many things to the files below its argument, and prints what it sees after each."""
import glob, gzip, logging, os, shelve, shutil, sqlite3, sys, tempfile
from pathlib import Path

top = Path(sys.argv[1])

def seen():
    found = sorted(Path(folder, name) for folder, _, names in os.walk(top) for name in names)
    texts = {str(f.relative_to(top)): f.read_text() for f in found if f.suffix == ".txt"}
    return texts, sorted(each.name for each in top.iterdir() if "shelf" not in each.name)

def database():
    link = sqlite3.connect(top / "games.db")
    link.execute("create table games (moves)")
    link.commit()
    return sqlite3.connect(f"file:{(top / 'games.db').as_posix()}?mode=ro", uri=True).execute("select * from games").fetchall()

def shelf():
    with shelve.open(str(top / "shelf")) as table: table["a"] = 1
    with shelve.open(str(top / "shelf")) as table: return table["a"]

def replace_by_a_temporary_file():
    with tempfile.NamedTemporaryFile("w", dir=top, delete=False) as file: file.write("replaced")
    os.replace(file.name, top / "b.txt")

def log():
    handler = logging.FileHandler(top / "log.txt")
    handler.emit(logging.makeLogRecord({"msg": "moved"}))
    handler.close()

def zipped():
    with gzip.open(top / "z.gz", "wt") as file: file.write("zip")
    with gzip.open(top / "z.gz", "rt") as file: return file.read()

def from_inside():
    os.chdir(top / "deep")
    Path("er/d.txt").write_text(Path("../a.txt").read_text())

def imported():
    sys.path.insert(0, str(top))
    sys.dont_write_bytecode = True
    import helper
    return helper.WORD

def scanned():
    with os.scandir(top) as entries:
        return sorted((e.name, e.is_dir(), e.is_file(), e.is_symlink(), os.path.exists(e), e.inode() > 0) for e in entries)

def write(name, mode):
    with open(top / name, mode) as file: return file.write("new")

for step in [
    imported,
    lambda: write("a.txt", "a"),
    lambda: write("a.txt", "r+"),
    lambda: write("a.txt", "x"),
    lambda: write("no folder/a.txt", "w"),
    lambda: os.truncate(top / "b.txt", 1),
    lambda: (top / "c.txt").unlink(),
    lambda: (top / "c.txt").unlink(),
    lambda: (os.path.exists(top / "c.txt"), os.path.getsize(top / "a.txt"), os.path.isdir(top / "deep")),
    lambda: os.mkdir(top / "deep"),
    lambda: os.rmdir(top / "deep"),
    lambda: os.makedirs(top / "deep" / "new" / "er"),
    lambda: bool(shutil.copy2(top / "deep" / "er" / "d.txt", top / "c.txt")),
    lambda: bool(shutil.move(top / "other", top / "moved")),
    lambda: bool(shutil.copytree(top / "deep", top / "twin")),
    lambda: shutil.rmtree(top / "gone"),
    lambda: os.mkdir(top / "gone"),
    lambda: sorted(map(os.path.basename, glob.glob(str(top / "**" / "*.txt"), recursive=True))),
    lambda: open(os.devnull, "w").write("nothing"),
    scanned, database, shelf, replace_by_a_temporary_file, log, zipped, from_inside,
]:
    try:
        print(step(), seen())
    except OSError as error:
        print(type(error).__name__, seen())
