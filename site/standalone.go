package site

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace/report"
)

// diffPage is a change report. Its long lists are folded, not cut.
type diffPage struct {
	*report.Change
	Sides    string
	Sections []render.Section
}

// Change writes a change report as one self-contained HTML file.
func Change(w io.Writer, r *report.Change) error {
	sections := htmlPen().Shown(append(render.RequestSections(r.Request), render.ChangeSections(r)...))
	return writeStandalone(w, "diff", diffPage{r, render.Sides(r.Compared), sections})
}

// writeStandalone writes a page that needs no other file. It gives as references the characters
// that would control a terminal, since such a page may be printed to one.
func writeStandalone[Content any](w io.Writer, name string, content Content) error {
	pages, err := parsedTemplates()
	if err != nil {
		return err
	}
	var html strings.Builder
	if err := pages.ExecuteTemplate(&html, name, content); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for _, r := range html.String() {
		isPlain := r == '\n' || r == '\t' || (r >= ' ' && r <= '~')
		if isPlain || render.Printable(string(r)) == string(r) {
			_, _ = out.WriteRune(r) // The first error sticks.
		} else {
			fmt.Fprintf(out, "&#%d;", r)
		}
	}
	return out.Flush()
}
