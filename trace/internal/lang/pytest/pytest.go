// Package pytest decides which functions of a Python file pytest would collect as tests.
package pytest

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// Project is what other files say of a file's tests. It is safe for concurrent use.
type Project struct {
	// settings holds those of each folder that has some.
	settings map[string]settings
	// classes reads every Python file, so it is asked only about a class that its own file leaves in doubt.
	classes func() hierarchy
}

// Needs reports whether Open may read a file.
func Needs(file string) bool {
	return strings.HasSuffix(file, ".py") || slices.Contains(settingsFiles(), path.Base(file))
}

// Open reads the configuration among some files.
func Open(files []string, read func(file string) string) *Project {
	p := &Project{settings: map[string]settings{}}
	for _, name := range settingsFiles() {
		for _, file := range files {
			if path.Base(file) != name {
				continue
			}
			if _, decided := p.settings[path.Dir(file)]; decided {
				continue
			}
			if s, found := readSettings(name, read(file)); found {
				p.settings[path.Dir(file)] = s
			}
		}
	}
	p.classes = sync.OnceValue(func() hierarchy {
		classes := newHierarchy()
		for _, file := range files {
			if strings.HasSuffix(file, ".py") {
				classes.read(read(file))
			}
		}
		return classes
	})
	return p
}

// Settings is the same for two projects whose configurations collect alike.
func (p *Project) Settings() string { return fmt.Sprintf("%q", p.settings) }

// settingsOf joins the settings above a file, since where pytest is started decides which of them it takes.
func (p *Project) settingsOf(file string) (joined settings) {
	configured := false
	for folder := range cut.Upward(file) {
		s, found := p.settings[folder]
		configured = configured || found
		joined.classes = append(joined.classes, s.classes...)
		joined.functions = append(joined.functions, s.functions...)
	}
	if !configured {
		return defaults()
	}
	return joined
}

// Collect makes a test of each function in an outline that pytest would run, and a helper of any other.
// It reports whether the answer rests on other Python files.
func (p *Project) Collect(file string, o *syntax.Outline) (restsOnOthers bool) {
	c := &collector{project: p, settings: p.settingsOf(file), outline: o, classes: map[int]collection{}}
	c.mixins = map[int]bool{}
	for i := range o.Scopes {
		s := &o.Scopes[i]
		if s.Kind == syntax.Suite {
			continue
		}
		s.Kind = syntax.Helper
		if !o.InFunction(s) && c.collects(s) {
			s.Kind = syntax.Test
		}
	}
	nameInherited(o, c.mixins)
	return c.askedOthers
}

// collection is the way in which the methods of a class are found.
type collection int

const (
	notCollected collection = iota
	// byPytest goes by python_functions, and byUnittest by the prefix "test".
	byPytest
	byUnittest
)

// collector decides for one file.
type collector struct {
	project  *Project
	settings settings
	outline  *syntax.Outline
	// classes holds what was decided for the class at each position.
	classes map[int]collection
	// mixins holds the classes whose tests run only in those that inherit them.
	mixins      map[int]bool
	askedOthers bool
}

func (c *collector) collects(function *syntax.Scope) bool {
	fitsPytest := fits(c.settings.functions, function.Name)
	fitsUnittest := strings.HasPrefix(function.Name, "test")
	if (!fitsPytest && !fitsUnittest) || slices.ContainsFunc(c.outline.DecoratorsOf(function), isFixture) {
		return false
	}
	how := c.collectionOf(function.Parent)
	return (how == byPytest && fitsPytest) || (how == byUnittest && fitsUnittest)
}

func isFixture(decorator string) bool {
	return strings.HasSuffix(cut.Before(decorator, "("), "fixture")
}

// collectionOf takes the position of a class, or -1 for the module.
func (c *collector) collectionOf(i int) collection {
	how, known := c.classes[i]
	switch {
	case known:
	case i >= 0:
		how = c.decide(i)
	case c.testAttribute(i) != "False":
		how = byPytest
	}
	c.classes[i] = how
	return how
}

func (c *collector) decide(i int) collection {
	class := &c.outline.Scopes[i]
	bases := basesOf(c.outline, class)
	attribute := c.testAttribute(i)
	isNamed := attribute == "True" || fits(c.settings.classes, class.Name)
	switch {
	case c.collectionOf(class.Parent) == notCollected:
		return notCollected
	case attribute == "False":
	case slices.ContainsFunc(bases, isTestCase):
		return byUnittest
	case isNamed && !c.hasConstructor(i):
		return byPytest
	case len(bases) > 0 && c.hierarchy().mayBeTestCase(bases):
		return byUnittest
	}
	if c.isInherited(class.Name) {
		c.mixins[i] = true
		return byPytest
	}
	return notCollected
}

func (c *collector) hierarchy() hierarchy {
	c.askedOthers = true
	return c.project.classes()
}

// isInherited reports whether the methods of a class run as those of another, which is collected.
func (c *collector) isInherited(class string) bool {
	h := c.hierarchy()
	return reaches(h.heirs, h.heirs[class], func(heir string) bool {
		return fits(c.settings.classes, heir) || h.mayBeTestCase(h.bases[heir])
	})
}

// hasConstructor finds what makes pytest pass over a class with a warning.
func (c *collector) hasConstructor(class int) bool {
	for _, s := range c.outline.Scopes[class+1:] {
		if s.Start >= c.outline.Scopes[class].End {
			break
		}
		if s.Parent == class && (s.Name == "__init__" || s.Name == "__new__") {
			return true
		}
	}
	return false
}

var testAttribute = lazy.Regexp(`(?m)^[ \t]*__test__[ \t]*=[ \t]*(True|False)\b`)

// testAttribute returns what a class or the module sets __test__ to, or "".
func (c *collector) testAttribute(scope int) string {
	o := c.outline
	span := syntax.Span{End: len(o.Text)}
	if scope >= 0 {
		span = o.Scopes[scope].Span
	}
	text := span.In(o.Text)
	if !strings.Contains(text, "__test__") {
		return ""
	}
	for _, match := range testAttribute().FindAllStringSubmatchIndex(text, -1) {
		if at := span.Start + match[2]; o.ScopeAt(at) == scope && !o.IsText(at) {
			return text[match[2]:match[3]]
		}
	}
	return ""
}
