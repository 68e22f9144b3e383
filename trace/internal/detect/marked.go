package detect

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// This file makes types of the items that a format marks. They need no evidence: the format says that they are items.

// isTypedByFormat leaves out anchors in AsciiDoc, which any section may have, and OpenFastTrace's IDs, which hold
// their type.
func isTypedByFormat(d *declaration) bool {
	return d.IsMarked && !d.IsAnchor && d.Item.Key == "" && d.Form != extract.Code
}

// markedFamilies groups marked items by what their IDs start with, and by their first word where that gives too many.
func markedFamilies(documents []*surveyed) []*family {
	const mostStems = 6
	stems := map[string][]string{}
	for _, file := range documents {
		for _, item := range markedIn(file) {
			stems[prefixOf(item.stem)] = appendNew(stems[prefixOf(item.stem)], item.stem)
		}
	}
	byPrefix := map[string]*family{}
	for _, file := range documents {
		for _, item := range markedIn(file) {
			prefix := item.stem
			if prefix != "" && len(stems[prefixOf(prefix)]) > mostStems && !strings.HasSuffix(prefix, "__") {
				prefix = prefixOf(prefix)
			}
			if byPrefix[prefix] == nil {
				byPrefix[prefix] = &family{prefix: prefix, habit: habitOf(item.declaration)}
			}
			byPrefix[prefix].addMarked(item.declaration, file)
		}
	}
	byName := func(a, b *family) int { return strings.Compare(a.prefix, b.prefix) }
	return slices.SortedFunc(maps.Values(byPrefix), byName)
}

type markedItem struct {
	*declaration
	stem string
}

// markedIn gives no item a stem in a file where most have none.
func markedIn(file *surveyed) (items []markedItem) {
	without := 0
	for i := range file.declarations {
		if d := &file.declarations[i]; isTypedByFormat(d) {
			items = append(items, markedItem{d, markedStem(d.Item.ID)})
			if items[len(items)-1].stem == "" {
				without++
			}
		}
	}
	for i := 0; i < len(items) && 2*without > len(items); i++ {
		items[i].stem = ""
	}
	return items
}

func (f *family) addMarked(d *declaration, file *surveyed) {
	f.members = append(f.members, d)
	if len(f.homes) == 0 || f.homes[len(f.homes)-1] != file {
		f.homes = append(f.homes, file)
	}
}

var (
	citableID = lazy.Regexp(`^\pL[\pL\d_.-]*[\pL\d]$`)
	// machineID matches part of a UUID, or of a hash.
	machineID = lazy.Regexp(`(?i)[\da-f]{8}[-_][\da-f]{4}[-_][\da-f]{4}|[\da-f]{20}`)
	// needStem is as in feat_req__boot, numberStem as in ZEP-SRS-1-1 and REQ001, and wordStem as in R_LOGIN.
	needStem   = lazy.Regexp(`^\pL[\pL\d]*(_[\pL\d]+)*__`)
	numberStem = lazy.Regexp(`^(\pL[\pL\d]*[-_.])*?\pL*[-_.]?(\d[\d_.-]*\pL?)$`)
	wordStem   = lazy.Regexp(`^\pL[\pL\d]*[-_.]`)
)

// markedStem returns what an ID has in common with others of its type. It is "" where no pattern could find such IDs
// in other text, as with a bare number.
func markedStem(id string) string {
	if !citableID().MatchString(id) || machineID().MatchString(id) {
		return ""
	}
	if stem := needStem().FindString(id); stem != "" {
		return stem
	}
	if match := numberStem().FindStringSubmatch(id); match != nil {
		return strings.TrimSuffix(id, match[2])
	}
	return wordStem().FindString(id)
}

// isOutranked returns a test for the families that mostly list marked items again, and for those that nothing cites
// and that stand in a format in which the real items are marked.
func isOutranked(marked []*family, e evidence) func(*family) bool {
	ids, extensions := map[string]bool{}, map[string]bool{}
	for _, f := range marked {
		for _, d := range f.members {
			ids[d.Item.ID] = true
			extensions[path.Ext(d.Item.Path)] = !config.IsMarkdown(d.Item.Path)
		}
	}
	return func(f *family) bool {
		isUnmarked := extensions[path.Ext(f.homes[0].path)] && f.count(e.isCited) == 0 && !f.members[0].IsMarked
		return isUnmarked || 2*f.count(func(d *declaration) bool { return ids[d.Item.ID] }) > len(f.members)
	}
}

