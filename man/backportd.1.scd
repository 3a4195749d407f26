backportd(1)

# NAME

backportd - track which pull requests each release branch should have, and has

# SYNOPSIS

*backportd* _COMMAND_ [_OPTION_...] [_ARGUMENT_...]

*backportd* [_COMMAND_] *--help*

*backportd --version*

# DESCRIPTION

*backportd* reads GitHub's REST API, works out which pull requests (PRs) each release branch should
have and which it has, and keeps the answer in an SQLite file. It writes to GitHub only what the
config lists under *publish*. Only *run* and *sync* use the network; the other commands work on the
file, beside the daemon or without it.

A _change_ is a PR, or a commit that belongs to none. A merge with no PR, of a short topic branch or
from an advisory's private fork, is one change. A _PR_ argument names a change by:

- its URL;
- its number: *12*, *OWNER/NAME#12* or *'#12'*, quoted for the shell;
- a hash of any of its commits, also as *OWNER/NAME@HASH*. It may be abbreviated, but fewer than
  seven digits with no letter are a number;
- an advisory's id, such as a CVE, for each change that fixes it.

A _DATE_ such as *2025-01-31* means the start of that day in UTC.

# OPTIONS

Every command takes the first two.

*--config* _FILE_
	The config; see *backportd.yaml*(5). The default is _/etc/backportd/backportd.yaml_, if that
	lists a repository.

*--database* _FILE_
	The database; see *backportd-database*(5). It overrules the config's. If neither names one, it
	is _/var/lib/backportd/backports.db_ with the default config, and otherwise _./backports.db_.

*--repo* _OWNER/NAME_
	The repository, by its present or a former name. Without it, a listing covers every tracked
	repository. A command about one change or branch needs it, or a URL, when there are several.

*--format* _FORMAT_
	For *status*, *missing*, *list*, *alerts*, *show*, *check*, *suggest*, *plan*, *notes* and
	*versions*:
	*table* (the default), *json*, *csv* or *markdown*. See *OUTPUT*.

# COMMANDS THAT POLL

Only one of these holds a database at a time. They create it, and migrate an older one.

## run

The daemon. It polls each repository of the config and logs alerts as they open and resolve: to the
journal under systemd, and otherwise to standard error. SIGHUP reloads the config. SIGTERM and
SIGINT stop it.

## sync [OWNER/NAME]

One poll, to completion. It waits out rate limits and retries faults. Given a name, it needs no config
and leaves other repositories as they are; one that no config lists is never written to. A write that
fails does not change the exit status.

*--api-url* _URL_
	Where the API is, such as *https://HOST/api/v3* for GitHub Enterprise Server.

*--dry-run*
	Print what *publish* would write to GitHub, and write none of it. The database is brought up to
	date as usual, and the writes stay owed.

*--no-wait*
	Stop with exit status 3 when the hour's quota is spent, and say when it is renewed. What was
	read is kept.

# COMMANDS THAT READ

These need only the right to read the database. A listing warns on standard error when the last poll
failed or is an hour old. Until a first sync is complete, all but *status* and *alerts* exit with 3,
since an empty answer would mislead.

## status

For each repository: the data's age, the last error, the mirror's size and last error, and each active
release branch with its counts and the rule that it follows. The default branch is listed once it has a
row. A *done* count that is *?* or ends in *+* means that the branch was not read back to its cut;
*since* in the config reads further.

It lists the learned *HABITS* (see *backportd.yaml*(5)); _stray_ requests, for a branch that is not
tracked; and _unclear_ ones, which speak of a backport and are not understood. It warns of a branch,
label or milestone in the config that matches nothing, of usual labels that *labels* has switched off,
and of an advisory's range that it cannot read.

*--all*
	Also show retired and deleted branches. JSON and CSV always have them.

## missing

What blocks a release of an active branch and has no open backport; security fixes first.

*--branch* _BRANCH_
	Only on this branch.

## list

Each change that is or was wanted on a branch, or was carried to it; by branch, then in merge order.
A row must pass every filter. Those that take several values can also be repeated.

*--branch* _BRANCH_
	Only on this branch.

*--state* _STATE_[,_STATE_...]
	Only in these states; see *STATES*.

*--wanted-by* _RULE_[,_RULE_...]
	Only what these rules asked for; see *WHY A PR IS WANTED* in *backportd.yaml*(5).

