package codes

// The codes of notices. Each has a row below.
const (
	ConfigInferred       Code = "config-inferred"
	TypeEmpty            Code = "type-empty"
	FileUnread           Code = "file-unread"
	SyntaxErrors         Code = "syntax-errors"
	NoRevision           Code = "no-revision"
	LinksDropped         Code = "links-dropped"
	AmbiguousCitations   Code = "ambiguous-citations"
	Withdrawn            Code = "withdrawn"
	Waived               Code = "waived"
	RulesNone            Code = "rules-none"
	GlobUnmatched        Code = "glob-unmatched"
	RevisionUnconfigured Code = "revision-unconfigured"
	ExternalUnread       Code = "external-unread"
	SiblingRead          Code = "sibling-read"
	SiblingNotFollowed   Code = "sibling-not-followed"
	SiblingUnread        Code = "sibling-unread"
	SiblingStale         Code = "sibling-stale"
	SiblingPartial       Code = "sibling-partial"
	SiblingUncommitted   Code = "sibling-uncommitted"
	SiblingNamedTwice    Code = "sibling-named-twice"
	FragmentStale        Code = "fragment-stale"
	NewSinceOwn          Code = "new-since-own"
	BaselineFrozen       Code = "baseline-frozen"
	BaselineLocal        Code = "baseline-local"
	BaselineNone         Code = "baseline-none"
	BaselinePrevious     Code = "baseline-previous"
	BaselineUnconfigured Code = "baseline-unconfigured"
	BaselineUnverified   Code = "baseline-unverified"
	BaselineSince        Code = "baseline-since"
	TagsLacking          Code = "tags-lacking"
	SourceUndated        Code = "source-undated"
	SelfApproved         Code = "self-approved"
	RequestsRead         Code = "requests-read"
	RequestsUnread       Code = "requests-unread"
	RequestsUnconfigured Code = "requests-unconfigured"
	RequestsMoved        Code = "requests-moved"
	ChangesUnverified    Code = "changes-unverified"
	UnmatchedCases       Code = "unmatched-cases"
	ReportUntied         Code = "report-untied"
	UnreadReportLines    Code = "unread-report-lines"
	RootOnly             Code = "root-only"
	FilesNarrowed        Code = "files-narrowed"
	EditsPassedOver      Code = "edits-passed-over"
	FilterNotRun         Code = "filter-not-run"
	RenamesUnread        Code = "renames-unread"
	HistoryNone          Code = "history-none"
	HistoryShallow       Code = "history-shallow"
	HistoryUnread        Code = "history-unread"
	FragmentsShared      Code = "fragments-shared"
	SymbolsUnread        Code = "symbols-unread"
	ContractsExcluded    Code = "contracts-excluded"
	OwnershipToday       Code = "ownership-today"
	OwnershipUnread      Code = "ownership-unread"
	CodeownersUnread     Code = "codeowners-unread"
	TargetRemoved        Code = "target-removed"
	VersionsUncompared   Code = "versions-uncompared"
	CriticalityUntagged  Code = "criticality-untagged"
	ContractsUnreached   Code = "contracts-unreached"
	ImportsDynamic       Code = "imports-dynamic"
	RiskUnmatched        Code = "risk-unmatched"
	CodegraphNotAsked    Code = "codegraph-not-asked"
	AdapterLimit         Code = "adapter-limit"
)

