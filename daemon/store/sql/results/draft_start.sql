-- Each draft table has the columns of the table that it will replace.
CREATE TEMP TABLE IF NOT EXISTS draft_branch AS SELECT * FROM branch WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS draft_branch_commit AS SELECT * FROM branch_commit WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS draft_landing AS SELECT * FROM landing WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS draft_link AS SELECT * FROM link WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS draft_verdict AS SELECT * FROM verdict WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS draft_loose_request AS SELECT * FROM loose_request WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS draft_concern AS SELECT * FROM pending_alert WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS draft_scope (id INTEGER PRIMARY KEY);
DELETE FROM draft_branch;
DELETE FROM draft_branch_commit;
DELETE FROM draft_landing;
DELETE FROM draft_link;
DELETE FROM draft_verdict;
DELETE FROM draft_loose_request;
DELETE FROM draft_concern;
DELETE FROM draft_scope;
