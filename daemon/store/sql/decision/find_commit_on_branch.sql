-- Two rows are enough to show that an abbreviation is ambiguous. No hexadecimal digit follows 'f'.
SELECT sha FROM branch_commit
WHERE repo_id = :repo AND branch = :branch AND sha >= :prefix AND sha < :prefix || 'g'
-- The default branch's commits are known by the changes that they landed.
UNION
SELECT sha FROM landing
WHERE repo_id = :repo AND branch = :branch AND sha >= :prefix AND sha < :prefix || 'g'
UNION
SELECT p.sha FROM pull_landing p CROSS JOIN landing l USING (change_id)
WHERE p.repo_id = :repo AND l.branch = :branch AND p.sha >= :prefix AND p.sha < :prefix || 'g'
LIMIT 2;
