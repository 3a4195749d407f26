INSERT OR IGNORE INTO change (repo_id, sha)
SELECT :repo, backport_sha FROM draft_link WHERE backport_id IS NULL;
UPDATE draft_link SET backport_id = (SELECT id FROM change WHERE repo_id = :repo AND sha = backport_sha)
WHERE backport_id IS NULL;
UPDATE draft_verdict SET backport_id = (SELECT id FROM change WHERE repo_id = :repo AND sha = backport_sha)
WHERE backport_id IS NULL AND backport_sha IS NOT NULL;

-- Keys are joined into one string: NOT IN over a row value scans the whole list for each miss.
INSERT INTO state_change (repo_id, change_id, branch, old_state, new_state, changed_at)
SELECT :repo, change_id, branch, old_state, new_state, (SELECT github_time FROM repo WHERE id = :repo)
FROM (SELECT d.change_id, d.branch, v.state AS old_state, d.state AS new_state
      FROM draft_verdict d
      LEFT JOIN verdict v ON v.repo_id = :repo AND v.change_id = d.change_id AND v.branch = d.branch
      WHERE v.state IS NOT d.state
      UNION ALL
      SELECT change_id, branch, state, NULL FROM verdict
      WHERE repo_id = :repo AND branch IN (SELECT name FROM draft_branch)
        AND change_id || ' ' || branch NOT IN (SELECT change_id || ' ' || branch FROM draft_verdict))
ORDER BY change_id, branch;

DELETE FROM verdict
WHERE repo_id = :repo AND branch IN (SELECT name FROM draft_branch)
  AND change_id || ' ' || branch NOT IN (SELECT change_id || ' ' || branch FROM draft_verdict);
REPLACE INTO verdict SELECT * FROM draft_verdict EXCEPT SELECT * FROM verdict WHERE repo_id = :repo;

DELETE FROM link
WHERE repo_id = :repo AND branch IN (SELECT name FROM draft_branch)
  AND source_id || ' ' || branch || ' ' || backport_id
      NOT IN (SELECT source_id || ' ' || branch || ' ' || backport_id FROM draft_link);
REPLACE INTO link SELECT * FROM draft_link EXCEPT SELECT * FROM link WHERE repo_id = :repo;

DELETE FROM pending_alert
WHERE repo_id = :repo
  AND change_id || kind || ' ' || branch NOT IN (SELECT change_id || kind || ' ' || branch FROM draft_concern);
REPLACE INTO pending_alert SELECT * FROM draft_concern EXCEPT SELECT * FROM pending_alert WHERE repo_id = :repo;
