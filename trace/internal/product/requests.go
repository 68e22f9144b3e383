package product

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Requests holds the change requests of all the members. Those in a folder that several share are in it once.
type Requests struct {
	// All has a qualified ID for a request whose own is taken by another member's.
	All []report.Request

	product *Product
	members []*Member
	// ids holds the ID that each member's request has in All.
	ids map[*baseline.Request]string
}

// Requests gathers the change requests.
func (p *Product) Requests() *Requests {
	requests := &Requests{All: []report.Request{}, product: p, members: p.Checkouts(), ids: map[*baseline.Request]string{}}
	idByFile := map[string]string{}
	holders := map[string]*Member{}
	for _, m := range requests.members {
		for _, own := range m.Repo.Control().Requests.All {
			file := path.Join(tree.RealPath(m.OnDisk(path.Dir(own.Path))), path.Base(own.Path))
			if idByFile[file] == "" {
				request := own.Request
				request.Path = m.Shown(own.Path)
				if holder := holders[own.ID]; holder != nil && holder != m {
					request.ID = m.Qualify(own.ID)
				}
				requests.All = append(requests.All, request)
				idByFile[file] = request.ID
				holders[request.ID] = m
			}
			requests.ids[own] = idByFile[file]
		}
	}
	return requests
}

// IDOf returns the ID in All of a request that a member cites.
func (r *Requests) IDOf(m *Member, cited string) string {
	request := m.Repo.Control().Requests.Find(cited)
	switch {
	case request == nil:
		return m.Qualify(cited)
	case r.ids[request] != request.ID:
		return r.ids[request]
	}
	return cited
}

// Listing returns the IDs of the requests whose Impacts hold an item.
// A bare ID that several members have is that of the request's own.
func (r *Requests) Listing(item *trace.Item) []string {
	var ids []string
	for _, m := range r.members {
		isPlain := !r.product.AcrossRepos || m.Name == item.Repo || (item.Name() == item.ID && !item.Shared)
		for _, request := range m.Repo.Control().Requests.All {
			isListed := (isPlain && request.Lists(item.ID)) || (item.Repo != "" && request.Lists(item.Ref().String()))
			if isListed && !slices.Contains(ids, r.ids[request]) {
				ids = append(ids, r.ids[request])
			}
		}
	}
	return ids
}
