"""Histories of any length."""
import random
from itertools import pairwise

from e2e.workspace import Workspace
from standin import File, Pull, Repository, invent
from standin.pulls import Method

WORDS = """add allow avoid buffer build cache check client close config copy decode default docs
encode error event field file flag format handle header index input keep length limit list lock
memory message module option output parse path pool queue read remove reply request retry server
socket speed state stream string support table test thread timeout type update value write
""".split()
METHODS: list[Method] = ["squash", "squash", "squash", "squash", "merge", "rebase"]
SOURCE_FILES = 400
YEARS = 2
LINES = 4  # release branches, cut at even distances
REQUEST_EVERY = 20  # of the PRs on the default branch
RELEASE_EVERY = 90  # PRs, where branches are merged up


class History:
    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        self.branch = ""
        self.forgotten: list[Pull] = []
        self._random = random.Random(repo.name)
        self._requests = 0

    def grow(self, pulls: int) -> None:
        """Spans two years at any size, so that a longer history is a busier one."""
        clock = self.repo.clock
        for line in range(LINES):
            self.branch = f"1.{line}.x"
            self.repo.tag(f"v1.{line}.0", self.repo.branch(self.branch))
            count = 0
            while len(self.repo.pulls) < pulls * (line + 1) // LINES:
                count += 1
                clock.advance(days=YEARS * 365 / pulls)
                if count % REQUEST_EVERY == 0:
                    self._carry(self.request())
                else:
                    self._ordinary()
            self.repo.tag(f"v1.{line}.1", self.branch)
        clock.advance(days=2)

    def grow_apart(self, pulls: int) -> None:
        """Each PR on the release branch is its own work, for which a source is sought in vain."""
        self.branch = "1.0.x"
        self.repo.tag("v1.0.0", self.repo.branch(self.branch))
        self.forgotten.append(self.request())
        while len(self.repo.pulls) < pulls:
            self.repo.clock.advance(days=2 * YEARS * 365 / pulls)
            self._ordinary()
            self.repo.land(self._text(6), base=self.branch, files=self._files())

    def grow_upwards(self, pulls: int) -> None:
        """Each day, every branch gains a PR and is merged into the next. The last fix waits."""
        chain = ["1.0.x", "1.1.x", "main"]
        for name in chain[:-1]:
            self.repo.branch(name)
        while len(self.repo.pulls) < pulls:
            self.repo.clock.advance(days=1)
            for name in chain:
                self.repo.land(self._text(6), base=name, files=self._files())
            for lower, upper in pairwise(chain):
                self.repo.merge_branch(lower, into=upper)
            if len(self.repo.pulls) % RELEASE_EVERY == 0:
                for minor, name in enumerate(chain):
                    self.repo.tag(f"v1.{minor}.{len(self.repo.pulls) // RELEASE_EVERY}", name)
        self.forgotten.append(self.repo.land(self._text(6), base=chain[0], files=self._files()))

    def verify(self, place: Workspace) -> None:
        missing = [pr for pr, in place.query("SELECT pr FROM missing_backports ORDER BY pr")]
        if missing != [pull.number for pull in self.forgotten]:
            raise SystemExit(f"a fast wrong answer is no result: {len(missing)} are missing, "
                             f"but {len(self.forgotten)} were left out")

    def request(self) -> Pull:
        """Lands a fix that is wanted on the newest branch."""
        return self._open().label(f"backport {self.branch}").merge(self._random.choice(METHODS))

    def _text(self, words: int) -> str:
        return " ".join(self._random.choices(WORDS, k=words)).capitalize()

    def _files(self) -> list[File]:
        parts = self._random.sample(range(SOURCE_FILES), self._random.randint(1, 4))
        return [invent(self._random.random(), f"src/part{part}.c", self._random.randint(2, 30))
                for part in parts]

    def _open(self) -> Pull:
        sentences = [self._text(12) + "." for _ in range(self._random.randint(1, 16))]
        mention = f"See also #{self._random.randint(1, len(self.repo.pulls) + 1)}."
        return self.repo.open(self._text(6), body="\n".join([*sentences, mention]),
                              author=f"dev{self._random.randint(1, 40)}", files=self._files())

    def _ordinary(self) -> None:
        pull = self._open()
        pull.comment(self._text(30))
        if self._random.random() < 0.1:
            pull.close()
        else:
            pull.merge(self._random.choice(METHODS))

    def _carry(self, fix: Pull) -> None:
        """Of ten requests, six get a declared backport, two a push, one a wordless PR, one none."""
        self._requests += 1
        turn = self._requests % 10
        if turn == 0:
            self.forgotten.append(fix)
        elif turn == 1:
            self.repo.land(self._text(5), base=self.branch, files=fix.files)
        elif turn <= 3:
            self.repo.cherry_pick(fix, self.branch)
        else:
            self.repo.backport(fix, self.branch)
