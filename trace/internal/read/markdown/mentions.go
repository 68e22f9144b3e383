package markdown

import (
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
)

// crossReference matches Markdown that opens with a link to a name, and not to the web.
var crossReference = lazy.Regexp(`^[^\pL\[]*\[(?:\\.|[^\]\\])*\]\(<?(?:[^:)]*#|[^:)]*\.adoc)`)

// opensWithMention reports whether a converted line starts with its format's cross-reference, which declares nothing.
// A row that does so is still read, since it may give the item links or a run.
func (d *document) opensWithMention(l *line) bool {
	return l.linked && l.kind != rowLine && d.isCrossReference(l.raw)
}

func (d *document) isCrossReference(markdown string) bool {
	return convert.Of(d.file.Path).Exists() && crossReference().MatchString(markdown)
}
