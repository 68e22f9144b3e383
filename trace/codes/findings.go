package codes

// The codes of findings. Each has a row below.
const (
	UnknownID          Code = "unknown-id"
	DuplicateID        Code = "duplicate-id"
	MalformedID        Code = "malformed-id"
	AmbiguousID        Code = "ambiguous-id"
	BadRange           Code = "bad-range"
	OutdatedLink       Code = "outdated-link"
	WrongTypes         Code = "wrong-types"
	Cycle              Code = "cycle"
	OutsideFiles       Code = "outside-files"
	UnreadDeclaration  Code = "unread-declaration"
	UnreadPart         Code = "unread-part"
	MergeConflict      Code = "merge-conflict"
	UnreadableMarker   Code = "unreadable-marker"
	UnattachedMarker   Code = "unattached-marker"
	MisspeltLink       Code = "misspelt-link"
	MissingField       Code = "missing-field"
	DisallowedValue    Code = "disallowed-value"
	MisspeltField      Code = "misspelt-field"
	MisspeltRule       Code = "misspelt-rule"
	UnreadableFile     Code = "unreadable-file"
	InvalidUTF8        Code = "invalid-utf8"
	UnclosedBlock      Code = "unclosed-block"
	BrokenFrontMatter  Code = "broken-front-matter"
	BrokenTableRow     Code = "broken-table-row"
	ChangeMissing      Code = "change-missing"
	ChangeReused       Code = "change-reused"
	RequestUnknown     Code = "request-unknown"
	RequestNotAccepted Code = "request-not-accepted"
	RequestOmitsItem   Code = "request-omits-item"
	RequestMalformed   Code = "request-malformed"
	RequestIncomplete  Code = "request-incomplete"
	RequestDeleted     Code = "request-deleted"
	FrozenDeleted      Code = "frozen-deleted"
	BaselineWeakened   Code = "baseline-weakened"
	ReviewsMalformed   Code = "reviews-malformed"
	TestFailed         Code = "test-failed"
	UnmatchedFailure   Code = "unmatched-failure"
	Uncovered          Code = "uncovered"
	Orphan             Code = "orphan"
	FieldUnset         Code = "field-unset"
	ForbiddenValue     Code = "forbidden-value"
	Unproven           Code = "unproven"
	RuleIdle           Code = "rule-idle"
	UndeclaredID       Code = "undeclared-id"
	UnknownTag         Code = "unknown-tag"
	UnwrittenLink      Code = "unwritten-link"
	UnwantedCoverage   Code = "unwanted-coverage"
	FamilyUntyped      Code = "family-untyped"
	GlobMistaken       Code = "glob-mistaken"
	SourceFaulty       Code = "source-faulty"
	GitUnread          Code = "git-unread"
	BaselinePartial    Code = "baseline-partial"
	RequestOpen        Code = "request-open"
	RequestAmended     Code = "request-amended"
	TestSkipped        Code = "test-skipped"
	UnrunFunction      Code = "unrun-function"
	IndentedBlock      Code = "indented-block"
	TestNotRun         Code = "test-not-run"
	UnknownResult      Code = "unknown-result"
	ResultLapsed       Code = "result-lapsed"
	StaleReport        Code = "stale-report"
	SuspectItem        Code = "suspect"
)

