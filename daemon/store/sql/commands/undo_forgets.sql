-- A decision that its own comment no longer makes stays out.
UPDATE decision
SET forgotten_by = iif(edited_out, decided_by, NULL), forgotten_at = iif(edited_out, forgotten_at, NULL),
    forgotten_in = iif(edited_out, comment_id, NULL)
WHERE repo_id = :repo AND forgotten_in = :comment;
