package resolve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/words"
)

// linker turns citations into links.
type linker struct {
	*declarations
	sources []Source
	// uses holds, for the key of each spelling, the links that it can write. The key "" holds those that can be
	// implied.
	uses map[string][]use

	linked
	// placeholders stand for the IDs cited from sources that could not be read.
	placeholders []*trace.Item
	placeholder  map[trace.Ref]*trace.Item
	unverified   []int
	// hasSeconds is set if a second place about an item gave a link.
	hasSeconds bool
	named      map[string]namedItems
}

// linked is what came of some citations, in the order of their files.
type linked struct {
	links    []*trace.Link
	findings []trace.Finding
	// ranged counts the items that the ranges of each file stand for.
	ranged map[string]int
	// unrevisioned holds the places that cite a key rather than a revision.
	unrevisioned []trace.Place
	// hasClauses is set if a citation names a clause, and so depends on its target's text.
	hasClauses bool
}

// use is a kind of link, and the end at which a spelling writes it.
type use struct {
	*config.Link
	atUpstream bool
}

func newLinker(c *config.Config, d *declarations, sources []Source) *linker {
	l := &linker{
		declarations: d, sources: sources, uses: map[string][]use{},
		placeholder: map[trace.Ref]*trace.Item{}, unverified: make([]int, len(sources)),
		named: map[string]namedItems{},
	}
	l.ranged = map[string]int{}
	add := func(spelling string, u use) { l.uses[words.Key(spelling)] = append(l.uses[words.Key(spelling)], u) }
	// A link's own name goes before another link's spelling.
	for i := range c.Links {
		add(c.Links[i].Name, use{Link: &c.Links[i]})
	}
	for i := range c.Links {
		link := &c.Links[i]
		for _, spelling := range link.Spellings {
			add(spelling, use{Link: link})
		}
		for _, spelling := range link.Upstream {
			add(spelling, use{link, true})
		}
		if !link.Assumption {
			add("", use{Link: link})
		}
	}
	return l
}

// citing is a citation with the item that it was written in.
type citing struct {
	owner
	extract.Citation
}

func (c citing) place() trace.Place {
	return trace.Place{Path: c.file.Path, Sheet: c.Sheet, Line: c.Line}
}

// report adds a finding about a citation, unless the ID was only mentioned and is not ambiguous.
// The result is for adding to the finding, until the next is made.
func (l *linker) report(at citing, code codes.Code, text finding.Text, fix string) *trace.Finding {
	found := finding.In(code, at.place(), at.String(), text, fix)
	if at.Manner == extract.Mentioned && code != codes.AmbiguousID {
		return &found
	}
	l.findings = append(l.findings, found)
	return &l.findings[len(l.findings)-1]
}

func (l *linker) linkOwners() {
	for _, owner := range l.owners {
		l.linkAll(owner)
	}
	l.owners = nil
}

func (l *linker) linkAll(o owner) {
	for _, citation := range o.markers.Citations {
		if citation.Prefix != "" && !l.prefixes[citation.Prefix] {
			continue
		}
		l.hasClauses = l.hasClauses || citation.Clause != ""
		if citation.Manner != extract.InTestName {
			l.link(citing{o, citation})
			continue
		}
		for _, id := range l.idsInName(citation.ID) {
			citation.ID = id
			l.link(citing{o, citation})
		}
	}
}

func (l *linker) idsInName(name string) []string {
	ids := l.catalog.identifiers().in(name)
	for _, source := range l.sources {
		if source.Catalog != nil {
			ids = append(ids, source.Catalog.identifiers().in(name)...)
		}
	}
	return ids
}

func (l *linker) link(at citing) {
	for _, cited := range l.targetsOf(at) {
		link := l.join(at, cited)
		if link == nil {
			continue
		}
		if cited.Key != "" && at.Through == "" && !l.checkRevision(at, cited, link) {
			continue
		}
		l.checkWanted(at, cited, link)
		l.links = append(l.links, link)
	}
}

