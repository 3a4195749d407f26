INSERT INTO pull_mark (repo_id, pr, kind, name, added_at)
SELECT :repo, :number, kind, name, :added_at
FROM (SELECT 'label' AS kind, value AS name FROM json_each(:labels)
      UNION ALL SELECT 'milestone', :milestone)
WHERE name IS NOT NULL
ON CONFLICT DO UPDATE SET added_at = excluded.added_at, removed_at = NULL, missed_at = NULL
WHERE removed_at IS NOT NULL;
