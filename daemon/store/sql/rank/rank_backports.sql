SELECT source_id, branch, backported_at FROM link
WHERE repo_id = :repo AND status = 'landed' AND backported_at IS NOT NULL;
