"""Shows backportd at work on an invented repository. Usage: demo.py NEW-FOLDER"""
import os
import subprocess
import sys
from pathlib import Path

from e2e.program import BACKPORTD
from e2e.workspace import Workspace
from standin import GitHub, Pull, Repository, create, edit

BRANCH = "1.4.x"
CVE = "CVE-2031-10001"
QUERY = "SELECT pr, state, wanted_by, evidence, backport_pr FROM backports ORDER BY pr"
TIMEOUT_CHECK = """\
    if (options->timeout_ms < 0) {
        report_error(client, "timeout must not be negative: %ld", options->timeout_ms);
        return WIDGET_INVALID_OPTION;
    }
    client->deadline_ms = monotonic_now_ms() + options->timeout_ms;"""

HANDSHAKE = """\
    int socket = connect_to(address);
    if (!shake_hands(socket))
        return WIDGET_REFUSED;
    return socket;"""
CHECK = "    if (!shake_hands(socket))"
TIMED_CHECK = "    if (!shake_hands(socket, timeout_ms))"
REFUSAL = "        return WIDGET_REFUSED;"


def write_history(repo: Repository) -> tuple[Pull, Pull, Pull]:
    """Returns the fix that was backported without a word, a forgotten one, and what that needs."""
    wanted = [f"backport {BRANCH}"]
    repo.push("main", "Add the client", [create("src/connect.c", HANDSHAKE)])
    repo.tag("v1.4.0", repo.branch(BRANCH))

    overflow = repo.land("Fix an overflow in the header parser", labels=wanted)
    repo.backport(overflow, BRANCH)
    repo.tag("v1.4.1", BRANCH)
    needed = repo.land("Give the handshake a timeout",
                       files=[edit("src/connect.c", TIMED_CHECK, CHECK)])

    timeouts = repo.land("Reject negative timeouts", labels=wanted,
                         files=[edit("src/client/options.c", TIMEOUT_CHECK)])
    repo.land("Hardening for the next release", base=BRANCH,
              files=[edit("src/client.c", TIMEOUT_CHECK),
                     edit("NEWS", "1.4.2: options are checked more strictly.")])

    leak = repo.land("Close the socket when a handshake fails", labels=wanted,
                     files=[edit("src/connect.c", "        return refuse(socket);", REFUSAL)])
    repo.land("Check folded headers too", body=f"Follow-up to #{overflow.number}.")
    repo.open_backport(repo.land("Retry after EINTR", labels=wanted), BRANCH)
    hole = repo.land("Bound the length of a cookie", body=f"Fixes: {CVE}")
    repo.backport(hole, BRANCH)
    repo.tag("v1.4.2", BRANCH)
    repo.advise("GHSA-2345-6789-cfgh", ("< 1.4.1", "1.4.1"), cve_id=CVE)
    repo.clock.advance(days=2)
    return timeouts, leak, needed


def say(text: str) -> None:
    bold = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(f"\n\033[1m{text}\033[0m" if bold else f"\n{text}", flush=True)


def show(place: Workspace, *arguments: str) -> None:
    say(f"$ backportd {' '.join(arguments)}")
    place.backportd(*arguments, stdout=None,
                    env={name: os.environ.get(name) for name in ("TERM", "NO_COLOR")})


def tour(place: Workspace, repo: Repository) -> None:
    unnamed, forgotten, needed = write_history(repo)
    say(f"{repo.name} is an invented repository, served by a stand-in for GitHub on loopback.")
    place.configure(repo={"mirror": True})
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

    say(f"The advisory for {CVE}, an invented id, names a release that lacks the fix.")
    show(place, "versions", CVE)

    say(f"#{forgotten.number} does not apply by itself. The plan names the one change it needs.")
    show(place, "plan", BRANCH)

    say(f"Someone now cherry-picks #{needed.number} and #{forgotten.number}, and the daemon logs:")
    with repo.clock.lock:
        repo.cherry_pick(needed, BRANCH)
        repo.cherry_pick(forgotten, BRANCH)
    daemon.wait_for_log(rf"^notice: .*#{forgotten.number}\b")
    print(daemon.log.removeprefix(shown), end="")


def main(folder: Path) -> None:
    folder.mkdir(parents=True)
    with GitHub() as github:
        place = Workspace()
        place.settle(folder.resolve(), github)
        try:
            tour(place, github.create_git("acme/widgets", place.folder / "widgets.git"))
        finally:
            for daemon in place.daemons:
                daemon.stop()
    program = os.path.relpath(BACKPORTD)
    say(f"The config and the database are in {folder}. For a real repository, with GH_TOKEN set:")
    print(f"{program} sync OWNER/NAME && {program} missing")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