// checkWanted reports, as OpenFastTrace does, coverage that neither an item's Needs nor a rule asks for.
func (l *linker) checkWanted(at citing, cited *trace.Item, link *trace.Link) {
	if link.Artifact == "" || link.Assumption || !strings.Contains(cited.Key, "~") || !cited.IsLocal() ||
		cited.Withdrawn || at.item.Withdrawn || link.To != cited.ID ||
		slices.Contains(l.needs[cited.ID], link.Artifact) {
		return
	}
	asks := func(rule config.Rule) bool { return rule.Type == cited.Type && words.Same(rule.Needs, link.Kind) }
	if !slices.ContainsFunc(l.config.Rules, asks) {
		l.report(at, codes.UnwantedCoverage,
			finding.Say("%s is covered by %s, which it does not need", cited.ID, link.Artifact),
			fmt.Sprintf("add %s to its Needs, or remove this link", link.Artifact))
	}
}

// join returns the first link that the citation's spelling can make between the two items, or nil.
func (l *linker) join(at citing, cited *trace.Item) *trace.Link {
	uses := l.uses[at.Spelling]
	for _, u := range uses {
		from, to := at.item, cited
		if u.atUpstream || at.FromUpstream {
			from, to = to, from
		}
		if !u.Joins(from.Type, to.Type) {
			continue
		}
		link := &trace.Link{
			From: from.ID, FromRepo: from.Repo, To: to.ID, ToRepo: to.Repo, Kind: u.Name,
			Path: at.file.Path, Sheet: at.Sheet, Line: at.Line,
			Assumption: u.Assumption || at.Manner == extract.InPlan, Reassess: u.Reassess, Artifact: at.Artifact,
		}
		if revisioned, ok := ident.ParseRevisioned(from.ID); ok && from.Key != "" {
			link.Artifact = revisioned.Artifact
		}
		return link
	}
	if at.Manner != extract.InTestName {
		l.reportWrongTypes(at, cited, uses)
	}
	return nil
}

func (l *linker) reportWrongTypes(at citing, cited *trace.Item, uses []use) {
	if at.Spelling == "" || len(uses) == 0 {
		from, to := at.item.Type, cited.Type
		if at.FromUpstream {
			from, to = to, from
		}
		l.report(at, codes.WrongTypes,
			finding.KeyNoSuchLink.Say("%s cites %s, but no link goes from %s to %s", at.item.ID, cited.ID, from, to),
			"cite an item of another type, or add such a link under links")
		return
	}
	u, from, to := uses[0], at.item, cited
	if u.atUpstream || at.FromUpstream {
		from, to = to, from
	}
	fix := fmt.Sprintf("use another link or target, or widen links.%s", u.Name)
	if from.Type == trace.TypeComponent && slices.Contains(u.From, trace.TypeTest) {
		fix = "move the marker to a test, or add this file to code.tests"
	}
	found := l.report(at, codes.WrongTypes,
		finding.KeyWrongEnds.Say("%s goes from %s to %s, but here from %s (%s) to %s (%s)",
			u.Name, words.Either(u.From), words.Either(u.To), from.ID, from.Type, to.ID, to.Type), fix)
	end, types, missing := "to", u.To, to.Type
	if !slices.Contains(u.From, from.Type) {
		end, types, missing = "from", u.From, from.Type
	}
	found.Setting = trace.Setting{
		Cause: fmt.Sprintf("%s does not go %s %s", u.Name, end, missing),
		Key:   "links." + u.Name, Line: fmt.Sprintf("%s: [%s, %s]", end, strings.Join(types, ", "), missing),
	}
}

// checkRevision reports whether the link stands. One to an older revision does, as outdated.
func (l *linker) checkRevision(at citing, cited *trace.Item, link *trace.Link) bool {
	written, hasRevision := ident.ParseRevisioned(at.ID)
	current, _ := ident.ParseRevisioned(cited.ID)
	// To tracey, an ID without a revision is the first.
	if !strings.Contains(cited.Key, "~") {
		written.Revision, current.Revision, hasRevision = max(written.Revision, 1), max(current.Revision, 1), true
	}
	switch {
	case !hasRevision:
		l.unrevisioned = append(l.unrevisioned, at.place())
	case written.Revision > current.Revision:
		l.report(
			at,
			codes.UnknownID,
			finding.KeyFutureRevision.Say("%s is cited, but the latest revision is %s", at.ID, cited.ID),
			"cite "+cited.ID+", or raise the item's revision",
		)
		return false
	case written.Revision < current.Revision:
		link.Outdated = true
		l.report(at, codes.OutdatedLink, finding.KeyOutdated.Say("%s is cited, but is now %s", at.ID, cited.ID),
			"check this against the new revision, then cite "+cited.ID)
	}
	return true
}
