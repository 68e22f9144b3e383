package trace

// FindingKind says how a finding bears on a gate.
type FindingKind string

// The kinds of finding.
const (
	// Violation is a fault in the scanned files.
	Violation FindingKind = "violation"
	// Gap is coverage or evidence that is asked for and missing.
	Gap FindingKind = "gap"
	// Suspect is an unreviewed item downstream of a changed frozen one.
	Suspect FindingKind = "suspect"
)

// Finding is something wrong in the scanned files, with its place and its fix.
type Finding struct {
	Code    string      `json:"code"`
	Kind    FindingKind `json:"kind"`
	ID      string      `json:"id"`
	Path    string      `json:"path"`
	Line    int         `json:"line"`
	Message string      `json:"message"`
	Fix     string      `json:"fix"`
	// Repo is the sibling that has the finding, or "". Path still starts at this repository's root.
	Repo string `json:"repo,omitempty"`
	// Rule names the coverage rule behind a gap.
	Rule string `json:"rule,omitempty"`
	// Candidates are the items that an ambiguous citation may mean.
	Candidates []string `json:"candidates,omitempty"`
	// Cause is the changed frozen item that made a suspect.
	Cause string `json:"cause,omitempty"`
	// Baseline is the tag that a finding about a frozen item was judged against.
	Baseline string `json:"baseline,omitempty"`
	// Fingerprint identifies the finding from run to run, however lines move.
	Fingerprint string `json:"fingerprint"`
	// Known is set when the revision given to compare with had the finding too.
	Known bool `json:"known,omitempty"`
}

// Ref returns the identity of the item that the finding names, if that is of the finding's own repository.
func (f Finding) Ref() Ref { return Ref{Repo: f.Repo, ID: f.ID} }

// Notice is a limit of a run: something that was not read or not verified.
type Notice struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}
