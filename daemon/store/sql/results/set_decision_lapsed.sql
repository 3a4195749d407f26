UPDATE decision SET lapsed_with = :tag, lapsed_at = (SELECT github_time FROM repo WHERE id = :repo)
WHERE id = :id;