*--evidence* _KIND_[,_KIND_...]
	Only where the evidence is *manual*, *trailer*, *declared*, *title*, *content*, *issue* or *tree*.

*--author* _LOGIN_
	Only this author's changes.

*--label* _LABEL_
	Only PRs with this label, in any letter case. Repeat it for any of several.

*--title* _TEXT_
	Only titles that hold this text, in any letter case.

*--merged-since* _DATE_
	Only what merged at this time or later.

*--merged-before* _DATE_
	Only what merged before this time.

*--blocking*
	Only what blocks a release, open backports included.

*--unreleased*
	Only what is *done* and in no tag.

*--released-in* _TAG_
	Only what is *done* and first came out in this tag. A final release takes over what its
	pre-releases held. If the history was not read back to the release before it, there is a
	warning, or exit status 3 in place of an empty answer.

## alerts

The open alerts, oldest first.

*--branch* _BRANCH_
	Only this branch's, and those about a repository that cannot be read.

*--all*
	The resolved ones too.

## show PR

One change on every branch: why it is wanted, each backport or attempt with its evidence and the
rule that weighed it, what people decided, the first tag that has it, and the commands that would
settle it. For a backport, it shows what that carries.

Where the code differs, it names the files that were adapted, or the lines that are lacking, numbered
as in the source's patch. With a mirror it also prints the first 40 of those lines.

A branch is "Unknown", and not "Not on", if the patch was not compared. Without a mirror, that is usual
for a change that nothing asks for.

## check [BRANCH]

The release gate. It prints the branch's head, the data's age and how many PRs were wanted, with a
warning at none. Then comes what blocks, security fixes first, with the *git* commands that would bring
it. The answer holds for that head alone. _BRANCH_ may be the default branch.

It only counts what *--strict* would block on, and the suggestions that score 0.2 or more. JSON has
those rows, and the best three suggestions.

Its _basis_ is how many of the branch's last 50 backports had a request. Where under half had, the
project asks in some other way or not at all, so *check* says that nothing blocks, and not "ready". A
request that was not understood is a candidate. A label that a bot takes off counts only in a database
that saw it.

It exits with 0 if nothing blocks, 1 if something does, 2 if the branch is not active, and 3 if:

- the data is too old, incomplete or dated in the future. A poll under way gets five seconds to end;
- the last poll failed, or GitHub refuses the issues;
- a running daemon is overdue by three rounds of polls and a minute; or
- GitHub withholds the patch of an unreleased change on the branch, which may take a fix out. After an
  hour that change is only counted. *waive* settles it at any time.

With no _BRANCH_ it gives a line for each active branch, the worst first. It exits with 1 if any is
blocked, and else with 3 if any is unknown, or an owner's repositories are not all listed.

*--strict*
	List and block on what is otherwise only counted: candidates; unreleased backports that are partial,
	or rewritten with no line in common; requested PRs that are still open on the default branch;
	backports that an open PR would revert; and changes whose patch GitHub does not give. *waive*
	settles any of them, and *link* accepts a partial or rewritten backport.

*--max-age* _DURATION_
	Refuse data of this age or more. A whole number and *s*, *m*, *h* or *d*; *1h* by default.
	With this option, age alone counts, and not how the polls since have gone.

## suggest BRANCH

Ranks every change that the branch lacks and that nobody has asked for or decided on, candidates
included. The score estimates from the project's past how likely it is to backport the change, and
counts a chore for less. Only strong reasons are given. The last line says how well the ranking would
have done lately. Answer with *want* or *waive*.

It exits with 2 if the branch is not active, and with 3 until a poll has ranked the changes.

*--limit* _N_
	Show the best _N_; 20 by default.

*--path* _GLOB_
	Only changes to such a file. It may be repeated. Without a mirror, few changes' files are known.

*--merged-since* _DATE_
	Only what merged from this time on.

*--merged-before* _DATE_
	Only what merged before this time.

## plan BRANCH [PR...]

Tries the picks that *missing* lists, or those named, on the branch's head as the last poll saw it.
It picks in memory, in merge order, and writes nothing. What waits to be merged up is left to *git
merge*.

