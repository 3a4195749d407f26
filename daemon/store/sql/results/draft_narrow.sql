-- Of all other PRs, the draft repeats what is published.
DELETE FROM draft_link WHERE source_pr NOT IN draft_scope;
INSERT INTO draft_link
SELECT * FROM link
WHERE repo_id = :repo AND source_pr NOT IN draft_scope AND branch IN (SELECT name FROM draft_branch);

DELETE FROM draft_verdict WHERE pr NOT IN draft_scope;
INSERT INTO draft_verdict
SELECT * FROM verdict
WHERE repo_id = :repo AND pr NOT IN draft_scope AND branch IN (SELECT name FROM draft_branch);

DELETE FROM draft_concern WHERE pr NOT IN draft_scope;
INSERT INTO draft_concern SELECT * FROM concern WHERE repo_id = :repo AND pr NOT IN draft_scope;
