-- Format 3: where each changed line stands, and how much of a source's code a branch has; and what
-- lets a command in a comment have one effect, whenever it is read.

ALTER TABLE fingerprint ADD COLUMN places BLOB /* 32-bit words, little-endian: see patch/places.h */;
ALTER TABLE fingerprint ADD COLUMN is_deleted INTEGER NOT NULL DEFAULT 0 /* 1 if the file goes */;
ALTER TABLE lookup ADD COLUMN saved_at INTEGER /* when it got this outcome; NULL if in format 2 */;

ALTER TABLE landing ADD COLUMN title TEXT /* of a merge with no PR: its first commit's subject */;
ALTER TABLE landing ADD COLUMN lost_in TEXT /* JSON: by branch, the first tag without it, or '' */;
ALTER TABLE link ADD COLUMN fidelity TEXT /* identical, adapted or incomplete; NULL if not compared */;
ALTER TABLE link ADD COLUMN difference TEXT /* where it is adapted, or what it lacks, in words */;
ALTER TABLE link ADD COLUMN review TEXT /* of an open backport: failure, pending or success */;
ALTER TABLE verdict ADD COLUMN fidelity TEXT /* as in `link` */;
ALTER TABLE verdict ADD COLUMN difference TEXT /* likewise */;
ALTER TABLE verdict ADD COLUMN is_rewritten INTEGER NOT NULL DEFAULT 0 /* 1 if no line is the source's */;
ALTER TABLE verdict ADD COLUMN lacking_lines TEXT /* their keys, by which a mirror finds their text */;
ALTER TABLE verdict ADD COLUMN arrived_at INTEGER /* done, inherited: since when; NULL for the cut */;
UPDATE verdict SET arrived_at = backported_at WHERE state = 'done';

CREATE INDEX lookup_absent ON lookup (repo_id, saved_at) WHERE outcome = 'absent';

ALTER TABLE ref ADD COLUMN seen_at INTEGER /* when it was first read at this commit */;
UPDATE ref SET seen_at = (SELECT github_time FROM repo WHERE id = repo_id);

ALTER TABLE post ADD COLUMN repaired_at INTEGER /* when we last undid someone else's edit of it */;

ALTER TABLE command ADD COLUMN refused TEXT NOT NULL DEFAULT '' /* those that may be obeyed later */;
UPDATE command SET refused = lines
WHERE length(lines) - length(replace(lines, char(10), '')) > (
    SELECT count(DISTINCT json_array(change_id, branch, iif(d.comment_id = command.comment_id, kind, 0)))
    FROM decision d
    WHERE command.comment_id IN (d.comment_id, d.forgotten_in) AND NOT edited_out);
CREATE TRIGGER analysis_revives_commands AFTER UPDATE OF analysed_revision ON repo BEGIN
    UPDATE command SET is_unread = 1 WHERE repo_id = new.id AND refused <> '';
END;

-- A waiver ends with the deferral that replaced it.
UPDATE decision SET lapsed_with = later.lapsed_with, lapsed_at = later.lapsed_at
FROM decision later
WHERE later.lapsed_at IS NOT NULL AND later.forgotten_at IS NULL
  AND (decision.repo_id, decision.change_id, decision.branch) = (later.repo_id, later.change_id, later.branch)
  AND decision.kind = 'waive' AND decision.lapsed_at IS NULL AND decision.forgotten_at IS NULL
  AND (later.decided_at, later.id) > (decision.decided_at, decision.id);

CREATE INDEX reference_by_target ON reference (repo_id, to_number, to_sha);

ALTER TABLE prerequisite ADD COLUMN basis TEXT /* what they rest on: see git/prerequisites.h */;

ALTER TABLE issue ADD COLUMN requested TEXT /* the numbers and hashes that it asks to backport */;
ALTER TABLE issue ADD COLUMN mentioned TEXT /* the others in its text; both with spaces between */;
ALTER TABLE issue ADD COLUMN is_declined INTEGER NOT NULL DEFAULT 0 /* 1 if closed as not planned */;
UPDATE listing SET reconciled_at = NULL WHERE name = 'issues';

ALTER TABLE branch ADD COLUMN backports INTEGER NOT NULL DEFAULT 0 /* how many it has had, up to 50 */;
ALTER TABLE branch ADD COLUMN requested INTEGER NOT NULL DEFAULT 0 /* of those, how many had a request */;

CREATE TABLE habit (                           -- What the past says that a mark asks for
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- label, milestone, or text for a ticked box
    mark TEXT NOT NULL,                        -- in lower case, with * for a version
    asks_for TEXT NOT NULL,                    -- which lines: named, newest or all
    marked INTEGER NOT NULL,                   -- how often a PR had it, and its chance
    backported INTEGER NOT NULL,               -- how often that went there
    PRIMARY KEY (repo_id, kind, mark)
) WITHOUT ROWID;

