SELECT pr, kind = 'milestone', name, added_at, removed_at, missed_at
FROM pull_mark
WHERE repo_id = :repo
ORDER BY pr, kind, name;
