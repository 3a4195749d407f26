SELECT c.id, c.pr, c.sha, c.title, c.url, coalesce(l.pick, l.sha), l.pick IS NULL, l.branch,
       l.position, l.reverted, v.state
FROM landing l
CROSS JOIN changes c ON c.id = l.change_id
LEFT JOIN verdict v ON v.repo_id = :repo AND v.change_id = l.change_id AND v.branch = :branch
WHERE l.repo_id = :repo AND l.branch <> :branch AND l.role <> 'merge'
  AND (v.blocking OR NOT EXISTS (SELECT 1 FROM json_each(l.inherited_by) WHERE value = :branch))
ORDER BY l.branch IS NOT (SELECT default_branch FROM repo WHERE id = :repo), l.branch, l.position,
         l.merged_at, c.pr;
