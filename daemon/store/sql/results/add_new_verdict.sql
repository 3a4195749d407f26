INSERT INTO new_verdict (repo_id, change_id, branch, state, blocking, wanted, wanted_by, wanted_at,
                         wanted_because, evidence, partial, left_out, backport_id, backport_sha,
                         backported_at, released_in, merge_from, open_revert, applies, note,
                         fidelity, difference, is_rewritten, lacking_lines, arrived_at)
VALUES (:repo, :change_id, :branch, :state, :blocking, :wanted, :wanted_by, :wanted_at,
        :wanted_because, :evidence, :partial, :left_out, :backport_id, :backport_sha,
        :backported_at, :released_in, :merge_from, :open_revert, :applies, :note, :fidelity,
        :difference, :is_rewritten, :lacking_lines, :arrived_at);
