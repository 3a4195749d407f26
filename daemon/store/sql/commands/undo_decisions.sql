UPDATE decision
SET edited_out = 1, forgotten_by = coalesce(forgotten_by, decided_by),
    forgotten_at = coalesce(forgotten_at, max(:now, decided_at)),
    forgotten_in = iif(forgotten_at IS NULL, :comment, forgotten_in)
WHERE repo_id = :repo AND comment_id = :comment;
