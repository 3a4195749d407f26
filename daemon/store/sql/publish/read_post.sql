SELECT p.kind, p.subject, p.sha, p.title, p.body, p.number, p.may_create,
       (SELECT r.url || '/issues/' || i.remote_id FROM post i JOIN repo r ON r.id = i.repo_id
        WHERE i.repo_id = p.repo_id AND i.kind = 'issue' AND i.subject = p.subject
          AND i.presence = 'posted'),
       p.presence, p.remote_id, p.shown, p.failures, p.problem
FROM post p
WHERE p.id = :id;
