-- Each new_ table has the columns of the table that it will replace.
CREATE TEMP TABLE IF NOT EXISTS new_branch AS SELECT * FROM branch WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_branch_commit AS SELECT * FROM branch_commit WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_pull_landing AS SELECT * FROM pull_landing WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_release AS SELECT * FROM release WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_link AS SELECT * FROM link WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_verdict AS SELECT * FROM verdict WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_request AS SELECT * FROM request WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_loose_request AS SELECT * FROM loose_request WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS new_pending_alert AS SELECT * FROM pending_alert WHERE 0;
-- The changes whose rows alone are replaced; empty for all.
CREATE TEMP TABLE IF NOT EXISTS new_scope (change_id INTEGER PRIMARY KEY, waiver TEXT);
DELETE FROM new_branch;
DELETE FROM new_branch_commit;
DELETE FROM new_pull_landing;
DELETE FROM new_release;
DELETE FROM new_link;
DELETE FROM new_verdict;
DELETE FROM new_request;
DELETE FROM new_loose_request;
DELETE FROM new_pending_alert;
DELETE FROM new_scope;
