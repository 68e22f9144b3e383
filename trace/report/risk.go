package report

import "github.com/tracemark/tracemark/trace"

// Risk is how far one thing reaches, and how risky it is to change.
type Risk struct {
	Header
	// Model is the version of the factors and thresholds.
	Model     string    `json:"model"`
	Target    RiskNode  `json:"target"`
	Direction Direction `json:"direction"`
	Level     RiskLevel `json:"level"`
	// Score is nil when the level is UNKNOWN.
	Score          *float64 `json:"score"`
	UnknownBecause []Doubt  `json:"unknown_because"`
	// Serves holds the items upstream of the target, and then those upstream of the code that uses it.
	Serves []Served `json:"serves"`
	// Factors holds those that give points. Only what is surely reached counts.
	Factors []Factor `json:"factors"`
	// Contracts holds the changed contracts that bear on the target. It is nil unless a revision was given to compare with.
	Contracts []Contract `json:"contracts,omitzero"`
	// Reach counts all the results, by status.
	Reach []Count `json:"reach"`
	// Affected is one page of the results, sorted by status, distance and ID.
	Affected []Affected `json:"affected"`
	// CodeGraph is nil unless that program was wanted, and there was something to ask it.
	CodeGraph *CodeGraphAnswer `json:"codegraph,omitempty"`
	// Owners starts with the target's, and goes on by how many affected files each owns.
	Owners []string `json:"owners"`
	// Tests is the same page of the tests, linked ones first.
	Tests []RiskTest `json:"tests"`
	Page  RiskPage   `json:"page"`
	// Truncated is set when a bound stopped the walk. Paging does not set it.
	Truncated bool       `json:"truncated"`
	Bounds    RiskBounds `json:"bounds"`
	// Code sums up the code graph of this repository.
	Code CodeSummary `json:"code"`
}

// RiskNode is an item, or a node of the code graph.
type RiskNode struct {
	// ID can be given back as a target.
	ID   string `json:"id"`
	Repo string `json:"repo,omitempty"`
	// Type and Label are an item's. For any other node both are its kind, or "folder".
	Type  string `json:"type"`
	Label string `json:"label"`
	Title string `json:"title"`
	Path  string `json:"path"`
	Line  int    `json:"line"`
}

// Served is an item that a target helps to meet.
type Served struct {
	RiskNode
	// Top is set for an origin, and for an item with nothing above it, such as a hazard.
	Top bool `json:"top"`
	// ThroughCode is set if no written link leads there from the target itself.
	ThroughCode bool          `json:"through_code"`
	Fields      []trace.Field `json:"fields"`
}

// Direction says which way a walk, or one step of it, goes.
type Direction string

// The directions.
const (
	// Incoming goes to what depends on a thing.
	Incoming Direction = "incoming"
	// Outgoing goes to what a thing depends on.
	Outgoing Direction = "outgoing"
	// Both is one walk each way. No path turns round.
	Both Direction = "both"
)

// RiskLevel is a score in words.
type RiskLevel string

// The levels.
const (
	RiskLow      RiskLevel = "LOW"
	RiskMedium   RiskLevel = "MEDIUM"
	RiskHigh     RiskLevel = "HIGH"
	RiskCritical RiskLevel = "CRITICAL"
	// RiskUnknown may be any of the others, so treat it as the highest.
	RiskUnknown RiskLevel = "UNKNOWN"
)

// Doubt is one reason why a level is UNKNOWN, with what would remove it.
type Doubt struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Fix     string `json:"fix"`
}

// Factor is one term of a score.
type Factor struct {
	Name     string  `json:"name"`
	Points   float64 `json:"points"`
	Evidence string  `json:"evidence"`
}

// ReachStatus says how sure it is that something is reached.
type ReachStatus string

// The statuses, surest first.
const (
	DirectlyDependent    ReachStatus = "directly_dependent"
	TransitivelyAffected ReachStatus = "transitively_affected"
	PossiblyAffected     ReachStatus = "possibly_affected"
	UnknownDueToCoverage ReachStatus = "unknown_due_to_coverage"
)

// Affected is one result of a walk.
type Affected struct {
	RiskNode
	Status ReachStatus `json:"status"`
	// Via is the surest and then shortest path, from the target.
	Via []Step `json:"via"`
}

// Step is one link or edge on a path.
type Step struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Kind is that of the link or the edge.
	Kind string `json:"kind"`
	// Direction is incoming where the link or edge points at From, and outgoing where it points at To.
	Direction Direction `json:"direction"`
	// Confidence is an edge's, or "written" for a link, or "unknown" for a step through something unread.
	Confidence string `json:"confidence"`
	Evidence   string `json:"evidence"`
	Path       string `json:"path"`
	Line       int    `json:"line"`
}

// RiskTest is a test, or a file of tests, worth running.
type RiskTest struct {
	RiskNode
	// Linked is set when written links join it to the target.
	Linked  bool   `json:"linked"`
	Because string `json:"because"`
	// Command runs it from the root in a POSIX shell. It is "" if the runner is not known, and is never run by tracemark.
	Command string `json:"command"`
	// Verdict is "" unless test results were given, and for a whole file.
	Verdict trace.Verdict `json:"verdict,omitempty"`
}

// RiskPage says which part of the results and the tests a report holds.
type RiskPage struct {
	Offset int `json:"offset"`
	// Limit is 0 in a summary.
	Limit int `json:"limit"`
	// Affected and Tests count them all.
	Affected int `json:"affected"`
	Tests    int `json:"tests"`
	// NextOffset is nil if nothing follows.
	NextOffset *int `json:"next_offset"`
}

// RiskBounds holds the bounds of a walk.
type RiskBounds struct {
	Depth         int        `json:"depth"`
	Nodes         int        `json:"nodes"`
	Edges         int        `json:"edges"`
	MinConfidence Confidence `json:"min_confidence"`
}
