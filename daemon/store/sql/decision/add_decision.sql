INSERT INTO decision (repo_id, change_id, branch, kind, target, after_tag, reason, decided_by,
                      decided_at, comment_id)
VALUES (:repo, :change, :branch, :kind, :target,
        (SELECT tag FROM release
         WHERE :kind = 'defer' AND repo_id = :repo AND branch = :branch AND is_final
           AND (:as_of IS NULL OR released_at <= :as_of)
         ORDER BY position DESC LIMIT 1),
        :reason, :decided_by, :decided_at, :comment_id);
