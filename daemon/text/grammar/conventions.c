#include "text/grammar/conventions.h"

#include "text/grammar/phrases.h"

// clang-format off
#define ROW(meaning, traits, example, wording) {MEANS_##meaning, traits, example, {wording, NULL}}

/* The first row that matches decides, so the particular stands above the general. */
static Convention conventions[] = {
    /* Of a quoted title, only the last number counts. */
    ROW(REVERTS, IN_QUOTES | NEGATABLE, "revert \"cap (%)\"",
        "^[^\"]*?\\K\\b" REVERT "(?: of)?:? \".*\\(%\\)\"[^\"]*$"),
    ROW(CARRIES_IMPLIED, IN_QUOTES | NEGATABLE, "backport \"cap (%)\"",
        "^[^\"]*?\\K\\b(?:" CARRY "|^port(?:ing)?)(?: of)?:? \"[^\"]*\\(%\\)\"[^\"#]*$"),

    ROW(CARRIES_GUESSED, IN_QUOTES | IN_TITLE, "reland \"cap (%)\"",
        "^(?:\\[[^\\]]*+\\] ?)*+" RELAND ":? \"[^\"]*\\(%\\)\"[^\"#]*$"),

    /* How a commit names the PR that landed it. */
    ROW(SUFFIX, IN_COMMIT | IN_TITLE, "cap (%)",
        "\\(%\\)" TAGS "\\.?$"),
    ROW(LANDING, IN_COMMIT | IN_TITLE, "merge pull request % from dev1/cap", /* GitHub, bors */
        "^(?:merge(?: pull request| pr)?|(?:auto|rollup) merge of) %"),
    ROW(LANDING, IN_COMMIT, "pr-url: %", /* Node.js, PyTorch */
        "^(?:(?:backport-)?pr-url|pull[- ]request(?: resolved)?|pr-link|merges|reviewed-on): %"),
    ROW(LANDING, IN_COMMIT, "closes % from dev1/cap.", /* Spark, Angular, Copybara */
        "^closes % from \\S+$|^pr close %$|^copybara_integrate_review=%"),
    ROW(LANDING, IN_COMMIT, "(merged from %)", /* OpenSSL */
        "^\\(merged from %\\)$"),
    ROW(CARRIES_IMPLIED, IN_BODY, "pr-url: %",
        "^(?:pr-url|pull request resolved): %"),
    ROW(ASIDE, 0, "backport-pr-url: %",
        "^backport-pr-url: %"),

    /* Tools whose words the rows for people would not read, or not as firmly. */
    ROW(STEP, 0, "cap (backport ~) (backport %)", /* Mergify */
        "\\((backport|bp) ~\\) \\(\\1 %\\)"),
    ROW(CARRIES, 0, "cap (copy %)", /* Mergify, Google's cherry-pick bot */
        "\\((?:backport|bp|copy|cherry-pick) %\\)"),
    ROW(CARRIES, 0, "(cherry picked from commit %)", /* git */
        "\\((?:(?:cherry[- ]picked|adapted) from (?:commit )?|"
        "(?:based on|from " MAIN ") commit )%"),
    ROW(CARRIES, 0, "[ upstream commit % ]", /* Linux, Cilium */
        "^\\[ ?upstream commit %|^commit % upstream"),
    ROW(CARRIES, 0, "github-pull: %", /* Bitcoin Core, Cilium, Odoo */
        "^(?:github-pull|rebased-from|upstream-prs|x-original-commit): %"),
    ROW(CARRIES, CLOSES, "a backport of pr % as merged into main", /* Patchback */
        "backport of pr % as merged into"),
    ROW(CARRIES, 0, "[pr %/0a1b2c3d backport]", /* Patchback */
        "\\bpr %/\\w+ backport\\]"),
    ROW(CARRIES, 0, "auto-generated from % to be assessed for backporting", /* HashiCorp */
        "auto-generated from % to be assessed for backporting"),
    ROW(CARRIES, 0, "backport to 2.7, triggered by a label in %", /* nixpkgs, TypeScript */
        "\\b" CARRY "\\b.*triggered by (?:an? \\w+|@\\S+) (?:in|on) %"),
    ROW(CARRIES, 0, "1/2 commits from \"cap\" (%)", /* CockroachDB */
        "^(?:backport )?\\d+/\\d+ commits from (?:\".*\" \\()?%"),
    ROW(CARRIES, IN_TITLE, "cherry pick of ~: cap %: log", /* Kubernetes */
        "cherry pick of ~: .*(?<!revert) %: "),
    ROW(ASIDE, IN_BODY, "cherry-pick pull-request %", /* ClickHouse's first stage */
        "^cherry-pick pull-request:? %$"),
    ROW(CARRIES, 0, "🍒 %", /* Swift, FreeBSD */
        "^(?:🍒|:cherries:|mf[ch]\\b)(?: ?-?pick)?" FILLER "%"),
    ROW(REVERTS, 0, "reverted % on behalf of dev1", /* PyTorch */
        "^reverted % on behalf of"),
    ROW(ASIDE, 0, "/cherry-pick %", /* a command to a bot */
        "^(?:/|@\\S+ )" CARRY "\\b.*%"),

    /* Why this change was opened. */
    ROW(CARRIES_IMPLIED, 0, "the bot could not backport %",
        "\\b(?:\\w*bot|mergify|automation|action|workflow) "
        "(?:could ?n[o']t|did ?n[o']t|(?:failed|was unable) to) (?:\\w+ly )?" CARRY OBJECT),
    ROW(CARRIES_GUESSED, IN_BODY, "% was labelled for backport",
        "% " BE " (?:labell?ed|marked|tagged) (?:with |for |as )?" CARRY),

    /* Claims that look like denials. */
    ROW(CARRIES, 0, "not a clean backport of %",
        "(?:not|n't) (?:quite )?an? "
        "(?:clean|straight\\w*|direct|exact|pure|plain|full|simple|literal|1:1) " CARRY OBJECT),
    ROW(CARRIES_GUESSED, NEGATABLE, "re-lands %, which was reverted",
        "\\b(?:" RELAND "(?: of)?|(?:second|2nd|another|new) (?:attempt|try) (?:at|of|for))" OBJECT
        "|" WE "\\K" RELAND " " WORDS(6) "\\(%\\)"),

    /* Said not to be here. */
    ROW(LEFT_OUT, 0, "without %",
        "\\b(?:neither|nor|nothing|none|without|w/o|except(?: for)?|"
        "exclud\\w+|omit\\w*|skip\\w*|minus|drop(?:s|ped|ping)?|(?:leav\\w+|left) out|"
        "lacks?|lacking|instead of|rather than|unlike|absence of|predates?)" OBJECT),
    ROW(LEFT_OUT, 0, "it doesn't include %",
        "(?:\\bnot|(?:\\bnot|n't|\\bnever) (?!merge ?[-:\\])])"
        "(?:yet )?(?:have|has|need|get|" MOVE "))" OBJECT),
    ROW(LEFT_OUT, 0, "% (dropped for now)",
        IT_IS "(?:left (?:out|for)|held back|" MAIN "[- ]only|"
        "(?:skipped|dropped|removed|omitted|excluded|deferred|postponed|absent|reverted)"
        "(?! (?!(?:again|as|because|due|for|from|here|in|on|since|to|until|\\w+ly)\\b)\\w))\\b"),
    ROW(LEFT_OUT, 0, "% is not needed",
        IT_IS "(?:is|are|was|were|has|have|wo|will|does|do)? ?(?:not|n't|never) "
        "(?:yet |be |been |being )*(?:" CARRY "|included|needed|part|ported|picked|here|"
        "applicable|relevant|required|(?:in|on) this)\\b"),
    ROW(LEFT_OUT, 0, "❌ %",
        "^" CROSS " ?%|%[ |]{0,3}" CROSS),

    /* Other relations between two changes. */
    ROW(FORWARD_PORT, NEGATABLE, "forward port of %",
        "\\b(?:forward|fwd|front)[- ]?port(?:s|ed|ing)?" OBJECT),
    ROW(REVERTS, NEGATABLE, "this reverts commit %",
        "\\b(?<!the )" REVERT "(?! in\\b| \".*\\(#\\)\" \\(%\\))" OBJECT),
    ROW(REVERTS, NEGATABLE, "backport the revert of %",
        "\\b(?:" CARRY "(?: of)? (?:the |a )?)?revert of" OBJECT),
    ROW(REVERTS, NEGATABLE | IN_PART, "revert the new limit from %",
        WE "\\K" REVERT "(?! to )" SOME_OF_OBJECT),
    ROW(CARRIES_IMPLIED, NEGATABLE, "backport the changes introduced in %",
        "\\b" CARRY FILLER "(?:\\w+ )?(?:(?<=fix |fixes |change |changes )|feature )"
        "(?:introduced|made|added|implemented|done)(?: by @\\S+)? (?:in|by|with) " IT),
    ROW(FIXES, 0, "the build was broken by %",
        "\\b(?:caused|broken?|regressed|missed|overlooked|forgot(?:ten)?) (?:this |it |\\w+ly )?"
        "(?:in|by|with|since|after)" OBJECT),
    /* Features are introduced too, so the sentence must speak of a fault. */
    ROW(FIXES, 0, "a hang introduced in %",
        "(?:\\b(?:" FAULT "|" BY_MISTAKE ")\\b.*|^\\W*(?:" FIX "\\b.*)?|"
        "\\b(?:this|it) (?:is|was) )"
        "\\b(?:introduced|exposed) (?:\\w+ly )?(?:in|by|with)" OBJECT),
    ROW(FIXES, 0, "a regression from %",
        "^" CARRY " the (?:(?!fix)" WORD " ){0,3}" BUG " from(*COMMIT)(*F)|"
        "\\b(?:" BUG "|" FIX " (?:an?|the) (?:issue|problem)) (?:from|of|in|since|after|due to)"
        OBJECT),
    ROW(FIXES, 0, "regressed-by: %",
        "^(?:regression|regressed-by|introduced-(?:by|in)|caused-by): %"),
    ROW(FIXES, 0, "% broke the build",
        "% (?:\\w+ly )?(?:caused|broke|regressed|introduced\\b.*\\b" FAULT ")\\b"),
    ROW(CARRIES_IMPLIED, 0, "~ and its follow-up %",
        "~.*\\b(?:and|plus|with) (?:(?:its|their|the|a) |(?=" FOLLOW_UP "))(?:\\w+ ){0,2}(?:"
        FOLLOW_UP "|fix(?:es)?)"
        "(?: " CHANGE ")?(?: in| from)?" MARKS "%"),
    ROW(ASIDE, 0, "a docs follow-up to %",
        "\\b(?:(?:in a|docs?|documentation|clean-?up|cosmetic) " FOLLOW_UP "|follow[- ]?on|"
        "continuation) (?:to|of|for|from)" OBJECT),
    ROW(FOLLOWS, 0, "a follow-up to %",
        "\\b(?:" FOLLOW_UP "(?: " CHANGE ")? (?:to|of|on|for|from|after)|addendum to|amends)" OBJECT
        "|" START FOLLOW_UP MARKS "%"),
    ROW(CARRIES, NEGATABLE, "backport the fix %",
        "\\b" CARRY "(?: of)? (?:the )?(?:bug ?|hot ?)?fix(?:es)?:? " IT),
    ROW(CARRIES_IMPLIED, NEGATABLE, "backport the slow start fix %",
        "\\b" CARRY " (?:(?!(?:to|and|which|that|will)\\b)[a-z][\\w-]*+ ){1,6}fix %"),
    /* As a noun, "fix" only names a change. */
    ROW(ASIDE, 0, "the fix for % added a flag",
        "(?<!is )\\b(?:the|that) (?:\\w+ )?fix(?:es)? (?:for|to) (?:the )?(?:issues? |bug )?%"),
    ROW(FIXES, 0, "fixes %",
        "\\b(?:(?:the|an?|my|our)(?: \\w+)?|that|with|original|" MAIN "|" EARLIER ") "
        "fix\\b(?! for| to)(*SKIP)(*F)|"
        "\\b(?<!not |n't |# (?=fixed))" FIX "(?: for| to)?[ :]{0,2}(?:the )?(?:issues? |bug |"
        "commit |pr )?%"
        "(?! review|'s)"),

    /* A neighbour that came along. */
    ROW(CARRIES_IMPLIED, IN_BODY, "it needs %, so i took that too",
        "%,? (?:so|which) (?:(?:i|we)(?:'ve| have)? (?:also )?(?:" CARRY "|" MOVE ")"
        "(?: it| that| them)?(?: in)?|(?:it |that )?" BE " (?:also )?(?:included|" CARRY "))"
        " (?:too|here|as well)\\b"),

    /* Named as a neighbour, a reason, a place of discussion or another backport. */
    ROW(ASIDE, 0, "a prior fix (%) was not enough",
        "\\b(?:" CARRY "|" MOVE ")(?: of)? (?:\\w+ )?" EARLIER "(*SKIP)(*F)|"
        "\\b" EARLIER " (?:\\w+ )?(?:" CHANGE "|attempts?|try|work|rounds?)(?: was| is| in| from)*"
        MARKS IT),
    ROW(ASIDE, 0, "the rest of the stack: %",
        "\\b(?:rest|part|others?|prs|earlier \\w+) (?:of|in) (?:the|this|a) (?:stack|series|chain)"
        "(?: is| are| with)?" MARKS "%"),
    ROW(STEP, 0, "backport of %, itself a backport of #",
        "%,? \\(?(?:itself|which(?: itself)? " BE "(?: itself)?) (?:an?|the) (?:" WORD " )?" CARRY
        " of (?:pr )?#"),
    ROW(ASIDE, 0, "depends on %",
        "\\b(?:(?:depend\\w*|builds?|built|stacked|waiting|blocked|relies) (?:up)?on|on top of|"
        "blocked by|blocks|unblocks?|requires|needs|prerequisite (?:for|of|to)|"
        "(?:needed|required) (?:by|for)|after|before|since|until|once)" NEIGHBOUR),
    ROW(ASIDE, 0, "supersedes %",
        "\\b(?:see also|conflicts? with|because(?: of)?|due to|alternative to|"
        "(?:superse?[cd]e|replace)[sd]?(?: by)?|works? around|tested (?:together )?with|"
        "(?:workaround|tests?|notes?|entry) for)" NEIGHBOUR),
    ROW(ASIDE, 0, "as discussed in %",
        "\\b(?:(?:discussed|reported|described|suggested|mentioned|noted|tracked|found|seen|"
        "explained|noticed|removed|renamed|began|started|introduced) (?:in|by|on|at)|"
        "discussion(?: in)?)" NEIGHBOUR),
    ROW(ASIDE, 0, "backported to 2.6 in %",
        "\\b(?:" CARRY "|" REVERT ")(?<=ed)(?: " TO_BRANCH ")?(?: \\w+ly| already)? "
        "(?:in|by|via|as|with) " IT "|\\d " CARRY " in " IT),
    ROW(ASIDE, 0, "the backports were made in %",
        "\\b" CARRY " " BE " (?:\\w+ ){0,2}(?:in|by|via) " IT),
    ROW(ASIDE, 0, "we backported % in #",
        "\\b(?:we|i|were|was) " CARRY "(?<=ed) (?=.*%)[%#](?: " TO_BRANCH ")? (?:in|via) [%#]"),
    ROW(ASIDE, 0, "% is the backport",
        "%\\)?(?:, which)? (?:is|was) (?:the|an?) (?:" WORD " )?" CARRY),
    ROW(ASIDE, IN_BODY, "2.6: %",
        "^v?\\d++\\.[\\dx.]++: %" END "|~ \\(% (?:on|for|in) " BRANCH "\\)|"
        "~.*(?:% \\((?:on |for )?v?\\d++\\.[\\dx.]++\\)|\\b" BRANCH " " CARRY ":? %)"),
    ROW(ASIDE, 0, "% (already on this branch)",
        IT_IS "already (?:" CARRY "|(?:in|on) (?:this|(?:the )?(?:branch|" BRANCH ")))\\b"),
    ROW(ASIDE, 0, "other backports: %",
        "\\b(?:other|sibling|related|previous|earlier|failed) " WORDS(1) CARRY "(?: prs?)?" MARKS
        "%"),
    ROW(NOTHING, 0, "backport request: %",
        "\\b" CARRY " (?:request|tracker|tracking|policy|status|discussion|ticket)\\w*" MARKS "%"),

    /* Claims that a negation, or the plain row below, would get wrong. */
    /* Its patch may differ wholly, so it must be firm; "the ipv6 counterpart" is no line's. */
    ROW(CARRIES, IN_BODY, "this is the 2.7.x counterpart of %",
        "^(?:" THIS " is )?(?:the |an? |our )?(?:" RELEASE_LINE " counterpart (?:of|to) " IT
        NO_VERB "|"
        "counterpart (?:of|to) " IT " (?:for|on) (?:the )?" RELEASE_LINE ")"),
    ROW(CARRIES_IMPLIED, 0, "the 2.7 version of %.",
        "^the (?:" BRANCH " )?(?:" CARRY "|version|port|counterpart|equivalent) of " IT
        "(?: " TO_BRANCH ")?" END "|"
        "^(?:the|our) (?:" WORD " ){0,2}counterpart (?:of|to) " IT NO_VERB),
    ROW(CARRIES_IMPLIED, 0, "the automatic backport of % failed",
        "\\b(?:auto\\w*|bot(?:'s)?)[ -]" CARRY " (?:of|for) " IT "(?: " TO_BRANCH ")?,? "
        "(?:which )?(?:has )?(?:failed|had conflicts|did ?n[o']t)"),
    ROW(CARRIES_GUESSED, IN_BODY, "we forgot to backport %",
        "\\b(?:we|i) (?:forgot|need) to " CARRY OBJECT "(?!.*\\b(?:before|first|later|next)\\b)"),
    ROW(CARRIES_GUESSED, IN_BODY, "backport to 2.6: %", /* the source, or a sibling */
        "^(?:" CARRY "(?: pr)? " TO_BRANCH "|" BRANCH " " CARRY "(?: pr)?): %" END),

    /* Claims with a word for backporting. */
    ROW(CARRIES, NEGATABLE, "backport of %",
        "\\b" CARRY OBJECT),
    ROW(CARRIES, NEGATABLE, "%, backported",
        "%\\)?(?:'s)?[ ,:(\\[-]{1,3}(?:(?:is|are|here|now|also|being|but|" BRANCH "|"
        "(?:manual|partial|clean)(?:ly)?) ){0,3}" CARRY "\\b"
        "(?! (?:of |from )?(?:pr )?#| (?:in \\d|last|earlier|previously))"),
    ROW(CARRIES_IMPLIED, NEGATABLE, "backport for %",
        "\\b" CARRY "(?: pr)?(?: " TO_BRANCH ")? for " IT),

    /* Claims that name the original. */
    ROW(CARRIES, 0, "original pr: %",
        START "(?:the )?(?:orig(?:i?nal(?:ly)?|in|\\.)?|source|parent|corresponding|(?:for )?"
        MAIN ")"
        "(?:[- ](?:" CHANGE "|(?:on |in |to |for |against )?" MAIN "|\\(" MAIN "\\)|"
        "url|link|version|branch|is|was|at|here))*+[ :|=>(\"-]{1,4}" IT NO_REPORT),
    ROW(CARRIES_IMPLIED, 0, "see the pr for main: %",
        "\\b(?:" CHANGE " (?:to|on|for|in|against|into) " MAIN "(?: branch)?|"
        "(?:" MAIN "(?: branch)?|original|source) " CHANGE ")(?: is| was| here)*[ :(]{1,3}%"
        NO_REPORT),
    ROW(CARRIES_IMPLIED, 0, "the counterpart on main is %",
        "\\b(?:" MAIN "(?:[- ]branch)? " COUNTERPART "|" COUNTERPART " (?:on|in|for) " MAIN ")"
        "(?: is| was)?[ :(]{1,3}" IT "|^counterpart(?: pr)?(?: \\(" MAIN "\\))?: " IT "|"
        "% for the " COUNTERPART " (?:on|in) " MAIN),
    ROW(CARRIES_IMPLIED, 0, "% is the main version",
        "% (?:(?:is|was) the (?:" MAIN "(?:[- ]branch)?|original) (?:version|" CHANGE "|"
        COUNTERPART ")|d(?:id|oes) (?:the same )?(?:on|for|in) " MAIN ")\\b"),
    ROW(CARRIES_GUESSED, IN_BODY, "the original pr that we merged: %",
        "\\b(?:original|source) " CHANGE " " WORDS(3) "(?:merged|landed|" CARRY "): %"),

    /* Claims in everyday words, unless the sentence goes on to say why it stayed behind. */
    ROW(ASIDE, 0, "main has %, but that is too large",
        "%\\)?,? (?:but|which) (?:that |it )?(?:" BE " (?:\\w+ )?too|can ?n?[o']t be)\\b"),
    ROW(CARRIES_IMPLIED, NEGATABLE, "a reduced version of %",
        "(?:\\b(?:" BRANCH "|branch|" CARRY "|\\w+ed|minimal|small\\w*|safer?)[- ]|"
        WE "(?:\\w+ )?)(?:version|edition|variant|flavou?r|port|copy|twin|rollup) (?:of|for)"
        OBJECT),
    ROW(CARRIES_IMPLIED, NEGATABLE, "counterpart of %",
        "\\b(?:(?:counterpart|equivalent|analog(?:ue)?|adaptation|re-?implementation|"
        "subset)(?: pr)?|" BRANCH " pr) (?:of|to|for)" OBJECT),
    ROW(CARRIES_IMPLIED, IN_BODY, "% is included too",
        "% (?:is|are) (?:also |now )?(?:included|picked|part of this|squashed in)\\b"
        "(?! (?:in|on) (?!this|here))"),
    ROW(CARRIES_GUESSED, NEGATABLE, "same as %",
        "\\b(?:(?:the )?same (?:" CHANGE " |thing |code )?(?:as|from)|(?:identical|"
        "correspond\\w+) to|"
        "(?:taken|adapted|copied|ported|picked|lifted|extracted|pulled|forked|created|generated) "
        "(?:\\w+ )?from)" OBJECT "(?! did| does|,? but for (?!this|(?:the )?" BRANCH "))"),
    ROW(CARRIES_GUESSED, IN_BODY | NEGATABLE, "applies % to the reader", /* as a source may say */
        WE "\\K(?=port|appl|adapt|mirror|re-?implement|repeat)" MOVE OBJECT
        "(?! " TO_BRANCH ")"),
    ROW(CARRIES_IMPLIED, NEGATABLE, "this brings % to 2.7",
        WE "\\K" MOVE OBJECT),
    ROW(CARRIES_IMPLIED, NEGATABLE, "backport the new limit from %",
        "\\b" CARRY LOOSE_OBJECT),
    ROW(CARRIES_GUESSED, IN_BODY | NEGATABLE, "takes the new limit from %",
        WE "\\K" MOVE SOME_OF_OBJECT),

    /* A claim goes on. */
    ROW(CARRIES_IMPLIED, 0, "~ (cap) and the small %",
        CLAIMED "[, (]{1,3}(?:and|plus|&|\\+|(?:along|together) with|as well as|including|"
        "(?:squashed|combined) with|then),? (?:" BRACKETED " )?"
        "(?:(?:the|an?|its|their|one|two|three|some|also|of|as a \\w+,|\\w+ed|" CHANGE "|"
        FOLLOW_UP "|" PORTION "|prerequisites?|dependency),? " WORDS(6) ")?"
        "(?<! for | to | by | see )\\(?%" NO_VERB),
    ROW(CARRIES_IMPLIED, 0, "~ from %",
        CLAIMED "(?:,? \\(?with" FILLER "|, |,? (?:from|in|of) (?:pr )?| \\((?:" CHANGE " )?)%"
        NO_VERB),
    ROW(CARRIES_IMPLIED, 0, "backport caps (~) and logs (%)",
        "\\(~\\),? (?:and )?" WORDS(4) "\\(%\\)"),
    ROW(CARRIES_IMPLIED, 0, "~ for the hang and % for the leak",
        "~ (for|to) [^#~%]{1,60} and " IT " \\1 "),
    ROW(CARRIES_IMPLIED, 0, "backports: ~ cap, % log",
        ": (?:~[^,;~#%]{1,60}+, )++(?:and )?%"),

    /* Claims by little more than position. */
    ROW(CARRIES_GUESSED, 0, "this is % with one conflict",
        "^(?:this is|it's|it is) (?:just |basically |essentially )?" IT "(?!'s)|"
        "^(?:just|only) the " WORDS(4) PORTION " of " IT "|"
        "^" PORTION " of the " CHANGE " (?:in|from) " IT),
    ROW(CARRIES_GUESSED, IN_BODY | NEGATABLE, "adds % from main",
        "(?:" WE "\\K(?:add|mov)(?:e?s|ed|ing)?|\\b(?:port|pick))" OBJECT
        " (?:from (?:the )?" MAIN "|(?:over )?" TO_BRANCH ")"),
    ROW(CARRIES_GUESSED, NEGATABLE, "backport cap the retries % to 2.7",
        "^" CARRY "(?: [^#~]*%\\)? " TO_BRANCH "| from " MAIN ": [^#~]*" UNGOVERNED ")" END),
    ROW(CARRIES_GUESSED, 0, "see % for the main version",
        "% \\((?:original|(?:(?:for|on) (?:the )?)?" MAIN "(?: branch)?)\\)|"
        "similar (?:to|as) " IT ",? which " BE " merged (?:on|in|to|into) " MAIN "|"
        "% for the (?:" MAIN "|original) (?:branch )?(?:version|" CHANGE ")"),
    ROW(CARRIES_GUESSED, 0, "users need % in 2.7",
        "(?<!already )\\b(?:gets?|have|need|want|land|include)(?:ting|ing)? "
        "(?:the " CHANGE " (?:from|in) )?" IT
        " (?:in|into|on|onto|for) (?:the next|this branch|(?:the )?" BRANCH ")"),
    ROW(CARRIES_GUESSED, 0, "%, but for 2.7",
        "^(?:like |similar to )?" IT ",? (?:(?:but|again|redone|\\w+ed),? )*+"
        "(?:for|to|on|onto|against|targeting|-+>|=>|→) (?:the )?" BRANCH NO_VERB),
    ROW(CARRIES_GUESSED, 0, "companion to % for 2.7",
        "\\b" COUNTERPART "(?: pr)? (?:of|to) " IT "(?:,? " TO_BRANCH "|.{1,20}\\b" MAIN "\\b)|"
        "\\b" BRANCH " " COUNTERPART "(?: pr)? (?:of|to) " IT),
    ROW(CARRIES_GUESSED, 0, "merged to main in %",
        "\\b(?:(?:merged|landed|fixed|done|made|reviewed|went|exists) (?:in|on|to|into) " MAIN
        "(?: branch)?(?: (?:in|as|by|via|with|through)|(?= \\())|"
        MAIN " (?:got|has) (?:this|it) (?:in|via)|"
        "originally (?:\\S+ ){0,8}?(?:in|as)|from " MAIN ")" OBJECT),
    ROW(CARRIES_GUESSED, IN_BODY, "from %.",
        "(?:^(?:from|commit|pr)|(?:^|\\b" BRANCH " )based on)" OBJECT END),
    ROW(CARRIES_GUESSED, IN_TITLE, "hotfix 2.7: %",
        "^[^ ]*(?: for)? ?" BRANCH "[\\]): <-]{1,4}" IT "(?:\\]|$)"),
    ROW(CARRIES_GUESSED, IN_TITLE, "2.7: cap the retries %",
        "^\\[?" BRANCH "[\\]:][^#~]*" UNGOVERNED "$"),
    ROW(CARRIES_GUESSED, IN_TITLE, "cap (%)",
        "[(\\[](?:pr |from )?%[)\\]]" TAGS "(?:\\.?$|[,;] | (?:[|&+]|and) )"),

    /* Said to be at fault, where nothing says that it is carried. */
    ROW(FIXES, 0, "% missed one caller",
        "%\\)?(?:,? which|, but it)? (?:" BY_MISTAKE "|forgot|overlooked|"
        "missed(?! (?:the )?(?:cut|" BRANCH "))|(?:is|was) (?:incomplete|insufficient|wrong)|"
        "was ?n[o']t enough|introduced\\b.*\\b(?:but|however))\\b"),
};
// clang-format on

static bool holds_at(const Convention *row, unsigned places)
{
    return (row->traits & PLACES & ~places) == 0 &&
           (row->traits & IN_QUOTES) == (places & IN_QUOTES);
}

const Convention *convention_find(Span shape, unsigned places, bool may_claim, PatternMatch *match)
{
    for (Convention *row = conventions; row < conventions + G_N_ELEMENTS(conventions); row++)
        if (holds_at(row, places) && (may_claim || !meaning_is_claim(row->meaning)) &&
            pattern_in(&row->wording, shape, match))
            return row;
    return NULL;
}

const Convention *convention_at(size_t index)
{
    return index < G_N_ELEMENTS(conventions) ? &conventions[index] : NULL;
}
