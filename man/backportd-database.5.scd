backportd-database(5)

# NAME

backportd-database - the SQLite file in which backportd keeps what it knows

# SYNOPSIS

```
sqlite3 -readonly /var/lib/backportd/backports.db \\
    "SELECT branch, pr, title FROM missing_backports"
```

# DESCRIPTION

The views below are a public interface. Later releases may add views, columns and values, and remove
none. The tables behind them are not public, and only *backportd*(1) should write to them. You
may add views of your own over these, and a migration keeps them.

The right to read the file is enough to query it, while the daemon runs or not. For the service,
that is membership of the group *backportd*. A query sees the conclusions of one poll or of the
next, and never a mixture. Before you trust an empty answer, look at *sync_status*.

Use *-readonly* if you may write to the file. Otherwise *sqlite3* deletes the _-wal_ and _-shm_
files as it exits, and other readers are locked out until the next *run* or *sync*. Do not open it
with *immutable=1*, which gives old rows, nor over a network file system.

In every view, _repo_ is *owner/name* as GitHub last spelled it. Times are ISO 8601 in UTC, such as
*2025-10-07T09:30:00Z*, so they sort as text and suit *julianday()*. A flag is 1 or 0.

A _change_ is a pull request (PR), or a commit that belongs to none. Wherever _pr_ and _sha_ name
one, _sha_ is the last commit that landed it, and _pr_ is NULL for a commit with no PR.

# VIEWS

## changes

Each PR that was read, and each commit with no PR that landed on a tracked branch.

_id_
	A key that lasts as long as the file.

_repo_, _pr_, _sha_, _title_, _author_, _url_
	The change. A commit's title is its subject.

_branch_, _merged_at_, _released_in_
	The tracked branch that it first reached, when, and the nearest tag that holds it there. NULL
	if it has reached none.

_role_
	What it is to that branch: *own*, *backport*, *revert*, *merge*, or *chore* for a version bump
	or release notes.

_inherited_by_
	A JSON array of the other branches that descend from it, and still have it.

## change_releases

Each branch that has a change, whether or not anything asked for it there.

_repo_, _pr_, _sha_, _branch_
	The change, and the branch.

_how_
	*landed*, *backported* or *inherited*.

_released_in_
	The first release that has it there; NULL if there is none yet.

## backports

One row for each change that is or was wanted on a branch, was carried to it, or was reverted there.
With several backports, the row describes the last that was needed, and *links* has them all.

_repo_, _pr_, _sha_, _title_, _author_, _url_
	The change. The author is NULL for a deleted account.

_source_branch_, _merged_at_
	Where and when it landed; NULL if it has not.

_branch_, _active_
	The branch that the row is about, and whether it is active and its repository tracked.

_state_, _blocking_
	See STATES in *backportd*(1). _blocking_ is 1 where *check* blocks.

_wanted_by_
	The first rule that asks or asked, or NULL: see WHY A PR IS WANTED in *backportd.yaml*(5).

_wanted_at_, _wanted_because_
	Since when, and that rule's reason in words.

_evidence_
	Why the backport is believed; strongest first: *manual*, *trailer*, *declared*, *title*,
	*content*, *issue*. Or *tree*: no backport is known, but the mirror shows that the branch has the code.

_fidelity_
	*identical*, *adapted* or *incomplete*: see STATES in *backportd*(1). NULL if it was not
	compared, or has no code.

_partial_, _left_out_
	1 if it is incomplete, or a text says that only a part came; and a JSON array of the files of
	code that did not come.

_backport_pr_, _backport_sha_, _backported_at_
	The backport: its PR (NULL for a direct push), its commit, and when it reached the branch.

_released_in_
	The nearest tag, by ancestry, that holds the backport; a final release before a pre-release.

_applies_
	With a mirror, whether the pick of what is absent is *clean* or a *conflict*; else NULL.

_prerequisites_
	For a *conflict*, a JSON array of the fewest earlier changes, up to three, that make it apply,
	in order: *["#9", "3f2a1b9c0d"]*. It is empty if none were found.

_merge_from_
	The branch whose merge would bring it, in place of a pick.

_open_revert_
	An open PR that would take it out again.

_advisories_
	A JSON array of the ids that it fixes, if it is a security fix.

