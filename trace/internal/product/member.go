package product

import (
	"cmp"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/rules"
	"github.com/tracemark/tracemark/trace/report"
)

// Member is one repository of a product.
type Member struct {
	*reading
	Content
	// Repo is the Content of a member that has files, and nil for an export.
	Repo *repo.Repo
	// Joined restates what is in the member's own terms for the product.
	Joined *federation.Member

	problems func() []report.Problem
}

// Content is what a member holds, in its own terms. A [repo.Repo] and an export both tell it.
type Content interface {
	// Subject is its configuration and its graph.
	Subject() rules.Subject
	// Faults holds the findings that may stand for something missing from its graph.
	Faults() []trace.Finding
	// Findings holds all but cycles and gaps in coverage, on which the links of other members bear.
	Findings() []trace.Finding
	// Limits holds the findings that a report of a walk gives as notices.
	Limits() []trace.Finding
	Notices() []trace.Notice
	Waivers() []report.Review
	// Covers reports whether its baselines cover a type.
	Covers(typeName string) bool
	// FrozenEdits and ReviewsAcross let suspects be found across repositories.
	FrozenEdits() []report.FrozenEdit
	ReviewsAcross() []report.Review
	BuildCode() (*codegraph.Graph, error)
	// Problems says why what was read is stale or partial. shown makes its paths start at the own root.
	Problems(shown func(path string) string) []report.Problem
}

// linkAll resolves the links of each reading. A named tag is one of the first.
func linkAll(readings []*reading, tags repo.Tags) []*Member {
	members := make([]*Member, len(readings))
	for i, r := range readings {
		switch medium := r.medium.(type) {
		case *repo.Scan:
			linked := medium.Link(r.sources, tags)
			members[i] = newMember(r, linked, linked)
		case *export:
			members[i] = newMember(r, medium, nil)
		}
		tags.Named = ""
	}
	return members
}

func newMember(r *reading, content Content, files *repo.Repo) *Member {
	joined := &federation.Member{
		Name: r.Name, Pin: r.Pin, Siblings: map[string]*federation.Member{}, Locate: r.Shown, Identify: r.identifier(),
	}
	if r.isRead {
		joined.Graph = content.Subject().Graph
	}
	problems := sync.OnceValue(func() []report.Problem { return slices.Concat(r.faults, content.Problems(r.Shown)) })
	return &Member{reading: r, Content: content, Repo: files, Joined: joined, problems: problems}
}

// merge returns the one graph of members that include each other's siblings.
func merge(members []*Member) *trace.Graph {
	joined := make([]*federation.Member, len(members))
	byReading := map[*reading]*federation.Member{}
	for i, m := range members {
		joined[i] = m.Joined
		byReading[m.reading] = m.Joined
	}
	for _, m := range members {
		for _, entry := range m.Config.Siblings {
			m.Joined.Siblings[entry.Name] = byReading[m.sibling(entry)]
		}
	}
	return federation.Merge(joined)
}

// Code returns the member's own code graph. Only the own repository's is kept, so that many need not fit in memory.
// For a member that is unread, or exported without its code, the error is a *report.Problem.
func (m *Member) Code() (*codegraph.Graph, error) {
	if m.Name == "" {
		return m.Repo.Code()
	}
	return m.BuildCode()
}

// Doubts says why the member as a whole cannot be relied on. A checkout's stale fragments are gaps in its code graph.
func (m *Member) Doubts() []report.Problem {
	if m.Repo != nil {
		return slices.Clone(m.faults)
	}
	return slices.Clone(m.problems())
}

// Subject returns what a member's rules judge: its own items, with the links of all the members.
func (p *Product) Subject(m *Member) rules.Subject {
	subject := m.Subject()
	subject.Links = federation.View{Member: m.Joined, Product: p.Graph}
	if p.Graph != subject.Graph {
		subject.GapMemo = nil
	}
	if !p.lacksVerdicts {
		subject.Verdict = func(item *trace.Item) trace.Verdict { return p.verdicts()[m.Joined.RefOf(item.Ref())] }
	}
	return subject
}

func (p *Product) indexVerdicts() map[trace.Ref]trace.Verdict {
	verdicts := make(map[trace.Ref]trace.Verdict, len(p.Evidence.Verdicts))
	for _, v := range p.Evidence.Verdicts {
		verdicts[v.Ref()] = v.Verdict
	}
	return verdicts
}

// IsCovered reports whether an item joins an Impacts line. Its member's baselines decide; for an external's, any do.
func (p *Product) IsCovered(item *trace.Item) bool {
	switch {
	case item.Type == trace.TypeUnknown:
		return false
	case item.External:
		return slices.ContainsFunc(p.Members, func(m *Member) bool { return m.Covers(item.Type) })
	}
	return cmp.Or(p.Member(item.Repo), p.Members[0]).Covers(item.Type)
}

// CompareTypes gives the report order: externals, then each member's types, then code.
// A type that no member configures comes first.
func (p *Product) CompareTypes() func(a, b string) int {
	var externals, types []string
	for _, m := range p.Members {
		for _, external := range m.Config.Externals {
			externals = append(externals, external.Name)
		}
		for _, t := range m.Config.Types {
			types = append(types, t.Name)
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
