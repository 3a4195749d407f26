UPDATE decision SET forgotten_by = :forgotten_by, forgotten_at = :forgotten_at, forgotten_in = :comment_id
WHERE repo_id = :repo AND change_id = :change AND branch = :branch
  AND forgotten_at IS NULL AND lapsed_at IS NULL AND (:as_of IS NULL OR decided_at <= :as_of)
RETURNING id;
