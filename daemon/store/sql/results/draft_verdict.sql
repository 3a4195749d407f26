INSERT INTO draft_verdict (repo_id, pr, branch, state, blocking, wanted, wanted_by, wanted_at,
                           wanted_because, evidence, partial, backport_pr, backport_sha,
                           backported_at, released_in, note)
VALUES (:repo, :pr, :branch, :state, :blocking, :wanted, :wanted_by, :wanted_at, :wanted_because,
        :evidence, :partial, :backport_pr, :backport_sha, :backported_at, :released_in, :note);