func notices() []Entry {
	return []Entry{
		{ConfigInferred, Notice, none,
			"There is no `.tracemark.yaml`, so types and links were inferred from the files"},
		{TypeEmpty, Notice, none, "A type of the configuration has no item"},
		{FileUnread, Notice, none, "A file or folder was not read, and is not excluded"},
		{SyntaxErrors, Notice, none, "The parser met syntax that it does not know, so tests may be missing"},
		{NoRevision, Notice, none,
			"Links cite no revision of an item that has one, so they can never be found outdated"},
		{LinksDropped, Notice, none,
			"Some findings stand for links that are not in the graph, so the impact may be wider"},
		{AmbiguousCitations, Notice, none, "Citations that were not linked may mean an item in this report"},
		{Withdrawn, Notice, OfProduct, "Items are withdrawn, so no rule applies to them"},
		{Waived, Notice, none, "Who has waived a gap, when and why"},
		{RulesNone, Notice, none, "With `--strict`: there is no rule, so no coverage was checked"},
		{GlobUnmatched, Notice, none, "A setting of the configuration, or a glob of `ownership`, matches no file"},
		{RevisionUnconfigured, Notice, none, "A revision has no configuration, so today's was used to read it"},
		{ExternalUnread, Notice, none,
			"An external's source cannot be read, so the IDs cited from it are not verified"},
		{SiblingRead, Notice, OfProduct, "How a sibling was read: from which folder, revision or export"},
		{SiblingNotFollowed, Notice, OfProduct, "Links written in a sibling are not followed without `--across-repos`"},
		{SiblingUnread, Notice, OfProduct, "A sibling is missing or cannot be understood"},
		{SiblingStale, Notice, OfProduct,
			"A sibling's export or fragment is not known to be of the commit that it should be of"},
		{SiblingPartial, Notice, OfProduct, "A sibling's export leaves something out"},
		{SiblingUncommitted, Notice, OfProduct,
			"A sibling's checkout has uncommitted changes, which its export may not hold"},
		{SiblingNamedTwice, Notice, OfProduct, "Two configurations name one sibling in different ways"},
		{FragmentStale, Notice, none,
			"A code-graph fragment of this repository is not of the commit that is checked out"},
		{NewSinceOwn, Notice, none,
			"`--new-since` names a revision of this repository, so every finding of a sibling counts as new"},
		{BaselineFrozen, Notice, none, "Which tag freezes which types"},
		{BaselineLocal, Notice, none, "Baselines were read from local tags. Tags on the remote are not verified"},
		{BaselineNone, Notice, none, "No tag freezes anything"},
		{BaselinePrevious, Notice, none,
			"The latest tag marks this commit, which is judged against the baseline before it"},
		{BaselineUnconfigured, Notice, none,
			"The configuration under a tag is missing or has none of the covered types, so the tag freezes nothing"},
		{BaselineUnverified, Notice, none, "The baselines cannot be judged, or are left out of a golden copy"},
		{BaselineSince, Notice, none, "The tag at which change control began. Nothing before it is judged"},
		{TagsLacking, Notice, none,
			"The clone fetches no tags, or lacks one that the configuration or a record names. `--strict` exits 2"},
		{SourceUndated, Notice, none,
			"What an external or a sibling said at the baseline is not known, and no review says. `--strict` cannot pass"},
		{SelfApproved, Notice, none, "Someone accepted, closed or reviewed an edit that they wrote"},
		{RequestsRead, Notice, none, "How many change requests were read, and from where"},
		{RequestsUnread, Notice, none, "The folder of change requests cannot be read"},
		{RequestsUnconfigured, Notice, none, "No folder of change requests is configured, so none can be verified"},
		{RequestsMoved, Notice, none, "The baseline's configuration kept the requests in another folder"},
		{ChangesUnverified, Notice, none,
			"The requests of some changes, or their history, could not be read. `--strict` exits 2"},
		{UnmatchedCases, Notice, none,
			"How many cases of a test report match no test or several, and how many of them failed"},
		{ReportUntied, Notice, none, "A test report gives no commit, and no time that can be held against history"},
		{UnreadReportLines, Notice, none, "Other output stood among the events of `go test -json`"},
		{RootOnly, Notice, none, "Only the files below this folder of the git repository are compared"},
		{FilesNarrowed, Notice, none, "With `--file`: other files have changed too, and are not counted"},
		{EditsPassedOver, Notice, none,
			"A file is edited, but marked `skip-worktree` or `assume-unchanged`, so a commit would not carry the edit"},
		{FilterNotRun, Notice, none,
			"A file with a clean filter was written since git last read it. Only the filter could tell if it changed"},
		{RenamesUnread, Notice, none,
			"Too many files were added and deleted to compare them all, so a rename may be shown as both"},
		{HistoryNone, Notice, none, "There is no commit, so no history is used"},
		{HistoryShallow, Notice, none, "The clone is shallow, so files that change together may be missing"},
		{HistoryUnread, Notice, none, "Part of the history cannot be read"},
		{FragmentsShared, Notice, none,
			"Both sides of a change use the fragments on disk, so a dependency that only they show is not seen as new"},
		{SymbolsUnread, Notice, none, "The symbols of a changed file were not read, or only in part"},
		{ContractsExcluded, Notice, none,
			"Changed contracts were not compared, because the configuration excludes them"},
		{OwnershipToday, Notice, none,
			"The base of a change has no ownership table or `CODEOWNERS`, so today's is used"},
		{OwnershipUnread, Notice, none, "The ownership table cannot be read"},
		{CodeownersUnread, Notice, none, "`CODEOWNERS`, or a line of it, cannot be read"},
		{TargetRemoved, Notice, none, "The target of `risk` is gone, so its reach is given as it was"},
		{VersionsUncompared, Notice, none, "Packages are joined across repositories by name, whatever their versions"},
		{CriticalityUntagged, Notice, none, "A `Criticality` is misspelt or is no risk tag, so it gives no points"},
		{ContractsUnreached, Notice, none,
			"Contracts changed where the walk does not surely reach, and are not counted"},
		{ImportsDynamic, Notice, none, "Imports that are worked out at run time are not followed"},
		{RiskUnmatched, Notice, none, "An entry under `risk` in the configuration matches nothing"},
		{CodegraphNotAsked, Notice, none,
			"CodeGraph was not asked, since the walk starts from no code of this repository"},
		{AdapterLimit, Notice, none, "What CodeGraph cannot tell about this kind of target"},
	}
}
