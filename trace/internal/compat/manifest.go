package compat

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tracemark/tracemark/trace/report"
)

// manifest is what a package promises to those who install it.
type manifest struct {
	name string
	root *node
}

// ecosystem is how one kind of manifest is read and judged.
type ecosystem struct {
	parse func(file, text string) (*node, error)
	rules func() rules
}

func ecosystems() map[string]ecosystem {
	return map[string]ecosystem{
		"package.json": {parseNPM, npmRules}, "pyproject.toml": {parseTOML, pythonRules},
		"Cargo.toml": {parseCargo, cargoRules}, "go.mod": {parseGoMod, goRules},
	}
}

func isManifest(file string) bool { return ecosystems()[path.Base(file)].parse != nil }

func readManifests(c *Catalog, files []string) []*Contract {
	return readEach(files, func(file string) *Contract {
		m := &manifest{name: path.Base(file)}
		text, err := c.read(file)
		if err == nil {
			m.root, err = ecosystems()[m.name].parse(file, text)
		}
		return &Contract{Path: file, Format: report.FormatManifest, Files: []string{file}, Fault: faultIn(file, err), model: m}
	})
}

// The packages adapter has the node of a package.
func (*manifest) outline(*Outline) {}

func (m *manifest) compare(later model, j judge) {
	now := later.(*manifest)
	if m.name != now.name {
		j.find(report.Incomparable, "format-changed", now.root.Place, "the format changed from %s to %s", m.name, now.name)
		return
	}
	ecosystems()[m.name].rules().apply(newWalk(j).at(""), m.root, now.root)
}

// rule judges a value that differs.
type rule func(w walk, old, now *node)

// rules holds the rule for each key of a table, and under "*" that for any other. A key without a rule is not modelled.
type rules map[string]rule

func (r rules) apply(w walk, old, now *node) {
	if !w.isTable(old, now) {
		return
	}
	for key, member := range paired(old.members(), now.members()) {
		if equal(member.old, member.now) {
			continue
		}
		switch w := w.at("%s", qualified(w.what, key)); {
		case r[key] != nil:
			r[key](w, member.old, member.now)
		case r["*"] != nil:
			r["*"](w, member.old, member.now)
		default:
			notModelled(w, member.old, member.now)
		}
	}
}

func (w walk) isTable(old, now *node) bool {
	if !absentOr(objectNode, old, now) {
		notModelled(w, old, now)
		return false
	}
	return true
}

// ignoring adds the keys that only describe the package, or only bear on working on it.
func (r rules) ignoring(keys string) rules {
	for key := range strings.FieldsSeq(keys) {
		r[key] = func(walk, *node, *node) {}
	}
	return r
}

func forEach(r rule) rule { return rules{"*": r}.apply }

func notModelled(w walk, old, now *node) {
	w.unmodelled(placeOf(old, now), "%s changed", cmp.Or(w.what, "the manifest"))
}

// anyChange gives one verdict, whatever the values.
func anyChange(verdict report.Compatibility, code string) rule {
	return func(w walk, old, now *node) {
		w.find(verdict, code, placeOf(old, now), "%s changed from %s to %s", w.what, old, now)
	}
}

func packageName(w walk, old, now *node) {
	anyChange(either(old == nil, compatible, breaking), "package-renamed")(w, old, now)
}

func entryPoint(w walk, old, now *node) {
	switch {
	case old == nil:
		w.find(compatible, "entry-point-added", now.Place, "the entry point %s was added", w.what)
	case now == nil:
		w.find(breaking, "entry-point-removed", old.base(), "the entry point %s was removed", w.what)
	case old.kind != stringNode || now.kind != stringNode || path.Clean(old.text) != path.Clean(now.text):
		w.find(mayBreak, "entry-point-moved", now.Place, "the entry point %s changed from %s to %s", w.what, old, now)
	}
}

// platform is for the versions of a runtime, or the systems, that a package runs on.
func platform(w walk, old, now *node) {
	anyChange(either(now == nil, compatible, mayBreak), "platform-changed")(w, old, now)
}

// shipped is for a list of what goes into a package.
func shipped(w walk, old, now *node) {
	negates := func(glob string) bool { return strings.HasPrefix(glob, "!") }
	fewer := old == nil || (now != nil && len(without(old.values(), now.values())) > 0) || slices.ContainsFunc(without(now.values(), old.values()), negates)
	w.find(either(fewer, mayBreak, compatible), "files-changed", placeOf(old, now), "%s changed, and with it what is shipped", w.what)
}

// version judges a version or a range of them: no major version that it named may be gone.
func version(w walk, old, now *node) {
	was, wasRange := majorsIn(old.value())
	is, isRange := majorsIn(now.value())
	if !old.is(stringNode) || !now.is(stringNode) || !wasRange || !isRange {
		w.unmodelled(placeOf(old, now), "%s changed from %s to %s", w.what, old, now)
	} else {
		w.versionMoved(old, now, len(without(was, is)) > 0)
	}
}

func (w walk) versionMoved(old, now *node, toOtherMajor bool) {
	if toOtherMajor {
		w.find(mayBreak, "major-version-changed", now.Place, "%s moved from %s to %s, another major version", w.what, old.text, now.text)
	} else {
		w.find(compatible, "version-changed", now.Place, "%s moved from %s to %s", w.what, cmp.Or(old.text, "any"), cmp.Or(now.text, "any"))
	}
}

// majorsIn returns the major version of each version in a range, which below 1.0 includes the minor one, as npm and Cargo have it.
// It reports false for what is no range, such as a URL or a tag.
func majorsIn(spec string) (majors []string, isRange bool) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("^~<>=!|,()", r) }
	for _, word := range strings.FieldsFunc(strings.TrimPrefix(spec, "workspace:"), separates) {
		parts := strings.Split(strings.TrimPrefix(word, "v"), ".")
		switch {
		case word == "*" || word == "-":
		case parts[0] == "" || strings.Trim(parts[0], "0123456789") != "" || strings.Contains(word, "/"):
			return nil, false
		case parts[0] == "0" && len(parts) > 1:
			majors = append(majors, "0."+parts[1])
		default:
			majors = append(majors, parts[0])
		}
	}
	return majors, true
}

// listed wraps the rule for an entry that both sides have. To add one is compatible.
func listed(noun string, ifRemoved report.Compatibility, changed rule) rule {
	return func(w walk, old, now *node) {
		switch {
		case old == nil:
			w.find(compatible, noun+"-added", now.Place, "%s was added", w.what)
		case now == nil:
			w.find(ifRemoved, noun+"-removed", old.base(), "%s was removed", w.what)
		default:
			changed(w, old, now)
		}
	}
}

func dependency(changed rule) rule { return listed("dependency", compatible, changed) }

// table makes an object of one member, or returns what is one already. Manifests often allow the member alone.
func table(key string, n *node) *node {
	if n == nil || n.kind == objectNode {
		return n
	}
	return &node{Place: n.Place, kind: objectNode, fields: map[string]*node{key: n}}
}

// keyed makes an object of a list, so that its order does not count. Items with one key become a list.
func keyed(list *node, entry func(item *node) (key string, value *node)) *node {
	if !list.is(listNode) {
		return list
	}
	object := &node{Place: list.Place, kind: objectNode, fields: map[string]*node{}}
	for _, item := range list.items {
		key, value := entry(item)
		if other := object.fields[key]; other != nil {
			value = &node{Place: other.Place, kind: listNode, items: []*node{other, value}}
		}
		object.fields[key] = value
	}
	return object
}
