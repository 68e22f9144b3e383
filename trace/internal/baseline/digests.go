package baseline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// This file gives the two digests that a review holds, as some release has them.

// digests holds those of one release, as they are needed.
type digests struct {
	own map[trace.Ref]string
	// upstream holds "" for an item that has a cycle above it, and while one is being worked out.
	upstream map[string]string
}

func (j *judge) digestsOf(r *release) digests {
	if j.digests[r.Snapshot].own == nil {
		j.digests[r.Snapshot] = digests{map[trace.Ref]string{}, map[string]string{}}
	}
	return j.digests[r.Snapshot]
}

// fits reports whether a review was made of a suspect and its cause as a release has them.
func (j *judge) fits(review report.Review, p pair, r *release) bool {
	item := trace.Ref{ID: p.item}
	return (review.ItemDigest == j.digestAt(item, r) || j.wasReleasedAs(review.ItemDigest, item, r)) &&
		(review.CauseDigest == j.causeDigestAt(p, r) || j.wasReleasedAs(review.CauseDigest, p.cause, r))
}

func (j *judge) wasReleasedAs(digest string, ref trace.Ref, r *release) bool {
	item := j.itemAt(ref, r)
	return item != nil && !item.IsCode() && slices.Contains(wording.Released(item), digest)
}

func (j *judge) itemAt(ref trace.Ref, r *release) *trace.Item {
	if item := r.Item(ref); item != nil && item.IsLocal() {
		return item
	}
	return j.foreignAt(ref, r)
}

// digestAt takes an item's identity, or a file's path.
func (j *judge) digestAt(ref trace.Ref, r *release) string {
	known := j.digestsOf(r).own
	if known[ref] == "" {
		item := j.itemAt(ref, r)
		known[ref] = j.itemDigests.Of(item, r.Snapshot)
		if item == nil && ref.Repo == "" {
			known[ref] = cmp.Or(r.Rest(ref.ID).Digest, wording.Removed)
		}
	}
	return known[ref]
}

func (j *judge) causeDigestAt(p pair, r *release) string {
	if p.cause.ID != AllUpstream {
		return j.digestAt(p.cause, r)
	}
	if digest := j.upstreamDigest(p.item, r); digest != "" {
		return digest
	}
	var parts []string
	for _, id := range upstreamOf(p.item, r.Snapshot) {
		parts = append(parts, j.digestAt(trace.Ref{ID: id}, r))
	}
	return digestOfSet(parts)
}

// upstreamDigest covers every local item above one. It is made from those of the items directly above,
// so that a long chain costs no more than its length. Below a cycle, that cannot be done, and it is "".
func (j *judge) upstreamDigest(id string, r *release) string {
	known := j.digestsOf(r).upstream
	if digest, found := known[id]; found {
		return digest
	}
	known[id] = ""
	var parts []string
	for _, edge := range r.Above(trace.Ref{ID: id}) {
		if edge.Other.Repo != "" || r.Local(edge.Other.ID) == nil {
			continue
		}
		further := j.upstreamDigest(edge.Other.ID, r)
		if further == "" {
			return ""
		}
		parts = append(parts, j.digestAt(edge.Other, r)+further)
	}
	known[id] = digestOfSet(parts)
	return known[id]
}

func digestOfSet(parts []string) string { return wording.OfText(strings.Join(distinct(parts), "\x00")) }
