package project

import (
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
	return func(anchors []enrich.Anchor) enrich.Result { return enrich.Ask(p.root, tree.FindTop(p.root), anchors) }
}