-- Only its patch shows that a change lies outside a line's scope.
CREATE TRIGGER patch_outdates_score AFTER INSERT ON fingerprint BEGIN
    UPDATE score SET is_stale = 1
    WHERE NOT is_stale AND change_id IN (
        SELECT c.id FROM lookup l JOIN change c ON c.repo_id = l.repo_id AND c.pr = CAST(l.subject AS INTEGER)
        WHERE l.id = new.lookup_id AND l.kind = 'pull-files'
        UNION ALL
        SELECT c.id FROM lookup l JOIN change c ON c.repo_id = l.repo_id AND c.sha = l.subject
        WHERE l.id = new.lookup_id);
END;

ALTER TABLE repo ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0 /* 1 if only members read it */;
ALTER TABLE repo ADD COLUMN issues_due_at INTEGER /* while GitHub refuses them: when to ask again */;
ALTER TABLE repo ADD COLUMN quiet_until INTEGER /* till then, a poll may only watch for a change */;
ALTER TABLE repo ADD COLUMN overdue_at INTEGER /* by when the daemon should have polled it again */;
DELETE FROM listing WHERE name = 'repository';

ALTER TABLE pull ADD COLUMN advisories TEXT /* once parsed: the ids that it says it fixes */;
ALTER TABLE git_commit ADD COLUMN advisories TEXT /* as in `pull` */;
DROP INDEX pull_without_body;
CREATE INDEX pull_without_body ON pull (repo_id, number, state, title, base, head, head_sha, author,
    merge_sha, created_at, closed_at, merged_at, title_key, request_text, advisories);

ALTER TABLE branch ADD COLUMN only_security INTEGER NOT NULL DEFAULT 0 /* 1 if its rule says so */;
ALTER TABLE verdict ADD COLUMN is_quiet INTEGER NOT NULL DEFAULT 0 /* 1 if no post may name it */;
ALTER TABLE pending_alert ADD COLUMN is_urgent INTEGER NOT NULL DEFAULT 0 /* 1 for a security fix */;
ALTER TABLE alert ADD COLUMN is_urgent INTEGER NOT NULL DEFAULT 0 /* 1 for a security fix */;

CREATE TABLE advisory (                        -- A security advisory that is published
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    ghsa_id TEXT NOT NULL,                     -- GitHub's id
    cve_id TEXT,                               -- its other one
    summary TEXT,                              -- its title
    severity TEXT,                             -- low, medium, high or critical
    url TEXT NOT NULL,                         -- its web page
    published_at INTEGER,                      -- when
    ranges TEXT NOT NULL,                      -- as typed: a JSON array of vulnerable and patched
    fixes TEXT,                                -- the numbers and hashes that it gives as fixes
    patched TEXT,                              -- its patched versions; both with spaces between
    unreadable TEXT,                           -- the first range that could not be read
    PRIMARY KEY (repo_id, ghsa_id)
) WITHOUT ROWID;

CREATE TABLE security_fix (                    -- A change that is one, or may be
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- which change
    advisories TEXT NOT NULL,                  -- a JSON array of their ids
    in_words TEXT,                             -- those that people go by
    is_candidate INTEGER NOT NULL,             -- 1 for an update, or for what has only the label
    is_quiet INTEGER NOT NULL,                 -- 1 in a public repository, until its advisory is out
    PRIMARY KEY (repo_id, change_id)
) WITHOUT ROWID;

CREATE TABLE fixed_version (                   -- Where the whole fix for an advisory stands on a line
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- the fix, or one of its parts
    advisory TEXT NOT NULL,                    -- one id; '' if it has none
    branch TEXT NOT NULL,                      -- on which branch
    status TEXT NOT NULL,                      -- fixed, unreleased, affected, not-affected or unknown
    fixed_in TEXT,                             -- the release since which all have it
    affected TEXT NOT NULL,                    -- a JSON array of the releases that have the fault
    PRIMARY KEY (repo_id, change_id, advisory, branch)
) WITHOUT ROWID;

-- An advisory is published around the time of a fix or a release.
CREATE TRIGGER tag_outdates_advisories AFTER INSERT ON ref WHEN new.kind = 'tag' BEGIN
    UPDATE listing SET reconciled_at = NULL WHERE repo_id = new.repo_id AND name = 'advisories';
END;
CREATE TRIGGER fix_outdates_advisories AFTER INSERT ON security_fix
WHEN NOT new.is_candidate AND NOT EXISTS (
    SELECT 1 FROM advisory, json_each(new.advisories) WHERE repo_id = new.repo_id AND ghsa_id = value) BEGIN
    UPDATE listing SET reconciled_at = NULL WHERE repo_id = new.repo_id AND name = 'advisories';
END;

CREATE TABLE lineless_repo (                   -- One that a pattern takes, and that has no release line
    name TEXT PRIMARY KEY COLLATE NOCASE,      -- owner/name
    seen_as TEXT NOT NULL                      -- a hash of all that could change that
) WITHOUT ROWID;

CREATE TABLE pattern (                         -- A name in the config that takes an owner's repositories
    name TEXT PRIMARY KEY,                     -- as it is written there
    problem TEXT                               -- why some may be unknown; NULL after a whole search
) WITHOUT ROWID;
