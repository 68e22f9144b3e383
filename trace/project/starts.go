package project

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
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
		lines := slices.Concat(slices.Compact(unseen), p.unreadSources(false), p.unjudged())
		for _, notice := range p.current.scanned.Notices() {
			lines = append(lines, notice.Message)
		}
		return nil, errors.New("not every ID can be seen, so nothing is answered:\n  " + strings.Join(lines, "\n  "))
	}
	if len(items) == 0 {
		return nil, errors.New("give at least one ID")
	}
	slices.SortFunc(items, func(a, b *trace.Item) int {
		if a.ID == b.ID {
			return strings.Compare(a.Repo, b.Repo)
		}
		return trace.CompareIDs(a.ID, b.ID)
	})
	return slices.Compact(items), nil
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
			if part = strings.TrimSpace(part); part != "" {
				single = append(single, part)
			}
		}
	}
	return single
}

// named returns the items that one argument may mean.
func (p *Project) named(typed string) []*trace.Item {
	g := p.graph
	id := strings.TrimSpace(ident.Clean(typed))
	refs := []trace.Ref{{ID: typed}, {ID: id}, {ID: strings.ReplaceAll(id, "–", "-")}}
	if repo, rest, qualified := strings.Cut(id, ":"); qualified {
		refs = append(refs, trace.Ref{Repo: repo, ID: rest})
		if repo == p.current.config.Name {
			refs = append(refs, trace.Ref{ID: rest})
		}
		if p.joined != nil && p.joined.Siblings[repo] != nil {
			refs = append(refs, trace.Ref{Repo: p.joined.Siblings[repo].Name, ID: rest})
		}
	}
	for _, m := range p.members[1:] {
		if file, isOwn := m.own(p.fromRoot(typed)); isOwn {
			refs = append(refs, trace.Ref{Repo: m.name, ID: file})
		}
	}
	for _, ref := range append(refs, trace.Ref{ID: p.fromRoot(typed)}) {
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

// refsNamed returns the identities that print as a name. An ID may itself hold a colon.
func refsNamed(name string) []trace.Ref {
	if repo, id, qualified := strings.Cut(name, ":"); qualified {
		return []trace.Ref{{ID: name}, {Repo: repo, ID: id}}
	}
	return []trace.Ref{{ID: name}}
}

// fromRoot reads an argument as a path from the folder that was opened, as a shell completes it.
func (p *Project) fromRoot(typed string) string {
	file, test, isTest := strings.Cut(typed, "::")
	if !filepath.IsAbs(file) {
		file = filepath.Join(p.dir, strings.ReplaceAll(file, `\`, "/"))
	}
	relative, err := filepath.Rel(p.root, file)
	if err != nil {
		return ""
	}
	if relative = path.Clean(filepath.ToSlash(relative)); isTest {
		return relative + "::" + test
	}
	return relative
}

func (p *Project) explainUnseen(id string, candidates []*trace.Item) string {
	const suggestions = 3
	if len(candidates) > 1 {
		names := make([]string, len(candidates))
		for i, item := range candidates {
			names[i] = item.Ref().String()
		}
		return fmt.Sprintf("%s: ambiguous; give one of %s", id, strings.Join(names, ", "))
	}
	var names, within []string
	for _, item := range p.graph.Items() {
		names = append(names, item.Name())
		if item.IsCode() && id != "" && (strings.HasSuffix(item.ID, "::"+id) || strings.HasSuffix(item.ID, "/"+id) || item.Path == id) {
			within = append(within, item.Name())
		}
	}
	message := id + ": not seen"
	nearest := slices.Concat(within, words.Similar(id, names, suggestions))
	if len(nearest) > 0 {
		message += "; nearest: " + strings.Join(nearest[:min(len(nearest), suggestions)], ", ")
	}
	for _, request := range p.control().Requests.All {
		if request.Accepted && request.Lists(id) {
			message += fmt.Sprintf("; %s reserves it (%s)", request.ID, request.Path)
		}
	}
	for _, f := range p.current.Findings {
		if f.ID == id {
			return fmt.Sprintf("%s; see %s:%d: %s", message, f.Path, f.Line, f.Message)
		}
	}
	return message
}
