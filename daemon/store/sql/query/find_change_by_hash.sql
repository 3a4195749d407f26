-- Of the changes that hold one commit, the PR that landed it is meant. A PR that only has it among
-- its own commits, as one that merges a branch does, comes last. No hexadecimal digit follows 'f'.
WITH holder (sha, change_id, rank) AS (
    SELECT sha, change_id, 1 FROM landing
    WHERE repo_id = :repo AND sha >= :prefix AND sha < :prefix || 'g'
    UNION ALL
    SELECT sha, change_id, 2 FROM pull_landing
    WHERE repo_id = :repo AND sha >= :prefix AND sha < :prefix || 'g'
    UNION ALL
    SELECT sha, change_id, 3 FROM branch_commit
    WHERE repo_id = :repo AND sha >= :prefix AND sha < :prefix || 'g' AND change_id IS NOT NULL
    UNION ALL
    SELECT p.merge_sha, c.id, 4 FROM pull p JOIN change c ON c.repo_id = :repo AND c.pr = p.number
    WHERE p.repo_id = :repo AND p.merge_sha >= :prefix AND p.merge_sha < :prefix || 'g'
    UNION ALL
    SELECT sha, id, 5 FROM change WHERE repo_id = :repo AND sha >= :prefix AND sha < :prefix || 'g'
    UNION ALL
    SELECT p.head_sha, c.id, 6 FROM pull p JOIN change c ON c.repo_id = :repo AND c.pr = p.number
    WHERE p.repo_id = :repo AND p.head_sha >= :prefix AND p.head_sha < :prefix || 'g'
    UNION ALL
    SELECT o.sha, c.id, 7
    FROM lookup l
    JOIN pull_commit o ON o.lookup_id = l.id
    JOIN change c ON c.repo_id = :repo AND c.pr = CAST(l.subject AS INTEGER)
    WHERE l.repo_id = :repo AND l.kind = 'pull-commits'
      AND o.sha >= :prefix AND o.sha < :prefix || 'g'
)
SELECT DISTINCT change_id FROM (SELECT change_id, min(rank) FROM holder GROUP BY sha) LIMIT 2;