A pick that conflicts gets the fewest earlier changes that make it apply, as steps before it. If
there are none, or too many, it is a _conflict_, and the plan goes on without it. The search for one
pick tries at most 300 others, and the eight likeliest for each conflict; the step's note says when
it gave up, and which absent change wrote the lines in dispute.
A change that was reverted is no prerequisite. A change and its revert are both left out as _empty_,
and of two landings only the second is picked.

On a branch with a *scope*, each pick leaves the files outside it as the branch has them. The
commands then call a shell function, *pick_in_scope*, which is printed before them. It needs git 2.23
and no uncommitted changes, and stops at a conflict inside the scope as *git cherry-pick* does.

The files come from *--git-dir*, else from the mirror (see *backportd.yaml*(5)), else from the clone
that you are in. Renames and the _merge_ attribute count as in git, but your git config does not:
a custom merge driver or *rerere* may settle more.

It exits with 0 if every pick applies or is empty, and 1 if one conflicts. If the clone is behind,
shallow or partial and lacks something, it exits with 3 and says what to fetch. It cannot read a
SHA-256 clone, and exits with 4.

*--git-dir* _DIR_
	A clone: its git directory, or any folder of its work tree.

*--prerequisites* _N_
	Add at most so many changes for one pick: 5 by default, and up to 20. Unless _N_ is 0, the note
	of a pick that needs more says how many.

*--strict*
	Pick the candidates too.

*--format sh* gives a script of the clean steps, with the others as comments. It exits with 1 unless the
planned head is checked out, under any name. It lists what it skipped, and why, on standard error; that
does not make it fail.

JSON and CSV give these fields for each step:

