"""Shows backportd at work on an invented repository. Usage: demo.py NEW-FOLDER"""
import os
import subprocess
import sys
from pathlib import Path

from e2e.program import BACKPORTD
from e2e.workspace import Workspace
from standin import GitHub, Pull, Repository, edit

BRANCH = "1.4.x"
QUERY = "SELECT pr, state, wanted_by, evidence, backport_pr FROM backports ORDER BY pr"
TIMEOUT_CHECK = """\
    if (options->timeout_ms < 0) {
        report_error(client, "timeout must not be negative: %ld", options->timeout_ms);
        return WIDGET_INVALID_OPTION;
    }
    client->deadline_ms = monotonic_now_ms() + options->timeout_ms;"""


def write_history(repo: Repository) -> tuple[Pull, Pull]:
    """Returns the fix that was backported without a word, and the one that was forgotten."""
    wanted = [f"backport {BRANCH}"]
    repo.tag("v1.4.0", repo.branch(BRANCH))

    overflow = repo.land("Fix an overflow in the header parser", labels=wanted)
    repo.backport(overflow, BRANCH)
    repo.tag("v1.4.1", BRANCH)
    repo.land("Add a plugin interface")

    timeouts = repo.land("Reject negative timeouts", labels=wanted,
                         files=[edit("src/client/options.c", TIMEOUT_CHECK)])
    repo.land("Hardening for the next release", base=BRANCH,
              files=[edit("src/client.c", TIMEOUT_CHECK),
                     edit("NEWS", "1.4.2: options are checked more strictly.")])

    leak = repo.land("Close the socket when a handshake fails", labels=wanted)
    repo.land("Check folded headers too", body=f"Follow-up to #{overflow.number}.")
    repo.open_backport(repo.land("Retry after EINTR", labels=wanted), BRANCH)
    repo.clock.advance(days=2)
    return timeouts, leak


def say(text: str) -> None:
    bold = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(f"\n\033[1m{text}\033[0m" if bold else f"\n{text}", flush=True)


def show(place: Workspace, *arguments: str) -> None:
    say(f"$ backportd {' '.join(arguments)}")
    place.backportd(*arguments, stdout=None,
                    env={name: os.environ.get(name) for name in ("TERM", "NO_COLOR")})


def tour(place: Workspace, repo: Repository) -> None:
    unnamed, forgotten = write_history(repo)
    say(f"{repo.name} is an invented repository, served by a stand-in for GitHub on loopback.")
    say("$ backportd run")
    daemon = place.start()
    daemon.wait_for_log("^warning: missing:", count=2)
    daemon.wait_until(place.synced)
    shown = daemon.log
    print(shown, end="")

    show(place, "missing")
    say(f"Nothing on {BRANCH} names #{unnamed.number}, but its lines arrived in another file.")
    show(place, "show", str(unnamed.number))
    say(f'$ sqlite3 {place.database.name} "{QUERY}"')
    subprocess.run(["sqlite3", "-readonly", "-box", place.database, QUERY], check=True)

    say(f"Someone now cherry-picks #{forgotten.number}, and the daemon logs:")
    repo.cherry_pick(forgotten, BRANCH)
    daemon.wait_for_log(rf"^notice: .*#{forgotten.number}\b")
    print(daemon.log.removeprefix(shown), end="")


def main(folder: Path) -> None:
    folder.mkdir(parents=True)
    with GitHub() as github:
        place = Workspace()
        place.settle(folder.resolve(), github)
        try:
            tour(place, github.create("acme/widgets"))
        finally:
            for daemon in place.daemons:
                daemon.stop()
    program = os.path.relpath(BACKPORTD)
    say(f"The config and the database are in {folder}. For a real repository, with GH_TOKEN set:")
    print(f"{program} sync OWNER/NAME && {program} missing")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
