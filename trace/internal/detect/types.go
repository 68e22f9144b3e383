package detect

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// itemType is a type of the configuration, with the families that it is made of.
type itemType struct {
	name, label string
	// pattern is "" for a Kiro specification.
	pattern  string
	ids      ident.Set
	files    []string
	scoped   bool
	families []*family
}

func (t *itemType) members() []*extract.Declaration {
	var all []*extract.Declaration
	for _, f := range t.families {
		all = append(all, f.members...)
	}
	return all
}

func (t *itemType) firstFolder() string { return path.Base(path.Dir(t.families[0].homes[0].path)) }

func (p *plan) chooseTypes(s *survey) {
	for _, whole := range p.tracedFamilies(s) {
		for _, f := range whole.levels(s.ids) {
			p.addFamily(f, f != whole)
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
			patterns, homes, rivals = append(patterns, f.pattern()), append(homes, f.homes...), append(rivals, f.rivals...)
		}
		t.pattern, t.files = joinPatterns(patterns), globsFor(homes, rivals, t.scoped)
		if pattern, err := ident.Compile(t.pattern); err == nil {
			t.ids = ident.Set{pattern}
		}
	}
}

// addFamily gives a family a type, which it shares with others that mean the same.
func (p *plan) addFamily(f *family, isLevel bool) {
	name, label := f.typeName(isLevel)
	for _, t := range p.types {
		if t.name == name && t.scoped == f.scoped && !isLevel && f.prefix != kiroPrefix && t.families[0].prefix != kiroPrefix {
			t.families = append(t.families, f)
			return
		}
	}
	taken := func(name string) bool {
		return name == "test" || name == "component" || name == "unknown" || slices.ContainsFunc(p.types, func(t *itemType) bool { return t.name == name })
	}
	for n, base := 2, name; taken(name); n++ {
		if name = base + "-" + strings.ToLower(f.word()); f.prefix == kiroPrefix || taken(name) {
			name = fmt.Sprintf("%s-%d", base, n)
		}
		label = cmp.Or(label, base)
	}
	p.types = append(p.types, &itemType{name: name, label: label, scoped: f.scoped, families: []*family{f}})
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
	case "fr":
		return "functional", "functional requirement"
	case "nfr":
		return "non-functional", "non-functional requirement"
	case "sc":
		return "success", "success criterion"
	case "sys", "sysreq":
		return "system", "system requirement"
	case "urs", "ur", "un":
		return "user", "user requirement"
	case "dsn", "des", "sdd", "dd", "sds", "arch":
		return "design", "design element"
	case "tc", "tst", "test", "ver":
		return "test-case", "test case"
	case "haz", "hz", "hazard":
		return "hazard", ""
	case "rsk", "risk":
		return "risk", ""
	case "hlr", "llr", "adr":
		return word, strings.ToUpper(word)
	}
	normative := f.count((*extract.Declaration).Normative)
	if 2*normative >= len(f.members) || requirementPrefix().MatchString(word) || f.prefix == kiroPrefix {
		return "requirement", ""
	}
	return word, f.word() + " item"
}

var dottedTail = lazy.Regexp(`(\d+\.)+$`)

// stemOf returns an ID less its number: "REQ-SYS-" for REQ-SYS-4.2a.
func stemOf(id string) string {
	stem, digits, _ := ident.Numbered(id)
	if digits == "" {
		return id
	}
	return dottedTail().ReplaceAllString(stem, "")
}

// levels splits a family such as REQ-SYS and REQ-SW into one for each stem, if a few stems mostly cite each other.
func (f *family) levels(ids ident.Set) []*family {
	byStem := map[string][]*extract.Declaration{}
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
	if len(byStem) > 4 || 3*across < len(f.members) || !strings.ContainsFunc(f.members[0].Item.ID, unicode.IsDigit) || strings.HasSuffix(f.prefix, "~") {
		return []*family{f}
	}
	var levels []*family
	for _, stem := range slices.Sorted(maps.Keys(byStem)) {
		level := *f
		level.members = byStem[stem]
		level.homes = slices.DeleteFunc(slices.Clone(f.homes), func(file *surveyed) bool {
			return !slices.ContainsFunc(level.members, func(d *extract.Declaration) bool { return d.Item.Path == file.path })
		})
		levels = append(levels, &level)
	}
	slices.SortStableFunc(levels, func(a, b *family) int { return len(a.members) - len(b.members) })
	return levels
}