_note_
	What else a person needs to know, in words, such as which lines are lacking.

## missing_backports

The rows of *backports* whose state is *missing*, on active branches, with the same columns.

## suggestions

Each change that an active branch lacks, and that nobody has asked for or decided on. Order it by
_score_.

_repo_, _branch_, _pr_, _sha_, _title_, _author_, _url_, _merged_at_, _applies_
	As in *backports*.

_score_
	From 0 to 1: an estimate that this project would backport it.

_reasons_
	In words, separated by semicolons. They are for people, and may change.

_candidate_
	1 if it also has a row in *backports*, in that state.

_id_
	As in *changes*.

## links

Each change that carries another to a branch, would carry it, or did until it was reverted.

_repo_, _source_pr_, _source_sha_, _branch_
	What is carried, and where to.

_backport_pr_, _backport_sha_
	By which PR (NULL for a direct push) and commit (NULL until it merges).

_status_, _rule_
	*landed*, *open* or *reverted*; and the name of the rule that said so, which *show* explains.

_evidence_, _fidelity_, _partial_, _detail_
	As in *backports*, and the evidence in words. The fidelity of an open backport is what the
	branch would have after its merge.

## all_links

The rows of *links*, and those of changes that only seemed to carry another, with the same columns.
Their status is *likely*, *abandoned*, *contradicted*, or *rejected* by *unlink*.

## unlinked_changes

What landed on a release branch with no known source, and has reached no higher branch.

_repo_, _branch_, _pr_, _sha_, _committed_at_
	The change. _pr_ is NULL for a direct push.

_title_
	The PR's title, or else the commit's subject.

## pull_requests

Each PR that was read, to any branch.

_repo_, _number_, _title_, _body_, _author_, _url_
	As last edited.

_base_, _head_
	The branch that it targets, and the one that it comes from.

_state_
	*open*, *merged* or *closed*, as GitHub shows it.

_labels_, _assignees_, _milestone_
	JSON arrays of names and of logins, for *json_each()*; the milestone's title.

_created_at_, _updated_at_, _merged_at_, _merge_sha_
	Its times, and the commit that merged it.

_released_in_
	Its first tag on the branch that it landed on.

## commits

What each release branch gained after its cut.

_repo_, _branch_, _sha_, _pr_
	The commit, and the PR that brought it; NULL for a direct push.

_author_, _subject_, _message_, _committed_at_
	The author's account or else name, the first line, the whole message, and the committer's date.

## cross_references

Each PR, issue or commit that a text names.

_repo_, _from_pr_, _from_sha_
	The PR or commit whose text it is.

_to_repo_, _to_number_, _to_sha_
	What it names: a number, or a hash, perhaps abbreviated.

_kind_
	*backport*, *revert*, *fixes*, *followup* or *mention*.

_found_in_, _excerpt_
	*title*, *body*, *head* or *commit*; and the words that said so.

## alerts

Each alert, open or resolved.

_id_
	It grows, so that a script can ask for the new ones.

_repo_, _pr_, _sha_, _branch_, _message_
	What it is about, and its line in the log. For *unmerged*, _pr_ and _sha_ are NULL; for *sync*
	and *publish*, so is _branch_.

_kind_
	*missing* or *likely*, once *grace* has passed; *stalled*, for a backport that stays open;
	*reverted*; *contradicted*, for a claim that the patch belies; *source-unmerged*, for a backport
	that merged before its source; *partial*, for an incomplete change that blocks; *unmerged*, for all
	that waits to be merged up into a branch; *advisory*, for one with a wrong version; *sync*, for a repository that cannot be read;
	*publish*, for one that cannot be written to.

_opened_at_, _resolved_at_
	_resolved_at_ is NULL while it is open.

_resolution_
	Why it ended: the new state, such as *done* or *waived*, or a word such as *retired*,
	*deleted*, *untracked* or *settled*; or *escalated*, if it proved to be of a security fix.

## branches

Each release branch that is or was tracked, and the default branch once something is wanted on it.

_repo_, _name_, _status_
	The status is *active*, *retired* or *deleted*.

_rule_
	What asks for backports to it, in words.

_is_default_, _flows_into_
	1 for the default branch; the branch that it is regularly merged up into, if any.

