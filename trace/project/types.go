package project

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace"
)

// isCovered reports whether an item joins an Impacts line. Across repositories, its own baselines decide; for an external's, any do.
func (p *Project) isCovered(item *trace.Item) bool {
	switch {
	case item.Type == trace.TypeUnknown:
		return false
	case !p.options.AcrossRepos:
		return p.covered(item.Type)
	case item.External:
		return slices.ContainsFunc(p.members, func(m *member) bool { return m.covered(item.Type) })
	}
	return p.memberNamed(item.Repo).covered(item.Type)
}

// covered also holds for a type that a tag still freezes and today's configuration has dropped.
func (m *member) covered(typeName string) bool {
	switch {
	case m.config == nil:
		return false
	case m.export != nil:
		return m.config.Covered(typeName) || slices.Contains(m.export.Handover.Frozen, typeName)
	}
	return m.config.Covered(typeName) || m.control().Covers(typeName)
}

// compareTypes gives the report order: externals, then each member's types, then code. A type that no member configures comes first.
func (p *Project) compareTypes() func(a, b string) int {
	var externals, types []string
	for _, m := range p.members {
		if m.config != nil {
			names := m.config.TypeNames()
			externals, types = append(externals, names[:len(m.config.Externals)]...), append(types, names[len(m.config.Externals):len(names)-2]...)
		}
	}
	order := slices.Concat(externals, types, []string{trace.TypeComponent, trace.TypeTest})
	return func(a, b string) int {
		if a == b {
			return 0
		}
		return cmp.Or(cmp.Compare(slices.Index(order, a), slices.Index(order, b)), cmp.Compare(a, b))
	}
}
