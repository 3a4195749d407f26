INSERT INTO post (repo_id, kind, subject, number, sha, title, presence, may_create, remote_id, body)
VALUES (:repo, :kind, :subject, :number, :sha, :title, iif(:kind = 'reaction', 'absent', 'unknown'),
        :may_create, :reacts_to, :body)
ON CONFLICT DO UPDATE
SET sha = :sha, title = :title, body = :body,
    may_create = :may_create OR (may_create AND :kind = 'issue'),
    shown = iif(:kind IN ('issue', 'status', 'review'), NULL, shown),
    held_until = iif(body = :body AND sha IS :sha, held_until, NULL)
WHERE body <> :body OR title IS NOT :title OR may_create <> :may_create
   OR :kind IN ('issue', 'status');
