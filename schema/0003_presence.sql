-- Format 3: where each changed line stands, and how much of a source's code a branch has.

ALTER TABLE fingerprint ADD COLUMN places BLOB /* 32-bit words, little-endian: see patch/places.h */;
ALTER TABLE lookup ADD COLUMN saved_at INTEGER /* when it got this outcome, by GitHub's clock */;

ALTER TABLE landing ADD COLUMN title TEXT /* of a merge with no PR: its first commit's subject */;
ALTER TABLE link ADD COLUMN fidelity TEXT /* identical, adapted or incomplete; NULL if not compared */;
ALTER TABLE link ADD COLUMN difference TEXT /* where it is adapted, or what it lacks, in words */;
ALTER TABLE link ADD COLUMN is_accepted INTEGER NOT NULL DEFAULT 0 /* 1 if words or a person allow a part */;
ALTER TABLE verdict ADD COLUMN fidelity TEXT /* as in `link` */;
ALTER TABLE verdict ADD COLUMN difference TEXT /* likewise */;
ALTER TABLE verdict ADD COLUMN is_rewritten INTEGER NOT NULL DEFAULT 0 /* 1 if no line is the source's */;
ALTER TABLE verdict ADD COLUMN lacking_lines TEXT /* their keys, by which a mirror finds their text */;
ALTER TABLE verdict ADD COLUMN arrived_at INTEGER /* done, inherited: since when; NULL for the cut */;
UPDATE verdict SET arrived_at = backported_at WHERE state = 'done';

-- A fingerprint with no places still serves. Those that a release may yet rest on are fetched again.
UPDATE lookup SET retry_at = 1
WHERE kind IN ('pull-files', 'commit-files') AND retry_at IS NULL AND (repo_id, subject) IN (
    SELECT c.repo_id, coalesce(c.sha, '' || c.pr)
    FROM verdict v
    JOIN branch b ON b.repo_id = v.repo_id AND b.name = v.branch AND b.status = 'active'
    JOIN change c ON c.id IN (v.change_id, v.backport_id)
    WHERE v.released_in IS NULL AND v.state <> 'inherited');

CREATE INDEX lookup_absent ON lookup (repo_id, saved_at) WHERE outcome = 'absent';
