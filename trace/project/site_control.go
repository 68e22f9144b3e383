package project

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/report"
)

// This file gathers the change control of every member. A sibling's baselines, requests and reviews go by qualified names.

func (p *Project) baselines() []report.Baseline {
	baselines := []report.Baseline{}
	for _, m := range p.scannedMembers() {
		for _, freeze := range m.control().Freezes {
			baselines = append(baselines, report.Baseline{Name: m.qualify(freeze.Name), Tag: freeze.Tag, Covers: freeze.Covers})
		}
	}
	return baselines
}

// changesSince compares each member with its first governing tag, and this repository with a revision if one is given.
// It returns nil if there is nothing to compare with.
func (p *Project) changesSince(revision string, requests *requestBook) (*report.Changes, error) {
	var since []string
	items := []report.ItemChange{}
	for _, m := range p.scannedMembers() {
		var then *trace.Graph
		if freezes := m.control().Freezes; m == p.member && revision != "" {
			named, err := p.scanNamed(revision)
			if err != nil {
				return nil, err
			}
			then, since = named.Graph, append(since, revision)
		} else if len(freezes) > 0 {
			then, since = freezes[0].Frozen.Graph, append(since, m.qualify(freezes[0].Tag))
		} else {
			continue
		}
		for _, change := range baseline.Compare(then, m.current.Graph) {
			if m.joined != nil {
				change = m.joined.AdoptChange(change)
			}
			for i, id := range change.Requests {
				change.Requests[i] = requests.idOf(m, id)
			}
			items = append(items, change)
		}
	}
	if since == nil {
		return nil, nil
	}
	return &report.Changes{Since: strings.Join(since, ", "), Items: items}, nil
}

// requestBook holds the change requests of all the members. Those in a folder that several share are in it once.
type requestBook struct {
	all     []report.Request
	members []*member
	// ids holds the ID that each member's request has in all.
	ids map[*baseline.Request]string
}

func (p *Project) requestBook() *requestBook {
	book := &requestBook{all: []report.Request{}, members: p.scannedMembers(), ids: map[*baseline.Request]string{}}
	byFile, owners := map[string]string{}, map[string]*member{}
	for _, m := range book.members {
		for _, own := range m.control().Requests.All {
			file := path.Join(realPath(m.onDisk(path.Dir(own.Path))), path.Base(own.Path))
			if byFile[file] == "" {
				request := own.Request
				if request.Path = m.shown(own.Path); owners[own.ID] != nil && owners[own.ID] != m {
					request.ID = m.qualify(own.ID)
				}
				book.all, byFile[file], owners[request.ID] = append(book.all, request), request.ID, m
			}
			book.ids[own] = byFile[file]
		}
	}
	return book
}

// idOf returns the ID in the book of a request that a member cites.
func (b *requestBook) idOf(m *member, id string) string {
	if request := m.control().Requests.Find(id); request != nil && b.ids[request] != request.ID {
		return b.ids[request]
	} else if request == nil {
		return m.qualify(id)
	}
	return id
}

// listing returns the IDs of the requests whose Impacts hold an item. A bare ID that several repositories have is that of the request's own.
func (b *requestBook) listing(item *trace.Item) []string {
	var ids []string
	for _, m := range b.members {
		isPlain := m.joined == nil || m.name == item.Repo || item.Name() == item.ID && !item.Shared
		for _, request := range m.control().Requests.All {
			isListed := (isPlain && request.Lists(item.ID)) || (item.Repo != "" && request.Lists(item.Ref().String()))
			if isListed && !slices.Contains(ids, b.ids[request]) {
				ids = append(ids, b.ids[request])
			}
		}
	}
	return ids
}

func (p *Project) reviews() []report.Review {
	reviews := []report.Review{}
	for _, m := range p.scannedMembers() {
		for _, review := range m.control().Reviews {
			review.Item = m.qualify(review.Item)
			p.placeCause(m, &review)
			reviews = append(reviews, review)
		}
	}
	return reviews
}