_cut_sha_, _cut_at_
	Where it left the default branch, and that commit's date.

_head_sha_, _head_at_
	The commit that the conclusions describe, and its date.

## releases

Each release of a tracked branch: see *tags* in *backportd.yaml*(5).

_repo_, _tag_, _branch_
	The tag, and the branch that it releases.

_sha_, _released_at_
	Its commit, and that commit's date.

_is_final_
	0 for a release candidate, a beta and their like.

## advisories

Each security advisory that the repository has published.

_repo_, _ghsa_id_, _cve_id_, _summary_, _severity_, _url_, _published_at_
	As GitHub gives them.

_ranges_
	A JSON array of objects, with *vulnerable* and *patched* as they were typed.

## advisory_fixes

Each security fix on each branch, once under each of its ids.

_repo_, _advisory_, _pr_, _sha_, _title_
	The id, or NULL if it has none yet; and the fix, or one of its parts.

_branch_, _status_, _fixed_in_, _affected_
	Where the whole fix stands, as *versions* gives it in *backportd*(1).

## decisions

The decisions that are in force.

_repo_, _pr_, _sha_, _branch_, _kind_, _reason_
	The kind is *want*, *waive*, *defer*, *link* or *unlink*.

_target_
	For the last two, a PR's number or a whole hash.

_after_tag_
	For *defer*, the branch's last final release at the time.

_decided_by_, _decided_at_, _comment_id_
	*$SUDO_USER*, or else the user, and when. For a decision by comment, its author, its time, and
	GitHub's key for it.

## decision_history

Each decision that was ever made, with the columns of *decisions* and these:

_forgotten_by_, _forgotten_at_
	Who took it back, and when.

_lapsed_with_, _lapsed_at_
	The release that ended a deferral, and any waiver that it had replaced; and when that was seen.

## state_history

Each change of a row of *backports*.

_repo_, _pr_, _sha_, _branch_, _changed_at_
	Which row, and when the change was seen.

_old_state_, _new_state_
	NULL where the row appeared, or went.

## sync_status

How fresh each repository's data is.

_repo_, _tracked_
	_tracked_ is 0 once it has left the config.

_last_success_at_, _last_error_
	The last complete poll, by the local clock; and why the last poll failed, or NULL.

_complete_
	1 if the conclusions take in all that has been read; 0 in mid-poll and during a first import.

_since_, _rate_remaining_
	How far back it is read, and how many requests were left after the last poll.

_mirror_size_, _mirror_error_
	The mirror's bytes on disk, and why it is not in use. Both are NULL with no mirror.

# BACKUP AND RESTORE

Only a backup brings back *state_history*, *alerts*, the decisions that were not made by comment, and a
request that has since gone, such as a removed label. All else can be fetched again.

Do not copy the file with *cp*(1), which misses what is in the _-wal_ file. This makes one whole
file, at any time, with the right to read alone:

```
sqlite3 -readonly /var/lib/backportd/backports.db "VACUUM INTO 'backup.db'"
```

To restore it, remove the old file's companions too. The next poll catches up with GitHub.

```
systemctl stop backportd
rm -f /var/lib/backportd/backports.db-wal /var/lib/backportd/backports.db-shm
install -o backportd -g backportd -m 640 backup.db /var/lib/backportd/backports.db
systemctl start backportd
```

# FILES

_backports.db_
	The database. Its *application_id* is 0x626b7064, and its *user_version* is its format. A file
	that is damaged, foreign or of a newer format is refused and left untouched.

_backports.db-wal_, _backports.db-shm_
	Its write-ahead log. They stay after the daemon has stopped, since readers need them. A running
	daemon writes back any of these three files that is deleted.

_backports.db-mirrors/_
	The mirrors: see THE MIRROR in *backportd.yaml*(5).

_backports.db.lock_
	Keeps a second *run* or *sync* away, and notes which files the first has open.

_backports.db.former-TIME_, _backports.db.refused-TIME_
	After the database was replaced under the daemon: the one that it had been using, or the new
	file if that was refused. Delete them when you no longer need them.

_backports.db.format-N_
	The copy that was made before a migration from format _N_. Delete it when you no longer need it.

# SEE ALSO

*backportd*(1), *backportd.yaml*(5), *sqlite3*(1)
