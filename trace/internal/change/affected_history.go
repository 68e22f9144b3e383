package change

import (
	"fmt"
	"math"

	"github.com/tracemark/tracemark/trace/report"
)

// addCompanions scores the files that changed together with one in the past, and notes those that did so often.
func (f *finder) addCompanions(file *File) {
	total := len(f.history.byFile[file.old])
	subject := subjectOf(file.Path)
	for _, c := range f.history.companions(file.old) {
		share := c.share
		if subjectOf(c.path) == subject {
			share *= namesakeFactor
		}
		f.candidate(c.path).score += share
		if isChance(c.together, total) {
			continue
		}
		evidence := report.Evidence{
			Source: report.FromHistory, Priority: report.PriorityReview, Confidence: report.Heuristic,
			Changed: file.Path,
			Reason:  fmt.Sprintf("changed together with %s in %s", f.short(file), howOften(c.together, total)),
		}
		if c.together >= 2 && 2*c.together >= total {
			evidence.Priority = report.PriorityMedium
		}
		f.note(c.path, evidence)
	}
}

// isChance reports whether a file was in too few of another's changes for that to be evidence:
// in under a tenth of them, or in just one of more than five.
func isChance(together, total int) bool {
	return 10*together < total || (together == 1 && total > 5)
}

func howOften(together, total int) string {
	if total == 1 {
		return "its only change"
	}
	percent := math.Round(100 * float64(together) / float64(total))
	return fmt.Sprintf("%d of its last %d changes (%.0f%%)", together, total, percent)
}
