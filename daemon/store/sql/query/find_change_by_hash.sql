-- Of the changes that hold one commit, the one that landed it is meant. A PR that only has it among
-- its own commits, as one that merges a branch does, comes last. No hexadecimal digit follows 'f'.
WITH landed (sha, change_id, rank) AS MATERIALIZED (
    SELECT sha, change_id, 1 FROM landing
    WHERE repo_id = :repo AND sha >= :prefix AND sha < :prefix || 'g'
    UNION ALL
    SELECT sha, change_id, 2 FROM pull_landing
    WHERE repo_id = :repo AND sha >= :prefix AND sha < :prefix || 'g'
    UNION ALL
    SELECT sha, change_id, 3 FROM branch_commit
    WHERE repo_id = :repo AND sha >= :prefix AND sha < :prefix || 'g' AND change_id IS NOT NULL
), fallback (repo_id) AS MATERIALIZED (
    -- The other hashes have no index, so they are searched only when those give nothing.
    SELECT :repo WHERE NOT EXISTS (SELECT 1 FROM landed)
), holder (sha, change_id, rank) AS (
    SELECT * FROM landed
    UNION ALL
    SELECT p.merge_sha, c.id, 4
    FROM fallback CROSS JOIN pull p USING (repo_id)
    CROSS JOIN change c ON c.repo_id = :repo AND c.pr = p.number
    WHERE p.merge_sha >= :prefix AND p.merge_sha < :prefix || 'g'
    UNION ALL
    SELECT sha, id, 5 FROM fallback CROSS JOIN change USING (repo_id)
    WHERE sha >= :prefix AND sha < :prefix || 'g'
    UNION ALL
    SELECT p.head_sha, c.id, 6
    FROM fallback CROSS JOIN pull p USING (repo_id)
    CROSS JOIN change c ON c.repo_id = :repo AND c.pr = p.number
    WHERE p.head_sha >= :prefix AND p.head_sha < :prefix || 'g'
    UNION ALL
    SELECT o.sha, c.id, 7
    FROM fallback CROSS JOIN lookup l USING (repo_id)
    CROSS JOIN pull_commit o ON o.lookup_id = l.id
    CROSS JOIN change c ON c.repo_id = :repo AND c.pr = CAST(l.subject AS INTEGER)
    WHERE l.kind = 'pull-commits' AND o.sha >= :prefix AND o.sha < :prefix || 'g'
)
SELECT DISTINCT change_id FROM (SELECT change_id, min(rank) FROM holder GROUP BY sha) LIMIT 2;
