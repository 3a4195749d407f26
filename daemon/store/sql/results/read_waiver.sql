SELECT kind, decided_by, reason FROM decision
WHERE repo_id = :repo AND change_id = :change_id AND branch = :branch AND kind IN ('waive', 'defer')
ORDER BY id DESC
LIMIT 1;
