package finding

// Key is the fixed form in which the facts of a violation enter its fingerprint.
//
// Users keep fingerprints, so never edit a key: reword the message where it is said.
// The keys below read as sentences because the first fingerprints were made from the
// messages. A new key needs only a name and the facts, as in "unknown-tag %s".
type Key string

// Files.
const (
	KeyFileUnread Key = "this is not read: %s"
	KeyConflict   Key = "merge-conflict"
)

// Markdown.
const (
	KeyInNoItem        Key = "this link to %s stands in no item, so it links nothing"
	KeyFrontMatterOpen Key = `it has no closing "---"`
	KeyFrontMatterKeys Key = `it does not hold "key: value" lines`
	KeyFrontMatter     Key = "the front matter is not read: %s"
	KeyFrontMatterLink Key = "the front matter links to %s, but does not say from which item"
	KeyOpenHTML        Key = "this HTML comment or element is not closed"
	KeyRunOnHTML       Key = "this HTML runs on to the next blank line"
	KeyIndented        Key = "this is indented so far that it is a block of code"
	KeyOpenFence       Key = "this code fence is not closed"
	KeyHides           Key = "%s, and hides %s on line %d"
	KeyMisnamed        Key = "this link to %s is not read, since the file is not named as Markdown is"
	KeyNearlyNeeds     Key = "%s has the field %q, which asks for no coverage"
	KeyRowLong         Key = "this row has %d cells but its table has %d columns, so the last are not read"
	KeyRowShort        Key = `a "|" is missing from this row or its table's head, so %s is not in the column of a link`
	KeyUnheaded        Key = "unheaded-column %s"
	KeyNotUTF8         Key = "this line is not valid UTF-8, so its text cannot be trusted"
)

// Markers.
const (
	KeyNoID          Key = "%q names no ID"
	KeyNoSpelling    Key = "%q is given %s, but is not the spelling of a link"
	KeyNoPattern     Key = "%q is cited, but fits no ID pattern of the configuration"
	KeyNoLink        Key = "%q is not a link, so %s is not linked"
	KeyNoColon       Key = "this line reads like a link to %s, but lacks the colon"
	KeyUnclearTarget Key = "cannot tell whether %s is a target of %q or only mentioned"
	KeyTagForwards   Key = `the coverage that this tag asks for after ">>" is not checked`
	KeyInSentence    Key = "in-sentence %s"
	KeyRelation      Key = "relation-unread"
	KeyTagUnread     Key = "this tag for %s cannot be read"
)

// Code.
const (
	KeyCommentedOut  Key = "stands above a test that is commented out"
	KeyInVariable    Key = "is a mark that is kept in a variable, which is not followed"
	KeyInOtherTest   Key = "is indented into another test"
	KeyLinkRefused   Key = "this link to %s %s"
	KeyOnNoTest      Key = "is on %s, which no runner takes for a test"
	KeyStrayTag      Key = "stray-tag"
	KeyOtherBranch   Key = "other-branch %d"
	KeyAfterTests    Key = "stands after the last test, and is on none"
	KeyNoRunner      Key = "no runner takes it for a test"
	KeyTestOutside   Key = "is outside code.tests (%s)"
	KeyNamedAfter    Key = "%s is named after an item, but %s"
	KeyCodeOutside   Key = "this file links to %s, but is outside code.%s (%s)"
	KeyTestReplaced  Key = "this test replaces the linked test of the same name on line %d, which never runs"
	KeyOpenString    Key = "a string or a comment, here or above, is not closed, and may hide markers or tests"
	KeyOpenComment   Key = "this comment is not closed, and may hide markers or tests"
	KeyNoComment     Key = "this link to %s does not stand in a comment"
	KeySyntaxHides   Key = "a syntax error in this file hides whether this line links to %s"
	KeyOnlyComments  Key = "this line would link to %s, but only comments are read in a file of this kind"
	KeyNotReadAsTest Key = "is not read as a test"
	KeyNoLanguage    Key = "this file holds markers and tests, but its extension is of no language, so its tests are not read"
	KeyCutOff        Key = "%s is cut off from the list above it"
)