// addMarkedTypes gives one type to the families that their format calls by one name.
func (p *plan) addMarkedTypes(families []*family, s *survey) {
	p.markedTypes, p.namedFiles = map[string]*itemType{}, map[string]bool{}
	byKind := map[string]*itemType{}
	first := len(p.types)
	for _, f := range families {
		kind := f.kind()
		if t := byKind[kind]; t != nil && f.prefix != "" {
			t.families = append(t.families, f)
			continue
		}
		name, label := f.markedName()
		if t := p.addType(f, name, label); kind != "" && f.prefix != "" {
			byKind[kind] = t
		}
	}
	for _, t := range p.types[first:] {
		t.describeMarked(noiseWithItems(s))
		for _, d := range t.members() {
			p.markedTypes[d.Item.ID] = t
			for _, cited := range d.Citations {
				p.namedFiles[cited.ID] = p.namedFiles[cited.ID] || cited.IsFile
			}
		}
	}
}

func (t *itemType) describeMarked(rivals []*surveyed) {
	var patterns []string
	var homes []*surveyed
	for _, f := range t.families {
		patterns = append(patterns, f.markedPattern())
		homes = append(homes, f.homes...)
	}
	t.pattern, t.files = strings.Join(patterns, "|"), globsFor(homes, rivals, false)
	if pattern, err := ident.Compile(t.pattern); err == nil && t.pattern != "" {
		t.ids = ident.Set{pattern}
	} else {
		t.pattern, t.style = "", config.StyleAnyID
	}
}

// kind returns the format's own word for all the items, if that is in lower case as a directive's name is. Else it is
// "".
func (f *family) kind() string {
	kind := f.members[0].Kind
	if typeName().MatchString(kind) && f.count(func(d *declaration) bool { return d.Kind != kind }) == 0 {
		return kind
	}
	return ""
}

// noiseWithItems returns the files that a wide glob should not take in.
func noiseWithItems(s *survey) []*surveyed {
	return slices.DeleteFunc(slices.Clone(s.noise), func(file *surveyed) bool { return len(file.declarations) == 0 })
}

func (t *itemType) isMarked() bool {
	return len(t.families) > 0 && isTypedByFormat(t.families[0].members[0])
}

func (f *family) markedName() (name, label string) {
	parts := strings.FieldsFunc(f.prefix, func(r rune) bool { return r == '-' || r == '.' })
	switch kind := f.kind(); {
	case kind == trace.TypeTest:
		return "test-case", "test case"
	case kind == trace.TypeComponent:
		return "component-item", "component item"
	case kind != "":
		return kind, ""
	case f.prefix == "":
		return "item", ""
	}
	word := strings.Trim(parts[len(parts)-1], "_")
	if strings.EqualFold(word, "req") {
		return "requirement", ""
	}
	return strings.ToLower(word), word + " item"
}

var typeName = lazy.Regexp(`^[a-z][a-z\d_-]*$`)

// markedPattern is "" for a family without a prefix.
func (f *family) markedPattern() string {
	if f.prefix == "" {
		return ""
	}
	var rests strings.Builder
	isNumbered := true
	for _, d := range f.members {
		rest := strings.TrimPrefix(d.Item.ID, f.prefix)
		rests.WriteString(rest)
		isNumbered = isNumbered && !strings.ContainsFunc(rest, unicode.IsLetter)
	}
	word := letterClass(rests.String()+"0") + "+"
	if isNumbered {
		word = `\d+`
	}
	pattern := regexp.QuoteMeta(f.prefix) + word
	joiners := class("", rests.String(), "-_.")
	if strings.Contains(rests.String(), "__") {
		joiners += "+"
	}
	if strings.ContainsAny(rests.String(), "-_.") {
		pattern += "(" + joiners + word + ")*"
	}
	return pattern
}

// marksItemsIn reports whether a folder holds marked items, so that it is no folder of code as a whole.
func (p *plan) marksItemsIn(folder string) bool {
	isBelow := func(home *surveyed) bool { return strings.HasPrefix(home.path, folder+"/") }
	return slices.ContainsFunc(p.types, func(t *itemType) bool {
		return t.isMarked() &&
			slices.ContainsFunc(t.families, func(f *family) bool { return slices.ContainsFunc(f.homes, isBelow) })
	})
}
