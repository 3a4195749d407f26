INSERT INTO draft_verdict (repo_id, change_id, branch, state, blocking, wanted, wanted_by, wanted_at,
                           wanted_because, evidence, partial, backport_id, backport_sha,
                           backported_at, released_in, note)
VALUES (:repo, (SELECT id FROM change WHERE repo_id = :repo AND pr = :pr),
        :branch, :state, :blocking, :wanted, :wanted_by, :wanted_at, :wanted_because,
        :evidence, :partial,
        (SELECT id FROM change WHERE repo_id = :repo AND pr = :backport_pr),
        :backport_sha, :backported_at, :released_in, :note);
