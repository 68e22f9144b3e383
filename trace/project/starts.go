package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/words"
)

// find returns the items that the IDs name, sorted and each once. One ID that
// names none refuses them all, because a partial answer would look complete.
func (p *Project) find(ids []string) ([]*trace.Item, error) {
	var items []*trace.Item
	var unseen []string
	for _, id := range p.splitLists(ids) {
		if found := p.named(id); len(found) == 1 {
			items = append(items, found[0])
		} else {
			unseen = append(unseen, p.explainUnseen(id, found))
		}
	}
	if len(unseen) > 0 {
		slices.SortFunc(unseen, trace.CompareIDs)
		lines := append(slices.Compact(unseen), p.whereUnseenMayBe()...)
		return nil, errors.New("not every ID can be seen, so nothing is answered:\n  " + strings.Join(lines, "\n  "))
	}
	if len(items) == 0 {
		return nil, errors.New("give at least one ID")
	}
	slices.SortFunc(items, trace.CompareItems)
	return slices.Compact(items), nil
}

// whereUnseenMayBe names all that was not read, or is stale.
func (p *Project) whereUnseenMayBe() []string {
	var lines []string
	for _, source := range p.product.SourcesOf(p.own) {
		if source.Stale || source.Catalog == nil {
			lines = append(lines, source.Notices[0].Message)
		}
	}
	lines = append(lines, p.product.Unjudged()...)
	for _, notice := range p.own.Scanned.Notices() {
		lines = append(lines, notice.Message)
	}
	return lines
}

// splitLists lets an Impacts line be pasted back: "A, B" and "A," name items too.
func (p *Project) splitLists(ids []string) []string {
	var single []string
	for _, id := range ids {
		if !strings.Contains(id, ",") || strings.Contains(id, "::") || len(p.named(id)) > 0 {
			single = append(single, id)
			continue
		}
		for part := range strings.SplitSeq(id, ",") {
			part = strings.TrimSpace(part)
			if part != "" {
				single = append(single, part)
			}
		}
	}
	return single
}

// named returns the items that one argument may mean.
func (p *Project) named(typed string) []*trace.Item {
	g := p.product.Graph
	id := strings.TrimSpace(ident.Clean(typed))
	refs := []trace.Ref{{ID: typed}, {ID: id}, {ID: strings.ReplaceAll(id, "–", "-")}}
	if repo, rest, qualified := strings.Cut(id, ":"); qualified {
		refs = append(refs, trace.Ref{Repo: repo, ID: rest})
		if repo == p.own.Config.Name {
			refs = append(refs, trace.Ref{ID: rest})
		}
		if sibling := p.product.Members[0].Joined.Siblings[repo]; sibling != nil {
			refs = append(refs, trace.Ref{Repo: sibling.Name, ID: rest})
		}
	}
	for _, m := range p.product.Members[1:] {
		if file, isOwn := m.OwnPath(p.product.FromRoot(typed)); isOwn {
			refs = append(refs, trace.Ref{Repo: m.Name, ID: file})
		}
	}
	for _, ref := range append(refs, trace.Ref{ID: p.product.FromRoot(typed)}) {
		if item := g.Item(ref); item != nil {
			return []*trace.Item{item}
		}
	}
	var own, foreign []*trace.Item
	for _, item := range g.Items() {
		switch bare := strings.TrimPrefix(id, item.Repo+":"); {
		case item.IsCode() && item.ID == id:
			foreign = append(foreign, item)
		case item.IsCode() || id == "" || (item.ID != bare && item.Key != bare && !strings.HasSuffix(item.ID, "/"+bare)):
		case item.Repo == "":
			own = append(own, item)
		default:
			foreign = append(foreign, item)
		}
	}
	if len(own) > 0 {
		return own
	}
	return foreign
}

func (p *Project) explainUnseen(id string, candidates []*trace.Item) string {
	if len(candidates) > 1 {
		names := make([]string, len(candidates))
		for i, item := range candidates {
			names[i] = item.Ref().String()
		}
		return fmt.Sprintf("%s: ambiguous; give one of %s", id, strings.Join(names, ", "))
	}
	message := id + ": not seen"
	if nearest := p.nearest(id); len(nearest) > 0 {
		message += "; nearest: " + strings.Join(nearest, ", ")
	}
	for _, request := range p.own.Control().Requests.All {
		if request.Accepted && request.Lists(id) {
			message += fmt.Sprintf("; %s reserves it (%s)", request.ID, request.Path)
		}
	}
	for _, f := range p.own.Faults() {
		if f.ID == id {
			return fmt.Sprintf("%s; see %s: %s", message, f.Place, f.Message)
		}
	}
	return message
}

// nearest returns the names of the few items that an ID which names none may stand for.
func (p *Project) nearest(id string) []string {
	const suggestions = 3
	var names, within []string
	for _, item := range p.product.Graph.Items() {
		names = append(names, item.Name())
		isPart := strings.HasSuffix(item.ID, "::"+id) || strings.HasSuffix(item.ID, "/"+id) || item.Path == id
		if item.IsCode() && id != "" && isPart {
			within = append(within, item.Name())
		}
	}
	nearest := slices.Concat(within, words.Similar(id, names, suggestions))
	return nearest[:min(len(nearest), suggestions)]
}
