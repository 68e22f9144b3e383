package markdown

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// CheckMisnamed adds to a file that was not read as Markdown what it would hold under the name meant.
// Its items count as unread declarations, so that a backup of a document that is still there passes.
func (e *Extractor) CheckMisnamed(file *extract.File, meant, text string) {
	isLinked := func(d extract.Declaration) bool { return len(d.Citations) > 0 }
	if slices.ContainsFunc(file.Declarations, isLinked) || !e.vocabulary.MayCite(text) {
		return
	}
	// What is past a limit is more likely a log or data than a document.
	document, err := e.Extract(meant, text)
	if err != nil {
		return
	}
	for _, d := range document.Declarations {
		t := e.config.Type(d.Item.Type)
		switch {
		case t == nil:
			link := d.Citations[0]
			file.Findings = append(file.Findings, finding.At(
				codes.UnreadableMarker, file.Path, link.Line, link.String(),
				finding.KeyMisnamed.Say(
					"this link to %s is not read, since the file is not named as Markdown is", link),
				"rename it to "+path.Base(meant)+", or exclude it"))
		case t.Holds(meant):
			id := d.Item.ID
			if t.Scope == config.ScopeFolder && path.Dir(meant) != "." {
				id = path.Base(path.Dir(meant)) + "/" + id
			}
			file.Unread = append(file.Unread, extract.UnreadDeclaration{Word: id, Line: d.Item.Line, IsID: true})
		}
	}
}
