UPDATE decision
SET forgotten_by = later.forgotten_by, forgotten_at = later.forgotten_at,
    forgotten_in = later.forgotten_in
FROM decision later
WHERE decision.repo_id = :repo AND decision.comment_id = :comment AND decision.forgotten_at IS NULL
  AND later.repo_id = :repo AND later.change_id = decision.change_id
  AND later.branch = decision.branch
  AND (later.forgotten_at, later.forgotten_in) > (decision.decided_at, :comment)
  AND NOT (later.edited_out AND later.forgotten_in IS later.comment_id);