[[ *Field*
:[ *Holds*
|  pr, sha, title
:  The change
|  commits
:  The hashes to pick, in order; of a clean step, only those that change something
|  role
:  _wanted_ or _prerequisite_
|  needed_by, needed_by_sha
:  The change that needs a prerequisite; the first is null for a commit with no PR
|  result
:  _clean_, _empty_ or _conflict_
|  conflicts
:  Paths. Some end in a remark, such as "(not on the branch)"
|  note
:  What else a person needs to know, in words
|  files, added, removed
:  The size of the change, in files and lines
|  cherry_pick
:  The whole command, with *-m 1* for a merge; with a *scope*, several lines for a shell

## notes BRANCH

The notes of the branch's next release, in Markdown to paste: each source of a backport once, and
the branch's own changes, with their authors. A first release also has what the branch inherited
since the tag before it. Release chores, merges, what was reverted before it came out, and what the
branch does not have are left out. Changes are grouped by their labels or news fragments, or else by
how their titles start, as with *fix:* or *Add*. One with no code is documentation or maintenance. A
security fix stands under Security, with its ids. In a title, code stays code and a mention becomes code.

*--since* _TAG_
	Also those of each later release of the branch, under its heading: what a user of _TAG_ lacks.
	_TAG_ is a final release of this line. Releases that were tagged on other branches are left out.

*--all*
	Also changes to tests and CI alone, and bots' chores. JSON and CSV always have them.

*--tag* _TAG_
	Those of this release instead. A past that was not read is treated as by *--released-in*.

## versions PR

Which releases have a change, on each tracked branch. A backport stands for its source, and an id for
all parts of its fix. The status is one of these:

*fixed*
	Each release from _fixed_in_ on has all of it. A pre-release counts.

*unreleased*
	The branch has all of it, and no release does.

*affected*
	The branch lacks it, or a tenth or more of its code; or it was reverted.

*not-affected*
	The branch lacks all that the fix blames or reverts, or every file that it mends.

*unknown*
	The past was not read, the patch was not compared, the evidence is thin, or less than a tenth of
	the code is lacking. The note says which. *link* settles the last two.

Markdown gives the ranges as an advisory takes them. *--format osv* gives one OSV record, with a
*GIT* range that has a *fixed* event for each branch's commit, and the affected *versions*.

## report

Prints one self-contained HTML page.

## metrics

Prints metrics in Prometheus's text format.

## check-config

Reads the config and nothing else, and exits with 2 if it is bad.

# COMMANDS THAT DECIDE

A decision takes effect at once, is recorded with who made it and when, and outlives every poll. A
later one overrules an earlier one. The next poll logs the alerts that it opened or resolved.

These need the rights of the database's owner; for the service, use *sudo -u backportd*. _PR_ is
always the source, never its backport. It may be a release branch's own change, and _BRANCH_ may be
the default branch. If a PR, branch or commit is unknown, nothing changes.

Anyone who may write to the repository can also decide on GitHub, with a line of a comment:

```
/backportd waive|defer [PR] BRANCH REASON
/backportd want|unlink [PR] BRANCH [REASON]
/backportd link [PR] BRANCH BACKPORT [REASON]
/backportd forget [PR] BRANCH
```

On the source PR, _PR_ may be left out. _BACKPORT_ is a PR or a commit. The next poll takes the
decision, dated by the comment. Editing or deleting the command takes it back.

## want PR[,PR...] BRANCH

The branch needs these PRs, and they block its release until they are there.

*--reason* _TEXT_
	Why.

## waive PR[,PR...] BRANCH

The branch does not need these PRs, or what it lacks of them.

*--reason* _TEXT_
	Why. It is required.

*--merged-before* _DATE_
	In place of the PRs: all that merged before this time, and that now blocks the branch or is a
	candidate.

*--dry-run*
	With *--merged-before*: list those, and waive none.

## defer PR[,PR...] BRANCH

These PRs are waived until the branch's next tag that is not a pre-release. The poll that sees the
tag ends the deferral, and whatever asked for them asks again.

*--reason* _TEXT_
	Why. It is required.

## link PR BRANCH

A change on the branch carries the PR, whatever the evidence says. It settles a *likely* row, and a
backport that is incomplete or rewritten.

*--to* _PR_|_SHA_
	A PR to the branch, or a commit that the branch gained after its cut. It is required.

*--reason* _TEXT_
	Why.

## unlink PR BRANCH

None of the changes that now seem to carry the PR does. A later backport still counts.

*--reason* _TEXT_
	Why.

## forget PR[,PR...] BRANCH

Takes back all that was decided about these PRs on the branch.

# STATES

The first that holds is a change's state on a branch.

*done*
	A merged backport or a pushed commit carries it. It blocks only if it is incomplete; see below.

*inherited*
	The branch descends from the change's own commit, and still has it. It blocks as *done* does.

*waived*
	A skip rule, *waive* or *defer* says that it is not needed.

*pending*
	An open PR would carry it. It blocks.

*reverted*
	It arrived or was inherited, and was reverted on the branch alone. It blocks if it is wanted.

*likely*
	It is wanted, and something looks like it, but too weakly for *done*. It blocks.

*missing*
	It is wanted, and nothing carries it. It blocks.

*withdrawn*
	It is not there, and no longer wanted.

*candidate*
	Nobody asked for it, but a rule offers it: see *WHY A PR IS WANTED* in *backportd.yaml*(5).

A row's _fidelity_ says how the change's lines of code stand on the branch. Tests, docs, notes, CI
files and comments are no code.

*identical*
	All of them are there, but for any that the branch has no use for.

*adapted*
	Others stand in the place of some, and none is lacking.

*incomplete*
	A line never came, or has gone, with nothing in its place; or a removal did not come. If the
	change is wanted, this blocks, with a *partial* alert, until a text says that it is a part, a
	person links or waives it, or a release comes out after the loss. No release settles a security fix.

# OUTPUT

*table* and *markdown* are for people, and their layout may change. To fit a terminal, a table cuts
titles and leaves out its lesser columns; written to a file or a pipe, it is whole.

*json* and *csv* are for programs. Later releases may add fields and values, and remove none. A
field means what the column of that name means in *backportd-database*(5). Times are ISO 8601 in
UTC. A flag is *true* or *false* in JSON, and 1 or 0 in CSV, where a list is written as JSON.

Text from GitHub stays text. JSON keeps all of it, escaped to printable ASCII. The other formats
turn control characters into spaces, Markdown escapes markup, and CSV puts an apostrophe before what
a spreadsheet would take for a formula.

*missing* and *list* give an array, or a line for each, of these rows:

_backport_
	repo, pr, title, author, url, merged_at, branch, state, blocking, wanted_by, wanted_at,
	wanted_because, evidence, partial, backport_pr, backport_sha, backported_at, released_in, note,
	cherry_pick (the command that would bring it, where it is absent, without the comment that it
	has for people; *git merge* where it waits for that), sha, source_branch, applies, merge_from,
	left_out, open_revert, prerequisites, fidelity, advisories.

*alerts* gives:

_alert_
	id, repo, kind, pr, branch, message, opened_at, resolved_at, resolution, url, sha.

*status* gives an array of repositories. Its CSV has a line for each branch, which starts with the
fields of its repository up to open_alerts.

_repository_
	repo, tracked, default_branch, last_success_at, complete, last_error, since, rate_remaining,
	open_alerts, database, branches, stray_requests (of _request_), warnings (of text),
	unclear_requests and ignored_requests (of _request_), mirror_size, mirror_error, habits (each with
	kind, mark, asks_for, marked and backported).

_branch_
	branch, status, rule, cut_sha, head_sha, and the counts wanted, blocking, done, inherited,
	waived, pending, reverted, likely, missing, withdrawn, candidate, is_default, flows_into,
	fully_read (back to its cut).

_request_
	kind (*stray*, *unclear*, *ignored*, or *unmerged* while the PR is open), pr, title, url, branch,
	because, sha.

*show* gives one object. Its CSV has the _backport_ rows or, for a backport, the _link_ rows. A
commit with no PR reads like a PR that merged as that commit.

_pull_
	repo, pr, title, author, url, base, state, merged_at, merge_sha, released_in (the nearest tag
	that holds its own commit), role, compared (its patch, with the branches), backports (one for
	each other branch, with a null state where it is neither wanted nor there), links and carries
	(of _link_), decisions, requests.

_link_
	source_pr, source_title, branch, backport_pr, backport_sha, backported_at, status (as in the
	view *all_links*), evidence, partial, detail, source_sha, rule, left_out, fidelity.

_decision_
	pr, branch, kind, target, reason, decided_by, decided_at, sha, after_tag.

*check* gives one object. Its CSV has the _backport_ rows that block.

_gate_
	repo, branch, ready, strict, head_sha, last_success_at, database, wanted, blocking, partial (the
	rewritten too) and candidates (of _backport_), unmerged (of _request_), open_reverts (of
	_backport_), suggestions (of _suggestion_), unseen (the changes whose patch GitHub does not give,
	each with pr, sha, title, url and failing_since), basis (with backports and requested).

With no branch, it gives for each:

_answer_
	repo, branch, answer (*blocked*, *unknown* or *ready*), blocking (how many changes), security (how
	many of those are security fixes), note.

*suggest* gives, the best first:

_suggestion_
	repo, branch, pr, sha, title, score, reasons, author, url, merged_at, candidate, applies.

*notes* gives:

_note_
	pr, sha, title, author, url, labels, source_branch, kind (*security*, *breaking*, *deprecation*,
	*fix*, *feature*, *performance*, *revert*, *other*, *docs*, *dependencies* or *maintenance*), advisories,
	release.

*versions* gives, for each branch:

_line_
	branch, status, fixed_in, sha (the commit that completed the fix there), affected (a list of
	tags), note.

# UPGRADING

The first *run* or *sync* of a new version migrates the database, and keeps a copy of the old one.
Until then, the other commands refuse it.

_CHANGELOG.md_, in the package's _/usr/share/doc/backportd_, says what else each release asks of you.

# EXIT STATUS

*0*
	Success.

*1*
	*check* found something that blocks, or a pick of *plan* conflicts.

*2*
	Bad usage, a bad config or a refused database. systemd does not restart the service on it.

*3*
	The data is too old or incomplete to answer, or the clone lacks what *plan* needs.

*4*
	Any other failure, such as a database that another *run* or *sync* holds, or output that could
	not be written.

# ENVIRONMENT

*GH_TOKEN*, *GITHUB_TOKEN*
	The token, unless the config or systemd gives one; see *backportd.yaml*(5).

*GITHUB_ACTIONS*
	If it is *true*, the output may be public. The log, *check*, *missing* and *list* then name no
	security fix that a post would not.

*https_proxy*, *no_proxy*
	As for *curl*(1).

*NO_COLOR*
	Unless it is empty, no colour is used. None is used outside a terminal either.

*COLUMNS*
	The width to fit, in place of the terminal's.

*SUDO_USER*
	Who a decision is recorded for. Without it, the user.

# SEE ALSO

*backportd.yaml*(5), *backportd-database*(5), *git-cherry-pick*(1)