func findings() []Entry {
	return []Entry{
		{UnknownID, Violation, DropsLinks, "An ID is cited, or listed in an index, and declared nowhere"},
		{DuplicateID, Violation, HidesItems | TaintsSource,
			"An ID is declared twice, or a linked Python test is replaced by another of its name"},
		{MalformedID, Violation, DropsLinks | HidesItems,
			"A target fits no pattern, or a declaration, a tag or a word in a test's title nearly fits one"},
		{AmbiguousID, Violation, DropsLinks, "Several items could be meant. They are in `candidates`"},
		{BadRange, Violation, DropsLinks, "A range has an undeclared end, or does not run upward through one series"},
		{OutdatedLink, Violation, none, "An older revision of the item is cited"},
		{WrongTypes, Violation, DropsLinks, "The link may not join these two types"},
		{Cycle, Violation, none, "Ordinary links lead back to where they start"},
		{OutsideFiles, Violation, DropsLinks | HidesItems,
			"An item is declared outside its type's files, and is not read. Or marked code is outside its globs under" +
				" `code`, and is read all the same"},
		{UnreadDeclaration, Violation, DropsLinks | HidesItems,
			"An ID opens a line as if declared, in a form or a kind of file that is not read, and is declared nowhere"},
		{UnreadPart, Violation, DropsLinks | HidesItems | TaintsSource,
			"A part of a document in another format could hide an item or a link, as a computed ID can"},
		{MergeConflict, Violation, DropsLinks | HidesItems | TaintsSource,
			"A traced file holds the markers of a merge that was not finished"},
		{UnreadableMarker, Violation, DropsLinks,
			"A marker names no ID, lacks its colon, is unclear, stands outside a comment, or is hidden by a syntax " +
				"error"},
		{UnattachedMarker, Violation, DropsLinks,
			"A marker stands in no item, on a test that is commented out, on a test whose name or annotation has a " +
				"slip, or in a variable"},
		{MisspeltLink, Violation, DropsLinks, "A word before an ID is nearly a link's name"},
		{MissingField, Violation, none, "An item lacks a field that its type lists under `required`"},
		{DisallowedValue, Violation, none, "A field has a value that its type does not list under `fields`"},
		{MisspeltField, Violation, none,
			"A field is nearly one that a rule or `fields` goes by, or nearly `Needs`; or its value is nearly a " +
				"rule's"},
		{MisspeltRule, Violation, none,
			"A rule's `where` names a field or value that no item of its type has, and nearly one that some do"},
		{UnreadableFile, Violation, DropsLinks | HidesItems | TaintsSource,
			"A traced file cannot be read, is of no format that is read, or is past a limit"},
		{InvalidUTF8, Violation, HidesItems, "An item holds bytes of another encoding than UTF-8"},
		{UnclosedBlock, Violation, DropsLinks | HidesItems | TaintsSource,
			"A fence, a comment, HTML or a string in code is not closed, and hides a declaration or a link"},
		{BrokenFrontMatter, Violation, DropsLinks | HidesItems | TaintsSource,
			"A document's front matter is not valid, so it is not read"},
		{BrokenTableRow, Violation, DropsLinks | HidesItems,
			"A row's cells do not fit its table's columns, so part of it is not read"},
		{ChangeMissing, Violation, none,
			"A frozen item was changed or added, and cites no change request. For code: no accepted request lists it"},
		{ChangeReused, Violation, none,
			"A changed frozen item cites only requests that it cited at the baseline, or that were closed with another wording"},
		{RequestUnknown, Violation, none, "A changed frozen item cites a request that does not exist"},
		{RequestNotAccepted, Violation, none,
			"A changed frozen item cites a request that is not accepted as it now reads, by someone who may"},
		{RequestOmitsItem, Violation, none, "A changed frozen item cites a request that does not list it"},
		{RequestMalformed, Violation, none, "A request lacks its `State` or `Impacts`, or shares its ID"},
		{RequestIncomplete, Violation, none, "An accepted request lacks a required field"},
		{RequestDeleted, Violation, none, "A request that is cited, or that allowed a change, is gone"},
		{FrozenDeleted, Violation, none, "A frozen item is gone. The place is where it stood"},
		{BaselineWeakened, Violation, none,
			"The configuration asks for less than a baseline's did, and no accepted request lists `.tracemark.yaml`"},
		{ReviewsMalformed, Violation, none, "The reviews file cannot be read, so no review counts"},
		{TestFailed, Violation, FromResults, "A test failed, linked or not, or a `Result` says failed"},
		{UnmatchedFailure, Violation, none,
			"A case of a test report failed, and matches no test or several. The place is in the report"},
		{Uncovered, Gap, none, "An item lacks the link that a rule, or its own `Needs`, asks for"},
		{Orphan, Gap, none, "An item lacks the link that a rule says it `cites`"},
		{FieldUnset, Gap, none,
			"An item lacks a field that a rule goes by, and its type has no `defaults` for it"},
		{ForbiddenValue, Gap, none, "An item has a value that a rule `forbids`"},
		{Unproven, Gap, none, "An item lacks the `verdict` that a rule asks for"},
		{RuleIdle, Gap, none, "A rule applies to no item, so it checks nothing"},
		{UndeclaredID, Gap, none,
			"A word in a traced document, or in its name, fits a type's pattern, and is declared nowhere"},
		{UnknownTag, Gap, none,
			"A word in comments introduces declared IDs as a marker does, and spells no link. The `id` is that word"},
		{UnwrittenLink, Gap, none,
			"An index or a matrix gives a link that the items themselves do not, though they give others like it"},
		{UnwantedCoverage, Gap, none, "An OpenFastTrace item is covered by a type that its `Needs` does not list"},
		{FamilyUntyped, Gap, LimitsWalks,
			"Two or more numbered IDs of one family head text that says \"shall\" (or \"must\", after a prefix " +
				"such as `NFR`), and no type has them. Templates, fixtures, tasks and standards are passed over. " +
				"In a format that marks its items, one such item is enough"},
		{GlobMistaken, Gap, LimitsWalks,
			"A glob of `code` or `folders` matches no file, and nearly matches one. " +
				"If a name in it is misspelt, `--strict` exits 2"},
		{SourceFaulty, Gap, LimitsWalks,
			"An external or a sibling has a fault that makes its declarations doubtful"},
		{GitUnread, Gap, LimitsWalks,
			"The git repository cannot be read, so tracked files that git would ignore are not scanned"},
		{BaselinePartial, Gap, LimitsWalks, "Some documents cannot be read at a tag, so it freezes nothing in them"},
		{RequestOpen, Gap, none, "An accepted request is not closed"},
		{RequestAmended, Gap, none,
			"A request was changed after it was accepted and has not been accepted again, or has lost a signature that a tag has"},
		{TestSkipped, Gap, FromResults,
			"A linked test was skipped or is expected to fail, or a `Result` says skipped"},
		{UnrunFunction, Gap, DropsLinks,
			"A function among the tests is marked, but is no test, and nothing in its file uses it"},
		{IndentedBlock, Gap, DropsLinks | HidesItems,
			"Indenting makes code of what would declare or link, and the line above announces no example"},
		{TestNotRun, Gap, FromResults,
			"A linked test has no run, a manual test has no result, or a `Result` is blank or says not run"},
		{UnknownResult, Gap, FromResults, "A `Result` is not understood, or is a pass with a reservation"},
		{ResultLapsed, Gap, none,
			"A manual test, or an item that it verifies, was changed after its pass, or history cannot tell"},
		{StaleReport, Gap, FromResults, "A test report is not of the code as it is now, so its passes do not count"},
		{SuspectItem, Suspect, none,
			"An item or a frozen document is affected by the change to `cause`, and no review holds"},
	}
}
