-- Of all other PRs, the draft repeats what is published.
DELETE FROM draft_link WHERE source_id NOT IN draft_scope;
INSERT INTO draft_link
SELECT * FROM link
WHERE repo_id = :repo AND source_id NOT IN draft_scope AND branch IN (SELECT name FROM draft_branch);

DELETE FROM draft_verdict WHERE change_id NOT IN draft_scope;
INSERT INTO draft_verdict
SELECT * FROM verdict
WHERE repo_id = :repo AND change_id NOT IN draft_scope AND branch IN (SELECT name FROM draft_branch);

DELETE FROM draft_concern WHERE change_id NOT IN draft_scope;
INSERT INTO draft_concern SELECT * FROM pending_alert WHERE repo_id = :repo AND change_id NOT IN draft_scope;
