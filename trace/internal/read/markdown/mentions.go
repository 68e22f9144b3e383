package markdown

import (
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
)

// crossReference matches a line whose first link leads to a name, and not to the web.
var crossReference = lazy.Regexp(`^(?:\\.|[^\]\\])*\]\(<?(?:[^:)]*#|[^:)]*\.adoc)`)

// opensWithMention reports whether a converted line starts with its format's cross-reference, which declares nothing.
// A row that does so is read as any row that points to an item, since it may give that item links.
func (d *document) opensWithMention(l *line) bool {
	return l.linked && l.kind != rowLine && convert.Of(d.file.Path).Exists() && crossReference().MatchString(l.raw)
}