// Declarations and links.
const (
	KeyDuplicate       Key = "%s is also declared at %s"
	KeyOnlyListed      Key = "%s is listed here, but declared nowhere"
	KeyDeclaredOutside Key = "%s is declared outside the files of its type (%s), so it is not read"
	KeyNoSuchLink      Key = "%s cites %s, but no link goes from %s to %s"
	KeyWrongEnds       Key = "%s goes from %s to %s, but here from %s (%s) to %s (%s)"
	KeyFutureRevision  Key = "%s is cited, but the latest revision is %s"
	KeyRangeStart      Key = "the range %s starts at an ID that is not declared"
	KeyRangeEnd        Key = "the range %s ends at an ID that is not declared"
	KeyRangeOrder      Key = "%s does not run upward through one series of IDs"
	KeyRangesTooLong   Key = "the ranges of this file stand for more than %d items, so the rest of them are not read"
	KeyUndeclared      Key = "%s cites %s, which is declared nowhere"
	KeyNotInFolder     Key = "%s cites %s, which is not declared in the folder that it refers to"
	KeyCitesOutside    Key = "%s cites %s, which is declared outside the files of its type"
	KeyUnreadForm      Key = "%s stands here as if declared, but not in a form that is read, and is declared nowhere else"
	KeyNearlyID        Key = "%q looks like the ID of a %s, but does not fit %s, so it declares nothing"
)

// Siblings.
const (
	KeyNotInSibling Key = "%s is cited, but %s does not declare it"
	KeyOutdated     Key = "%s is cited, but is now %s"
)

// Rules.
const (
	KeyRuleField    Key = "rule %s goes by the field %q, which no %s has; %s has %q"
	KeyRuleValue    Key = "rule %s goes by %s %q, which no %s has; %s has %q"
	KeyNearlyValue  Key = "%s has %s %q, but rule %s goes by %q"
	KeyCycle        Key = "these links make a cycle: %s"
	KeyFieldMissing Key = "%s has no %s, which every %s needs"
	KeyNearlyField  Key = "%s has the field %q, but not %q"
	KeyValueRefused Key = "%s has %s %q, which is not allowed"
)

// Change control.
const (
	KeyFrozenGone         Key = "%s is frozen by %s, and is gone"
	KeyChanged            Key = "%s has changed since %s"
	KeyAdded              Key = "%s is new since %s"
	KeyNoRequest          Key = "%s, and cites no change request"
	KeyReused             Key = "%s, and cites only %s, as it did then"
	KeyRequestAbsent      Key = "%s under %s, which is not in %s"
	KeyRequestState       Key = "%s under %s, which is %s"
	KeyRequestOmits       Key = "%s under %s, which does not list it"
	KeyRequestTwin        Key = "%s is also the ID of %s"
	KeyRequestUnread      Key = "%s cannot be read: %v"
	KeyRequestFrontMatter Key = "%s has front matter that is not read: %s"
	KeyRequestHeading     Key = "%s is headed %s"
	KeyImpactsProse       Key = "%s has %s in prose in its Impacts"
	KeyNoState            Key = "%s has no State"
	KeyTwoStates          Key = "%s has more than one State"
	KeyNoImpacts          Key = "%s has no Impacts"
	KeyImpactsEmpty       Key = "%s is accepted, but its Impacts lists nothing"
	KeyRequestLacks       Key = "%s is %s, but has no %s"
	KeyReviewsUnread      Key = "it cannot be read: %v"
	KeyNoReviewCounts     Key = "%s, so no review counts"
	KeyReviewsConflict    Key = "a merge conflict is left here"
	KeyReviewsNewer       Key = "its format, %s, is newer than this tracemark reads"
	KeyReviewPartial      Key = "this line is not a whole review"
	KeyReviewsUnnamed     Key = "it does not name its format"
	KeyWeakened           Key = "%s; the configuration under %s still holds"
	KeyBaselineGone       Key = "baselines.%s is gone"
	KeyTagsNarrowed       Key = "baselines.%s.tags no longer matches %s"
	KeyNotRequired        Key = "baselines.%s is no longer required"
	KeyCoversLess         Key = "baselines.%s no longer covers %s"
	KeyReadsLess          Key = "types or exclude no longer take in %s"
	KeyHoldsMore          Key = "%s now also holds %s"
	KeyHoldsLess          Key = "%s no longer holds %s"
	KeySettingGone        Key = "%s is gone"
	KeyRuleAsksLess       Key = "rule-asks-less %s %s"
	KeySinceMoved         Key = "since-moved %s %s"
	KeyRootMoved          Key = "root-moved %s"
	KeyRemoved            Key = "removed %s %s"
	KeyNotListed          Key = "not-listed %s"
	KeyRequestVoid        Key = "void %s %s %s"
	KeyRequestSpent       Key = "spent %s %s"
	KeyRequestDeleted     Key = "deleted %s %s"
)

// Test results.
const (
	KeySkipped    Key = "%s was skipped, so it verifies nothing"
	KeyCaseFailed Key = "the case %s failed, and matches %s"
)
