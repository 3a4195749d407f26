PRAGMA application_id = 1651208292;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE advisory (                        -- A security advisory that is published
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    ghsa_id TEXT NOT NULL,                     -- GitHub's id
    cve_id TEXT,                               -- its other one
    summary TEXT,                              -- its title
    severity TEXT,                             -- low, medium, high or critical
    url TEXT NOT NULL,                         -- its web page
    published_at INTEGER,                      -- when
    ranges TEXT NOT NULL,                      -- as typed: a JSON array of vulnerable and patched
    fixes TEXT,                                -- the numbers and hashes that it gives as fixes
    patched TEXT,                              -- its patched versions; both with spaces between
    unreadable TEXT,                           -- the first range that could not be read
    PRIMARY KEY (repo_id, ghsa_id)
) WITHOUT ROWID;
INSERT INTO "advisory" VALUES(1,'GHSA-2345-6789-cfgh',NULL,'A fault','high','https://github.com/acme/samples/security/advisories/GHSA-2345-6789-cfgh',1740993780,'[{"vulnerable":"< 1.4.1","patched":"1.4.1"}]','1','1.4.1',NULL);
CREATE TABLE alert (                           -- Something that a person should look at
    id INTEGER PRIMARY KEY,                    -- grows, so that a script can ask for the new ones
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- missing, likely, partial, stalled, reverted,
                                               -- contradicted, source-unmerged, unmerged, sync or publish
    change_id INTEGER REFERENCES change,       -- about which change; NULL for the last three kinds
    branch TEXT,                               -- on which branch; NULL for the last two
    message TEXT NOT NULL,                     -- one line, without the kind
    opened_at INTEGER NOT NULL,                -- by GitHub's clock, where it is known
    resolved_at INTEGER,                       -- NULL while it is open
    resolution TEXT,                           -- why: the new state, retired, deleted, untracked...
    opening_logged INTEGER NOT NULL DEFAULT 0, -- 1 once the log has been told
    resolution_logged INTEGER NOT NULL DEFAULT 0 -- likewise
, is_urgent INTEGER NOT NULL DEFAULT 0 /* 1 for a security fix */);
INSERT INTO "alert" VALUES(1,1,'missing',6,'1.4.x','acme/samples#3 is not on 1.4.x (merged 2025-03-03; wanted: label backport 1.4.x): "Waived" https://github.com/acme/samples/pull/3',1741166580,1741166580,'waived',1,1,0);
INSERT INTO "alert" VALUES(2,1,'missing',5,'1.4.x','acme/samples#4 is not on 1.4.x (merged 2025-03-03; wanted: label backport 1.4.x): "Linked" https://github.com/acme/samples/pull/4',1741166580,1741166580,'done',1,1,0);
INSERT INTO "alert" VALUES(3,1,'missing',4,'1.4.x','acme/samples#5 is not on 1.4.x (merged 2025-03-03; wanted: label backport 1.4.x): "Missing" https://github.com/acme/samples/pull/5',1741166580,NULL,NULL,1,0,0);
INSERT INTO "alert" VALUES(4,1,'missing',1,'1.4.x','acme/samples#8 is not on 1.4.x (merged 2025-03-03; wanted: comment by dev2 on 2025-03-03): "Asked for in a comment" https://github.com/acme/samples/pull/8',1741166580,NULL,NULL,1,0,0);
CREATE TABLE branch (                          -- A release branch that is or was tracked
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    name TEXT NOT NULL,                        -- its name
    status TEXT NOT NULL,                      -- active, retired or deleted
    tracked INTEGER NOT NULL,                  -- 0 once no rule matches it; it counts as retired
    rank INTEGER NOT NULL,                     -- 0 for the highest version
    rule TEXT NOT NULL,                        -- the rule that applies, in words
    cut_sha TEXT,                              -- where it left the default branch, if known
    cut_at INTEGER,                            -- that commit's date
    head_sha TEXT NOT NULL,                    -- the commit that the conclusions describe
    head_at INTEGER, is_default INTEGER NOT NULL DEFAULT 0 /* 1 for the default branch */, flows_into TEXT /* the branch that it is merged up into */, backports INTEGER NOT NULL DEFAULT 0 /* how many it has had, up to 50 */, requested INTEGER NOT NULL DEFAULT 0 /* of those, how many had a request */, only_security INTEGER NOT NULL DEFAULT 0 /* 1 if its rule says so */,                           -- that commit's date
    PRIMARY KEY (repo_id, name)
) WITHOUT ROWID;
INSERT INTO "branch" VALUES(1,'1.4.x','active',1,1,'usual name: conventions','c4dab454ae06710b65e0206d58ce24de6e2cdea9',1740992460,'475fb6478d8afa43183dd3aa6de847d6e503cc65',1740993540,0,NULL,3,3,0);
INSERT INTO "branch" VALUES(1,'main','active',1,0,'default branch',NULL,NULL,'14686b718316dd5bad8ac40d43fe198b01a3faef',1740993660,1,NULL,0,0,0);
CREATE TABLE branch_commit (                   -- A commit that a release branch gained after its cut,
                                               -- or that was merged from one into the default branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    branch TEXT NOT NULL,                      -- on which branch
    change_id INTEGER REFERENCES change,       -- what brought it; NULL for a default branch's commit
    is_last INTEGER NOT NULL,                  -- 1 for that change's last commit, which stands for it
    role TEXT,                                 -- of that change here: backport, own, chore (a version
                                               -- bump, release notes), revert or merge
    unexplained INTEGER NOT NULL,              -- 1 if it stands for a change with no known source
    released_in TEXT,                          -- the nearest tag that holds that change
    PRIMARY KEY (repo_id, sha, branch)
) WITHOUT ROWID;
INSERT INTO "branch_commit" VALUES(1,'475fb6478d8afa43183dd3aa6de847d6e503cc65','1.4.x',10,1,'own',1,NULL);
INSERT INTO "branch_commit" VALUES(1,'945c4a8ce40b46c4a11b344c2e021dc96a30b839','1.4.x',9,1,'backport',0,NULL);
INSERT INTO "branch_commit" VALUES(1,'9ea9107a85d567e432822d838dcc50c18d8ee060','1.4.x',2,1,'backport',0,NULL);
INSERT INTO "branch_commit" VALUES(1,'d594a185acd886989b32d82afe1109085cd7552d','1.4.x',3,1,'backport',0,'v1.4.1');
CREATE TABLE change (                          -- A PR, or a commit that belongs to none
    id INTEGER PRIMARY KEY,                    -- stable: conclusions and records point at it
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    pr INTEGER,                                -- the PR's number
    sha TEXT,                                  -- or the commit's hash
    CHECK ((pr IS NULL) <> (sha IS NULL)),
    UNIQUE (repo_id, pr),
    UNIQUE (repo_id, sha)
);
INSERT INTO "change" VALUES(1,1,8,NULL);
INSERT INTO "change" VALUES(2,1,7,NULL);
INSERT INTO "change" VALUES(3,1,6,NULL);
INSERT INTO "change" VALUES(4,1,5,NULL);
INSERT INTO "change" VALUES(5,1,4,NULL);
INSERT INTO "change" VALUES(6,1,3,NULL);
INSERT INTO "change" VALUES(7,1,2,NULL);
INSERT INTO "change" VALUES(8,1,1,NULL);
INSERT INTO "change" VALUES(9,1,NULL,'945c4a8ce40b46c4a11b344c2e021dc96a30b839');
INSERT INTO "change" VALUES(10,1,NULL,'475fb6478d8afa43183dd3aa6de847d6e503cc65');
INSERT INTO "change" VALUES(11,1,NULL,'c4dab454ae06710b65e0206d58ce24de6e2cdea9');
CREATE TABLE command (                         -- A comment that has or had the word /backportd
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    comment_id INTEGER NOT NULL,               -- which comment
    is_unread INTEGER NOT NULL DEFAULT 1,      -- 1 if it is new, edited or gone since it was read
    lines TEXT NOT NULL DEFAULT '', refused TEXT NOT NULL DEFAULT '' /* those that may be obeyed later */,            -- its commands when it was last read
    PRIMARY KEY (repo_id, comment_id)
) WITHOUT ROWID;
CREATE TABLE comment (                         -- A comment that may hold a backport command
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    id INTEGER NOT NULL,                       -- GitHub's key
    number INTEGER NOT NULL,                   -- the PR or issue that it is on
    author TEXT,                               -- NULL for a deleted account
    association TEXT NOT NULL,                 -- the author's standing: OWNER, MEMBER, NONE...
    created_at INTEGER NOT NULL,               -- when it was written
    body TEXT NOT NULL, may_write INTEGER /* its author, then; NULL if we cannot see that */,                        -- as last edited
    UNIQUE (repo_id, id)
);
INSERT INTO "comment" VALUES(1,4294967297,8,'dev2','MEMBER',1740993720,'/backport to 1.4.x',1);
CREATE TABLE decision (                        -- What a person decided; later ones overrule earlier
    id INTEGER PRIMARY KEY,                    -- in the order in which they were recorded
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- about which change
    branch TEXT NOT NULL,                      -- on which branch
    kind TEXT NOT NULL CHECK (kind IN ('waive', 'link', 'unlink', 'want', 'defer')), -- the command
    target TEXT,                               -- link, unlink: a PR's number, or a whole hash
    after_tag TEXT,                            -- defer: the branch's last final release until then
    reason TEXT,                               -- why
    decided_by TEXT NOT NULL,                  -- who
    decided_at INTEGER NOT NULL,               -- when; decisions apply in this order, then by id
    comment_id INTEGER,                        -- the comment that made it; NULL for the command line
    forgotten_by TEXT,                         -- who took it back
    forgotten_at INTEGER,                      -- when; NULL unless someone did
    forgotten_in INTEGER,                      -- in which comment; NULL for the command line
    edited_out INTEGER NOT NULL DEFAULT 0,     -- 1 once its own comment is changed or deleted
    lapsed_with TEXT,                          -- defer: the release that ended it
    lapsed_at INTEGER                          -- when we saw that; NULL until then
);
INSERT INTO "decision" VALUES(1,1,6,'1.4.x','waive',NULL,NULL,'not needed','dev1',1798750310,NULL,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "decision" VALUES(2,1,5,'1.4.x','link','7',NULL,NULL,'dev1',1798750310,NULL,NULL,NULL,NULL,0,NULL,NULL);
CREATE TABLE feature_weight (                  -- What that training learned of one feature
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    feature TEXT NOT NULL,                     -- such as title:parser or author:octocat
    weight REAL NOT NULL,                      -- on the log odds of a backport
    examples INTEGER NOT NULL,                 -- how many had it
    backported INTEGER NOT NULL,               -- of those
    PRIMARY KEY (repo_id, feature)
) WITHOUT ROWID;
INSERT INTO "feature_weight" VALUES(1,'author:dev1',4.70282518443173702671e-01,2,2);
INSERT INTO "feature_weight" VALUES(1,'head:topic',6.7131958807818892243e-01,2,2);
INSERT INTO "feature_weight" VALUES(1,'trait:any',-1.40555500740093064493e+00,2,2);
INSERT INTO "feature_weight" VALUES(1,'trait:bot',-1.05511958405025274565e+00,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:bug label',6.62162354830613142375e-01,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:chore',-1.05511958405025274565e+00,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:closes a bug',6.62162354830613142375e-01,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:crash',1.33498333892322,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:feature',-1.05511958405025274565e+00,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:fix',1.05511958405025252361e+00,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:mends a backport',6.62162354830613142375e-01,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:mends what is absent',-1.55241237351118765985e+00,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:regression',1.33498333892322,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:removal',-1.05511958405025274565e+00,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:security',2.22837621663765084178e+00,0,0);
INSERT INTO "feature_weight" VALUES(1,'trait:security label',3.29982700671575335249e+00,0,0);
CREATE TABLE fingerprint (                     -- One file of a PR's or a commit's patch
    lookup_id INTEGER NOT NULL REFERENCES lookup ON DELETE CASCADE, -- which patch
    path TEXT NOT NULL,                        -- after the change
    previous_path TEXT,                        -- before it, if renamed
    visible INTEGER NOT NULL,                  -- 0: no lines were shown; the blob id stands in
    lines BLOB NOT NULL, is_new INTEGER NOT NULL DEFAULT 0 /* 1 if it adds the file */, places BLOB /* 32-bit words, little-endian: see patch/places.h */, is_deleted INTEGER NOT NULL DEFAULT 0 /* 1 if the file goes */,                       -- ascending 64-bit hashes, little-endian
    UNIQUE (lookup_id, path)
);
INSERT INTO "fingerprint" VALUES(1,'src/part_75e7e238.c',NULL,1,X'E99E387FE05C0F91BA89D91BE4EF70ABFF4CCF23A4379AD173046F349B46F5EC81E8723019477EF4874965E89B40AFFC714BD21C628096FE',0,X'001000000010000000380000002000000018000000280000003000000000000000000000',0);
INSERT INTO "fingerprint" VALUES(2,'src/part_75e7e238.c',NULL,1,X'E99E387FE05C0F91BA89D91BE4EF70ABFF4CCF23A4379AD173046F349B46F5EC81E8723019477EF4874965E89B40AFFC714BD21C628096FE',0,X'001000000010000000380000002000000018000000280000003000000000000000000000',0);
INSERT INTO "fingerprint" VALUES(3,'src/part_57bd7591.c',NULL,1,X'F519563291FDD4099BFE6F0E47466975A559494FB6BA84A6378EAA76FCC9D6AE77E634D74B5757B2342273354BB113CB1DBA94AB05B7C4F5',0,X'002000000018000000380000001000000030000000100000002800000000000000000000',0);
INSERT INTO "fingerprint" VALUES(4,'src/part_e874b1e7.c',NULL,1,X'CB2CF70C78F7CA1B1330E01938EA2F447EFC19708A144B71DD0364FE2DC88D73174AA2DC5605A5AF974B8001518323BC9DD4C4B4D25692D3',0,X'003000000010000000100000002000000038000000280000001800000000000000000000',0);
INSERT INTO "fingerprint" VALUES(5,'src/part_c056267c.c',NULL,1,X'FA5644498DDAE417BDF3CBBD852A53356BD01B63DDD31D383F0D956FEE4BF5408B59A2EB24D04257DB4F56ED552C0B97F59181A839F99ED3',0,X'001000000020000000280000001800000030000000100000003800000000000000000000',0);
INSERT INTO "fingerprint" VALUES(6,'src/part_57bd7591.c',NULL,1,X'F519563291FDD4099BFE6F0E47466975A559494FB6BA84A6378EAA76FCC9D6AE77E634D74B5757B2342273354BB113CB1DBA94AB05B7C4F5',0,X'002000000018000000380000001000000030000000100000002800000000000000000000',0);
INSERT INTO "fingerprint" VALUES(7,'src/part_bb3f0168.c',NULL,1,X'DCA33E93EB0B2701E51B8F21E2A60D2CDFE74DDFADA90F7D19EFA130D337247D2F436C55BBC47A8C87B42CFC7576DD9CA13B2E9CDE2D9DA9',0,X'001000000028000000100000002000000030000000380000001800000000000000000000',0);
INSERT INTO "fingerprint" VALUES(8,'src/part_b2032d4a.c',NULL,1,X'8392428CFA29D20C6568AEACF8632A28C33C4A332BAE79305D0B5B3DE5D163A27B769FF783F5B1A57D5C1CFD947839C1B8B9A232D72B14C2',0,X'002000000028000000300000003800000018000000100000001000000000000000000000',0);
INSERT INTO "fingerprint" VALUES(9,'src/part_d96f0895.c',NULL,1,X'CBBFB4CC3314DE0A5D0B5227F143353C67475F1E4412587FBA25871304EF1F8ECF3189919BE65DCADF0886C49143FED5D9C92B6869127EDE',0,X'002800000020000000180000001000000010000000380000003000000000000000000000',0);
INSERT INTO "fingerprint" VALUES(10,'src/part_a58a1c1f.c',NULL,1,X'2A3245B87811BC0BC17E6ADD5A61913023D870126DAC5A3D7132F0EBE8B6B85E271C652AC61C8C757B2F200D121E8D81230CA8BC1DE266A5',0,X'001000000010000000180000002800000020000000300000003800000000000000000000',0);
CREATE TABLE fixed_version (                   -- Where the whole fix for an advisory stands on a line
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- the fix, or one of its parts
    advisory TEXT NOT NULL,                    -- one id; '' if it has none
    branch TEXT NOT NULL,                      -- on which branch
    status TEXT NOT NULL,                      -- fixed, unreleased, affected, not-affected or unknown
    fixed_in TEXT,                             -- the release since which all have it
    affected TEXT NOT NULL,                    -- a JSON array of the releases that have the fault
    PRIMARY KEY (repo_id, change_id, advisory, branch)
) WITHOUT ROWID;
INSERT INTO "fixed_version" VALUES(1,8,'GHSA-2345-6789-cfgh','1.4.x','fixed','v1.4.1','[]');
INSERT INTO "fixed_version" VALUES(1,8,'GHSA-2345-6789-cfgh','main','unreleased',NULL,'[]');
CREATE TABLE git_commit (                      -- A commit that was seen on a branch or under a tag
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    parents TEXT NOT NULL,                     -- their hashes in order, separated by spaces
    committed_at INTEGER NOT NULL,             -- the committer's date
    author TEXT,                               -- the account, or else the name
    parsed INTEGER NOT NULL DEFAULT 0,         -- 1 once its references are in `reference`
    message TEXT NOT NULL, title_key TEXT /* as in `pull` */, request_text TEXT /* as in `pull` */, advisories TEXT /* as in `pull` */,                     -- whole
    UNIQUE (repo_id, sha)
);
INSERT INTO "git_commit" VALUES(1,'14686b718316dd5bad8ac40d43fe198b01a3faef','d9835ddf380820377d8e2b47ff6792090ffb9bb9',1740993660,'dev1',1,'Asked for in a comment (#8)','asked for in a comment',NULL,NULL);
INSERT INTO "git_commit" VALUES(1,'d9835ddf380820377d8e2b47ff6792090ffb9bb9','634a543e0dccab53058d551ce5b8b9ac36cba871',1740993120,'dev1',1,'Missing (#5)','missing',NULL,NULL);
INSERT INTO "git_commit" VALUES(1,'634a543e0dccab53058d551ce5b8b9ac36cba871','054b4a14324f4d0913f1d6f2efaadf24e996f5c9',1740993000,'dev1',1,'Linked (#4)','linked',NULL,NULL);
INSERT INTO "git_commit" VALUES(1,'054b4a14324f4d0913f1d6f2efaadf24e996f5c9','72f2aa23080bf2c91375f59352d9fa82bcb9dfbc',1740992880,'dev1',1,'Waived (#3)','waived',NULL,NULL);
INSERT INTO "git_commit" VALUES(1,'72f2aa23080bf2c91375f59352d9fa82bcb9dfbc','5d8a2726e9277bfc97737a7cee5b1c67d468bb92',1740992760,'dev1',1,'By content (#2)','by content',NULL,NULL);
INSERT INTO "git_commit" VALUES(1,'5d8a2726e9277bfc97737a7cee5b1c67d468bb92','c4dab454ae06710b65e0206d58ce24de6e2cdea9',1740992640,'dev1',1,'Declared (#1)','declared',NULL,NULL);
INSERT INTO "git_commit" VALUES(1,'c4dab454ae06710b65e0206d58ce24de6e2cdea9','',1740992460,'dev1',1,'Start the project','start the project',NULL,NULL);
INSERT INTO "git_commit" VALUES(1,'475fb6478d8afa43183dd3aa6de847d6e503cc65','9ea9107a85d567e432822d838dcc50c18d8ee060',1740993540,'dev1',1,'Bump the version','bump the version',NULL,NULL);
INSERT INTO "git_commit" VALUES(1,'9ea9107a85d567e432822d838dcc50c18d8ee060','945c4a8ce40b46c4a11b344c2e021dc96a30b839',1740993480,'dev1',1,'Rewrite (#7)','rewrite',NULL,NULL);
INSERT INTO "git_commit" VALUES(1,'945c4a8ce40b46c4a11b344c2e021dc96a30b839','d594a185acd886989b32d82afe1109085cd7552d',1740993360,'dev1',1,'Update','update',NULL,NULL);
INSERT INTO "git_commit" VALUES(1,'d594a185acd886989b32d82afe1109085cd7552d','c4dab454ae06710b65e0206d58ce24de6e2cdea9',1740993240,'dev1',1,'[1.4.x] Declared (#6)','declared',NULL,NULL);
CREATE TABLE habit (                           -- What the past says that a mark asks for
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- label, milestone, or text for a ticked box
    mark TEXT NOT NULL,                        -- in lower case, with * for a version
    asks_for TEXT NOT NULL,                    -- which lines: named, newest or all
    marked INTEGER NOT NULL,                   -- how often a PR had it, and its chance
    backported INTEGER NOT NULL,               -- how often that went there
    PRIMARY KEY (repo_id, kind, mark)
) WITHOUT ROWID;
CREATE TABLE history_gap (                     -- A commit that is known to exist, and not stored
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    child_at INTEGER NOT NULL,                 -- the date of its nearest descendants; 0 for a head
    pages_owed INTEGER NOT NULL,               -- how many pages to read from it, however old
    PRIMARY KEY (repo_id, sha)
) WITHOUT ROWID;
CREATE TABLE issue (                           -- An issue that has a label or a milestone
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    number INTEGER NOT NULL,                   -- its number
    labels TEXT NOT NULL,                      -- a JSON array of names
    milestone TEXT,                            -- its title
    marked_at INTEGER, requested TEXT /* the numbers and hashes that it asks to backport */, mentioned TEXT /* the others in its text; both with spaces between */, is_declined INTEGER NOT NULL DEFAULT 0 /* 1 if closed as not planned */,                         -- its updated_at when those last changed; NULL on a
                                               -- first import
    PRIMARY KEY (repo_id, number)
) WITHOUT ROWID;
CREATE TABLE landing (                         -- Where and how a change first reached a tracked branch
    change_id INTEGER PRIMARY KEY REFERENCES change, -- which change
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    branch TEXT NOT NULL,                      -- which branch
    role TEXT NOT NULL,                        -- as in `branch_commit`; on the default branch, own
                                               -- or merge
    sha TEXT,                                  -- its last or only commit there, if known
    merged_at INTEGER NOT NULL,                -- when; for a push, the commit's date
    position INTEGER NOT NULL,                 -- its place on that branch; 0 before what was read
    pick TEXT,                                 -- the arguments of `git cherry-pick -x` that copy it
    released_in TEXT,                          -- the nearest tag that holds it there
    inherited_by TEXT NOT NULL,                -- a JSON array of the other branches that descend from it
    compared INTEGER NOT NULL,                 -- 1 if its patch was held against the branches
    reverted INTEGER NOT NULL,                 -- 1 while a revert keeps it out of that branch
    digest INTEGER NOT NULL                    -- of this row, to tell cheaply that it is unchanged
, title TEXT /* of a merge with no PR: its first commit's subject */, lost_in TEXT /* JSON: by branch, the first tag without it, or '' */);
INSERT INTO "landing" VALUES(1,1,'main','own','14686b718316dd5bad8ac40d43fe198b01a3faef',1740993660,7,'14686b718316dd5bad8ac40d43fe198b01a3faef',NULL,'[]',1,0,571926910932515345,NULL,NULL);
INSERT INTO "landing" VALUES(2,1,'1.4.x','backport','9ea9107a85d567e432822d838dcc50c18d8ee060',1740993480,3,'9ea9107a85d567e432822d838dcc50c18d8ee060',NULL,'[]',1,0,5827139700195414903,NULL,NULL);
INSERT INTO "landing" VALUES(3,1,'1.4.x','backport','d594a185acd886989b32d82afe1109085cd7552d',1740993240,1,'d594a185acd886989b32d82afe1109085cd7552d','v1.4.1','[]',1,0,8101580658799555352,NULL,NULL);
INSERT INTO "landing" VALUES(4,1,'main','own','d9835ddf380820377d8e2b47ff6792090ffb9bb9',1740993120,6,'d9835ddf380820377d8e2b47ff6792090ffb9bb9',NULL,'[]',1,0,1616449122635428109,NULL,NULL);
INSERT INTO "landing" VALUES(5,1,'main','own','634a543e0dccab53058d551ce5b8b9ac36cba871',1740993000,5,'634a543e0dccab53058d551ce5b8b9ac36cba871',NULL,'[]',1,0,6451010207133222608,NULL,NULL);
INSERT INTO "landing" VALUES(6,1,'main','own','054b4a14324f4d0913f1d6f2efaadf24e996f5c9',1740992880,4,'054b4a14324f4d0913f1d6f2efaadf24e996f5c9',NULL,'[]',1,0,5592847838765041003,NULL,NULL);
INSERT INTO "landing" VALUES(7,1,'main','own','72f2aa23080bf2c91375f59352d9fa82bcb9dfbc',1740992760,3,'72f2aa23080bf2c91375f59352d9fa82bcb9dfbc',NULL,'[]',1,0,5920592994054626701,NULL,NULL);
INSERT INTO "landing" VALUES(8,1,'main','own','5d8a2726e9277bfc97737a7cee5b1c67d468bb92',1740992640,2,'5d8a2726e9277bfc97737a7cee5b1c67d468bb92',NULL,'[]',1,0,2574938366276091175,NULL,NULL);
INSERT INTO "landing" VALUES(9,1,'1.4.x','backport','945c4a8ce40b46c4a11b344c2e021dc96a30b839',1740993360,2,'945c4a8ce40b46c4a11b344c2e021dc96a30b839',NULL,'[]',1,0,-1040411358069501935,NULL,NULL);
INSERT INTO "landing" VALUES(10,1,'1.4.x','own','475fb6478d8afa43183dd3aa6de847d6e503cc65',1740993540,4,'475fb6478d8afa43183dd3aa6de847d6e503cc65',NULL,'[]',1,0,-3183369734339306169,NULL,NULL);
INSERT INTO "landing" VALUES(11,1,'main','own','c4dab454ae06710b65e0206d58ce24de6e2cdea9',1740992460,1,'c4dab454ae06710b65e0206d58ce24de6e2cdea9','v1.4.1','["1.4.x"]',0,0,-4162191023486319781,NULL,NULL);
CREATE TABLE lineless_repo (                   -- One that a pattern takes, and that has no release line
    name TEXT PRIMARY KEY COLLATE NOCASE,      -- owner/name
    seen_as TEXT NOT NULL                      -- a hash of all that could change that
) WITHOUT ROWID;
CREATE TABLE link (                            -- A change that carries another to a branch, or seemed to
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    source_id INTEGER NOT NULL REFERENCES change, -- what is carried
    branch TEXT NOT NULL,                      -- to which branch
    backport_id INTEGER NOT NULL REFERENCES change, -- by what
    backport_sha TEXT,                         -- its last commit there; NULL unless it has landed
    backported_at INTEGER,                     -- when it reached the branch
    status TEXT NOT NULL,                      -- landed, open, likely, reverted, abandoned,
                                               -- contradicted or rejected
    rule TEXT,                                 -- the rule that set the status: see model/link_rule.h
    evidence TEXT NOT NULL,                    -- manual, trailer, declared, title or content
    partial INTEGER NOT NULL,                  -- 1 if it carries only a part
    left_out TEXT,                             -- then, a JSON array of the files of code that it lacks
    detail TEXT NOT NULL,                      -- the evidence, in words
    reverted_at INTEGER, fidelity TEXT /* identical, adapted or incomplete; NULL if not compared */, difference TEXT /* where it is adapted, or what it lacks, in words */, review TEXT /* of an open backport: failure, pending or success */,                       -- when a revert took it out of the branch again
    PRIMARY KEY (repo_id, source_id, branch, backport_id)
) WITHOUT ROWID;
INSERT INTO "link" VALUES(1,5,'1.4.x',2,'9ea9107a85d567e432822d838dcc50c18d8ee060',1740993480,'landed','linked','manual',0,NULL,'linked by dev1; none of its 7 changed lines is in #7',NULL,'adapted','rewritten, with no line in common',NULL);
INSERT INTO "link" VALUES(1,7,'1.4.x',9,'945c4a8ce40b46c4a11b344c2e021dc96a30b839',1740993360,'landed','same-lines','content',0,NULL,'7 of its 7 changed lines are in commit 945c4a8ce4',NULL,'identical',NULL,NULL);
INSERT INTO "link" VALUES(1,8,'1.4.x',3,'d594a185acd886989b32d82afe1109085cd7552d',1740993240,'landed','claimed','declared',0,NULL,'the description of #6 says "Backport of #1."; 7 of its 7 changed lines are in #6',NULL,'identical',NULL,NULL);
CREATE TABLE listing (                         -- Where the reading of one of GitHub's lists stands
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose list
    name TEXT NOT NULL,                        -- which list
    url TEXT,                                  -- the request that `etag` belongs to
    etag TEXT,                                 -- saved only together with the data that it covers
    newest INTEGER,                            -- every item updated up to this time is stored
    oldest INTEGER,                            -- and from this time on
    next_url TEXT,                             -- where an interrupted walk resumes
    walk_newest INTEGER,                       -- what `newest` becomes when that walk ends
    walk_oldest INTEGER,                       -- how far back that walk goes
    reconciled_at INTEGER,                     -- when all of it was last read, by GitHub's clock
    PRIMARY KEY (repo_id, name)
) WITHOUT ROWID;
INSERT INTO "listing" VALUES(1,'advisories',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1741166580);
INSERT INTO "listing" VALUES(1,'branches','http://127.0.0.1:44907/repos/acme/samples/git/matching-refs/heads/','W/"4a968c2e581313cb335924e9ed2b3a0da2aec4ac"',NULL,NULL,NULL,NULL,NULL,1741166580);
INSERT INTO "listing" VALUES(1,'comments','http://127.0.0.1:44907/repos/acme/samples/issues/comments?sort=updated&direction=asc&per_page=100&since=2025-03-03T09:01:00Z','W/"df208942d66c1385846f48437da105c5c7059426"',1740992460,1740992460,NULL,NULL,NULL,1741166580);
INSERT INTO "listing" VALUES(1,'issues','http://127.0.0.1:44907/repos/acme/samples/issues?state=all&sort=updated&direction=desc&per_page=100','W/"3ce1cc0d7af9d9cc582c4c986071bf7a8b2eeb92"',1740993720,1,NULL,NULL,NULL,1741166580);
INSERT INTO "listing" VALUES(1,'pulls','http://127.0.0.1:44907/repos/acme/samples/pulls?state=all&sort=updated&direction=desc&per_page=100','W/"29aee31f71dadc0a1c80253646119f6a6e3e0b6b"',1740993720,1,NULL,NULL,NULL,1741166580);
INSERT INTO "listing" VALUES(1,'repository','http://127.0.0.1:44907/repos/acme/samples','W/"506028fbbad7741ad2a6e787f6aa50e4184e7627"',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "listing" VALUES(1,'tags','http://127.0.0.1:44907/repos/acme/samples/git/matching-refs/tags/','W/"914aec2dc81ecc50c2f7f59478276c5d263519fd"',NULL,NULL,NULL,NULL,NULL,1741166580);
CREATE TABLE lookup (                          -- A fact that the judge asked for, and the outcome
    id INTEGER PRIMARY KEY,                    -- what its files and commits refer to
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- what was asked: see model/need.h
    subject TEXT NOT NULL,                     -- about which PR, commit or branch
    version TEXT NOT NULL,                     -- in which state of it; '' if it cannot change
    outcome TEXT NOT NULL CHECK (outcome IN ('found', 'truncated', 'absent', 'failing')),
                                               -- truncated: past GitHub's cap; failing: ask again
    answer TEXT,                               -- merge-base, merge-event: a hash;
                                               -- commit-pulls: numbers, separated by spaces
    answer_at INTEGER,                         -- merge-base: that commit's date
    tries INTEGER NOT NULL DEFAULT 1,          -- how many polls have asked
    retry_at INTEGER, saved_at INTEGER /* when it got this outcome; NULL if in format 2 */,                          -- when an absence is worth checking again
    UNIQUE (repo_id, kind, subject)
);
INSERT INTO "lookup" VALUES(1,1,'pull-files','6','891ee8862c3481b55a133c2deb1d8a267488f65b 1.4.x','found',NULL,NULL,1,NULL,1741166580);
INSERT INTO "lookup" VALUES(2,1,'pull-files','1','6f2bf3998b46edc71ddde0b2385d7c16b8df0c15 main','found',NULL,NULL,1,NULL,1741166580);
INSERT INTO "lookup" VALUES(3,1,'commit-files','945c4a8ce40b46c4a11b344c2e021dc96a30b839','','found',NULL,NULL,1,NULL,1741166580);
INSERT INTO "lookup" VALUES(4,1,'pull-files','7','9d93ea81aa0a1c95e4584bcaa6aa5c355e1b871b 1.4.x','found',NULL,NULL,1,NULL,1741166580);
INSERT INTO "lookup" VALUES(5,1,'commit-files','475fb6478d8afa43183dd3aa6de847d6e503cc65','','found',NULL,NULL,1,NULL,1741166580);
INSERT INTO "lookup" VALUES(6,1,'pull-files','2','2d79beba9dac34ca464db20dee021a434e95ac9e main','found',NULL,NULL,1,NULL,1741166580);
INSERT INTO "lookup" VALUES(7,1,'pull-files','3','6ba9b33c5df36f7ad9620816408ebf35c7ba469e main','found',NULL,NULL,1,NULL,1741166580);
INSERT INTO "lookup" VALUES(8,1,'pull-files','4','f0ded82ec689dbc7778555109a725ba5201fb1be main','found',NULL,NULL,1,NULL,1741166580);
INSERT INTO "lookup" VALUES(9,1,'pull-files','5','ab1d4bf0ea66f5c5aaf95e0a0666b73e8b6da7d5 main','found',NULL,NULL,1,NULL,1741166580);
INSERT INTO "lookup" VALUES(10,1,'pull-files','8','5956404b6ab30da84d746c548e3fb0a56c917bfe main','found',NULL,NULL,1,NULL,1741166580);
INSERT INTO "lookup" VALUES(11,1,'pull-commits','7','9d93ea81aa0a1c95e4584bcaa6aa5c355e1b871b 1.4.x','found',NULL,NULL,1,NULL,1741166580);
CREATE TABLE loose_request (                   -- A request that has no row in `verdict`
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- unmerged: the PR is still open;
                                               -- stray: no tracked branch has that name;
                                               -- ignored: a usual label, which `labels` switches off;
                                               -- unclear: it speaks of backports, and is not understood
    branch TEXT NOT NULL,                      -- the branch that it asks for; '' if unclear
    change_id INTEGER NOT NULL REFERENCES change, -- what it is on
    because TEXT NOT NULL,                     -- the request, in words
    PRIMARY KEY (repo_id, kind, branch, change_id)
) WITHOUT ROWID;
CREATE TABLE mirror (                          -- A repository's bare clone, or the attempt at one
    repo_id INTEGER PRIMARY KEY REFERENCES repo, -- whose
    size INTEGER NOT NULL,                     -- in bytes, when it was last used
    last_error TEXT                            -- why it failed then; NULL after a success
);
CREATE TABLE pattern (                         -- A name in the config that takes an owner's repositories
    name TEXT PRIMARY KEY,                     -- as it is written there
    problem TEXT                               -- why some may be unknown; NULL after a whole search
) WITHOUT ROWID;
CREATE TABLE pending_alert (                   -- Something that deserves an alert, now or later
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL,                -- about which change; 0 for a whole branch
    branch TEXT NOT NULL,                      -- on which branch
    kind TEXT NOT NULL,                        -- the alert's kind
    due_at INTEGER NOT NULL,                   -- when it opens, by GitHub's clock
    message TEXT NOT NULL, is_urgent INTEGER NOT NULL DEFAULT 0 /* 1 for a security fix */,                     -- the alert's text
    PRIMARY KEY (repo_id, change_id, branch, kind)
) WITHOUT ROWID;
INSERT INTO "pending_alert" VALUES(1,1,'1.4.x','missing',1741080120,'is not on 1.4.x',0);
INSERT INTO "pending_alert" VALUES(1,4,'1.4.x','missing',1741079520,'is not on 1.4.x',0);
CREATE TABLE post (                            -- Something that GitHub should show
    id INTEGER PRIMARY KEY,                    -- in the order in which they were first drafted
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL,                        -- issue, status, reaction, reply or comment
    subject TEXT NOT NULL,                     -- the branch, command or PR that it is about
    number INTEGER,                            -- reply, comment: the PR or issue that it is on
    sha TEXT,                                  -- status: the commit that it is on
    title TEXT,                                -- an issue's; a status's description
    presence TEXT NOT NULL,                    -- unknown, absent, posted or dropped: see store/posts.h
    may_create INTEGER NOT NULL,               -- 0 if it is only kept up to date where it exists
    remote_id INTEGER,                         -- the issue's number, or the id of the comment that it
                                               -- is or reacts to
    held_until INTEGER,                        -- not tried before then, unless its text changes
    failures INTEGER NOT NULL DEFAULT 0,       -- in how many polls in a row it has failed
    problem TEXT,                              -- why, once that needs an operator
    body TEXT NOT NULL,                        -- the text; a status's state; a reaction's name
    shown TEXT, repaired_at INTEGER /* when we last undid someone else's edit of it */,                                -- the body that GitHub has; NULL if we do not know
    UNIQUE (repo_id, kind, subject)
);
CREATE TABLE prerequisite (                    -- What a conflicting pick needs; a conclusion
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- which change
    branch TEXT NOT NULL,                      -- on which branch
    head_sha TEXT NOT NULL,                    -- at which head of it
    changes TEXT NOT NULL, basis TEXT /* what they rest on: see git/prerequisites.h */,                     -- a JSON array of "#12" or short hashes, in order;
                                               -- empty if none were found
    PRIMARY KEY (repo_id, change_id, branch)
) WITHOUT ROWID;
CREATE TABLE publisher (                       -- A repository, while it publishes something
    repo_id INTEGER PRIMARY KEY REFERENCES repo, -- which
    last_alert_id INTEGER,                     -- only a later alert makes a comment; NULL while
                                               -- comments are off
    drafted_from TEXT,                         -- a summary of the rows that its posts were drawn from
    login TEXT                                 -- who its last post turned out to be by, if the token
                                               -- could not say
);
CREATE TABLE pull (                            -- A pull request, to any branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    number INTEGER NOT NULL,                   -- its number
    state TEXT NOT NULL CHECK (state IN ('open', 'merged', 'closed')), -- as GitHub shows it
    title TEXT NOT NULL,                       -- as last edited
    author TEXT,                               -- NULL for a deleted account
    base TEXT NOT NULL,                        -- the branch that it targets
    head TEXT NOT NULL,                        -- the branch that it comes from
    head_sha TEXT NOT NULL,                    -- its last commit
    merge_sha TEXT,                            -- the commit that merged it, if GitHub said
    labels TEXT NOT NULL,                      -- a JSON array of names
    milestone TEXT,                            -- its title
    created_at INTEGER NOT NULL,               -- when it was opened
    updated_at INTEGER NOT NULL,               -- GitHub's own watermark
    closed_at INTEGER,                         -- when it was closed or merged
    merged_at INTEGER,                         -- when it was merged
    url TEXT NOT NULL,                         -- its web page
    parsed INTEGER NOT NULL DEFAULT 0,         -- 1 once its references are in `reference`
    body TEXT, assignees TEXT NOT NULL DEFAULT '[]' /* a JSON array of logins */, title_key TEXT /* once parsed: the title without what backports add */, request_text TEXT /* once parsed: the lines that may ask for one */, advisories TEXT /* once parsed: the ids that it says it fixes */,                                 -- its description; last, as few queries read it
    UNIQUE (repo_id, number)
);
INSERT INTO "pull" VALUES(1,8,'merged','Asked for in a comment','dev1','main','topic','5956404b6ab30da84d746c548e3fb0a56c917bfe','14686b718316dd5bad8ac40d43fe198b01a3faef','[]',NULL,1740993600,1740993720,1740993660,1740993660,'https://github.com/acme/samples/pull/8',1,NULL,'[]','asked for in a comment',NULL,NULL);
INSERT INTO "pull" VALUES(1,7,'merged','Rewrite','dev1','1.4.x','topic','9d93ea81aa0a1c95e4584bcaa6aa5c355e1b871b','9ea9107a85d567e432822d838dcc50c18d8ee060','[]',NULL,1740993420,1740993480,1740993480,1740993480,'https://github.com/acme/samples/pull/7',1,NULL,'[]','rewrite',NULL,NULL);
INSERT INTO "pull" VALUES(1,6,'merged','[1.4.x] Declared','dev1','1.4.x','topic','891ee8862c3481b55a133c2deb1d8a267488f65b','d594a185acd886989b32d82afe1109085cd7552d','[]',NULL,1740993180,1740993240,1740993240,1740993240,'https://github.com/acme/samples/pull/6',1,'Backport of #1.','[]','declared',NULL,NULL);
INSERT INTO "pull" VALUES(1,5,'merged','Missing','dev1','main','topic','ab1d4bf0ea66f5c5aaf95e0a0666b73e8b6da7d5','d9835ddf380820377d8e2b47ff6792090ffb9bb9','["backport 1.4.x"]',NULL,1740993060,1740993120,1740993120,1740993120,'https://github.com/acme/samples/pull/5',1,NULL,'[]','missing',NULL,NULL);
INSERT INTO "pull" VALUES(1,4,'merged','Linked','dev1','main','topic','f0ded82ec689dbc7778555109a725ba5201fb1be','634a543e0dccab53058d551ce5b8b9ac36cba871','["backport 1.4.x"]',NULL,1740992940,1740993000,1740993000,1740993000,'https://github.com/acme/samples/pull/4',1,NULL,'[]','linked',NULL,NULL);
INSERT INTO "pull" VALUES(1,3,'merged','Waived','dev1','main','topic','6ba9b33c5df36f7ad9620816408ebf35c7ba469e','054b4a14324f4d0913f1d6f2efaadf24e996f5c9','["backport 1.4.x"]',NULL,1740992820,1740992880,1740992880,1740992880,'https://github.com/acme/samples/pull/3',1,NULL,'[]','waived',NULL,NULL);
INSERT INTO "pull" VALUES(1,2,'merged','By content','dev1','main','topic','2d79beba9dac34ca464db20dee021a434e95ac9e','72f2aa23080bf2c91375f59352d9fa82bcb9dfbc','["backport 1.4.x"]',NULL,1740992700,1740992760,1740992760,1740992760,'https://github.com/acme/samples/pull/2',1,NULL,'[]','by content',NULL,NULL);
INSERT INTO "pull" VALUES(1,1,'merged','Declared','dev1','main','topic','6f2bf3998b46edc71ddde0b2385d7c16b8df0c15','5d8a2726e9277bfc97737a7cee5b1c67d468bb92','["backport 1.4.x"]',NULL,1740992580,1740992640,1740992640,1740992640,'https://github.com/acme/samples/pull/1',1,NULL,'[]','declared',NULL,NULL);
CREATE TABLE pull_commit (                     -- A PR's own commit, before any squash or rebase
    lookup_id INTEGER NOT NULL REFERENCES lookup ON DELETE CASCADE, -- which PR's list
    position INTEGER NOT NULL,                 -- from 0, oldest first
    sha TEXT NOT NULL,                         -- its hash
    is_merge INTEGER NOT NULL,                 -- 1 if it has several parents
    parsed INTEGER NOT NULL DEFAULT 0,         -- 1 once its references are in `reference`
    message TEXT NOT NULL,                     -- whole
    UNIQUE (lookup_id, position)
);
INSERT INTO "pull_commit" VALUES(11,0,'9d93ea81aa0a1c95e4584bcaa6aa5c355e1b871b',0,1,'Rewrite');
CREATE TABLE pull_landing (                    -- A commit that a PR brought, other than its last
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    sha TEXT NOT NULL,                         -- its hash
    change_id INTEGER NOT NULL REFERENCES change, -- the PR
    PRIMARY KEY (repo_id, sha)
) WITHOUT ROWID;
CREATE TABLE pull_mark (                       -- A label or milestone that a PR has, or was seen with
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    pr INTEGER NOT NULL,                       -- on which PR
    kind TEXT NOT NULL CHECK (kind IN ('label', 'milestone')), -- which of the two
    name TEXT NOT NULL,                        -- as GitHub spelled it
    added_at INTEGER,                          -- the PR's updated_at then; NULL on a first import
    removed_at INTEGER,                        -- the PR's updated_at when it went; NULL while on
    missed_at INTEGER,                         -- the newest updated_at of any PR when we saw that
    PRIMARY KEY (repo_id, pr, kind, name)
) WITHOUT ROWID;
INSERT INTO "pull_mark" VALUES(1,1,'label','backport 1.4.x',NULL,NULL,NULL);
INSERT INTO "pull_mark" VALUES(1,2,'label','backport 1.4.x',NULL,NULL,NULL);
INSERT INTO "pull_mark" VALUES(1,3,'label','backport 1.4.x',NULL,NULL,NULL);
INSERT INTO "pull_mark" VALUES(1,4,'label','backport 1.4.x',NULL,NULL,NULL);
INSERT INTO "pull_mark" VALUES(1,5,'label','backport 1.4.x',NULL,NULL,NULL);
CREATE TABLE ranking (                         -- A repository's last training, and how it did
    repo_id INTEGER PRIMARY KEY REFERENCES repo, -- whose
    revision INTEGER,                          -- that of the conclusions that the scores have seen
    rules INTEGER NOT NULL,                    -- the version of the method
    basis TEXT NOT NULL,                       -- the policy and the branches then, as JSON
    changes INTEGER NOT NULL,                  -- how many had landed then
    links INTEGER NOT NULL,                    -- and how many backports
    examples INTEGER NOT NULL,                 -- how many changes it learned from
    backported INTEGER NOT NULL,               -- of those
    tested INTEGER NOT NULL,                   -- the newest examples, ranked by what the older teach
    tested_backported INTEGER NOT NULL,        -- of those
    top INTEGER NOT NULL,                      -- how many of the first in that ranking were counted
    top_backported INTEGER NOT NULL,           -- of those
    average_precision REAL                     -- of that ranking; NULL if too few could be tested
);
INSERT INTO "ranking" VALUES(1,30,3,'[4218077303,0,"main","{\"branches\":[],\"conventions\":true,\"forward\":0,\"grace\":86400,\"infer_followup\":true,\"infer_gap\":true,\"infer_regression\":true,\"infer_revert\":true,\"infer_security\":true,\"mirror\":false,\"publish\":{\"comment\":false,\"issue\":false,\"review\":false,\"status\":false},\"retire_after\":15552000,\"since\":0,\"stalled_after\":604800,\"tags\":[]}",["1.4.x","main"]]',11,2,2,2,0,0,0,0,NULL);
CREATE TABLE ref (                             -- A branch or tag that exists now
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    kind TEXT NOT NULL CHECK (kind IN ('branch', 'tag')), -- which of the two
    name TEXT NOT NULL,                        -- without refs/heads/ or refs/tags/
    sha TEXT NOT NULL,                         -- the commit that it points at
    tag_sha TEXT, seen_at INTEGER /* when it was first read at this commit */,                              -- an annotated tag's own hash
    PRIMARY KEY (repo_id, kind, name)
) WITHOUT ROWID;
INSERT INTO "ref" VALUES(1,'branch','1.4.x','475fb6478d8afa43183dd3aa6de847d6e503cc65',NULL,1741166580);
INSERT INTO "ref" VALUES(1,'branch','main','14686b718316dd5bad8ac40d43fe198b01a3faef',NULL,1741166580);
INSERT INTO "ref" VALUES(1,'tag','v1.4.1','d594a185acd886989b32d82afe1109085cd7552d',NULL,1741166580);
CREATE TABLE reference (                       -- A PR, issue or commit that a text names
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose text
    from_pr INTEGER,                           -- the PR; NULL for a commit of `git_commit`
    from_sha TEXT,                             -- the commit; NULL for a title, body or head branch
    to_repo TEXT,                              -- NULL for the same repository
    to_number INTEGER,                         -- the PR or issue that is named
    to_sha TEXT,                               -- or the commit, perhaps abbreviated
    kind TEXT NOT NULL,                        -- backport, revert, fixes, followup or mention
    form TEXT NOT NULL,                        -- plain, suffix, landing or forward-port
    found_in TEXT NOT NULL,                    -- title, body, head or commit
    partial INTEGER NOT NULL,                  -- 1 if the text speaks of a part of it
    tentative INTEGER NOT NULL,                -- 1 if only the context makes it a claim
    excerpt TEXT NOT NULL                      -- the words that said so
);
INSERT INTO "reference" VALUES(1,NULL,'14686b718316dd5bad8ac40d43fe198b01a3faef',NULL,8,NULL,'mention','suffix','commit',0,0,'Asked for in a comment (#8)');
INSERT INTO "reference" VALUES(1,NULL,'d9835ddf380820377d8e2b47ff6792090ffb9bb9',NULL,5,NULL,'mention','suffix','commit',0,0,'Missing (#5)');
INSERT INTO "reference" VALUES(1,NULL,'634a543e0dccab53058d551ce5b8b9ac36cba871',NULL,4,NULL,'mention','suffix','commit',0,0,'Linked (#4)');
INSERT INTO "reference" VALUES(1,NULL,'054b4a14324f4d0913f1d6f2efaadf24e996f5c9',NULL,3,NULL,'mention','suffix','commit',0,0,'Waived (#3)');
INSERT INTO "reference" VALUES(1,NULL,'72f2aa23080bf2c91375f59352d9fa82bcb9dfbc',NULL,2,NULL,'mention','suffix','commit',0,0,'By content (#2)');
INSERT INTO "reference" VALUES(1,NULL,'5d8a2726e9277bfc97737a7cee5b1c67d468bb92',NULL,1,NULL,'mention','suffix','commit',0,0,'Declared (#1)');
INSERT INTO "reference" VALUES(1,NULL,'9ea9107a85d567e432822d838dcc50c18d8ee060',NULL,7,NULL,'mention','suffix','commit',0,0,'Rewrite (#7)');
INSERT INTO "reference" VALUES(1,NULL,'d594a185acd886989b32d82afe1109085cd7552d',NULL,6,NULL,'mention','suffix','commit',0,0,'[1.4.x] Declared (#6)');
INSERT INTO "reference" VALUES(1,6,NULL,NULL,1,NULL,'backport','plain','body',0,0,'Backport of #1.');
CREATE TABLE release (                         -- A tag with a version in its name, on a tracked branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    tag TEXT NOT NULL,                         -- its name
    branch TEXT NOT NULL,                      -- the branch that it releases
    sha TEXT NOT NULL,                         -- its commit
    released_at INTEGER NOT NULL,              -- that commit's date
    is_final INTEGER NOT NULL,                 -- 0 for a release candidate, a beta and their like
    position INTEGER NOT NULL,                 -- its place among all releases, by version
    PRIMARY KEY (repo_id, tag)
) WITHOUT ROWID;
INSERT INTO "release" VALUES(1,'v1.4.1','1.4.x','d594a185acd886989b32d82afe1109085cd7552d',1740993240,1,0);
CREATE TABLE repo (                      -- A repository that is or was in the config
    id INTEGER PRIMARY KEY,              -- our own key: a repository may never have been readable
    github_id INTEGER UNIQUE,            -- GitHub's key, which outlives a rename
    name TEXT NOT NULL COLLATE NOCASE,   -- owner/name, as GitHub last spelled it
    url TEXT,                            -- its web page
    default_branch TEXT,                 -- where changes land first
    tracked INTEGER NOT NULL DEFAULT 1,  -- 0 once it has left the config
    policy TEXT NOT NULL,                -- the policy in force, as JSON
    read_since INTEGER,                     -- how far back to read; set by the judge
    revision INTEGER NOT NULL DEFAULT 1, -- grows when a fact that matters or the policy changes
    analysed_revision INTEGER,             -- the revision that the conclusions describe
    analysed_rules INTEGER,                -- the version of the rules that drew them
    parsed_rules INTEGER,                -- and of those that `parsed` speaks of, in other tables
    analyse_again_at INTEGER,              -- when time alone may change them, by GitHub's clock
    github_time INTEGER,                 -- GitHub's clock when the branches were last read
    last_success_at INTEGER,             -- how fresh the last complete poll is, by the local clock
    last_error TEXT,                     -- why the last poll failed; NULL after a success
    rate_limit INTEGER,                  -- requests an hour; NULL where GitHub sets no limit
    rate_remaining INTEGER,              -- how many were left after the last poll
    rate_reset_at INTEGER                -- when they are renewed
, has_mirror INTEGER NOT NULL DEFAULT 0 /* 1 while it has every head */, clone_url TEXT /* where git fetches it from */, is_archived INTEGER NOT NULL DEFAULT 0 /* 1 while it is read-only */, has_issues INTEGER NOT NULL DEFAULT 1 /* 0 while switched off */, has_pulls INTEGER NOT NULL DEFAULT 1 /* likewise, for PRs */, is_private INTEGER NOT NULL DEFAULT 0 /* 1 if only members read it */, issues_due_at INTEGER /* while GitHub refuses them: when to ask again */, quiet_until INTEGER /* till then, a poll may only watch for a change */, overdue_at INTEGER /* by when the daemon should have polled it again */);
INSERT INTO "repo" VALUES(1,2147483649,'acme/samples','https://github.com/acme/samples','main',1,'{"branches":[],"conventions":true,"forward":0,"grace":86400,"infer_followup":true,"infer_gap":true,"infer_regression":true,"infer_revert":true,"infer_security":true,"mirror":false,"publish":{"comment":false,"issue":false,"review":false,"status":false},"retire_after":15552000,"since":0,"stalled_after":604800,"tags":[]}',1740992460,30,30,4218077303,1033714885,NULL,1741166580,1798750310,NULL,5000,4978,1741170180,0,'http://127.0.0.1:44907/acme/samples.git',0,1,1,0,NULL,1798752793,NULL);
CREATE TABLE repo_name (                       -- Every name by which a repository is accepted
    name TEXT PRIMARY KEY COLLATE NOCASE,      -- owner/name: configured, current or former
    repo_id INTEGER NOT NULL REFERENCES repo   -- whose it is
) WITHOUT ROWID;
INSERT INTO "repo_name" VALUES('acme/samples',1);
CREATE TABLE request (                         -- The last request that was seen for a change on a branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- for which change
    branch TEXT NOT NULL,                      -- on which branch
    wanted_by TEXT NOT NULL,                   -- the rule that asked
    origin TEXT,                               -- the label or milestone, or the comment's id
    is_candidate INTEGER NOT NULL,             -- 1 if it only offered the change
    wanted_at INTEGER,                         -- since when
    because TEXT NOT NULL,                     -- the reason, in words
    in_force INTEGER NOT NULL,                 -- 0 once it has gone away
    PRIMARY KEY (repo_id, change_id, branch)
) WITHOUT ROWID;
INSERT INTO "request" VALUES(1,1,'1.4.x','comment','4294967297',0,1740993720,'comment by dev2 on 2025-03-03',1);
INSERT INTO "request" VALUES(1,2,'main','forward',NULL,1,1740993480,'it was made on 1.4.x',0);
INSERT INTO "request" VALUES(1,4,'1.4.x','label','backport 1.4.x',0,1740993120,'label backport 1.4.x',1);
INSERT INTO "request" VALUES(1,5,'1.4.x','label','backport 1.4.x',0,1740993000,'label backport 1.4.x',1);
INSERT INTO "request" VALUES(1,6,'1.4.x','label','backport 1.4.x',0,1740992880,'label backport 1.4.x',1);
INSERT INTO "request" VALUES(1,7,'1.4.x','label','backport 1.4.x',0,1740992760,'label backport 1.4.x',1);
INSERT INTO "request" VALUES(1,8,'1.4.x','label','backport 1.4.x',0,1740992640,'label backport 1.4.x',1);
INSERT INTO "request" VALUES(1,10,'main','forward',NULL,1,1740993540,'it was made on 1.4.x',1);
CREATE TABLE score (                           -- How likely the project is to backport a change
    change_id INTEGER PRIMARY KEY REFERENCES change ON DELETE CASCADE, -- which change
    score REAL NOT NULL,                       -- from 0 to 1
    reasons TEXT NOT NULL,                     -- in words
    lacking TEXT,                              -- a JSON array of the branches that lack what it mends
    lacking_score REAL,                        -- its score on those
    skipped TEXT,                              -- a JSON array of the branches whose rule waives it
    is_stale INTEGER NOT NULL DEFAULT 0        -- 1 if its text has been edited since
);
INSERT INTO "score" VALUES(1,0.4001,'',NULL,NULL,NULL,0);
INSERT INTO "score" VALUES(2,0.4001,'',NULL,NULL,NULL,0);
INSERT INTO "score" VALUES(4,0.4001,'',NULL,NULL,NULL,0);
INSERT INTO "score" VALUES(5,0.4001,'',NULL,NULL,NULL,0);
INSERT INTO "score" VALUES(6,0.4001,'',NULL,NULL,NULL,0);
INSERT INTO "score" VALUES(7,0.1785,'',NULL,NULL,NULL,0);
INSERT INTO "score" VALUES(8,0.1785,'',NULL,NULL,NULL,0);
INSERT INTO "score" VALUES(10,0.056,'looks like a chore',NULL,NULL,NULL,0);
INSERT INTO "score" VALUES(11,0.2542,'',NULL,NULL,NULL,0);
CREATE TABLE security_fix (                    -- A change that is one, or may be
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- which change
    advisories TEXT NOT NULL,                  -- a JSON array of their ids
    in_words TEXT,                             -- those that people go by
    is_candidate INTEGER NOT NULL,             -- 1 for an update, or for what has only the label
    is_quiet INTEGER NOT NULL,                 -- 1 in a public repository, until its advisory is out
    PRIMARY KEY (repo_id, change_id)
) WITHOUT ROWID;
INSERT INTO "security_fix" VALUES(1,8,'["GHSA-2345-6789-cfgh"]','GHSA-2345-6789-cfgh',0,0);
CREATE TABLE state_change (                    -- One change of a verdict's state
    id INTEGER PRIMARY KEY,                    -- in the order in which they happened
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- which change
    branch TEXT NOT NULL,                      -- on which branch
    old_state TEXT,                            -- NULL when the row appeared
    new_state TEXT,                            -- NULL when it went
    changed_at INTEGER NOT NULL                -- when we saw it, by GitHub's clock
);
INSERT INTO "state_change" VALUES(1,1,10,'main',NULL,'candidate',1741166580);
INSERT INTO "state_change" VALUES(2,1,8,'1.4.x',NULL,'done',1741166580);
INSERT INTO "state_change" VALUES(3,1,7,'1.4.x',NULL,'done',1741166580);
INSERT INTO "state_change" VALUES(4,1,6,'1.4.x',NULL,'missing',1741166580);
INSERT INTO "state_change" VALUES(5,1,5,'1.4.x',NULL,'missing',1741166580);
INSERT INTO "state_change" VALUES(6,1,4,'1.4.x',NULL,'missing',1741166580);
INSERT INTO "state_change" VALUES(7,1,2,'main',NULL,'candidate',1741166580);
INSERT INTO "state_change" VALUES(8,1,1,'1.4.x',NULL,'missing',1741166580);
INSERT INTO "state_change" VALUES(9,1,6,'1.4.x','missing','waived',1741166580);
INSERT INTO "state_change" VALUES(10,1,5,'1.4.x','missing','done',1741166580);
INSERT INTO "state_change" VALUES(11,1,2,'main','candidate',NULL,1741166580);
CREATE TABLE verdict (                         -- Where one change stands on one branch
    repo_id INTEGER NOT NULL REFERENCES repo,  -- whose
    change_id INTEGER NOT NULL REFERENCES change, -- which change
    branch TEXT NOT NULL,                      -- on which branch
    state TEXT NOT NULL,                       -- done, inherited, waived, pending, reverted,
                                               -- likely, missing, withdrawn or candidate
    blocking INTEGER NOT NULL,                 -- 1 if it blocks a release
    wanted INTEGER NOT NULL,                   -- 1 while a rule asks for it
    wanted_by TEXT,                            -- the rule that asks or asked
    wanted_at INTEGER,                         -- since when
    wanted_because TEXT,                       -- that rule's reason, in words
    evidence TEXT,                             -- of the backport that the row describes, or `tree`
    partial INTEGER NOT NULL,                  -- 1 if only a part came
    left_out TEXT,                             -- then, a JSON array of the files of code that did not
    backport_id INTEGER REFERENCES change,     -- that backport
    backport_sha TEXT,                         -- its commit
    backported_at INTEGER,                     -- when it reached the branch
    released_in TEXT,                          -- the nearest tag that holds it
    merge_from TEXT,                           -- the branch whose merge would bring it, in place of a pick
    open_revert INTEGER,                       -- the number of an open PR that would take it out again
    applies TEXT,                              -- with a mirror, for what is absent: clean or conflict
    note TEXT, fidelity TEXT /* as in `link` */, difference TEXT /* likewise */, is_rewritten INTEGER NOT NULL DEFAULT 0 /* 1 if no line is the source's */, lacking_lines TEXT /* their keys, by which a mirror finds their text */, arrived_at INTEGER /* done, inherited: since when; NULL for the cut */, is_quiet INTEGER NOT NULL DEFAULT 0 /* 1 if no post may name it */,                                 -- what else a person needs to know, in words
    PRIMARY KEY (repo_id, change_id, branch)
) WITHOUT ROWID;
INSERT INTO "verdict" VALUES(1,1,'1.4.x','missing',1,1,'comment',1740993720,'comment by dev2 on 2025-03-03',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0);
INSERT INTO "verdict" VALUES(1,4,'1.4.x','missing',1,1,'label',1740993120,'label backport 1.4.x',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0);
INSERT INTO "verdict" VALUES(1,5,'1.4.x','done',0,1,'label',1740993000,'label backport 1.4.x','manual',0,NULL,2,'9ea9107a85d567e432822d838dcc50c18d8ee060',1740993480,NULL,NULL,NULL,NULL,NULL,'adapted','rewritten, with no line in common',1,NULL,1740993480,0);
INSERT INTO "verdict" VALUES(1,6,'1.4.x','waived',0,1,'label',1740992880,'label backport 1.4.x',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'waived by dev1: not needed',NULL,NULL,0,NULL,NULL,0);
INSERT INTO "verdict" VALUES(1,7,'1.4.x','done',0,1,'label',1740992760,'label backport 1.4.x','content',0,NULL,9,'945c4a8ce40b46c4a11b344c2e021dc96a30b839',1740993360,NULL,NULL,NULL,NULL,NULL,'identical',NULL,0,NULL,1740993360,0);
INSERT INTO "verdict" VALUES(1,8,'1.4.x','done',0,1,'label',1740992640,'label backport 1.4.x','declared',0,NULL,3,'d594a185acd886989b32d82afe1109085cd7552d',1740993240,'v1.4.1',NULL,NULL,NULL,NULL,'identical',NULL,0,NULL,1740993240,0);
INSERT INTO "verdict" VALUES(1,10,'main','candidate',0,0,'forward',1740993540,'it was made on 1.4.x',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0);
CREATE INDEX repo_name_by_repo ON repo_name (repo_id);
CREATE INDEX git_commit_unparsed ON git_commit (repo_id) WHERE NOT parsed;
CREATE INDEX pull_unparsed ON pull (repo_id) WHERE NOT parsed;
CREATE INDEX lookup_retry ON lookup (repo_id, retry_at) WHERE retry_at IS NOT NULL;
CREATE INDEX pull_commit_unparsed ON pull_commit (lookup_id) WHERE NOT parsed;
CREATE INDEX reference_by_origin ON reference (repo_id, from_pr, from_sha);
CREATE TRIGGER pull_is_a_change AFTER INSERT ON pull BEGIN
    INSERT INTO change (repo_id, pr) VALUES (new.repo_id, new.number) ON CONFLICT DO NOTHING;
END;
CREATE INDEX landing_by_sha ON landing (repo_id, sha);
CREATE INDEX landing_by_role ON landing (repo_id, role, digest);
CREATE INDEX command_unread ON command (repo_id) WHERE is_unread;
CREATE TRIGGER command_is_written AFTER INSERT ON comment WHEN new.body LIKE '%/backportd%' BEGIN
    INSERT INTO command (repo_id, comment_id) VALUES (new.repo_id, new.id)
    ON CONFLICT DO UPDATE SET is_unread = 1;
END;
CREATE TRIGGER command_is_edited AFTER UPDATE OF body ON comment
WHEN new.body LIKE '%/backportd%' OR old.body LIKE '%/backportd%' BEGIN
    INSERT INTO command (repo_id, comment_id) VALUES (new.repo_id, new.id)
    ON CONFLICT DO UPDATE SET is_unread = 1;
END;
CREATE TRIGGER command_is_gone AFTER DELETE ON comment BEGIN
    UPDATE command SET is_unread = 1 WHERE repo_id = old.repo_id AND comment_id = old.id;
END;
CREATE INDEX post_owed ON post (repo_id)
    WHERE shown IS NOT body AND presence <> 'dropped' AND (may_create OR presence <> 'absent');
CREATE TRIGGER edit_outdates_score AFTER UPDATE OF title, body, labels ON pull
WHEN (old.title, old.body, old.labels) IS NOT (new.title, new.body, new.labels) BEGIN
    UPDATE score SET is_stale = 1
    WHERE change_id = (SELECT id FROM change WHERE repo_id = new.repo_id AND pr = new.number);
END;
CREATE INDEX verdict_conflicting ON verdict (repo_id, branch) WHERE applies = 'conflict';
CREATE INDEX git_commit_by_repo ON git_commit (repo_id);
CREATE INDEX reference_by_repo ON reference (repo_id);
CREATE INDEX git_commit_by_second_parent ON git_commit (repo_id, substr(parents, 42))
    WHERE length(parents) = 81;
CREATE INDEX verdict_by_state ON verdict (state, repo_id, branch);
CREATE INDEX verdict_blocking ON verdict (repo_id, branch) WHERE blocking;
CREATE INDEX decision_by_change ON decision (repo_id, change_id, branch);
CREATE INDEX state_change_by_change ON state_change (repo_id, change_id, branch);
CREATE UNIQUE INDEX alert_open ON alert (repo_id, coalesce(change_id, 0), branch, kind)
    WHERE resolved_at IS NULL;
CREATE INDEX alert_unlogged ON alert (repo_id)
    WHERE NOT opening_logged OR (resolved_at IS NOT NULL AND NOT resolution_logged);
CREATE INDEX lookup_absent ON lookup (repo_id, saved_at) WHERE outcome = 'absent';
CREATE TRIGGER analysis_revives_commands AFTER UPDATE OF analysed_revision ON repo BEGIN
    UPDATE command SET is_unread = 1 WHERE repo_id = new.id AND refused <> '';
END;
CREATE INDEX reference_by_target ON reference (repo_id, to_number, to_sha);
CREATE TRIGGER patch_outdates_score AFTER INSERT ON fingerprint BEGIN
    UPDATE score SET is_stale = 1
    WHERE NOT is_stale AND change_id IN (
        SELECT c.id FROM lookup l JOIN change c ON c.repo_id = l.repo_id AND c.pr = CAST(l.subject AS INTEGER)
        WHERE l.id = new.lookup_id AND l.kind = 'pull-files'
        UNION ALL
        SELECT c.id FROM lookup l JOIN change c ON c.repo_id = l.repo_id AND c.sha = l.subject
        WHERE l.id = new.lookup_id);
END;
CREATE INDEX pull_without_body ON pull (repo_id, number, state, title, base, head, head_sha, author,
    merge_sha, created_at, closed_at, merged_at, title_key, request_text, advisories);
CREATE TRIGGER tag_outdates_advisories AFTER INSERT ON ref WHEN new.kind = 'tag' BEGIN
    UPDATE listing SET reconciled_at = NULL WHERE repo_id = new.repo_id AND name = 'advisories';
END;
CREATE TRIGGER fix_outdates_advisories AFTER INSERT ON security_fix
WHEN NOT new.is_candidate AND NOT EXISTS (
    SELECT 1 FROM advisory, json_each(new.advisories) WHERE repo_id = new.repo_id AND ghsa_id = value) BEGIN
    UPDATE listing SET reconciled_at = NULL WHERE repo_id = new.repo_id AND name = 'advisories';
END;
CREATE VIEW changes AS -- Each PR, and each commit with no PR that a row names, with its landing
SELECT c.id, r.name AS repo, c.pr, coalesce(c.sha, l.sha, p.merge_sha) AS sha,
       coalesce(p.title, l.title,
                rtrim(substr(g.message, 1, instr(g.message || char(10), char(10)) - 1), char(13))) AS title,
       coalesce(p.author, g.author) AS author,
       coalesce(p.url, r.url || '/commit/' || c.sha) AS url, l.branch, l.role,
       strftime('%Y-%m-%dT%H:%M:%SZ', l.merged_at, 'unixepoch') AS merged_at,
       l.released_in, l.inherited_by
FROM change c
JOIN repo r ON r.id = c.repo_id
LEFT JOIN pull p ON p.repo_id = c.repo_id AND p.number = c.pr
LEFT JOIN git_commit g ON g.repo_id = c.repo_id AND g.sha = c.sha
LEFT JOIN landing l ON l.change_id = c.id;
CREATE VIEW backports AS -- Each change that is or was wanted on a branch, or that has a link to it
SELECT r.name AS repo, c.pr, c.title, c.author, c.url, c.merged_at,
       v.branch, v.state, v.blocking AND r.tracked AS blocking, v.wanted_by,
       strftime('%Y-%m-%dT%H:%M:%SZ', v.wanted_at, 'unixepoch') AS wanted_at,
       v.evidence, v.partial, k.pr AS backport_pr, v.backport_sha,
       strftime('%Y-%m-%dT%H:%M:%SZ', v.backported_at, 'unixepoch') AS backported_at,
       v.released_in, v.wanted_because, v.note,
       r.tracked AND b.status = 'active' AS active,
       c.sha, c.branch AS source_branch, v.applies,
       iif(v.state IN ('missing', 'candidate'), v.merge_from, NULL) AS merge_from,
       coalesce(v.left_out, '[]') AS left_out, v.open_revert,
       (SELECT q.changes FROM prerequisite q
        WHERE v.applies = 'conflict' AND q.repo_id = v.repo_id AND q.change_id = v.change_id
          AND q.branch = v.branch AND q.head_sha = b.head_sha) AS prerequisites, v.fidelity,
       coalesce((SELECT advisories FROM security_fix
                 WHERE repo_id = v.repo_id AND change_id = v.change_id AND NOT is_candidate), '[]')
           AS advisories
FROM verdict v
JOIN repo r ON r.id = v.repo_id
JOIN branch b ON b.repo_id = v.repo_id AND b.name = v.branch
JOIN changes c ON c.id = v.change_id
LEFT JOIN change k ON k.id = v.backport_id;
CREATE VIEW change_releases AS -- Each branch that has a change, and its first release there
SELECT repo, pr, sha, branch, 'landed' AS how, released_in
FROM changes c
WHERE branch IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM landing WHERE change_id = c.id AND reverted)
UNION ALL
SELECT c.repo, c.pr, c.sha, v.branch, 'backported', v.released_in
FROM changes c
JOIN change k ON k.id = c.id
JOIN verdict v ON v.repo_id = k.repo_id AND v.change_id = c.id AND v.state = 'done'
UNION ALL
-- What a merge brought has a row in `branch_commit`. What came before the cut has none, and is in
-- each release that the branch made after it.
SELECT c.repo, c.pr, c.sha, i.value, 'inherited',
       iif(b.sha IS NOT NULL, b.released_in,
           (SELECT tag FROM release
            WHERE repo_id = l.repo_id AND branch = i.value
              AND released_at >= coalesce(g.committed_at, l.merged_at)
            ORDER BY NOT is_final, position LIMIT 1))
FROM changes c
JOIN landing l ON l.change_id = c.id
JOIN json_each(l.inherited_by) i
LEFT JOIN git_commit g ON g.repo_id = l.repo_id AND g.sha = l.sha
LEFT JOIN branch_commit b ON b.repo_id = l.repo_id AND b.sha = l.sha AND b.branch = i.value
WHERE NOT EXISTS (SELECT 1 FROM verdict
                  WHERE repo_id = l.repo_id AND change_id = c.id AND branch = i.value AND state = 'done');
CREATE VIEW missing_backports AS -- What an active branch should have, and nothing carries
SELECT * FROM backports WHERE state = 'missing' AND active;
CREATE VIEW all_links AS -- Each change that carries another to a branch, or seemed to
SELECT r.name AS repo, s.pr AS source_pr, k.branch, b.pr AS backport_pr, k.backport_sha,
       k.evidence, k.partial, k.detail, k.status, s.sha AS source_sha, k.rule, k.fidelity
FROM link k
JOIN repo r ON r.id = k.repo_id
JOIN changes s ON s.id = k.source_id
JOIN change b ON b.id = k.backport_id;
CREATE VIEW links AS -- Each change that carries another to a branch, would, or did until reverted
SELECT * FROM all_links WHERE status IN ('landed', 'open', 'reverted');
CREATE VIEW commits AS -- What each release branch gained after its cut
SELECT r.name AS repo, b.branch, b.sha, h.pr, c.author,
       rtrim(substr(c.message, 1, instr(c.message || char(10), char(10)) - 1), char(13)) AS subject,
       c.message, strftime('%Y-%m-%dT%H:%M:%SZ', c.committed_at, 'unixepoch') AS committed_at
FROM branch_commit b
JOIN repo r ON r.id = b.repo_id
JOIN git_commit c ON c.repo_id = b.repo_id AND c.sha = b.sha
LEFT JOIN change h ON h.id = b.change_id
WHERE b.branch IS NOT r.default_branch;
CREATE VIEW unlinked_changes AS -- What landed on a release branch with no known source
SELECT h.repo, b.branch, h.pr, b.sha, h.title,
       strftime('%Y-%m-%dT%H:%M:%SZ', c.committed_at, 'unixepoch') AS committed_at
FROM branch_commit b
CROSS JOIN git_commit c ON c.repo_id = b.repo_id AND c.sha = b.sha
CROSS JOIN changes h ON h.id = b.change_id
WHERE b.unexplained;
CREATE VIEW pull_requests AS -- Each PR that was read
SELECT r.name AS repo, p.number, p.title, p.body, p.author, p.base, p.head, p.state, p.labels,
       p.milestone,
       strftime('%Y-%m-%dT%H:%M:%SZ', p.created_at, 'unixepoch') AS created_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', p.updated_at, 'unixepoch') AS updated_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', p.merged_at, 'unixepoch') AS merged_at,
       coalesce(p.merge_sha, l.sha) AS merge_sha, p.url, p.assignees, l.released_in
FROM pull p
JOIN repo r ON r.id = p.repo_id
JOIN change c ON c.repo_id = p.repo_id AND c.pr = p.number
LEFT JOIN landing l ON l.change_id = c.id;
CREATE VIEW cross_references AS -- Each PR, issue or commit that a text names
-- A commit's "(#1)" or "PR-URL:" is a claim only where it made a link.
SELECT r.name AS repo, f.from_pr, f.from_sha, coalesce(f.to_repo, r.name) AS to_repo,
       f.to_number, f.to_sha,
       CASE WHEN f.form IN ('suffix', 'landing') AND f.to_repo IS NULL AND EXISTS (
                SELECT 1 FROM branch_commit b
                JOIN change s ON s.repo_id = b.repo_id AND s.pr = f.to_number
                JOIN link k ON k.repo_id = b.repo_id AND k.source_id = s.id
                           AND k.branch = b.branch AND k.backport_id = b.change_id
                WHERE b.repo_id = f.repo_id AND b.sha = f.from_sha)
            THEN 'backport' ELSE f.kind END AS kind,
       f.found_in, f.excerpt
FROM reference f
JOIN repo r ON r.id = f.repo_id
-- The number that GitHub adds when it merges a PR refers to nothing else.
WHERE NOT EXISTS (SELECT 1 FROM pull p
                  WHERE p.repo_id = f.repo_id AND p.number = f.to_number AND f.to_repo IS NULL
                    AND p.merge_sha = f.from_sha);
CREATE VIEW alerts AS -- Each alert, open or resolved
SELECT a.id, r.name AS repo, a.kind, c.pr, a.branch, a.message,
       strftime('%Y-%m-%dT%H:%M:%SZ', a.opened_at, 'unixepoch') AS opened_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', a.resolved_at, 'unixepoch') AS resolved_at, a.resolution,
       (SELECT sha FROM changes WHERE id = a.change_id) AS sha
FROM alert a
JOIN repo r ON r.id = a.repo_id
LEFT JOIN change c ON c.id = a.change_id;
CREATE VIEW branches AS -- Each release branch, and the default branch once it is asked for something
SELECT r.name AS repo, b.name, b.status, b.cut_sha, b.head_sha, b.rule,
       strftime('%Y-%m-%dT%H:%M:%SZ', b.cut_at, 'unixepoch') AS cut_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', b.head_at, 'unixepoch') AS head_at, b.flows_into, b.is_default
FROM branch b
JOIN repo r ON r.id = b.repo_id
WHERE NOT b.is_default
   OR EXISTS (SELECT 1 FROM verdict WHERE repo_id = b.repo_id AND branch = b.name AND wanted);
CREATE VIEW releases AS -- Each tag of a tracked branch's own series
SELECT r.name AS repo, e.tag, e.branch, e.sha,
       strftime('%Y-%m-%dT%H:%M:%SZ', e.released_at, 'unixepoch') AS released_at, e.is_final
FROM release e
JOIN repo r ON r.id = e.repo_id;
CREATE VIEW advisories AS -- Each security advisory that the repository has published
SELECT r.name AS repo, a.ghsa_id, a.cve_id, a.summary, a.severity, a.url,
       strftime('%Y-%m-%dT%H:%M:%SZ', a.published_at, 'unixepoch') AS published_at, a.ranges
FROM advisory a
JOIN repo r ON r.id = a.repo_id;
CREATE VIEW advisory_fixes AS -- Each security fix on each branch, under each of its ids
SELECT c.repo, nullif(f.advisory, '') AS advisory, c.pr, c.sha, c.title, f.branch, f.status, f.fixed_in,
       f.affected
FROM fixed_version f
JOIN changes c ON c.id = f.change_id;
CREATE VIEW decision_history AS -- Each decision, in force or not
SELECT c.repo, c.pr, d.branch, d.kind, d.target, d.reason, d.decided_by,
       strftime('%Y-%m-%dT%H:%M:%SZ', d.decided_at, 'unixepoch') AS decided_at, c.sha, d.after_tag,
       d.comment_id, d.forgotten_by,
       strftime('%Y-%m-%dT%H:%M:%SZ', d.forgotten_at, 'unixepoch') AS forgotten_at, d.lapsed_with,
       strftime('%Y-%m-%dT%H:%M:%SZ', d.lapsed_at, 'unixepoch') AS lapsed_at
FROM decision d
JOIN changes c ON c.id = d.change_id;
CREATE VIEW decisions AS -- The decisions that are in force
SELECT repo, pr, branch, kind, target, reason, decided_by, decided_at, sha, after_tag, comment_id
FROM decision_history
WHERE forgotten_at IS NULL AND lapsed_at IS NULL;
CREATE VIEW state_history AS -- Each change of a row's state
SELECT c.repo, c.pr, s.branch, s.old_state, s.new_state,
       strftime('%Y-%m-%dT%H:%M:%SZ', s.changed_at, 'unixepoch') AS changed_at, c.sha
FROM state_change s
JOIN changes c ON c.id = s.change_id;
CREATE VIEW sync_status AS -- How fresh each repository's data is
SELECT r.name AS repo,
       strftime('%Y-%m-%dT%H:%M:%SZ', r.last_success_at, 'unixepoch') AS last_success_at,
       r.analysed_revision IS r.revision AS complete, r.last_error, r.tracked,
       strftime('%Y-%m-%dT%H:%M:%SZ', r.read_since, 'unixepoch') AS since, r.rate_remaining,
       m.size AS mirror_size, m.last_error AS mirror_error
FROM repo r
LEFT JOIN mirror m ON m.repo_id = r.id;
CREATE VIEW suggestions AS -- Each change that an active branch lacks, and nobody asked for or decided on
-- The subqueries on `changes` cost nothing in a query that does not ask for their columns.
SELECT r.name AS repo, b.name AS branch, c.pr,
       (SELECT sha FROM changes WHERE id = c.id) AS sha,
       (SELECT title FROM changes WHERE id = c.id) AS title,
       iif(s.lacking IS NOT NULL AND b.name IN (SELECT value FROM json_each(s.lacking)),
           s.lacking_score, s.score) AS score,
       ltrim(s.reasons
             || coalesce('; ' || iif(v.wanted_by = 'path' OR s.reasons LIKE 'security label%',
                                     NULL, v.wanted_because), '')
             || coalesce('; backported to ' || (
                    SELECT min(branch) FROM verdict
                    WHERE repo_id = r.id AND change_id = c.id AND state = 'done'
                      AND v.wanted_by IS NOT 'gap'), '')
             || iif(b.name IN (SELECT value FROM json_each(s.lacking)),
                    '; the branch lacks what it mends', ''), '; ') AS reasons,
       (SELECT author FROM changes WHERE id = c.id) AS author,
       (SELECT url FROM changes WHERE id = c.id) AS url,
       strftime('%Y-%m-%dT%H:%M:%SZ', l.merged_at, 'unixepoch') AS merged_at,
       v.state IS NOT NULL AS candidate, v.applies, c.id
FROM repo r
CROSS JOIN branch b ON b.repo_id = r.id AND b.status = 'active'
CROSS JOIN change c ON c.repo_id = r.id
CROSS JOIN score s ON s.change_id = c.id
CROSS JOIN landing l ON l.change_id = c.id AND l.role = 'own' AND NOT l.reverted
LEFT JOIN verdict v ON v.repo_id = r.id AND v.change_id = c.id AND v.branch = b.name
WHERE r.tracked AND l.branch <> b.name
  AND NOT EXISTS (SELECT 1 FROM json_each(l.inherited_by) WHERE value = b.name)
  AND (s.skipped IS NULL OR b.name NOT IN (SELECT value FROM json_each(s.skipped)))
  -- What has not reached the default branch is offered only as a candidate.
  AND (v.state = 'candidate' OR v.state IS NULL AND NOT b.only_security AND (
       l.branch = r.default_branch
       OR r.default_branch IN (SELECT value FROM json_each(l.inherited_by))));
COMMIT;
