"""A repository to which things happen at random, and which knows what lines each branch has."""
from collections.abc import Callable
from dataclasses import replace
from random import Random

from standin import Change, Commit, File, Pull, Repository, inverse, invent
from standin.patches import combine
from standin.pulls import Method

METHODS: list[Method] = ["squash", "merge", "rebase"]
Source = Pull | Commit


class RandomHistory:
    def __init__(self, repo: Repository, seed: int) -> None:
        self.repo = repo
        self.dice = Random(seed)
        self.lines: list[str] = []
        self.sources: list[Source] = []
        self.landed: list[tuple[str, Source]] = []
        self.waiting: list[Pull] = []
        self.spoiled: set[tuple[str, File]] = set()  # on which line, and a file of which source
        self.cut()
        self.cut()

    def step(self) -> None:
        actions: dict[Callable[[], None], int] = {
            self.fix: 8, self.backport: 8, self.hotfix: 2, self.revert: 4, self.settle: 2,
            self.merge_up: 2, self.botch: 2, self.erode: 2,
            self.release: 1, self.cut: 1, self.wait: 1}
        self.dice.choices(list(actions), list(actions.values()))[0]()

    def has(self, branch: str, files: list[File]) -> bool:
        """Whether the branch's head has what `files` add, and lacks what they remove."""
        is_there: dict[str, bool] = {}
        commit = self.repo.branches[branch]
        while commit.parents:
            for file in combine(commit.files):
                for line in (*file.added, *file.removed):
                    is_there.setdefault(line, line in file.added)
            commit = commit.parents[0]
        # The line that invent() removes was there from the start.
        return all(is_there.get(line, line.endswith("-1);")) == (line in file.added)
                   for file in files for line in (*file.added, *file.removed))

    def _title(self) -> str:
        return f"Mend part {len(self.repo.commits)}"

    def _keep(self, branch: str, change: Source) -> None:
        self.landed.append((branch, change))
        if branch == "main":
            self.sources.append(change)

    def cut(self) -> None:
        self.lines.append(f"1.{len(self.lines)}.x")
        self.repo.branch(self.lines[-1])

    def wait(self) -> None:
        self.repo.clock.advance(days=self.dice.randint(1, 5))

    def release(self) -> None:
        line = self.dice.choice(self.lines)
        self.repo.tag(f"v{line[:-1]}{len(self.repo.tags)}", line)

    def fix(self) -> None:
        title, line = self._title(), self.dice.choice([*self.lines, f"1.{len(self.lines)}.x"])
        if self.dice.random() < 0.3:
            self._keep("main", self.repo.push("main", f"{title}\n\nBackport-to: {line}"))
            return
        commits = [Change(f"{title}, step {n}", [invent((title, n))])
                   for n in range(self.dice.randint(1, 2))]
        self._keep("main", self.repo.land(title, self.dice.choice(METHODS), commits=commits,
                                          labels=[f"backport {line}"]))

    def hotfix(self) -> None:
        line = self.dice.choice(self.lines)
        self._keep(line, self.repo.land(self._title(), self.dice.choice(METHODS), base=line))

    def backport(self) -> None:
        line = self.dice.choice(self.lines)
        absent = [source for source in self.sources if self.has(line, inverse(source.files))]
        if not absent:
            return
        source = self.dice.choice(absent)
        how = self.dice.randrange(4)
        if how == 0:
            title = source.title if isinstance(source, Pull) else source.subject
            self._keep(line, self.repo.push(line, title, source.files))
        elif isinstance(source, Commit):
            self._keep(line, self.repo.cherry_pick(source, line))
        elif how == 1:
            self.waiting.append(self.repo.open_backport(source, line))
        else:
            self._keep(line, self.repo.open_backport(source, line).merge(self.dice.choice(METHODS)))

    def _pick_fix(self,
                  is_eligible: Callable[[str, list[File]], bool]) -> tuple[str, Source] | None:
        """One that is no revert, for a line."""
        pairs = [(line, source) for line in self.lines for source in self.sources
                 if len(source.files[0].added) > 1 and is_eligible(line, source.files)]
        return self.dice.choice(pairs) if pairs else None

    def _some_lines(self, file: File) -> File:
        return replace(file, added=tuple(self.dice.sample(file.added, self.dice.randint(1, 5))),
                       removed=file.removed * self.dice.randrange(2))

    def botch(self) -> None:
        """A pick that names its source, and leaves out some lines of a file."""
        if pair := self._pick_fix(lambda line, files: self.has(line, inverse(files))):
            line, source = pair
            sha = source.sha
            self.repo.push(line, f"{self._title()}\n\n(cherry picked from commit {sha})",
                           [self._some_lines(source.files[0]), *source.files[1:]])
            self.spoiled.add((line, source.files[0]))

    def erode(self) -> None:
        """Work on a line that undoes some lines of a fix, and says nothing of it."""
        if pair := self._pick_fix(self.has):
            line, source = pair
            self.repo.push(line, self._title(), [*inverse([self._some_lines(source.files[0])]),
                                                 invent(self._title())])
            self.spoiled.add((line, source.files[0]))

    def settle(self) -> None:
        if not self.waiting:
            return
        pull = self.waiting.pop(0)
        if self.has(pull.base, inverse(pull.files)) and self.dice.random() < 0.7:
            self._keep(pull.base, pull.merge())
        else:
            pull.close()

    def revert(self) -> None:
        present = [(branch, change) for branch, change in self.landed
                   if self.has(branch, change.files)]
        if not present:
            return
        branch, change = self.dice.choice(present)
        if isinstance(change, Pull):
            self._keep(branch, self.repo.revert(change))
        else:
            message = f'Revert "{change.subject}"\n\nThis reverts commit {change.sha}.'
            self._keep(branch, self.repo.push(branch, message, inverse(change.files)))

    def merge_up(self) -> None:
        lower, upper = self.dice.choice(list(zip(self.lines, [*self.lines[1:], "main"])))
        before = self.repo.branches[upper]
        merge = self.repo.merge_branch(lower, into=upper)
        if not merge.files:
            self.repo.force_push(upper, before)
