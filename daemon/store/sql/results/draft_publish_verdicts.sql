-- Keys are joined into one string: NOT IN over a row value scans the whole list for each miss.
INSERT INTO state_change (repo_id, pr, branch, old_state, new_state, changed_at)
SELECT :repo, pr, branch, old_state, new_state, (SELECT github_time FROM repo WHERE id = :repo)
FROM (SELECT d.pr, d.branch, v.state AS old_state, d.state AS new_state
      FROM draft_verdict d
      LEFT JOIN verdict v ON v.repo_id = :repo AND v.pr = d.pr AND v.branch = d.branch
      WHERE v.state IS NOT d.state
      UNION ALL
      SELECT pr, branch, state, NULL FROM verdict
      WHERE repo_id = :repo AND branch IN (SELECT name FROM draft_branch)
        AND pr || ' ' || branch NOT IN (SELECT pr || ' ' || branch FROM draft_verdict))
ORDER BY pr, branch;

DELETE FROM verdict
WHERE repo_id = :repo AND branch IN (SELECT name FROM draft_branch)
  AND pr || ' ' || branch NOT IN (SELECT pr || ' ' || branch FROM draft_verdict);
REPLACE INTO verdict SELECT * FROM draft_verdict EXCEPT SELECT * FROM verdict WHERE repo_id = :repo;

DELETE FROM link
WHERE repo_id = :repo AND branch IN (SELECT name FROM draft_branch)
  AND source_pr || ' ' || branch || ' ' || carrier
      NOT IN (SELECT source_pr || ' ' || branch || ' ' || carrier FROM draft_link);
REPLACE INTO link SELECT * FROM draft_link EXCEPT SELECT * FROM link WHERE repo_id = :repo;

DELETE FROM concern
WHERE repo_id = :repo
  AND pr || kind || ' ' || branch NOT IN (SELECT pr || kind || ' ' || branch FROM draft_concern);
REPLACE INTO concern SELECT * FROM draft_concern EXCEPT SELECT * FROM concern WHERE repo_id = :repo;
