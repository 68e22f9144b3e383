package render

import (
	"io"
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
)

// CheckGitHub writes a check as the workflow commands that GitHub Actions turns into annotations.
func CheckGitHub(w io.Writer, r *report.Check) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	title := func(code codes.Code) string { return property.Replace("tracemark " + string(code)) }
	p := newTextPage(w, Style{})
	for _, f := range r.Findings {
		if f.Known || f.Waiver != nil {
			continue
		}
		level := "warning"
		if r.Fails(f) {
			level = "error"
		}
		p.line("::%s file=%s,line=%d,title=%s::%s", level, property.Replace(path.Join(r.Prefix, f.Path)), f.Line,
			title(f.Code), data.Replace(f.Message+"\nFix: "+f.Fix))
	}
	for _, notice := range r.Notices {
		p.line("::notice title=%s::%s", title(notice.Code), data.Replace(notice.Message))
	}
	p.line("%s", checkTotals(r))
	return p.flush()
}
