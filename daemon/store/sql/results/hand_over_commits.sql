-- A commit that has proved to be part of a PR or of a topic's merge hands it its rows and records.
CREATE TEMP TABLE handover AS
SELECT c.id AS commit_id, p.id AS pull_id
FROM change c
JOIN change p ON p.id = coalesce(
    (SELECT change_id FROM pull_landing WHERE repo_id = :repo AND sha = c.sha),
    (SELECT change_id FROM landing WHERE repo_id = :repo AND sha = c.sha))
WHERE c.repo_id = :repo AND c.sha IS NOT NULL AND p.id <> c.id;

UPDATE decision SET change_id = pull_id FROM handover WHERE repo_id = :repo AND change_id = commit_id;
UPDATE state_change SET change_id = pull_id FROM handover WHERE repo_id = :repo AND change_id = commit_id;
UPDATE OR IGNORE alert SET change_id = pull_id FROM handover WHERE repo_id = :repo AND change_id = commit_id;
UPDATE OR IGNORE request SET change_id = pull_id FROM handover WHERE repo_id = :repo AND change_id = commit_id;
UPDATE OR IGNORE verdict SET change_id = pull_id FROM handover WHERE repo_id = :repo AND change_id = commit_id;
DELETE FROM verdict WHERE repo_id = :repo AND change_id IN (SELECT commit_id FROM handover);
DROP TABLE handover;
