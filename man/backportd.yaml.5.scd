backportd.yaml(5)

# NAME

backportd.yaml - which repositories backportd polls, and what their release branches should have

# SYNOPSIS

_/etc/backportd/backportd.yaml_

```
repos:
  - name: OWNER/NAME
```

# DESCRIPTION

The file is one YAML document of at most 1 MiB. Only a repository's *name* is required. The rest follows
*CONVENTIONS*.

An unknown or repeated key, or a bad value, is refused with exit status 2 and its line; *backportd
check-config* tests for that. On SIGHUP the daemon reads the file again, and keeps the old config if the
new one is bad. The next poll applies a changed rule to what is already stored.

A key with a blank value has its default. Values are of these kinds:

_duration_
	A whole number and a unit: *90s*, *15m*, *24h*, *7d*.

_date_
	*2025-01-31* or *2025-01-31T12:00:00Z*. In UTC, unless it gives an offset.

_switch_
	*true* or *false*; also *yes*, *no*, *on* and *off*.

_path_
	A relative path starts at the config file's folder. *~* and variables are not expanded.

_glob_
	As in *glob*(7), but *\** also matches */*. It must match the whole text. YAML needs quotes
	around a glob that starts with *\** or *[*.

_globs_
	A list of globs, such as *[a, b]*. An empty list is the same as none.

# TOP-LEVEL KEYS

*database*: _path_
	The SQLite file; see *backportd-database*(5). *--database* overrides it. Default:
	_backports.db_ in the working directory.

*poll_interval*: _duration_
	The least time between two polls of a repository. It stretches to fit GitHub's rate limit.
	Default: 60s.

*reconcile_interval*: _duration_
	The time between full readings of a repository's PRs and issues. They find the changes that
	GitHub does not date, such as a renamed label or a deleted request. Default: 24h.

*polls_per_minute*: _number_
	The most polls that start in a minute, over all repositories, to stay under GitHub's secondary
	rate limit. One that sends more than a quiet poll's four requests counts for more. Default: 220.

*grace*: _duration_
	The time from a PR's merge, or from a later request, to its *missing* or *likely* alert. It
	delays only the alert: the state and *backportd check* do not wait. Default: 24h.

*stalled_after*: _duration_
	The age at which an open backport PR raises a *stalled* alert. Default: 7d.

*retire_after*: _duration_
	A branch that only a pattern or a convention matches retires after this long without a commit.
	It is still read and linked, but nothing is wanted on it. The branch with the highest version
	never retires, nor one that a request named within this time. Default: 180d.

*report_file*: _path_, *metrics_file*: _path_
	Where to write the HTML page and the Prometheus metrics. Each is replaced whole after a poll.
	Default: none.

*github*
	See *GITHUB KEYS*.

*defaults*
	Repository keys, for each entry of *repos* that does not set them. An entry's own list, such as
	*branches*, replaces the whole of this one.

*repos*
	A list; see *REPOSITORY KEYS*. A repository that leaves the list keeps its rows and
	decisions, and its alerts resolve.

The ages for *grace*, *stalled_after* and *retire_after* go by GitHub's clock.

# GITHUB KEYS

*api_url*: _URL_
	For Enterprise Server, _https://HOST/api/v3_. The token is sent there, so it must be https,
	or http on loopback. Default: _https://api.github.com_.

*api_version*: _YYYY-MM-DD_
	Sent as *X-GitHub-Api-Version*. Default: 2022-11-28.

*token_file*: _path_
	A file that holds the token, read at each poll and when GitHub rejects the token. Default: the
	systemd credential *github-token*, else *$GH_TOKEN*, else *$GITHUB_TOKEN*. A blank token is none.

*app*
	Authenticate as a GitHub App, in place of a token. Each installation has a quota of its own.

	*id*: the app's number, or its client id. Required.

	*private_key_file*: _path_ of its key, in PEM. Default: the systemd credential
	*github-app-key*.

*ca_file*: _path_
	The certificate of a private authority, in PEM. Default: the system's authorities.

*concurrency*: _number_
	Requests in flight at once, up to 100. GitHub advises one. Default: 1.

*timeout*: _duration_
	How long a request may make no progress before it is tried again. Default: 60s.

# REPOSITORY KEYS

*name*: _OWNER/NAME_
	Required. Letter case does not matter, and an old name works after a rename.

	With a *\**, as in _acme/\*_ or _acme/lib-\*_, it takes that owner's repositories as they come and
	go, every ten minutes: all that have a release branch, but for forks and archives. A repository
	with an entry of its own follows that. Of a user's, a token sees only the public ones; an app sees
	those that it is installed on.

*exclude*: _globs_
	What such a name leaves out, with or without the owner: *[acme/sandbox, "test-\*"]*.

*since*: _date_
	Read no further back. A PR that a backport names is fetched all the same. Default: the cut of
	the oldest branch that is not retired. A branch's cut is where it left the default branch.

*infer*: _list_
	Which changes are wanted though nobody asked: any of *security*, *gap*, *followup*, *revert* and
	*regression* (see *WHY A PR IS WANTED*). *[]* switches them off. Default: all.

*tags*: _globs_
	The tags that are releases. Default: for each line, those of its own series. That is _v1.4.2_,
	_1.4.2_ or _REPO-1.4.2_, or _core-v0.4.2_ on _release/core-0.4_; failing those, the name that most
	of the lines' tags have. A module's tag on the same commits, such as _api/v1.4.2_, or _v0.104.2_ on
	_1.4.x_, is none.

*conventions*: _switch_
	With *false*, only the labels and milestones listed under *branches* ask, and no habit, comment,
	description or commit message does. It does not affect *infer*, or the usual names of branches.
	Default: true.

*forward*: _switch_
	Whether a change made on a release branch alone is wanted above it. With *true* it is wanted on
	the default branch; with *false*, nowhere. Default: it is wanted where its branch is regularly
	merged, and is otherwise a *candidate* on the default branch.

*mirror*: _switch_
	Keep a bare clone beside the database; see *THE MIRROR*. Default: false.

*publish*: _list_
	What to write to GitHub: any of *comment* (on a PR that gets an alert from then on), *issue* (one for
	each branch that has had a blocker), *status* (on each branch's head) and *review* (a status on each
	open backport, which fails if that lacks a line of its source). _docs/github.md_ has the permissions
	that each needs. Default: nothing.

*branches*
	A list; see *BRANCH KEYS*. The first entry that matches a branch rules it, and a branch that
	none matches is not tracked. Default: those that *CONVENTIONS* finds.

# BRANCH KEYS

Labels and milestones ignore letter case. Names and paths do not.

*name*: _glob_
	Required. A name with a wildcard is a _pattern_. A pattern that starts with *\** passes over
	bots' head branches, such as _backport-12-to-1.4.x_.

*labels*: _globs_
	Labels that ask for this branch, in place of the conventional ones. A label listed here asks
	nothing of other entries by convention. Under a pattern, a label that names a branch or a
	version asks for that branch; one that names none is read like _needs backport_.

*skip_labels*: _globs_
	A wanted PR with one of these labels is *waived* on this branch. Under a pattern, a label that
	names a line, such as _no-backport 1.4.x_, waives that line alone.

*skip_authors*: _list_
	A wanted change by one of these logins is *waived* on this branch. They are not globs, so
	_"dependabot[bot]"_ is that account.

*skip_paths*: _globs_
	A wanted change is *waived* on this branch if all of its files match.

*milestones*: _globs_
	Milestones that ask for this branch, in place of the conventional ones. Under a pattern, the
	milestone's version picks the branch, as for *labels*.

*paths*: _globs_
	A PR that touches one of these files is a *candidate*. Costs one request for each PR.

*scope*: _globs_
	The files that this line is about, where it takes only a part of the repository. Outside them
	nothing is lacking, inferred, suggested or picked by *plan*, and a wanted change that touches none
	is *waived*. Costs one request for each PR. Default: all files.

*everything*: _switch_
	Every PR on the default branch is wanted, unless skipped. Costs one request for each PR.
	Default: false.

*only*: *security*
	The line takes only what people ask for, security fixes, and follow-ups and reverts of its
	backports. Nothing else is inferred or suggested for it.

# THE MIRROR

With *mirror: true*, commits and patches are read from a bare clone. They cost no request and have no
size limit, so every change is compared with every branch, wanted or not. Each wanted change or
candidate that a branch lacks is picked onto its head, in memory:

- _applies_ says whether it is *clean* or a *conflict*, and _prerequisites_ what a conflict needs.
- If the pick would be empty, or all of its code is at the head, it is *done* with the evidence
  *tree*. That does not hold for a pick that would have been as empty at the branch's cut.

The mirror is _DATABASE-mirrors/N.git_. It is fetched from the repository's *clone_url* when a
tracked branch has moved, or the head of a PR is needed, with the same proxy, *ca_file* and *timeout*
as the API. The token is sent only to the API's own origin or its git host, such as github.com for
api.github.com, and is never written to disk. The program *git* is not needed.

It is a cache: it needs no backup, and is made again if it is damaged or removed. While it fails, polls
go on by the REST API, and *backportd status* shows why. Taking the key out removes it. That of a
repository that has left the config stays until you remove it.

Git knows no accounts, so the author of a commit with no PR is then the name in the commit, unless its
address is GitHub's private one. Where a branch has *skip_authors*, commits are therefore still
listed by the API.

# WHY A PR IS WANTED

The column *wanted_by* holds the first of these that applies.

*manual*
	Someone ran *backportd want*.

*label*, *milestone*, *comment*, *text*
	Someone asked, by a habit or a convention; *text* is a description or a commit message. A request
	that goes away leaves the change *withdrawn*, unless its backport was open at the time: bots take
	a label off when they open one. A PR into another branch asks once that has reached the default one.

*issue*
	An issue asks for the line by a label, a milestone or a command. It wants the change that closes
	it. Unless it was closed as not planned, it also asks for a change that it names, directly or by
	the issue which that change closed. Such a change is wanted if a command names it, or if the title
	speaks of a backport and it is named first or as one to backport. Otherwise it is a *candidate*, as
	it is where the label is only a branch's name.

*everything*
	The branch's entry says so. A revert of what the branch does not have is *waived*.

*forward*
	It landed on a release branch, and has no source: see *forward* under *REPOSITORY KEYS*. It is also
	a *candidate* on newer lines that were cut later. Version bumps, release notes and changes to CI
	alone do not count.

*security*
	It has code, and says that it fixes an advisory's id; or a published advisory of the repository
	gives it as a fix; or it was merged from an advisory's private fork. A backport's words count for
	its source. It is wanted on each line but those that lack all that it blames, or every file that it
	mends. An update of a dependency or a toolchain, or the label _security_ alone, makes a *candidate*.

*gap*
	It was backported to an older line, and this newer line of the same naming family lacks it. A line
	that was released, and has had no commit since the next was cut, is passed over. Between lines
	with code names, and from _1.4.2-rc_ to _1.4_, this only makes a *candidate*.

*followup*
	It says that a change which was backported to this branch is at fault or incomplete.

*revert*
	It reverts a change that this branch has, and the default branch has not landed that again.
	If several changes each revert a part, all are wanted once half of the change's lines are out.

*regression*
	It says that it mends a change which this branch inherited. This only makes a *candidate*.

*path*
	It touches *paths*. This only makes a *candidate*.

*dropped*
	A force push took its backport off the branch. This only makes a *candidate*.

What is inferred (*security*, *gap*, *followup* and *revert*) is only a *candidate* if:

- the change has only tests, docs or CI;
- it has a label such as _no-backport_; or
- the next line has been released, and this one has had no commit since that was cut.

Nothing is inferred for a line that a label refuses by name (_dont-land-on-1.4.x_), or for a single
release's branch that is tagged and has had no fix since. A change is *waived* where the line has a
later version of its dependency, or of each line of code that it sets.

# HABITS

backportd learns from a project's past what its _marks_ mean: labels, milestones and ticked boxes. A
version in it is a variable: what _branch: 3.0_ taught holds for _branch: 3.1_. A mark asks for the line
that it names, for the newest line or for all of them, if:

- at least five PRs had it and had their chance, which is a release of that line after their merge;
- four in five of those went there; and
- most PRs without it did not.

*backportd status* lists what was learned, and _wanted_because_ gives the count. Only a backport that
names its source or has its title teaches, and only a mark that is still on its PR. It costs no
request, and a fresh database learns the same.

A habit only adds requests, and each stands while its mark is on the PR. A mark that two in three
followed makes candidates. A habit adds none beside a label such as _no-backport_, or for a branch that
lists its own *labels* or *milestones*. Where there is no past yet, the conventions serve.

# CONVENTIONS

## Branches

With no *branches*, names of these shapes are tracked, and new ones as they appear.

[[ *Shape*
:[ *Examples*
|  anything under release/
:  release/2.7, release/core-0.4, release/next
|  a version
:  3.12, 1.4.x, v7.1.x, v13, 31-x-y, 4-2-x
|  a version and a word
:  v2.1-stable, v1.9-branch, 2.3-maintenance, v2-10-test
|  a word and a version
:  release-1.6, stable30, branch-3.5, support/1.x, REL1_42
|  "release" and a version
:  widget-release-1.4, v1.4-release-lts
|  the repository's name and a version
:  widget-1.47.x

So is a branch of any name that a request names or that backport PRs go to, with its naming family:
_202405_, _v4\_1\_x_, _widget-4.0.x_. So are _stable_, _oldstable_, _lts_, _maint_, _maintenance_ and
_release_, once they have been merged into the default branch.

Left out are staging branches (_v22.x-staging_), bots' head branches and names that merely hold a
number (_fix-1234_, _prepare-release-1.4_). List them to track them.

Versions order by number: 1.10.x is newer than 1.4.x, and 1.x is newer than both. Branches whose
names differ only in the version are one naming family. Lines with code names order by their cuts.

## Labels

Letter case, punctuation, emoji and the order of words do not matter, and _cherry-pick_ is the same
as _backport_. A label that speaks of backporting and is not understood makes a *candidate* on the
newest line.

A request that names a branch, its version or one of its releases asks for that branch:
	_backport 1.4.x_, _backport-to-v1.4_, _needs-backport/1.4_, _backport v1.4.3_,
	_cherry-pick/release-1.4_, _target/1.4.x_, _v1.4-must-backport_, _beta-nominated_,
	_Request for 202405 Branch_, or just _1.4.x_. On a release branch's own PR, _cherrypick/main_ asks for
	the default branch.
	Where each patch release has a branch, _backport v9.1.x_ asks for the newest of 9.1.

So does a label that says the backport is in progress or has failed, even where *labels* is set:
	_backport-pending/1.4_, _in-flight/1.4.x_, _backport-open-v1.4.x_, _needs-manual-bp/1.4.x_,
	_backport-failed-1.4_.

A request that names no branch asks for the highest version that was cut before the PR landed:
	_backport_, _to-be-backported_, _needs backport_, _backport-candidate_, _needs-pick_,
	_9.needs: port to stable_. _backport-previous_ asks for the second highest. Neither asks if
	anything else on the PR names a line. Beside them, or one that is not understood, a bare version
	label (_v1.4.3_) asks.

A request for all asks for every branch, or for every line of a series:
	_backport-all_, _backport:all-open_, _backport-active-8_.

These ask for nothing:
	Done: _backported_, _backport-done/1.4_, _merged/1.4.x_. Only the branch shows what landed.++
Not needed: _no-backport_, _backport:skip_. To waive as well, list them under *skip_labels*.++
No branch to go by: _backport-failed_.++
Look-alikes: _area/backport_, _backport-tooling_, _affects-1.4_, _v1.4.3_ alone.++
Any label on a backport PR.

## Milestones

A milestone asks for the line of each patch release that it names: _1.4.3_, _v1.4.x_ and
_core 2.1.0 & 1.4.8_ all ask for 1.4.x. A line's first release (_1.4.0_, _1.4_, _1.4.0rc1_) asks
only of a PR that was merged after the cut.

Where both name a product, they must agree: _cli 0.4.1_ asks nothing of _release/core-0.4_.

## Comments

A command asks when it starts a line, and its author may write to the repository. Where the token
cannot see that, the author must be an owner, a member or a collaborator. A command on a backport PR
asks for its source.

```
/backport [to] BRANCH...
/cherry-pick BRANCH...
/cherrypick-VERSION
/forward-port [to] BRANCH
/trop run backport-to BRANCH
blathers backport BRANCH...
@BOT backport [to] BRANCH...
@BOT cherry-pick --onto BRANCH
```

_BOT_ is Mergifyio, MeeseeksDev, or an account with "bot" or "machine" in its name. _BRANCH_ may be
a version, as in a label, or _all_. A command in code, a quote or an HTML comment asks for nothing.

To take a command back, edit the comment. A deleted one is noticed at the next full reading.

## Descriptions and commit messages

Those of a merged change ask in these ways. _1.4+_ and _1.4 and later_ ask for the later lines too.

A command:
	As in a comment.

A trailer:
	_Backport-to: 1.4, 1.10_; _Backpatch-through: 1.4_. _Cc: stable_ and _Backport: yes_ are read
	like a label that names no branch.

A ticked box:
	_[x] 1.4.x_ below a line that speaks of backporting, or a box that reads like a label, such as
	_[x] Needs backport_.

A sentence that names the line:
	_This must be backported to 1.4_, _Please cherry-pick this into 1.4_, _Needs a 1.4 backport_.

A denial, a question, a condition, a quotation, code and an unticked box ask for nothing.

# EXAMPLES

One label for the maintenance line, and the conventions for the other branches:

```
repos:
  - name: acme/widgets
    branches:
      - name: 2.4.x
        labels: [to-be-backported]
        skip_labels: [no-backport]
      - name: release/*
```

The source's _config/examples/_ has a file for each main way of working: a label per branch,
milestones, comment commands, opt-out, merging upwards and commits with no PR.

# SEE ALSO

*backportd*(1), *backportd-database*(5)
