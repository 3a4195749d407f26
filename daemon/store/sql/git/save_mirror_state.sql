INSERT INTO mirror (repo_id, size, last_error) VALUES (:repo, :size, :error)
ON CONFLICT DO UPDATE SET size = :size, last_error = :error
WHERE (size, last_error) IS NOT (:size, :error);
