package report

import (
	"cmp"
	"slices"
)

// Evidence is one reason why a file outside a diff needs a look.
type Evidence struct {
	Source   EvidenceSource `json:"source"`
	Priority Priority       `json:"priority"`
	// Confidence is that of the weakest edge behind it. History and hints are Heuristic, and the trace Inferred.
	Confidence Confidence `json:"confidence"`
	// Changed is the file of the diff that it starts from, or "" for the hint that a file is busy.
	Changed string `json:"changed"`
	Reason  string `json:"reason"`
}

// EvidenceSource says where evidence comes from.
type EvidenceSource string

// The sources of evidence.
const (
	FromCode    EvidenceSource = "code"
	FromHistory EvidenceSource = "history"
	// FromTrace is an item that both files are linked to.
	FromTrace EvidenceSource = "trace"
	// FromHint is a circumstance, such as a like name. It is given only for a file with no other evidence.
	FromHint EvidenceSource = "hint"
)

// AffectedBy returns the affected files that one source points to, with its reasons
// alone and the priority that those give. Within a priority they keep their order.
func (r *Change) AffectedBy(source EvidenceSource) []AffectedFile {
	files := []AffectedFile{}
	for _, all := range r.Affected {
		file := AffectedFile{Path: all.Path}
		for _, e := range all.Evidence {
			if e.Source == source {
				file.Priority = cmp.Or(file.Priority, e.Priority)
				file.Reasons = append(file.Reasons, e.Reason)
				file.Evidence = append(file.Evidence, e)
			}
		}
		if file.Evidence != nil {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(a, b AffectedFile) int { return a.Priority.Compare(b.Priority) })
	return files
}

// Compare orders priorities, the strongest first.
func (p Priority) Compare(other Priority) int {
	order := []Priority{PriorityHigh, PriorityMedium, PriorityReview}
	return cmp.Compare(slices.Index(order, p), slices.Index(order, other))
}

// Explanation is all that a Change says about one file.
type Explanation struct {
	Header
	Compared Compared `json:"compared"`
	Path     string   `json:"path"`
	// Observed is false when the diff, its links, the code graph and history all pass the file by. That does not make it safe.
	Observed bool `json:"observed"`
	// Changed is nil unless the file is in the diff, and Affected unless it is among the files to check.
	Changed  *ChangedFile  `json:"changed,omitempty"`
	Affected *AffectedFile `json:"affected,omitempty"`
	// Items holds the file's items and tests that the diff touches by written links.
	Items   []TouchedItem `json:"items"`
	History HistoryRead   `json:"history"`
	// Limitations holds those of the code graph.
	Limitations []string `json:"limitations"`
}
