package federation

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
)

// addExternals gives the items of one document one identity, however many members cite it, and
// even if one of them declares it. Those that were read go first, so that they stand in for those that were not.
func (g *merger) addExternals(members []*Member) {
	for _, verified := range []bool{true, false} {
		for _, m := range members {
			for _, item := range m.Graph.Items() {
				if item.External && verified == (item.Type != trace.TypeUnknown) {
					g.addExternal(m, item)
				}
			}
		}
	}
}

func (g *merger) addExternal(m *Member, item *trace.Item) {
	home, namesakes := m.Identify(item.Path), g.documents[item.ID]
	same := slices.IndexFunc(namesakes, func(other *trace.Item) bool {
		switch {
		case item.Type == trace.TypeUnknown:
			return other.External || other.Origin
		case home != "" && g.homes[other] != "":
			return home == g.homes[other]
		}
		return path.Base(item.Path) == path.Base(other.Path) && item.Title == other.Title
	})
	if same >= 0 {
		m.joined[item.Ref()], namesakes[same].Origin = namesakes[same], true
		return
	}
	repo := ""
	if g.byRef[trace.Ref{ID: item.ID}] != nil {
		repo = m.Name
	}
	g.add(m, item, repo)
}
