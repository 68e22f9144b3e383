package detect

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// This file makes links of the relations that other formats define.

// isRelation reports whether a format has already read a field as links.
func isRelation(d *declaration, field trace.Field) bool {
	return slices.ContainsFunc(d.Citations, func(c extract.Citation) bool {
		return c.IsRelation && (c.Spelling == field.Name || c.Line == field.Line)
	})
}

// addRelations adds a link for each kind of relation that the formats define.
func (p *plan) addRelations(s *survey) {
	for _, t := range p.types {
		for _, d := range t.members() {
			for _, cited := range d.Citations {
				if cited.IsRelation && d.Item.Key == "" {
					p.addRelation(t, cited)
				}
			}
		}
	}
	p.addDoorstopParents(s)
}

func (p *plan) addRelation(holder *itemType, cited extract.Citation) {
	if cited.IsFile {
		return
	}
	from, to := holder.name, cmp.Or(p.typeOf(cited.ID), p.typeOf(stemOf(cited.ID)+"1"))
	if to == "" {
		return
	}
	name := cmp.Or(cited.Spelling, "Parent")
	if name == "Child" {
		name = "Parent"
	}
	way := wayOf(name)
	if way == down && !cited.FromUpstream {
		name = cmp.Or(downwardLink(name), "Satisfies")
		p.link(name).upstream = appendNew(p.link(name).upstream, cited.Spelling)
	}
	if cited.FromUpstream || way == down {
		from, to = to, from
	}
	l := p.link(name)
	isNew := l.from == nil
	l.from, l.to = appendNew(l.from, from), appendNew(l.to, to)
	isUnknown := way == unknownWay && !isLinkWord(name) && name != "links"
	l.assumption = (way == sideways || (isUnknown && from == to)) && (isNew || l.assumption)
	switch {
	case isUnknown && l.assumption:
		l.doubt = parentQuestion(name)
	case isUnknown:
		l.doubt = upstreamQuestion(to, from, name)
	}
}

// addDoorstopParents lets each Doorstop document link to its parent, whether or not any of its items does yet.
func (p *plan) addDoorstopParents(s *survey) {
	typeIn := map[string]string{}
	for _, t := range p.types {
		for _, d := range t.members() {
			if !convert.Of(d.Item.Path).IsDelivered {
				typeIn[path.Dir(d.Item.Path)] = t.name
			}
		}
	}
	documents := slices.DeleteFunc(slices.Clone(s.others), func(file *surveyed) bool { return file.doorstop == nil })
	for _, child := range documents {
		for _, parent := range documents {
			from, to := typeIn[path.Dir(child.path)], typeIn[path.Dir(parent.path)]
			if parent.doorstop.Prefix == child.doorstop.Parent && from != "" && to != "" {
				l := p.link("Parent")
				l.from, l.to = appendNew(l.from, from), appendNew(l.to, to)
			}
		}
	}
}

// noteTargets notes each word that a marked item's relations and fields may cite.
func noteTargets(d *declaration, cited map[string]bool) {
	for _, citation := range d.Citations {
		cited[citation.ID] = true
	}
	for _, field := range d.Item.Fields {
		for word := range strings.FieldsFuncSeq(field.Value, func(r rune) bool { return strings.ContainsRune(" ,;|[", r) }) {
			cited[word] = true
		}
	}
}

// markedIDs returns the entries of a value if each is the ID of a marked item, and none is a mere number.
func (p *plan) markedIDs(value string) []string {
	listed := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" ,;|", r) })
	isOther := func(id string) bool { return p.markedTypes[id] == nil || !strings.ContainsFunc(id, unicode.IsLetter) }
	if len(listed) == 0 || slices.ContainsFunc(listed, isOther) {
		return nil
	}
	return listed
}
