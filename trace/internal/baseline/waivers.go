package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// Waived is the decision of a review that lets one gap pass, and has no cause.
const Waived = "waived"

// WaivedAs returns the name by which a gap is waived: its ID, or else its file.
func WaivedAs(gap trace.Finding) string { return cmp.Or(gap.ID, gap.Path) }

// Waive returns the record that waives a gap, with all but the reason, the reviewer and the date.
func (j *Judgement) Waive(gap trace.Finding) (report.Review, error) {
	w := report.Review{Item: WaivedAs(gap), Decision: Waived, Finding: gap.Code, Rule: gap.Rule}
	if gap.Code == codes.StaleReport {
		return w, fmt.Errorf("%s cannot be waived, since nothing shows that this code passes; "+
			"run the tests again", gap.Code)
	}
	if j.judge.Graph.Item(trace.Ref{ID: w.Item}) == nil {
		w.Path = gap.Path
	}
	w.ItemDigest = j.judge.waivedDigest(w)
	if w.ItemDigest == wording.Unreadable {
		return w, fmt.Errorf(
			"%s cannot be waived, since %s is no file here whose change would end the waiver",
			w.Item,
			gap.Path,
		)
	}
	return w, nil
}

// RefuseWaiver says why the one who signs a waiver may not.
func (j *Judgement) RefuseWaiver(w report.Review) error { return j.judge.refuseWaiver(w) }

// A waiver lets a release pass, so it is for the approvers. That of a request's gap stands in for a signature.
func (j *judge) refuseWaiver(w report.Review) error {
	by := report.Signature{By: w.By}
	r := j.Requests.Find(w.Item)
	if r != nil && (w.Finding == codes.RequestOpen || w.Finding == codes.RequestAmended) {
		return j.Requests.refuse(r, by, "waive")
	}
	return j.Requests.refuseOutsider(by, "waive a gap")
}

// waivedDigest covers the item that a waiver is for or, where the gap is of no item, the whole file that has it.
func (j *judge) waivedDigest(w report.Review) string {
	item := j.Graph.Item(trace.Ref{ID: w.Item})
	if w.Path != "" {
		item = &trace.Item{Type: trace.TypeComponent, Path: w.Path}
	}
	own := wording.Of(item, j.Reader)
	if own == wording.Unreadable || own == wording.Removed {
		return own
	}
	// A new result is a change too, since the gap may be about it.
	parts := []string{own, wording.DigestWithRuns(item)}
	switch {
	case w.IsOfResult():
		parts = append(parts, behindResult(item, j.Graph, j.Reader)...)
	case w.Finding == codes.Unproven:
		parts = append(parts, beneath(item, j.Graph)...)
	case w.Finding == codes.RequestOpen:
		for _, u := range j.uses[request.Key(w.Item)] {
			parts = append(parts, u.Item+" "+u.Digest)
		}
	}
	return digestOfSet(parts)
}

// beneath returns the digests of the document items on which the verdict of an item rests.
func beneath(top *trace.Item, g *trace.Graph) (digests []string) {
	seen := map[*trace.Item]bool{top: true}
	for todo := []*trace.Item{top}; len(todo) > 0; todo = todo[1:] {
		for link, below := range g.LinksTo(todo[0].Ref()) {
			if !link.Assumption && !below.IsCode() && !seen[below] {
				seen[below] = true
				todo = append(todo, below)
				digests = append(digests, wording.Digest(below))
			}
		}
	}
	return digests
}

// behindResult describes what else the gap of a test is about: the items that it links to, and its logged runs.
func behindResult(test *trace.Item, g *trace.Graph, files wording.Texts) []string {
	var parts []string
	for link, above := range g.LinksFrom(test.Ref()) {
		if !link.Assumption {
			parts = append(parts, wording.Of(above, files))
		}
	}
	for _, run := range test.Tables().Runs {
		parts = append(parts, strings.Join(slices.Concat([]string{run.Result, run.Date}, run.Builds), " "))
	}
	return parts
}

// takeWaivers moves the waivers out of the reviews, and gives a notice for each that holds.
func (j *judge) takeWaivers() {
	for _, w := range j.Reviews {
		if w.Decision != Waived {
			continue
		}
		w.Lapsed = w.Finding == codes.StaleReport || w.ItemDigest != j.waivedDigest(w)
		w.Lapsed = w.Lapsed || j.refuseWaiver(w) != nil
		j.Waivers = append(j.Waivers, w)
		if !w.Lapsed {
			j.note(codes.Waived, "waived: %s of %s, by %s on %.10s: %s", w.Gap(), w.Item, w.By, w.Date, w.Reason)
		}
	}
	j.Reviews = slices.DeleteFunc(j.Reviews, func(r report.Review) bool { return r.Decision == Waived })
}
