-- What has failed goes last, so that it holds up nothing else. A status is for an active branch.
SELECT id, problem
FROM post INDEXED BY post_owed
WHERE repo_id = :repo
  AND shown IS NOT body AND presence <> 'dropped' AND (may_create OR presence <> 'absent')
  AND coalesce(held_until, 0) <= :now
  AND CASE kind WHEN 'comment' THEN :comment
                WHEN 'issue' THEN :issue
                WHEN 'status' THEN :status AND subject IN (
                    SELECT name FROM branch WHERE repo_id = :repo AND status = 'active')
                WHEN 'review' THEN :review
                ELSE :comment OR :issue END
ORDER BY failures, instr('issue status review reaction reply comment', kind),
         presence = 'posted', id;
