package baseline

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// Suspect is an item downstream of a frozen one that was changed or removed.
type Suspect struct {
	Item *trace.Item
	// Review has all but the decision, the reason, the reviewer and the date.
	Review report.Review
}

// These stand for the digest of an item that is gone, and of a file that cannot be read.
const (
	removed    = "removed"
	unreadable = "unreadable"
)

// findSuspects lists one suspect for each item and cause, and gives a finding for each that no review covers.
//
// Implements: DSN-BASELINE
func (j *judge) findSuspects() {
	if len(j.Reviews) == 0 && !j.hasEdits() {
		return
	}
	d := &digests{judge: j, items: map[string]*trace.Item{}, known: map[string]string{}}
	for _, item := range j.Graph.Items() {
		if item.IsLocal() {
			d.items[item.StableID()] = item
		}
	}
	type pair struct{ item, cause string }
	holds, lapsed, listed := map[pair]bool{}, map[pair]bool{}, map[pair]bool{}
	for i := range j.Reviews {
		r := &j.Reviews[i]
		// A cause across repositories is compared by whoever reads them all.
		r.Lapsed = !d.fits(r.Item, r.ItemDigest) || (r.CauseRepo == "" && !d.fits(r.Cause, r.CauseDigest))
		switch {
		case r.CauseRepo != "":
		case r.Lapsed:
			lapsed[pair{r.Item, r.Cause}] = true
		default:
			holds[pair{r.Item, r.Cause}] = true
		}
	}
	for _, f := range j.Freezes {
		for _, e := range f.edits {
			for _, item := range d.downstreamOf(f, e) {
				p := pair{item.StableID(), e.before.StableID()}
				if listed[p] {
					continue
				}
				listed[p] = true
				j.Suspects = append(j.Suspects, Suspect{item, report.Review{
					Item: p.item, Cause: p.cause, Baseline: f.Tag, ItemDigest: d.of(p.item), CauseDigest: d.of(p.cause),
				}})
				if !holds[p] {
					j.report(f, suspicion(item, e, f.Tag, lapsed[p]))
				}
			}
		}
	}
}

func (j *judge) hasEdits() bool {
	for _, f := range j.Freezes {
		if len(f.edits) > 0 {
			return true
		}
	}
	return false
}

func suspicion(item *trace.Item, e edit, tag string, lapsed bool) trace.Finding {
	cause, verb := e.before.ID, "was removed"
	if e.after != nil {
		cause, verb = e.after.ID, "has changed"
	}
	found := finding.On(codes.SuspectItem, item, downstream(item.ID, cause, verb, tag, lapsed), howToReview(item.ID, ""))
	found.Cause = cause
	return found
}

// SuspicionAcross is the finding for an item of a product's graph that a cause reaches only across repositories.
func SuspicionAcross(item, cause *trace.Item, tag string, lapsed bool) trace.Finding {
	found := finding.On(codes.SuspectItem, item, downstream(item.Name(), cause.Name(), "has changed", tag, lapsed), howToReview(item.ID, " --across-repos"))
	found.Repo = item.Repo
	found.Cause = cause.Ref().String()
	found.Baseline = tag
	return found
}

func downstream(item, cause, verb, tag string, lapsed bool) finding.Text {
	message := fmt.Sprintf("%s is downstream of %s, which %s since %s", item, cause, verb, tag)
	if lapsed {
		message += "; its review has lapsed"
	}
	return finding.Say("%s", message)
}

func howToReview(id, flags string) string {
	return fmt.Sprintf("look at it, then run: tracemark review %s%s --decision updated|reverified|no-impact --reason TEXT", shellWord(id), flags)
}

func shellWord(text string) string {
	if !strings.ContainsAny(text, " '\"$`\\()[]{}<>|&;*?!#") {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// digests works out the digests of today's items, by stable ID, as they are needed.
type digests struct {
	*judge
	items map[string]*trace.Item
	known map[string]string
}

// downstreamOf returns today's items that an edit reaches, in the frozen graph or in today's. An added item makes no suspects.
func (d *digests) downstreamOf(f *Freeze, e edit) []*trace.Item {
	if e.before == nil {
		return nil
	}
	reached := f.Frozen.Graph.Downstream(e.before.Ref())
	if e.after != nil {
		reached = append(reached, d.Graph.Downstream(e.after.Ref())...)
	}
	var items []*trace.Item
	for _, r := range reached {
		if item := d.items[r.StableID()]; item != nil && r.IsLocal() {
			items = append(items, item)
		}
	}
	return items
}

// fits reports whether a digest that a review holds is of the item as it is today.
func (d *digests) fits(id, digest string) bool {
	return digest == d.of(id) || digest == wording.DigestWithRuns(d.items[id])
}

func (d *digests) of(id string) string {
	if digest, done := d.known[id]; done {
		return digest
	}
	d.known[id] = removed
	if d.items[id] != nil {
		d.known[id] = Reviewed(d.items[id], d.Reader)
	}
	return d.known[id]
}

// Reviewed returns the digest that a review records: for a component that of its file, and for a test that of its own lines.
func Reviewed(item *trace.Item, files Reader) string {
	if !item.IsCode() {
		return wording.Digest(item)
	}
	text, err := files.ReadText(item.Path)
	if err != nil {
		return unreadable
	}
	if lines := strings.Split(text, "\n"); item.LastLine > 0 && item.LastLine <= len(lines) {
		text = strings.Join(lines[item.FirstLine-1:item.LastLine], "\n")
	}
	return wording.OfText(strings.TrimRight(text, "\n"))
}
