package report

// Scope says which repositories a report rests on.
type Scope struct {
	// AcrossRepos is set when the siblings' own links were followed. Otherwise only their declarations were read.
	AcrossRepos bool `json:"across_repos,omitempty"`
	// Siblings is nearest first, and in configured order.
	Siblings []Sibling `json:"siblings,omitempty"`
}

// Sibling is another repository, and how it was read.
type Sibling struct {
	Name string `json:"name"`
	// NamedBy is the sibling whose configuration led here, and "" for this repository's.
	NamedBy string `json:"named_by,omitempty"`
	Read    bool   `json:"read"`
	From    Medium `json:"from"`
	// Path is its folder, and Export the file that stands for it, from this root. Either may be "".
	Path   string `json:"path,omitempty"`
	Export string `json:"export,omitempty"`
	// Ref is the revision that was asked for, and Pinned is set when what was read is known to be that.
	Ref    string `json:"ref,omitempty"`
	Pinned bool   `json:"pinned"`
	// Commit and Dirty are as in [Provenance], and are left out with it.
	Commit   string    `json:"commit,omitempty"`
	Dirty    bool      `json:"dirty,omitempty"`
	Problems []Problem `json:"problems"`
}

// Reading says in words what a sibling is read from, and whether that is pinned.
func (s Sibling) Reading() string {
	from := map[Medium]string{FromWorkingTree: "the working tree at " + s.Path, FromRevision: "git at " + s.Path, FromExport: "the export " + s.Export}[s.From]
	switch {
	case !s.Read:
		return "NOT READ from " + from
	case s.Pinned:
		return "read from " + from + ", pinned to " + s.Ref
	}
	return "read from " + from + ", not pinned"
}

// Medium is what a sibling is read from.
type Medium string

// The media.
const (
	FromWorkingTree Medium = "working-tree"
	FromRevision    Medium = "revision"
	FromExport      Medium = "export"
)

// Problem is why what was read of a repository cannot be relied on.
type Problem struct {
	Kind    ProblemKind `json:"kind"`
	Message string      `json:"message"`
	Fix     string      `json:"fix"`
}

// Error lets a problem be returned as one.
func (p *Problem) Error() string { return p.Message + "; " + p.Fix }

// ProblemKind says what is wrong with a source.
type ProblemKind string

// The kinds of problem.
const (
	// Missing is a folder, a revision or a file that is not there.
	Missing ProblemKind = "missing"
	// Corrupt is one that is there and cannot be understood.
	Corrupt ProblemKind = "corrupt"
	// Stale is one that is not known to be of the commit that it should be of.
	Stale ProblemKind = "stale"
	// Partial is an export that leaves something out.
	Partial ProblemKind = "partial"
)

// Handover is what a repository that is given an export instead of a checkout needs beyond the graph.
type Handover struct {
	// Configuration is the text of .tracemark.yaml, less its comments and its site.
	Configuration string `json:"configuration"`
	// Frozen holds the types that its governing tags freeze.
	Frozen []string `json:"frozen"`
	// Edits and Reviews let suspects be found across repositories. Reviews holds those that have a CauseRepo.
	Edits   []FrozenEdit `json:"edits,omitempty"`
	Reviews []Review     `json:"reviews,omitempty"`
	Waivers []Review     `json:"waivers,omitempty"`
	// Digests holds, by ID, the digest of each document item, and then any that earlier releases gave it.
	Digests map[string][]string `json:"digests,omitzero"`
	// Keys holds, by fingerprint, the key of each finding whose message differs from it. See [trace.Finding].
	Keys map[string]string `json:"keys,omitempty"`
	// Needs holds the OpenFastTrace artifact types that must cover an item, by its ID.
	Needs map[string][]string `json:"needs,omitempty"`
	// Unread names what was not read or not judged although the trace depends on it.
	Unread []string `json:"unread"`
}
