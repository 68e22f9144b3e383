package baseline

import (
	"fmt"

	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
)

// This file holds those who sign against those who wrote.

// authorsBehind names those who wrote the change that made a suspect.
func (s *step) authorsBehind(p pair, how suspicion) []string {
	switch how.way {
	case ownText:
		return s.authors.ofRest(p.item, how.since, s.to)
	case downstream, reassessed:
		return s.authorsOfCause(p.cause.ID, how.since)
	case crowded:
		return s.authorsAbove(how.since)[p.item]
	case citing:
	}
	return nil
}

// authorsOfCause believes a closed request before history, since a squash may give an edit another author.
func (s *step) authorsOfCause(id string, since *release) []string {
	key := itemSince{id, since}
	if names, known := s.causeAuthors[key]; known {
		return names
	}
	after := s.to.Local(id)
	for _, r := range s.closedWith(id) {
		written := claim{Final: request.Final{Item: id, Digest: s.digestOf(after)}}
		if final, found := written.finalIn(r.Closed); found {
			s.causeAuthors[key] = final.Authors
			return final.Authors
		}
	}
	s.causeAuthors[key] = s.authors.ofItem(version{since.Local(id), since}, after, s.to)()
	return s.causeAuthors[key]
}

// authorsAbove names, for each item, those who have edited something upstream of it since a release.
func (s *step) authorsAbove(since *release) map[string][]string {
	if s.crowdAuthors[since] != nil {
		return s.crowdAuthors[since]
	}
	edits := map[string][]version{}
	for _, id := range snapshot.ChangedItems(since.Snapshot, s.to.Snapshot, false) {
		if old := since.Local(id); s.freezes(old) {
			for _, author := range s.authorsOfCause(id, since) {
				edits[author] = append(edits[author], version{old, since})
			}
		}
	}
	above := map[string][]string{}
	for author, edited := range edits {
		for _, graph := range []*snapshot.Snapshot{since.Snapshot, s.to.Snapshot} {
			for id := range spread(graph, edited, 1) {
				above[id] = append(above[id], author)
			}
		}
	}
	s.crowdAuthors[since] = above
	return above
}

// dependence says that a request's signer wrote an edit, where the policy forbids that.
func (s *step) dependence(r request.Standing, c claim) string {
	switch {
	case !s.policy.Independent || s.policy.FilesOnly || (r.Closed == nil && !r.IsOpen):
		return ""
	case r.Signer == nil:
		return "does not say who accepted it"
	}
	// A squash or a rebase may give an edit another author, so a closing is believed before history.
	var authors []string
	if r.Closed == nil {
		authors = c.authors()
	} else if final, found := c.finalIn(r.Closed); found {
		authors = final.Authors
	}
	switch {
	case request.IsAmong(r.Signer.By, authors):
		return fmt.Sprintf("was accepted by %s, who wrote the edit", r.Signer.By)
	case r.Closed != nil && request.IsAmong(r.Closed.By, authors):
		return fmt.Sprintf("was closed by %s, who wrote the edit", r.Closed.By)
	}
	return ""
}
