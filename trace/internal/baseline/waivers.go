package baseline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// Waived is the decision of a review that lets one gap pass, and has no cause.
const Waived = "waived"

// WaivedAs returns the name by which a gap is waived: its ID, or else its file.
func WaivedAs(gap trace.Finding) string { return cmp.Or(gap.ID, gap.Path) }

// Waive returns the record that waives a gap, with all but the reason, the reviewer and the date.
func Waive(gap trace.Finding, g *trace.Graph, files wording.Texts) (report.Review, error) {
	w := report.Review{Item: WaivedAs(gap), Decision: Waived, Finding: gap.Code, Rule: gap.Rule}
	if g.Item(trace.Ref{ID: w.Item}) == nil {
		w.Path = gap.Path
	}
	w.ItemDigest = waivedDigest(w, g, files)
	if w.ItemDigest == wording.Unreadable {
		return w, fmt.Errorf("%s cannot be waived, since %s is no file here whose change would end the waiver", w.Item, gap.Path)
	}
	return w, nil
}

// waivedDigest covers the item that a waiver is for or, where the gap is of no item, the whole file that has it.
func waivedDigest(w report.Review, g *trace.Graph, files wording.Texts) string {
	if w.Path != "" {
		return wording.Of(&trace.Item{Type: trace.TypeComponent, Path: w.Path}, files)
	}
	if item := g.Item(trace.Ref{ID: w.Item}); item != nil {
		// A new result is a change too, since the gap may be about it.
		return cmp.Or(wording.DigestWithRuns(item), wording.Of(item, files))
	}
	return wording.Removed
}

// takeWaivers moves the waivers out of the reviews, and gives a notice for each that holds.
func (j *judge) takeWaivers() {
	for _, w := range j.Reviews {
		if w.Decision != Waived {
			continue
		}
		w.Lapsed = w.ItemDigest != waivedDigest(w, j.Graph, j.Reader)
		j.Waivers = append(j.Waivers, w)
		if !w.Lapsed {
			j.note(codes.Waived, "waived: %s of %s, by %s on %.10s: %s", w.Gap(), w.Item, w.By, w.Date, w.Reason)
		}
	}
	j.Reviews = slices.DeleteFunc(j.Reviews, func(r report.Review) bool { return r.Decision == Waived })
}
