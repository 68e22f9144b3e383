package codegraph

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// Summary is the surface of one repository's graph. Surface is nil if it is unknown.
type Summary struct {
	Repo    string
	Surface *report.Surface
}

// NodeRef is a node of one repository's own graph.
type NodeRef struct{ Repo, ID string }

// Crossing is an edge of the kind Imports from one repository to another.
type Crossing struct {
	From, To   NodeRef
	Confidence report.Confidence
	Evidence   string
	// Location is in From's repository.
	Location *report.Location
}

// CrossingLimit holds for every crossing.
const CrossingLimit = "Versions are not compared: the sibling as it was read stands for whichever version the " +
	"manifest asks for."

// provider is a package that other repositories may depend on.
type provider struct {
	repo string
	*report.SurfacePackage
	modules map[string]report.Importable
}

// supply is a dependency, and a package that meets it.
type supply struct {
	*provider
	as         string
	confidence report.Confidence
}

// Join returns the edges between repositories, sorted, one for each pair of nodes: from a package
// to each that it depends on, and from a file to what it imports of such a package.
//
// Implements: DSN-FEDERATION
func Join(summaries []Summary) []Crossing {
	summaries = slices.DeleteFunc(slices.Clone(summaries), func(s Summary) bool { return s.Surface == nil })
	providers := map[string][]*provider{}
	for _, s := range summaries {
		for i := range s.Surface.Packages {
			p := &provider{s.Repo, &s.Surface.Packages[i], map[string]report.Importable{}}
			for _, module := range p.Modules {
				p.modules[module.Name] = module
			}
			providers[packageKey(p.Ecosystem, p.Name)] = append(providers[packageKey(p.Ecosystem, p.Name)], p)
		}
	}
	var crossings []Crossing
	for _, s := range summaries {
		crossings = append(crossings, s.crossings(providers)...)
	}
	strength := confidences()
	slices.SortStableFunc(crossings, func(a, b Crossing) int {
		return cmp.Or(a.From.compare(b.From), a.To.compare(b.To),
			slices.Index(strength, string(a.Confidence))-slices.Index(strength, string(b.Confidence)))
	})
	return slices.CompactFunc(crossings, func(a, b Crossing) bool { return a.From == b.From && a.To == b.To })
}

func (r NodeRef) compare(other NodeRef) int {
	return cmp.Or(strings.Compare(r.Repo, other.Repo), strings.Compare(r.ID, other.ID))
}

func (s Summary) crossings(providers map[string][]*provider) []Crossing {
	var crossings []Crossing
	supplies := make([][]supply, len(s.Surface.Packages))
	for i, p := range s.Surface.Packages {
		for _, required := range p.Requires {
			namesakes := providers[packageKey(p.Ecosystem, required.Name)]
			for _, other := range namesakes {
				met := supply{other, required.As, report.Direct}
				evidence := fmt.Sprintf("%s depends on %s", path.Base(p.Manifest), required.Name)
				if len(namesakes) > 1 {
					met.confidence = report.Heuristic
					evidence += ", a name that several packages have"
				}
				supplies[i] = append(supplies[i], met)
				crossings = append(crossings, Crossing{
					NodeRef{s.Repo, p.Node}, NodeRef{other.repo, other.Node}, met.confidence, evidence,
					&report.Location{File: p.Manifest},
				})
			}
		}
	}
	for _, i := range s.Surface.Imports {
		var met []supply
		for n := range s.Surface.Packages {
			if len(supplies[n]) > 0 && governs(&s.Surface.Packages[n], i) {
				met = append(met, supplies[n]...)
			}
		}
		crossings = append(crossings, s.follow(i, met)...)
	}
	return crossings
}

// follow resolves an import in the packages that may serve it. What is only near counts if nothing is exact.
func (s Summary) follow(i report.OutsideImport, supplies []supply) []Crossing {
	var exact, near []Crossing
	for _, met := range supplies {
		if c, isExact := met.resolve(s.Repo, i); isExact {
			exact = append(exact, c)
		} else if c.To.ID != "" {
			near = append(near, c)
		}
	}
	if len(exact) == 0 {
		return near
	}
	return exact
}

// resolve finds the module that an import names or, failing that, the nearest thing around it.
// To is zero if it is not of this package.
func (s supply) resolve(repo string, i report.OutsideImport) (c Crossing, exact bool) {
	c = Crossing{
		From: NodeRef{repo, i.Node}, Evidence: fmt.Sprintf("imports %q of the package %s", i.Module, s.Name),
		Location: &report.Location{File: i.File, Line: new(i.Line)},
	}
	separator := cmp.Or(map[string]string{"pypi": ".", "cargo": "::"}[i.Ecosystem], "/")
	name, own := i.Module, s.Name
	if i.Ecosystem == "cargo" {
		own = crateName(s.Name)
		if len(s.Modules) > 0 {
			own = s.Modules[0].Name
		}
		if crate, _, _ := strings.Cut(name, separator); s.as != "" && crate == crateName(s.as) {
			name = own + name[len(crate):]
		} else if s.as != "" {
			return c, false
		}
	}
	tries := []string{name}
	if separator != "/" {
		// What is taken from a module may be one itself, and the end of a path may be a symbol.
		tries = []string{name + separator + i.Name, name}
		for rest := name; strings.Contains(rest, separator); {
			rest = rest[:strings.LastIndex(rest, separator)]
			tries = append(tries, rest)
		}
	}
	for n, try := range tries {
		if module, found := s.modules[try]; found {
			c.To = NodeRef{s.repo, module.Node}
			c.Confidence = s.confidence.Weaker(module.Confidence)
			exact = n < 2 || i.Ecosystem == "cargo"
			if !exact {
				c.Confidence = c.Confidence.Weaker(report.Inferred)
				c.Evidence += ", of which only " + try + " was found"
			}
			return c, exact
		}
	}
	top, _, _ := strings.Cut(name, separator)
	if strings.HasPrefix(name+separator, own+separator) ||
		(i.Ecosystem == "pypi" && packageKey("pypi", top) == packageKey("pypi", own)) {
		c.To = NodeRef{s.repo, s.Node}
		c.Confidence = s.confidence.Weaker(report.Inferred)
		c.Evidence += ", in which no file for it was found"
	}
	return c, false
}
