package product

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/request"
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
	ids map[*request.Request]string
}

// Requests gathers the change requests.
func (p *Product) Requests() *Requests {
	requests := &Requests{All: []report.Request{}, product: p, members: p.Checkouts(), ids: map[*request.Request]string{}}
	idByFile := map[string]string{}
	holders := map[string]*Member{}
	for _, m := range requests.members {
		for _, own := range m.Repo.Control().Requests.All {
			file := path.Join(tree.RealPath(m.OnDisk(path.Dir(own.Path))), path.Base(own.Path))
			if idByFile[file] == "" {
				found := own.Request
				found.Path = m.Shown(own.Path)
				if holder := holders[own.ID]; holder != nil && holder != m {
					found.ID = m.Qualify(own.ID)
				}
				requests.All = append(requests.All, found)
				idByFile[file] = found.ID
				holders[found.ID] = m
			}
			requests.ids[own] = idByFile[file]
		}
	}
	return requests
}

// IDOf returns the ID in All of a request that a member cites.
func (r *Requests) IDOf(m *Member, cited string) string {
	if found := m.Repo.Control().Requests.Find(cited); found != nil {
		return r.ids[found]
	}
	return m.Qualify(cited)
}

// Listing returns the IDs of the requests whose Impacts hold an item.
// A bare ID that several members have is that of the request's own.
func (r *Requests) Listing(item *trace.Item) []string {
	var ids []string
	for _, m := range r.members {
		isPlain := !r.product.AcrossRepos || m.Name == item.Repo || (item.Name() == item.ID && !item.Shared)
		for _, found := range m.Repo.Control().Requests.All {
			isListed := (isPlain && found.Lists(item.ID)) || (item.Repo != "" && found.Lists(item.Ref().String()))
			if isListed && !slices.Contains(ids, r.ids[found]) {
				ids = append(ids, r.ids[found])
			}
		}
	}
	return ids
}
