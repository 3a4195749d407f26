INSERT INTO issue (repo_id, number, labels, milestone, marked_at)
VALUES (:repo, :number, :labels, :milestone, iif(:updated_at > :watched_since, :updated_at, NULL))
ON CONFLICT DO UPDATE SET labels = :labels, milestone = :milestone, marked_at = :updated_at
WHERE (labels, milestone) IS NOT (:labels, :milestone);
