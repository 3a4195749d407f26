UPDATE decision SET forgotten_by = :forgotten_by, forgotten_at = :forgotten_at
WHERE repo_id = :repo AND change_id = (SELECT id FROM change WHERE repo_id = :repo AND pr = :pr)
  AND branch = :branch AND forgotten_at IS NULL
RETURNING id;
