package repo

import (
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/resolve"
)

// Kept is what one opening of a folder leaves for the next. The zero value holds nothing.
type Kept struct {
	resolved *resolve.Result
	memos    Memos
	code     *codegraph.Memory
}

// NewKept is for the first opening of a folder that will be opened again.
func NewKept() Kept { return Kept{code: &codegraph.Memory{}} }

// Memos holds what was judged of each item. They are nil for any version but the one that was opened.
type Memos struct {
	Gaps, Fields *trace.Memo[trace.Finding]
	Typed        *trace.Memo[*trace.Item]
}

// Keep returns what saves work for the next scan of the same folder.
func (r *Repo) Keep() Kept { return Kept{resolved: r.resolved, memos: r.Memos, code: r.Kept.code} }

// memosFor starts anew unless the graph was patched, which it is only under the same configuration and Needs.
func (k Kept) memosFor(g *trace.Graph) Memos {
	if k.resolved != nil && g.IsPatchOf(k.resolved.Graph) {
		return k.memos
	}
	return Memos{
		Gaps:   &trace.Memo[trace.Finding]{},
		Fields: &trace.Memo[trace.Finding]{},
		Typed:  &trace.Memo[*trace.Item]{},
	}
}
