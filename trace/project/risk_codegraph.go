package project

import (
	"cmp"

	"github.com/tracemark/tracemark/trace/internal/enrich"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// codeGraphAsker is nil unless whoever opened the project allowed CodeGraph to run. No query or configuration has a say.
//
// Implements: DSN-ENRICH
func (p *Project) codeGraphAsker() func([]enrich.Anchor) enrich.Result {
	if !p.options.CodeGraph {
		return nil
	}
	var scanned []string
	for _, m := range p.members {
		if m.root != "" {
			scanned = append(scanned, cmp.Or(tree.FindTop(m.root), m.root))
		}
	}
	return func(anchors []enrich.Anchor) enrich.Result { return enrich.Ask(p.root, scanned, anchors) }
}
