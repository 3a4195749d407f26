SELECT sha, pages_owed FROM history_gap
WHERE repo_id = :repo AND (pages_owed > 0 OR child_at >= :read_since)
ORDER BY pages_owed DESC, child_at DESC
LIMIT 1;
