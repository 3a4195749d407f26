"""A history with vendored code, whose large patches keep rewriting each other's lines."""
import random
from collections.abc import Iterator
from pathlib import Path

from bench.history import REQUEST_EVERY, YEARS, History
from bench.measure import Row, fetched_urls, meter, workspace
from e2e.workspace import Workspace
from standin import File, Pull, Repository, edit, invent

PULLS = 3000
LINES = ["1.0.x", "1.1.x", "1.2.x"]
CUT_EVERY = 20  # PRs on the default branch, until all are cut
UPDATE_EVERY = 7  # likewise
LIBRARIES = ["codec", "crypto", "regex", "transport"]
FILES = 36  # in a library
FUNCTIONS = 10  # in a file
REWRITTEN = 0.4  # the share of its functions that a library's next version changes
BROUGHT_BACK = 0.25  # the share of those that get an earlier text again
MEMORY_BAR = 128


class Library:
    """A version is, for each function of each file, the version that first had its text."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.versions = [[0] * (FILES * FUNCTIONS)]
        self._random = random.Random(name)

    def release(self) -> int:
        number, dice = len(self.versions), self._random
        texts = list(self.versions[-1])
        for place in dice.sample(range(len(texts)), int(REWRITTEN * len(texts))):
            is_brought_back = dice.random() < BROUGHT_BACK
            texts[place] = dice.choice(self.versions)[place] if is_brought_back else number
        self.versions.append(texts)
        return number

    def patch(self, old: int, new: int) -> list[File]:
        before, after = self.versions[old], self.versions[new]
        files = []
        for file in range(FILES):
            places = [place for place in range(file * FUNCTIONS, (file + 1) * FUNCTIONS)
                      if before[place] != after[place]]
            if places:
                files.append(edit(f"vendor/{self.name}/unit{file}.c",
                                  self._lines(after, places), self._lines(before, places)))
        return files

    def _lines(self, version: list[int], places: list[int]) -> list[str]:
        return [line for place in places
                for line in invent((self.name, place, version[place])).added]


class VendoringHistory(History):
    """Each line takes half of the updates, from whichever version it has."""

    def __init__(self, repo: Repository) -> None:
        super().__init__(repo)
        self.libraries = [Library(name) for name in LIBRARIES]
        self.lines: dict[str, dict[Library, int]] = {}  # the versions that each has
        self.taken: set[tuple[int, ...]] = set()  # an update's number, and its backport's

    def grow(self, pulls: int) -> None:
        count = 0
        while len(self.repo.pulls) < pulls:
            if count % CUT_EVERY == 0 and len(self.lines) < len(LINES):
                self._cut(LINES[len(self.lines)])
            count += 1
            self.repo.clock.advance(days=YEARS * 365 / pulls)
            if count % UPDATE_EVERY == 0:
                library = self._random.choice(self.libraries)
                update = self.update(library)
                for line in self.lines:
                    if self._random.random() < 0.5:
                        self.take(update, library, line)
            elif count % REQUEST_EVERY == 0:
                self._carry(self.request())
            else:
                self._ordinary()
        self.repo.clock.advance(days=2)

    def update(self, library: Library) -> Pull:
        version = library.release()
        return self.repo.land(f"Update {library.name} to 2.{version}.0",
                              files=library.patch(version - 1, version))

    def take(self, update: Pull, library: Library, line: str) -> None:
        """Backports the library's latest update."""
        old, new = self.lines[line][library], len(library.versions) - 1
        backport = self.repo.backport(update, line, files=library.patch(old, new))
        self.lines[line][library] = new
        self.taken.add((update.number, backport.number))

    def verify(self, place: Workspace) -> None:
        """An update that a line passed over may be inferred to be missing, so only labels count."""
        missing = place.query("SELECT pr FROM missing_backports WHERE wanted_by = 'label'")
        wrong = {pr for pr, in missing} ^ {pull.number for pull in self.forgotten}
        unlinked = self.taken - set(place.query(
            "SELECT s.pr, b.pr FROM link JOIN change s ON s.id = source_id "
            "JOIN change b ON b.id = backport_id"))
        if wrong or unlinked:
            raise SystemExit(f"a fast wrong answer is no result: {len(wrong)} requests are "
                             f"misjudged, and {len(unlinked)} backports of updates have no link")

    def _cut(self, line: str) -> None:
        self.branch = line
        self.repo.tag(f"v{line.replace('x', '0')}", self.repo.branch(line))
        self.lines[line] = {library: len(library.versions) - 1 for library in self.libraries}


def run(scale: float, baseline: Path) -> Iterator[Row]:
    pulls = int(PULLS * scale)
    with workspace() as place:
        history = VendoringHistory(place.github.create("acme/widgets"))
        history.grow(pulls)
        place.configure(retire_after="1000d")
        sync = place.command(["sync"])
        first = meter(place, sync)
        urls = fetched_urls(place)
        history.verify(place)
        yield Row(f"First sync of {pulls:,} PRs with vendored code: CPU", first.cpu, "s")
        yield Row("  CPU, against fetching and parsing the same replies",
                  first.cpu / meter(place, [baseline], urls).cpu, "x", 2)
        yield Row("  peak memory", first.memory, "MiB", MEMORY_BAR)

        def poll(after: str) -> Row:
            cpu = meter(place, sync).cpu
            history.verify(place)
            return Row(f"A poll after {after}: CPU, of the first sync's",
                       100 * cpu / first.cpu, "%", 10)

        meter(place, sync)  # so that the polls below find nothing left over from the first
        library = history.libraries[0]
        update = history.update(library)
        yield poll("one update's merge")
        history.take(update, library, LINES[0])
        yield poll("one update's backport")
