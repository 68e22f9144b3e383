package detect

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// itemType is a type of the configuration, with the families that it is made of.
type itemType struct {
	name, label string
	// A type has a pattern or else a style.
	pattern, style string
	ids            ident.Set
	files          []string
	scoped         bool
	families       []*family
}

func (t *itemType) members() []*declaration {
	var all []*declaration
	for _, f := range t.families {
		all = append(all, f.members...)
	}
	return all
}

func (t *itemType) firstFolder() string { return path.Base(path.Dir(t.families[0].homes[0].path)) }

func (p *plan) chooseTypes(s *survey) {
	marked := markedFamilies(s.documents)
	traced := p.tracedFamilies(s, marked)
	for _, whole := range traced {
		for _, f := range whole.levels(s.ids) {
			p.addFamily(f, f != whole, isCrowded(f, traced))
		}
	}
	// Within a notation the smaller levels are nearly always the upper ones.
	if !slices.ContainsFunc(p.types, func(t *itemType) bool { return !strings.HasSuffix(t.families[0].prefix, "~") }) {
		slices.Reverse(p.types)
	}
	for _, t := range p.types {
		var patterns []string
		var homes, rivals []*surveyed
		for _, f := range t.families {
			patterns, homes, rivals = append(
				patterns,
				f.pattern(),
			), append(
				homes,
				f.homes...), append(
				rivals,
				f.rivals...)
		}
		t.pattern, t.files = joinPatterns(patterns), globsFor(homes, rivals, t.scoped)
		if pattern, err := ident.Compile(t.pattern); err == nil {
			t.ids = ident.Set{pattern}
		}
	}
	p.addMarkedTypes(marked, s)
}

// isCrowded reports whether a family is one of so many in its file that their prefixes only name topics.
func isCrowded(f *family, traced []*family) bool {
	const most = 8
	neighbours := slices.DeleteFunc(slices.Clone(traced), func(other *family) bool {
		return other.habit != f.habit || other.homes[0] != f.homes[0]
	})
	return len(neighbours) > most
}

// addFamily gives a family a type, which it shares with others that mean the same and that it does not cite.
func (p *plan) addFamily(f *family, isLevel, isCrowded bool) {
	name, label := f.typeName(isLevel)
	if isCrowded && strings.HasSuffix(label, " item") && !strings.HasSuffix(f.prefix, "~") {
		name, label = "requirement", ""
	}
	for _, t := range p.types {
		if t.name == name && t.scoped == f.scoped && !isLevel && f.style == "" && t.style == "" &&
			!f.isLevelBeside(t.families, p.evidence) {
			t.families = append(t.families, f)
			return
		}
	}
	p.addType(f, name, label)
}

// addType finds the family a name that no other type has.
func (p *plan) addType(f *family, name, label string) *itemType {
	taken := func(name string) bool {
		return name == trace.TypeTest || name == trace.TypeComponent || name == trace.TypeUnknown ||
			slices.ContainsFunc(p.types, func(t *itemType) bool { return t.name == name })
	}
	for n, base := 2, name; taken(name); n++ {
		name = base + "-" + strings.ToLower(f.word())
		if f.style != "" || taken(name) {
			name = fmt.Sprintf("%s-%d", base, n)
		}
		if n == 2 && f.style == "" {
			label = f.word() + " " + cmp.Or(label, base)
		}
		label = cmp.Or(label, base)
	}
	p.types = append(
		p.types,
		&itemType{name: name, label: label, style: f.style, scoped: f.scoped, families: []*family{f}},
	)
	return p.types[len(p.types)-1]
}

// isLevelBeside reports whether fields join a family to one of some others, so that one of them is upstream.
func (f *family) isLevelBeside(others []*family, e evidence) bool {
	return f.isTiedTo(others, e) ||
		slices.ContainsFunc(others, func(other *family) bool { return other.isTiedTo([]*family{f}, e) })
}

func (f *family) typeName(isLevel bool) (name, label string) {
	word := strings.ToLower(f.word())
	if isLevel {
		parts := strings.FieldsFunc(stemOf(f.members[0].Item.ID), func(r rune) bool { return !ident.IsWordRune(r) })
		word = strings.ToLower(parts[len(parts)-1])
	}
	if isLevel || strings.HasSuffix(f.prefix, "~") {
		return word, word + " item"
	}
	switch word {
	case "fr", "rf":
		return "functional", "functional requirement"
	case "nfr", "rnf":
		return "non-functional", "non-functional requirement"
	case "sc":
		return "success", "success criterion"
	case "sys", "sysreq", "syrs":
		return "system", "system requirement"
	case "urs", "ur", "un":
		return "user", "user requirement"
	case "dsn", "des", "sdd", "dd", "sds", "arch":
		return "design", "design element"
	case "tc", "ct", "tst", "test", "ver":
		return "test-case", "test case"
	case "haz", "hz", "hazard":
		return "hazard", ""
	case "rsk", "risk":
		return "risk", ""
	case "hlr", "llr", "adr":
		return word, strings.ToUpper(word)
	}
	normative := f.count(isNormative)
	if 2*normative >= len(f.members) || f.hasRequirementPrefix() || f.style != "" {
		return "requirement", ""
	}
	return word, f.word() + " item"
}

var numberAtEnd = lazy.Regexp(anyNumber + `$`)

// stemOf returns an ID less its number: "REQ-SYS-" for REQ-SYS-4.2a.
func stemOf(id string) string { return strings.TrimSuffix(id, numberAtEnd().FindString(id)) }

// levels splits a family such as REQ-SYS and REQ-SW into one for each stem, if a few stems mostly cite each other.
func (f *family) levels(ids ident.Set) []*family {
	byStem := map[string][]*declaration{}
	across := 0
	for _, d := range f.members {
		stem := stemOf(d.Item.ID)
		byStem[stem] = append(byStem[stem], d)
		if slices.ContainsFunc(d.Item.Fields, func(field trace.Field) bool {
			cited := ids.First(field.Value)
			return isLinkWord(field.Name) && prefixOf(cited) == f.prefix && stemOf(cited) != stem
		}) {
			across++
		}
	}
	if len(byStem) > 4 || 3*across < len(f.members) || !f.numbered() || strings.HasSuffix(f.prefix, "~") ||
		f.style != "" {
		return []*family{f}
	}
	var levels []*family
	for _, stem := range slices.Sorted(maps.Keys(byStem)) {
		level := *f
		level.members = byStem[stem]
		level.homes = slices.DeleteFunc(slices.Clone(f.homes), func(file *surveyed) bool {
			return !slices.ContainsFunc(
				level.members,
				func(d *declaration) bool { return d.Item.Path == file.path },
			)
		})
		levels = append(levels, &level)
	}
	slices.SortStableFunc(levels, func(a, b *family) int { return len(a.members) - len(b.members) })
	return levels
}

// ids returns the patterns of the chosen types.
func (p *plan) ids() ident.Set {
	var ids ident.Set
	for _, t := range p.types {
		ids = append(ids, t.ids...)
	}
	return ids
}

// declaresIn reports whether some type's files take in a path.
func (p *plan) declaresIn(file string) bool {
	return slices.ContainsFunc(p.types, func(t *itemType) bool { return globsOf(t.files...).Match(file) })
}
