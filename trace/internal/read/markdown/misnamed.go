package markdown

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// CheckMisnamed reports the links that a file would make as a plan, if it had the name that was meant.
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
		switch t := e.config.Type(d.Item.Type); {
		case t == nil:
			link := d.Citations[0]
			file.Findings = append(file.Findings, finding.At(
				codes.UnreadableMarker, file.Path, link.Line, link.String(),
				finding.KeyMisnamed.Say(
					"this link to %s is not read, since the file is not named as Markdown is", link),
				"rename it to "+path.Base(meant)+", or exclude it"))
		case t.Holds(meant):
			// Its items count as words, so that a backup of a document that is still there passes.
			word := extract.Word{Target: extract.Target{ID: d.Item.ID}, Line: d.Item.Line, Leads: true}
			if t.Scope == config.ScopeFolder && path.Dir(meant) != "." {
				word.ID = path.Base(path.Dir(meant)) + "/" + word.ID
			}
			file.Words = append(file.Words, word)
		}
	}
}
