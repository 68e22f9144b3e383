package trace

// Link is a relation that someone wrote. From is its downstream end and To its
// upstream end, wherever the marker stands.
type Link struct {
	From     string `json:"from"`
	FromRepo string `json:"from_repo,omitempty"`
	To       string `json:"to"`
	ToRepo   string `json:"to_repo,omitempty"`
	Kind     string `json:"kind"`
	// Path, Sheet and Line locate the marker, as in a [Place].
	Path  string `json:"path"`
	Sheet string `json:"sheet,omitempty"`
	Line  int    `json:"line"`
	// An Assumption carries impact downstream but gives neither ancestry nor coverage.
	Assumption bool `json:"assumption,omitempty"`
	// Reassess is set if a change at its downstream end has its upstream end assessed again.
	Reassess bool `json:"reassess,omitempty"`
	// An Outdated link cites an older revision of To. It carries impact but gives no coverage.
	Outdated bool `json:"outdated,omitempty"`
	// Artifact is the OpenFastTrace artifact type that the downstream end claims, such as "utest".
	Artifact string `json:"artifact,omitempty"`
}

// Place returns where the link is written.
func (l *Link) Place() Place { return Place{Path: l.Path, Sheet: l.Sheet, Line: l.Line} }

// Downstream returns the identity of the From end.
func (l *Link) Downstream() Ref { return Ref{Repo: l.FromRepo, ID: l.From} }

// Upstream returns the identity of the To end.
func (l *Link) Upstream() Ref { return Ref{Repo: l.ToRepo, ID: l.To} }

// Covers reports whether the link gives coverage between its two ends.
func (l *Link) Covers(from, to *Item) bool {
	return !l.Assumption && !l.Outdated && !from.Withdrawn && !to.Withdrawn
}
