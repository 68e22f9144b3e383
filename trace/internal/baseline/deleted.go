package baseline

import (
	"path/filepath"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/wording"
)

// This file finds the requests, and the signatures, that were deleted.

// citation is a request's ID as an item has it.
type citation struct {
	id string
	by *trace.Item
}

// citedToday returns the first citation of each request, by its key.
func (j *judge) citedToday() map[string]citation {
	if j.cited != nil {
		return j.cited
	}
	j.cited = map[string]citation{}
	for _, item := range slices.Backward(j.Graph.Items()) {
		if item.IsLocal() {
			for _, id := range wording.CitedRequests(item) {
				j.cited[request.Key(id)] = citation{id, item}
			}
		}
	}
	return j.cited
}

// checkDeleted reports each request that a baseline had, that is cited or was used, and that is gone.
func (j *judge) checkDeleted() {
	requests := j.Requests
	if len(j.lineages) == 0 || requests.Dir == "" || (requests.Err != nil && !filepath.IsLocal(requests.Dir)) {
		return
	}
	gone := func(id string, at trace.Place, text finding.Text) {
		j.Findings = append(j.Findings, finding.At(codes.RequestDeleted, at.Path, at.Line, id, text,
			"restore it from git; a request stays for good, as the record of the change"))
	}
	for key, cited := range j.citedToday() {
		if requests.Find(key) == nil && (j.uses[key] != nil || j.wasAtBaseline(key)) {
			gone(cited.id, cited.by.Place(), finding.KeyRequestDeleted.Say("%s was deleted from %s", cited.id, requests.Dir))
		}
	}
	for key, uses := range j.uses {
		if _, isCited := j.cited[key]; !isCited && requests.Find(key) == nil {
			id := uses[0].requestID
			at := trace.Place{Path: config.FileName, Line: max(j.Config.ChangeRequests.Line, 1)}
			gone(id, at, finding.KeyRequestDeleted.Say("%s was deleted from %s", id, requests.Dir))
		}
	}
}

// wasAtBaseline reports whether some release had a request.
func (j *judge) wasAtBaseline(id string) bool {
	return slices.ContainsFunc(j.lineages, func(l *lineage) bool {
		return slices.ContainsFunc(l.tagged, func(r *release) bool {
			return j.requestsAt(r, j.policyAfter(r.Config, nil)).find(id) != nil
		})
	})
}

// checkSignaturesKept reports each request that has lost a signature which a tag has. They are only ever added.
func (j *judge) checkSignaturesKept() {
	isReported := map[*request.Request]bool{}
	for _, l := range j.lineages {
		for _, r := range slices.Backward(l.tagged) {
			if r.requests.then == nil {
				continue
			}
			for _, old := range r.requests.then.All() {
				now := j.Requests.Find(old.ID)
				if now == nil || isReported[now] || now.Holds(old.Signatures) {
					continue
				}
				isReported[now] = true
				j.Findings = append(j.Findings, finding.At(codes.RequestAmended, now.Path, now.StateLine(), now.ID,
					finding.Say("%s no longer has the signatures that it had at %s", now.ID, r.Name),
					"restore them from git; a signature stays for good"))
			}
		}
	}
}
