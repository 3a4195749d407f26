-- Two rows are enough to show that an abbreviation is ambiguous. No hexadecimal digit follows 'f'.
SELECT sha FROM branch_commit
WHERE repo_id = :repo AND branch = :branch AND sha >= :prefix AND sha < :prefix || 'g'
LIMIT 2;