// pattern returns a regular expression for the family's IDs and their likely successors.
func (f *family) pattern() string {
	switch {
	case f.prefix == kiroPrefix:
		return ""
	case strings.HasSuffix(f.prefix, "~"):
		return f.word() + revisionedTail
	}
	var stems []string
	var dotted, lettered, named bool
	for _, d := range f.members {
		stem, digits, suffix := ident.Numbered(d.Item.ID)
		stems = appendNew(stems, stemOf(d.Item.ID))
		dotted, lettered, named = dotted || dottedTail().MatchString(stem), lettered || (digits != "" && suffix != ""), named || digits == ""
	}
	pattern := regexp.QuoteMeta(stems[0])
	if len(stems) > 1 || named {
		middles := strings.ReplaceAll(strings.Join(stems, ""), f.prefix, "")
		joiner := class("", middles+f.prefix, "-_.")
		if named {
			return regexp.QuoteMeta(f.prefix) + letterClass(middles) + "+(" + joiner + letterClass(middles) + "+)*"
		}
		pattern = regexp.QuoteMeta(f.prefix) + "(" + letterClass(middles) + "+" + joiner + ")*"
		if slices.ContainsFunc(stems, func(stem string) bool { return ident.IsWordRune(rune(stem[len(stem)-1])) }) {
			pattern += "[A-Z]*"
		}
	}
	pattern += `\d+`
	if dotted {
		pattern += `(\.\d+)*`
	}
	if lettered {
		pattern += `[a-z]?`
	}
	return pattern
}

// class returns a character class of start and those options that occur in text.
func class(start, text, options string) string {
	for _, option := range options {
		if strings.ContainsRune(text, option) {
			start += string(option)
		}
	}
	if len(start) == 1 {
		return regexp.QuoteMeta(start)
	}
	return "[" + start + "]"
}

func letterClass(text string) string {
	switch {
	case strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }):
		return `[\pL\d]`
	case strings.ContainsFunc(text, unicode.IsLower):
		return "[A-Za-z0-9]"
	}
	return "[A-Z0-9]"
}

// joinPatterns writes A-\d+ and B-\d+ as (A|B)-\d+.
func joinPatterns(patterns []string) string {
	var tails []string
	heads := map[string][]string{}
	for _, pattern := range patterns {
		head, tail := "", pattern
		if at := strings.Index(pattern, `-\d+`); at > 0 && len(patterns) > 1 {
			head, tail = pattern[:at], pattern[at:]
		}
		tails, heads[tail] = appendNew(tails, tail), append(heads[tail], head)
	}
	for i, tail := range tails {
		if tails[i] = strings.Join(heads[tail], "|") + tail; len(heads[tail]) > 1 {
			tails[i] = "(" + strings.Join(heads[tail], "|") + ")" + tail
		}
	}
	return strings.Join(tails, "|")
}

// globsFor returns a few globs that take in the homes and their future neighbours, and none of the rivals.
func globsFor(homes, rivals []*surveyed, scoped bool) []string {
	rivals = slices.DeleteFunc(slices.Clone(rivals), func(file *surveyed) bool { return slices.Contains(homes, file) })
	slices.SortFunc(homes, func(a, b *surveyed) int { return strings.Compare(a.path, b.path) })
	count := func(glob string, files []*surveyed) int {
		globs := globsOf(glob)
		return len(slices.DeleteFunc(slices.Clone(files), func(file *surveyed) bool { return !globs.Match(file.path) }))
	}
	var chosen []string
	for _, home := range homes {
		if globsOf(chosen...).Match(home.path) {
			continue
		}
		best := literal(home.path)
		for i, glob := range widerGlobs(literal(home.path), scoped) {
			if count(glob, rivals) == 0 && (i == 0 || count(glob, homes) > count(best, homes)) {
				best = glob
			}
		}
		chosen = append(chosen, best)
	}
	return chosen
}

// widerGlobs returns globs that match a file, the narrowest first.
func widerGlobs(file string, scoped bool) []string {
	folder, name := path.Dir(file), path.Base(file)
	if folder == "." {
		return nil
	}
	if scoped {
		return []string{path.Join(path.Dir(folder), "*", name), path.Join(path.Dir(folder), "*", "*.md"), path.Join(path.Dir(path.Dir(folder)), "**", name)}
	}
	globs := []string{folder + "/*.md"}
	for above := folder; above != "."; above = path.Dir(above) {
		globs = append(globs, above+"/**/*.md")
	}
	for part := range strings.SplitSeq(folder, "/") {
		globs = append(globs, "**/"+part+"/**/*.md")
	}
	return globs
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
