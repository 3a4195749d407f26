INSERT INTO new_link (repo_id, source_id, branch, backport_id, backport_sha, backported_at,
                      reverted_at, status, rule, evidence, partial, left_out, detail,
                      fidelity, difference, review)
VALUES (:repo, :source_id, :branch, :backport_id, :backport_sha, :backported_at, :reverted_at,
        :status, :rule, :evidence, :partial, :left_out, :detail, :fidelity, :difference,
        :review);
