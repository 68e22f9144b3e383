package site

import (
	"io"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/report"
)

// diffPage is a change report as one file that needs no other. Its long lists are folded, not cut.
type diffPage struct {
	*report.Change
	inlineAssets
	Sides    string
	Sections []section
}

func (diffPage) template() string { return "diff" }

// Change writes a change report as one self-contained HTML file.
func Change(w io.Writer, r *report.Change) error {
	sections := sectionsOf(append(render.RequestSections(r.Request), render.ChangeSections(r)...))
	page := &diffPage{Change: r, Sides: render.Sides(r.Compared), Sections: sections}
	return writeStandalone(w, page, &page.inlineAssets)
}
