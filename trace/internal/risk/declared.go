package risk

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/words"
)

// declaration is one thing that people say about some nodes.
type declaration struct {
	key section
	// name is that of the service, the environment or the tag.
	name string
	// source says where it is said.
	source string
	nodes  []nodeID
}

// section is a key of the configuration's risk block.
type section string

const (
	public       section = "public"
	services     section = "services"
	environments section = "environments"
	tags         section = "tags"
)

// declare applies each repository's risk block, and every Criticality field.
func (l *Loader) declare() {
	for i := range l.s.nodes {
		l.declareCriticality(nodeID(i))
	}
	nodesOf := sync.OnceValue(l.s.nodesByRepository)
	for i, policy := range l.policies {
		declareAll := func(key section, lists []config.NamedGlobs) {
			for _, named := range lists {
				for _, entry := range named.Globs {
					l.declareEntry(l.s.repositories[i], declaration{key: key, name: named.Name}, entry, nodesOf())
				}
			}
		}
		declareAll(public, []config.NamedGlobs{{Globs: policy.Public}})
		declareAll(services, policy.Services)
		declareAll(environments, policy.Environments)
		declareAll(tags, policy.Tags)
	}
}

func (s *Snapshot) nodesByRepository() map[*repository][]nodeID {
	nodesOf := map[*repository][]nodeID{}
	for i := range s.nodes {
		r := s.nodes[i].place.repository
		nodesOf[r] = append(nodesOf[r], nodeID(i))
	}
	return nodesOf
}

func (l *Loader) declareEntry(r *repository, d declaration, entry config.Glob, nodesOf map[*repository][]nodeID) {
	d.source = fmt.Sprintf("%s lists %s", strings.TrimSuffix("risk."+string(d.key)+"."+d.name, "."), entry)
	if r.name != "" {
		d.source += ", in " + r.name
	}
	for _, sibling := range l.s.repositories {
		if rest, is := entry.Within(sibling.name); is {
			r = sibling
			entry = rest
			break
		}
	}
	globs, written := config.Globs{entry}, entry.String()
	byPath := map[*place]bool{}
	for _, p := range r.places {
		byPath[p] = p.path != "" && globs.Match(p.path)
	}
	for _, id := range nodesOf[r] {
		n := &l.s.nodes[id]
		switch {
		case byPath[n.place]:
			d.nodes = append(d.nodes, id)
		case n.id == written || strings.HasPrefix(n.id, written+"::") || n.place.path+"::"+n.label == written ||
			isNamed(n, globs):
			// A walk that goes by files meets the file, and not what is in it.
			d.nodes = append(d.nodes, id)
			if n.isSymbol() {
				d.nodes = append(d.nodes, n.place.file)
			}
		}
	}
	l.s.declarations = append(l.s.declarations, d)
	if len(d.nodes) == 0 {
		l.s.unmatched = append(l.s.unmatched, written)
		l.s.notices = append(l.s.notices, trace.Notice{
			Code: codes.RiskUnmatched, Message: d.source + ", which matches nothing here, so it gives no points",
		})
	}
}

// isNamed matches a document item by its ID, and a route, a package or the like by its label.
func isNamed(n *node, globs config.Globs) bool {
	if n.kind == "" {
		return globs.Match(n.id) || globs.Match(n.item.StableID())
	}
	return !n.isSymbol() && !n.isFile() && (n.label == globs[0].String() || globs.Match(n.label))
}

func (l *Loader) declareCriticality(id nodeID) {
	n := &l.s.nodes[id]
	for _, value := range criticalities(n.item) {
		if tag := tagNamed(value); tag != "" {
			l.s.declarations = append(l.s.declarations, declaration{
				key: tags, name: tag, source: "its Criticality field", nodes: []nodeID{id},
			})
		}
	}
}

// criticalities returns the values of an item's Criticality fields.
func criticalities(item *trace.Item) []string {
	var values []string
	for _, value := range fieldValues(item, "Criticality") {
		values = append(values, strings.Split(value, " and ")...)
	}
	return values
}

// tagNamed returns the tag that a value is, or "". A remark in brackets may follow it.
func tagNamed(value string) string {
	value, _, _ = strings.Cut(value, "(")
	i := slices.IndexFunc(config.RiskTags(), func(tag string) bool {
		return words.Same(tag, strings.Trim(value, "*`. "))
	})
	if i >= 0 {
		return config.RiskTags()[i]
	}
	return ""
}

// fieldValues returns the entries of the lists in an item's fields of one name. A nil item has none.
func fieldValues(item *trace.Item, name string) []string {
	var values []string
	for i := 0; item != nil && i < len(item.Fields); i++ {
		if !words.Same(item.Fields[i].Name, name) {
			continue
		}
		for value := range strings.SplitSeq(strings.ReplaceAll(item.Fields[i].Value, ";", ","), ",") {
			value = strings.TrimSpace(value)
			if value != "" {
				values = append(values, value)
			}
		}
	}
	return values
}
